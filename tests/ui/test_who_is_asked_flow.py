import cmath
import math

import pytest

from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.rules.events import Answer
from tests.support.commands import show
from ui.toolkit.lettering import fit
from ui.toolkit.page import Text

YELLOW, GREEN, BLUE = tuple(Seat)[:3]
SITS = {YELLOW: 90, GREEN: 200, BLUE: 330}


@pytest.fixture
def three(visit):
    return visit.start("magicians", "blue")


def answers(visit):
    return [(one.target, one.yes) for one in visit.host.journal.events if isinstance(one, Answer)]


def card(facing, label="cat", again=False):
    down = cmath.rect(0.1, math.radians(facing))
    corners = [0.5 + 0.5j + down * corner for corner in (-1 + 0.7j, -1 - 0.7j, 1 - 0.7j, 1 + 0.7j)]
    return CardObservation(label, again=again, outline=tuple((one.real * 9 / 16, one.imag) for one in corners))


def shown_to(visit, facing):
    """Who the kiosk takes to be asked, if anyone."""
    show(visit.touch("stone:yellow").host, card(facing))
    return visit.window.screen.board.asked


def play(visit, targets, facing=lambda asker, target: SITS[target]):
    """Gives for each question whether the kiosk knew who was asked."""
    knew = []
    for target in targets:
        asked = shown_to(visit, facing(visit.game.player, target))
        assert asked in (None, target)
        knew.append(asked is not None)
        visit.touch(*[f"row:{target}"] * (asked is None)).press("yes")
    return knew


TWO_ROUNDS = GREEN, BLUE, YELLOW, BLUE, YELLOW, GREEN


def test_an_answer_waits_until_it_is_known_whose_it_is(three):
    three.touch("stone:yellow", "ask:cat").press("yes", "no")
    assert answers(three) == [] and "Who said “No”?" in three.words
    assert answers(three.touch("row:blue")) == [(BLUE, False)]


def test_whoever_was_asked_last_is_not_assumed(three):
    three.touch("stone:green", "ask:cat", "row:blue").press("yes").touch("ask:hat").press("yes")
    assert answers(three) == [(BLUE, True)]


@pytest.mark.parametrize("more", [(), ("blue", "red", "purple", "orange")])
def test_who_is_asked_is_the_largest_thing_on_the_screen(visit, more):
    visit.start("magicians", *more).touch("stone:yellow", "ask:cat", *["row:green"] * bool(more))
    sizes = sorted((fit(item).size, item.text) for item in visit.page.items if isinstance(item, Text))
    assert sizes[-1][1] == "Green" and sizes[-1][0] > 1.2 * sizes[-2][0]


def test_a_turned_card_is_trusted_once_it_has_agreed_three_times_running(three):
    assert play(three, TWO_ROUNDS * 2) == [False] * 6 + [True] * 6


@pytest.mark.parametrize("afterwards", [False, True])
def test_it_stops_at_the_first_correction(three, afterwards):
    play(three, TWO_ROUNDS)
    assert shown_to(three, SITS[GREEN]) == GREEN
    three.press(*["yes", "undo"] * afterwards).touch("row:blue").press("yes")
    assert play(three, [YELLOW]) == [False]


def test_a_card_that_faces_the_asker_is_never_trusted(three):
    play(three, TWO_ROUNDS)
    assert shown_to(three, SITS[YELLOW]) is None


@pytest.mark.parametrize("facing", [lambda asker, target: SITS[asker], lambda asker, target: 90])
def test_a_table_that_does_not_turn_its_cards_is_always_asked(three, facing):
    assert not any(play(three, [*TWO_ROUNDS[:3] * 4, *TWO_ROUNDS], facing))


def test_a_card_may_be_read_first_and_turned_afterwards(three):
    play(three, TWO_ROUNDS)
    shown_to(three, SITS[YELLOW])
    show(three.host, card(SITS[BLUE], again=True))
    assert answers(three.press("yes"))[-1] == (BLUE, True) and three.host.asks is None


def test_buttons_stay_put_as_a_waiting_roll_comes_in_and_what_waits_is_large(three):
    show(three.host, DieObservation(2))
    three.touch("menu", "skip", "no", "no", "die", "die:3")
    before = {key: one.rect for key, one in three.page.targets.items()}
    show(three.host, DieObservation(5))
    assert "rolled-again" in three.page.targets and "stone:blue" in before
    assert {key: three.page.targets[key].rect for key in before} == before
    assert next(fit(one).size for one in three.page.items if "waits" in getattr(one, "text", "")) >= 28
