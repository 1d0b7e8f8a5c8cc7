"""From an empty data folder to a finished game, with boxes that the product has never seen and cannot read."""

from contextlib import contextmanager

import pytest

from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from companion.core.card_print import Print
from companion.games.something_wild.rules.cards import DECK, Colour
from companion.games.something_wild.rules.power_kinds import PowerKind
from tests.support.teaching_players import MagicianPlayers, WildPlayers
from tests.support.teaching_table import CAST, POWERS, QUESTIONS, Table, marks, new_box, power_keys, rest, suit


@pytest.fixture
def table(new_visit, monkeypatch):
    monkeypatch.setattr("companion.vision.printed.reader.read_print", lambda *_arguments: Print())
    return Table(new_visit(camera="0"))


@contextmanager
def at_most(touches, visit):
    before = visit.inputs
    yield
    assert visit.inputs - before <= touches


def set_up(table, *way_there, card, height):
    visit = table.visit
    with at_most(12, visit):
        visit.touch(*way_there)
        table.lay([card], height=200)
        assert "The picture is good" in visit.words
        rest(visit.press("yes")).touch("layout:2" if card in DECK else "layout:left").press("yes")
        table.scene.pieces.clear()
        table.card(0, card, 0.74, 0.5 if card in QUESTIONS else 0.82, height).die(3, 0.25, 0.5).show()
        assert "The table is ready" in visit.words
        visit.press("yes")


def report(players, before):
    visit = players.visit
    assert "wins!" in visit.words
    print(f"touches: {before} before the first turn, {visit.inputs} in all; {players.turns} turns; {players.lessons}")


def test_a_set_is_taught_first_and_then_played_without_a_touch(table):
    visit = new_box(table.visit, "something-wild")
    set_up(table, "table", card="red-5", height=124)
    with at_most(10, visit):
        visit.touch("cards")
        for colour, columns in zip(Colour, (5, 3, 5, 4, 6), strict=True):
            table.lay(suit(colour), columns=columns).press("yes")
    rest(visit).touch("powers")
    table.lay(list(POWERS)).press("yes")
    for power in POWERS.values():
        with at_most(7 if power.effect.kind is PowerKind.MANUAL else 3, visit):
            visit.touch(*power_keys(power))
            if power.effect.text:
                visit.type(power.effect.text).press("yes")
        rest(visit)
    box = WildSet(visit.kiosk.store, "Our box")
    assert box.known == set(DECK)
    assert list(box.contents.powers.values()) == list(POWERS.values())
    before = visit.press("yes", "yes", "yes").inputs

    players = WildPlayers(table, seed=1).play()

    report(players, before)
    assert players.lessons == []
    assert visit.inputs - before <= 3  # The camera may be unsure now and then.


def test_a_set_is_learnt_in_play_and_each_card_is_asked_about_once(table):
    visit = table.visit
    set_up(table, "boxes", "table", "game:something-wild", card="red-5", height=124)
    before = visit.touch("undo", "game:something-wild", "box", "new-box").press("yes", "yes").inputs

    players = WildPlayers(table, seed=1).play()

    report(players, before)
    box = WildSet(visit.kiosk.store, visit.game.header.boxes[0])
    assert box.known == {event.card for event in visit.host.journal.events if hasattr(event, "card")} - {None} & set(
        DECK
    )
    assert len(box.contents.powers) == len(visit.game.revealed)
    assert len(players.lessons) == len(box.known) + len(box.contents.powers)
    assert max(players.lessons) <= 4


def test_a_magician_box_is_taught_first_and_then_played(table):
    visit = new_box(table.visit, "magicians")
    set_up(table, "table", card="hat", height=200)
    with at_most(4, visit):
        visit.touch("magicians")
        rest(table.lay(list(CAST.magicians), columns=4).press("yes")).touch("later")
    visit.touch("questions")
    table.lay(list(QUESTIONS), columns=3, height=200).press("yes")
    for about, question in QUESTIONS.items():
        rest(visit.touch(f"ask:{about}", *([] if question.take else [*marks(about), "yes"])))
    box = MagicianBox(visit.kiosk.store, "Our box")
    assert box.photographed == list(CAST.magicians)
    assert list(box.contents.questions.values()) == list(QUESTIONS.values())
    before = visit.press("yes", "yes", "yes").inputs

    players = MagicianPlayers(table, seed=1).play()

    report(players, before)
    assert players.lessons == []


def test_a_magician_box_is_learnt_in_play_and_each_card_is_asked_about_once(table):
    visit = table.visit
    set_up(table, "boxes", "table", "game:magicians", card="hat", height=200)
    visit.touch("undo", "game:magicians", "box", "new-box", "yes")
    # Until the eight are known by sight, a card with no legible print may be one of them, and is not learnt.
    before = rest(table.lay(list(CAST.magicians), columns=4).press("yes")).touch("later", "yes").inputs

    players = MagicianPlayers(table, seed=1).play()

    report(players, before)
    questions = MagicianBox(visit.kiosk.store, visit.game.header.boxes[0]).contents.questions
    assert set(questions.values()) == set(QUESTIONS.values())
    assert len(players.lessons) == len(QUESTIONS)
