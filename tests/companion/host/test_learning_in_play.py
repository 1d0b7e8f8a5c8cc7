from itertools import count

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from companion.store.records import read_record
from companion.vision.pictures import encode
from tests.support.commands import choose, correct, redo, show, undo

FACE = np.full((56, 40, 3), 200, np.uint8)
MAGICIANS = [f"m{number}" for number in range(1, 9)]


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def hosted(store, game, *pictures):
    store.boxes.save(Box("Ours", game), [(label, encode(FACE)) for label in pictures])
    ruleset = GAMES[game]
    header = ruleset.new_header([store.boxes.get("Ours")], players=(Seat.RED, Seat.BLUE))
    return Host(store, Journal(ruleset, header), count().__next__)


def answer(host, *keys):
    for key in keys:
        assert choose(host, key), f"{key} is not among {list(host.moves)}"


def test_a_question_with_a_picture_and_no_meaning_keeps_its_label(store):
    host = hosted(store, "magicians", "kitten")
    show(host, CardObservation("kitten", face=FACE))
    answer(host, "ask:cat", "magician:m2", "yes")
    assert store.boxes.get("Ours").contents["questions"] == {"kitten": {"yes_for": ["m2"], "about": "cat"}}


def test_a_power_with_a_picture_and_no_meaning_keeps_its_label(store):
    host = hosted(store, "something-wild", "dragon")
    show(host, CardObservation("dragon", face=FACE))
    answer(host, "colour:red", "kind:swap")
    assert list(store.boxes.get("Ours").contents["powers"]) == list(store.boxes.labels("Ours")) == ["dragon"]


def test_a_new_card_never_takes_the_label_of_another_picture(store):
    host = hosted(store, "something-wild", "power-1")
    answer(host, "colour:red", "kind:swap")
    assert list(store.boxes.get("Ours").contents["powers"]) == ["power-2"]


def test_a_misread_card_is_learnt_only_when_the_table_says_that_it_was_misread(store):
    host = hosted(store, "something-wild")
    answer(host, "colour:red", "kind:any-number", "cards:1")
    show(host, CardObservation("red-6", face=FACE))
    undo(host)
    answer(host, "misread", "pick:red-9")
    show(host, CardObservation("blue-2", face=FACE))
    undo(host)
    answer(host, "yes", "pick:blue-3")
    assert store.boxes.labels("Ours") == {"red-9": 1, "power-1": 0}


def test_correcting_an_answer_offers_to_correct_its_card(store):
    host = hosted(store, "magicians")
    answer(host, "stone:yellow", "ask:cat", "magician:m2", "yes", "yes")
    correct(host, 1)
    answer(host, "card", "magician:m3", "yes")
    assert store.boxes.get("Ours").contents["questions"]["question-1"]["yes_for"] == ["m2", "m3"]
    assert set(host.game.trays()[Seat.BLUE]) == {"m2", "m3"}


def test_a_second_card_that_asks_the_same_is_learnt_under_the_same_label(store):
    host = hosted(store, "magicians", *MAGICIANS)
    show(host, CardObservation(None, sure=False, face=FACE))
    answer(host, "ask:cat", "magician:m2", "yes", "yes", "stone:yellow")
    show(host, CardObservation(None, sure=False, face=FACE))
    answer(host, "ask:question-1")
    assert store.boxes.labels("Ours") == {**dict.fromkeys(MAGICIANS, 1), "question-1": 2}


def test_a_question_that_was_told_once_is_offered_in_the_next_game(store):
    first = hosted(store, "magicians")
    answer(first, "stone:yellow", "ask:cat", "magician:m2", "yes")
    second = Host(store, Journal(first.journal.ruleset, first.game.header), count().__next__)
    answer(second, "stone:yellow", "ask:question-1", "yes")
    assert set(second.game.trays()[Seat.BLUE]) == {"m2"}


def revealed(store):
    host = hosted(store, "something-wild")
    answer(host, "colour:red", "kind:any-number", "cards:1")
    return host


def test_undo_takes_back_a_lesson_and_the_card_is_then_learnt_as_what_it_is(store):
    host = revealed(store)
    show(host, CardObservation(None, sure=False, face=FACE))
    answer(host, "pick:red-6")
    undo(host)
    redo(host)
    assert "red-6" in store.boxes.labels("Ours")
    undo(host)
    answer(host, "pick:red-5")
    assert store.boxes.labels("Ours") == {"red-5": 1, "power-1": 0}


def test_undo_takes_back_a_question_that_was_marked_wrongly(store):
    host = hosted(store, "magicians")
    answer(host, "stone:yellow", "ask:hat", "magician:m1", "yes")
    undo(host)
    answer(host, "magician:m1", "magician:m2", "yes")
    assert store.boxes.get("Ours").contents["questions"] == {"question-1": {"yes_for": ["m2"], "about": "hat"}}


def test_a_doubt_that_undo_brings_back_learns_its_own_picture(store):
    host = revealed(store)
    show(host, CardObservation("red-5", sure=False, face=FACE))
    answer(host, "yes")
    show(host, CardObservation("green-2", face=FACE // 2))
    undo(host)
    undo(host)
    answer(host, "yes")
    assert [picture.data for picture in store.boxes.pictures("Ours")] == [encode(FACE)]


def test_a_corrected_card_is_corrected_wherever_this_game_asked_it(store):
    host = hosted(store, "magicians")
    answer(host, "stone:yellow", "ask:cat", "magician:m2", "yes", "yes", "stone:yellow", "ask:question-1", "yes")
    correct(host, 3)
    answer(host, "card", "magician:m3", "yes")
    assert [set(tray) for tray in host.game.trays().values()] == [{"m2", "m3"}] * 2


@pytest.mark.parametrize("back_out", [lambda host: answer(host, "no"), undo])
def test_a_card_that_the_table_would_not_name_is_never_stored(store, back_out):
    host = hosted(store, "magicians")
    host.refresh(camera=True)
    answer(host, "stone:yellow")
    show(host, CardObservation(None, sure=False, face=FACE))
    back_out(host)
    answer(host, "pick", "ask:take")
    assert store.boxes.pictures("Ours") == []


def test_the_next_card_waits_while_the_last_is_in_doubt(store):
    host = revealed(store)
    show(host, CardObservation("red-5", sure=False, face=FACE))
    show(host, CardObservation("green-2", face=FACE // 2))
    answer(host, "yes")
    assert [player.table for player in host.game.players.values()] == [("red-5",), ("green-2",)]


def test_a_record_from_elsewhere_is_played_with_the_owners_box(store):
    store.boxes.save(Box("Ours", "something-wild"))
    sets = '{"a": {"powers": {"a1": {"colour": "red", "effect": {"kind": "swap"}}}}}'
    record = read_record(f'{{"format": 1, "game": "something-wild", "players": ["red", "blue"], "sets": {sets}}}')
    host = Host(store, Journal.of(record), count().__next__)
    show(host, CardObservation("a1", box="Ours"))
    show(host, CardObservation(None, sure=False, face=FACE))
    answer(host, "pick:red-5")
    assert (host.game.holder, store.boxes.labels("Ours")) == (Seat.RED, {"red-5": 1})


def test_undo_is_stored_before_its_lesson_is_taken_back(store):
    ruleset = GAMES["something-wild"]
    store.boxes.save(box := Box("Ours", ruleset.id, ruleset.demo_boxes[0].contents))
    host, stored = Host(store, Journal(ruleset, ruleset.new_header([box], players=tuple(Seat)[:2]))), []
    show(host, CardObservation("power-1"))
    show(host, CardObservation("red-5", face=FACE, printed=True))
    store.boxes.unlearn = lambda *_lesson: stored.append(len(store.games.latest().events))
    undo(host)
    assert stored == [1]


@pytest.mark.parametrize("sure", [True, False])
def test_a_card_that_did_not_lie_whole_and_clear_is_played_and_not_learnt(store, sure):
    host = revealed(store)
    show(host, CardObservation("red-5", sure, face=FACE, printed=True, clear=False))
    answer(host, *[] if sure else ["yes"])
    assert "red-5" in host.game.players[Seat.RED].table
    assert "red-5" not in store.boxes.labels("Ours")


def test_a_question_about_a_card_shows_its_crop_and_its_place(store):
    host, outline = revealed(store), ((0.1, 0.1), (0.2, 0.1), (0.2, 0.3), (0.1, 0.3))
    assert host.subject is None
    show(host, CardObservation(None, sure=False, face=FACE, outline=outline))
    assert host.subject.crop is FACE
    assert host.subject.outline == outline
    answer(host, "pick:red-6")
    assert host.subject is None


@pytest.mark.parametrize(
    ("pictures", "card", "shown"),
    [
        ([], CardObservation(None, False, face=FACE), False),
        ([], CardObservation(None, False, face=FACE, text="Has it a broom?"), True),
        (MAGICIANS[:7], CardObservation(None, False, face=FACE), False),
        (MAGICIANS, CardObservation(None, False, face=FACE, clear=False), False),
        (MAGICIANS, CardObservation(None, False, face=FACE), True),
    ],
)
def test_what_may_be_a_magician_is_neither_shown_nor_learnt(store, pictures, card, shown):
    host = hosted(store, "magicians", *pictures)
    show(host, card)
    assert (host.subject.crop is not None) == shown
    answer(host, "ask:cat", "magician:m2", "yes")
    assert store.boxes.labels("Ours")["question-1"] == shown


def test_not_a_card_enters_nothing_and_is_remembered_until_undo(store):
    host = revealed(store)
    events, prompt = list(host.journal.events), host.prompt.text
    show(host, CardObservation(None, sure=False, face=FACE))
    answer(host, "not-a-card")
    assert (host.journal.events, host.prompt.text, host.asks) == (events, prompt, None)
    assert store.boxes.labels("Ours")["back"] == 1
    assert store.games.latest().events == events
    undo(host)
    assert "back" not in store.boxes.labels("Ours")
    assert host.journal.events == events


def test_not_a_card_never_blinds_the_kiosk_to_a_card_of_the_game(store):
    host = revealed(store)
    show(host, CardObservation("red-5", sure=False, face=FACE, printed=True, is_face=True))
    answer(host, "not-a-card")
    assert "back" not in store.boxes.labels("Ours")
