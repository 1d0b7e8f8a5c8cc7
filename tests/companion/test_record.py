import copy
import json
import random
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.journal import Journal
from companion.core.notes import NoteKey
from companion.core.seats import Seat
from companion.errors import BadInput
from companion.store import Store
from companion.store import records as record
from companion.store.records import BadLine, load_record, read_record, write_record
from tests.companion.games.magicians import hidden_cards
from tests.companion.games.something_wild import real_cards
from tests.companion.record_lines import refused, replayed, text_of


def magicians(seed, turns=12):
    return hidden_cards.Table(seed, 3, false_notes=0.2, mishaps=0.15).play(turns).lines


def wild(seed):
    table = real_cards.Table(seed, 1 + seed % 2, 2, {"powers_to_win": 2})
    return [table.header, *table.events()]


HEADER = {"format": 1, "game": "magicians", "players": ["yellow", "green"], "magicians": hidden_cards.CAST}
LAND = {"event": "land", "player": "yellow", "stone": "green"}
GAMES = [magicians(0), magicians(1), wild(0), wild(1)]
ODD = [None, True, 0, -1, 7, 2**70, 1.5, "", "red", "hand", "a", "a0", "m1", "red-5", "{x}", "\0", "İ", [], {}, [[]]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n", "\n \n\n"])
def test_a_record_as_editors_save_it_reads_like_a_clean_one(tmp_path, encoding, ending):
    lines = [GAMES[0][0] | {"names": {"red": "Åsa\u2028\x85"}}, *GAMES[0][1:]]
    text = ending.join(json.dumps(line, ensure_ascii=False) for line in lines)
    (tmp_path / "game").write_bytes(text.encode(encoding))
    assert write_record(load_record(tmp_path / "game"), True) == write_record(replayed(lines), True)


@pytest.mark.parametrize("lines", GAMES)
def test_seats_stones_and_colours_are_read_in_any_case(lines):
    text = text_of(lines)
    for word in (*Seat, "pink"):
        text = text.replace(f'"{word}', f'"{word.upper()}')
    assert write_record(read_record(text)) == write_record(replayed(lines))


@pytest.mark.parametrize("lines", GAMES)
def test_unknown_keys_and_nulls_are_ignored(lines):
    more = [{"moves": None, "figure_numbers": None, "comment": {"at": [1]}} | line for line in lines]
    assert write_record(replayed(more)) == write_record(replayed(lines))


def test_lines_count_from_one_with_the_header_and_blank_lines():
    answer = {"event": "answer", "player": "yellow", "target": "green", "yes_for": ["m1"], "yes": True}
    with pytest.raises(BadLine) as caught:
        read_record("\n" + text_of([HEADER, LAND, answer, answer | {"yes": False}]).replace("\n", "\r\n\r\n"))
    assert (caught.value.error["line"], caught.value.error["conflicts"]) == (8, [6])


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("no-header", [LAND]),
        ("unknown-format", [HEADER | {"format": 2}]),
        ("unknown-game", [HEADER | {"game": ["chess"]}]),
        ("bad-header", [HEADER | {"players": ["yellow", "mauve"]}]),
        ("unknown-event", [HEADER, HEADER]),
        ("unknown-event", [HEADER, LAND | {"event": "play"}]),
        ("unknown-event", [HEADER, LAND | {"event": 3}]),
        ("bad-event", [HEADER, LAND | {"stone": "red"}]),
        ("bad-event", [HEADER, {"event": "roll", "player": "yellow", "pips": 7}]),
        ("bad-event", [HEADER, {"event": "roll", "player": "yellow", "pips": True}]),
        ("bad-event", [GAMES[2][0], {"event": "play", "player": "yellow", "card": "red-0"}]),
        ("bad-json", [HEADER, [LAND]]),
        ("bad-json", [HEADER, LAND | {"deep": json.loads("[" * 32 + "]" * 32)}]),
    ],
)
def test_a_line_that_cannot_be_read_is_named(rule, lines):
    assert (refused(lines)["line"], refused(lines)["rule"]) == (len(lines), rule)


@pytest.mark.parametrize(
    ("rule", "text"), [("no-header", " \n"), ("bad-json", "{"), ("bad-json", "[" * 100_000)], ids=len
)
def test_text_that_is_no_record_is_refused(rule, text):
    with pytest.raises(BadLine) as caught:
        read_record(text)
    assert caught.value.error["rule"] == rule


def test_a_format_written_as_text_is_shown_with_its_quotes():
    assert refused([HEADER | {"format": "1"}])["message"].endswith('format 1, not "1".')


def test_brackets_in_a_name_are_not_nesting():
    name = '\\"' + "[" * 40
    assert replayed([HEADER | {"names": [name]}]).games[0].name(Seat.YELLOW) == name


def test_a_record_past_its_limits_is_refused_before_it_is_refereed(tmp_path):
    error = refused([HEADER, *[{}] * (record.MOST_EVENTS + 1)])
    assert (error["line"], error["rule"]) == (record.MOST_EVENTS + 2, "too-long")
    (tmp_path / "large").write_bytes(b" " * (record.MOST_BYTES + 1))
    with pytest.raises(BadInput, match="16 MB"):
        load_record(tmp_path / "large")


def through_a_store(text, folder):
    with closing(Store(folder)) as store:
        store.games.save(Journal.of(read_record(text)))
        return store.games.latest().record()


@pytest.mark.parametrize("seed", range(6))
def test_a_game_comes_out_of_the_store_as_it_went_in(tmp_path, seed):
    for whole in (magicians(seed, turns=200), wild(seed)):
        for lines in (whole, whole[: random.Random(seed).randrange(1, len(whole))]):
            before, stored = replayed(lines), through_a_store(text_of(lines), tmp_path)
            private, public = (read_record(write_record(stored, notes)) for notes in (True, False))
            assert private.events == public.events == before.events
            assert public.notes == {}
            for view in (None, *before.games[0].header.players):
                assert private.summary(view) == before.summary(view)


def test_marks_and_a_players_own_card_are_exported_only_in_private(tmp_path):
    game = replayed([HEADER, LAND])
    game.notes[NoteKey(Seat.GREEN, "own", 0, Seat.GREEN)] = "m3"
    assert through_a_store(write_record(game, private=True), tmp_path).notes == game.notes
    assert write_record(game) == write_record(replayed([HEADER, LAND]))


def test_private_notes_that_cannot_be_read_refuse_nothing():
    assert replayed([HEADER | {"private_notes": [["nobody"]]}]).notes == {}


def spoil(value, chance):
    """Changes or removes one thing, at any depth."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.8:
        spoil(value[key], chance)
    elif chance.random() < 0.2:
        del value[key]
    else:
        value[key] = chance.choice(ODD)


@pytest.mark.parametrize("whole", GAMES)
def test_a_spoiled_record_is_refused_or_else_survives_export(whole):
    chance, accepted = random.Random(0), 0
    for _ in range(250):
        lines = copy.deepcopy(whole[: chance.randint(1, len(whole))])
        if chance.random() < 0.3:
            lines.append(chance.choice(whole))
        else:
            spoil(lines[-1], chance)
        with suppress(BadLine):
            game = replayed(lines)
            accepted += 1
            text = write_record(Journal.of(game).record(), private=True)
            assert text == write_record(game, private=True)
            for view in (None, *game.games[0].header.players):
                assert game.ruleset.report(game.games[-1], game.summary(view))
    assert 0 < accepted < 200


@settings(max_examples=200)
@given(lines=st.sampled_from(GAMES), at=st.integers(0, 1500), cut=st.integers(0, 9), noise=st.binary(max_size=9))
def test_damaged_bytes_are_read_or_refused_with_a_message(tmp_path, lines, at, cut, noise):
    data = text_of(lines[:12]).encode()
    (tmp_path / "game").write_bytes(data[:at] + noise + data[at + cut :])
    try:
        assert "turn" in load_record(tmp_path / "game").summary()
    except BadInput as error:
        assert "Line" in str(error) or "zero bytes" in str(error)
