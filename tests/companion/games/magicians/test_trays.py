import random

import pytest

from companion.core.seats import Seat
from tests.companion.games.magicians.enumeration import as_seen
from tests.companion.games.magicians.hidden_cards import CAST, Table
from tests.companion.record_lines import refused, replayed

PLAYERS = range(2, 7)


def notes_of(lines, seat):
    return {at: line["card"] for at, line in enumerate(lines[1:]) if "card" in line and line["player"] == seat}


def with_other_notes(lines, chance):
    def renoted(line):
        note = chance.choice([{}, {"card": chance.choice([*CAST, "nobody", 7, ["m1"], {"a": None}])}])
        return {key: value for key, value in line.items() if key != "card"} | note

    return [renoted(line) if line.get("event") == "take" else line for line in lines]


@pytest.mark.parametrize("mishaps", [0, 0.15])
@pytest.mark.parametrize("players", PLAYERS)
def test_the_game_follows_the_real_cards_and_never_rules_out_the_true_magician(players, mishaps):
    for seed in range(4):
        table = Table(seed, players, mishaps=mishaps).play()
        games = replayed(table.lines).games
        assert games[-1].winner is not None
        for count, (game, truth) in enumerate(zip(games, table.truths, strict=True), 1):
            summary = game.summary()
            assert [summary[key] for key in ("turn", "winner", "players")] == [
                truth[key] for key in ("turn", "winner", "players")
            ]
            assert summary["trays"].keys() == truth["boards"].keys()
            assert all(truth["boards"][seat] in tray for seat, tray in summary["trays"].items())
            view = table.seats[0]
            private = game.summary(Seat(view), notes_of(table.lines[:count], view))
            assert private["notes_set_aside"] == []
            assert all(truth["boards"][seat] in tray for seat, tray in private["trays"].items())


@pytest.mark.parametrize("players", PLAYERS)
def test_every_view_agrees_with_exact_fractions(players):
    set_aside = 0
    for seed in range(3):
        table = Table(seed, players, false_notes=0.3).play()
        for count in [*random.Random(seed).sample(range(1, len(table.lines)), 5), len(table.lines)]:
            lines = table.lines[:count]
            record = replayed(lines)
            for view in (None, *table.seats):
                trays, aside = as_seen(lines, view)
                summary = record.summary(view and Seat(view))
                assert summary["trays"] == {seat: pytest.approx(tray, abs=1e-9) for seat, tray in trays.items()}
                assert summary.get("notes_set_aside") == (aside if view else None)
                set_aside += len(aside)
    assert set_aside


@pytest.mark.parametrize("players", PLAYERS)
def test_nothing_public_changes_with_the_notes_and_no_refusal_does(players):
    refusals = 0
    for seed in range(4):
        chance, lines = random.Random(seed), Table(seed, players).play().lines
        others = with_other_notes(lines, chance)
        assert [game.summary() for game in replayed(others).games] == [game.summary() for game in replayed(lines).games]
        assert replayed(others[:40]).summary() == replayed(lines[:40]).summary()
        for at in chance.sample([at for at, line in enumerate(lines) if line.get("event") == "answer"], 3):
            trays = replayed(lines[:at]).summary()["trays"]
            lie = lines[at] | {"yes_for": list(trays[lines[at]["target"]]), "yes": False}
            assert refused([*others[:at], lie]) == refused([*lines[:at], lie])
            refusals += 1
    assert refusals


def test_an_answer_that_only_a_note_rules_out_is_accepted_and_the_note_set_aside():
    lines = [
        {"format": 1, "game": "magicians", "players": ["yellow", "green"], "magicians": CAST},
        {"event": "land", "player": "yellow", "stone": "green"},
        {"event": "take", "player": "yellow", "target": "green", "card": "m1"},
        {"event": "answer", "player": "yellow", "target": "green", "yes_for": ["m1"], "yes": True},
    ]
    assert replayed(lines[:3]).summary(Seat.YELLOW)["trays"] == {"green": pytest.approx(dict.fromkeys(CAST[1:], 1 / 7))}
    assert replayed(lines).summary(Seat.YELLOW)["notes_set_aside"] == [3]
    assert replayed(lines).summary(Seat.GREEN)["notes_set_aside"] == []


def test_the_unlikely_stays_possible_however_long_the_game():
    lines = [
        {"format": 1, "game": "magicians", "players": ["yellow", "green"], "magicians": CAST},
        {"event": "fix", "player": "yellow", "hand": 1, "tokens": 0},
    ]
    swap = [{"event": "land", "player": "yellow", "stone": "blue"}, {"event": "swap", "player": "yellow"}]
    ask = [
        {"event": "land", "player": "green", "stone": "yellow"},
        {"event": "answer", "player": "green", "target": "yellow", "yes_for": ["m1", "m2"], "yes": True},
    ]
    assert list(replayed(lines + (swap + ask) * 1200 + swap).summary()["trays"]["yellow"]) == CAST
