import pytest

from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Answer, Heard, Land, Roll, Swap, Unsure
from companion.store.records import read_record, write_record
from tests.support.commands import show
from tests.ui.test_magicians_flow import BLUE, CATS, GREEN, YELLOW, ask, markers, pass_turn, take

NO_CATS = {"m2", "m4", "m5", "m7"}


def hear(visit, seat, about, answer):
    return visit.touch(f"row:{seat}", f"ask:{about}").press(answer)


def kinds(visit):
    return [type(event) for event in visit.host.journal.events]


def test_an_answer_is_who_what_and_yes_with_no_stone_and_the_turn_stays(visit):
    before = visit.start("magicians", "blue").inputs
    hear(visit, BLUE, "cat", "yes")
    assert (visit.inputs - before, kinds(visit), markers(visit, BLUE), visit.game.turn) == (3, [Heard], CATS, YELLOW)
    assert "Cat? Blue said: Yes." in visit.words
    assert len(markers(visit.press("undo", "undo", "undo", "undo"), BLUE)) == 8


@pytest.mark.parametrize(
    "moment",
    [("stone:pink",), ("stone:blue",), ("stone:green",), ("stone:green", "ask:hat"), ("stone:pink", "cell:blue:m1")],
)
def test_the_menu_takes_an_answer_at_any_moment_and_the_question_comes_back_after_a_power_cut(new_visit, moment):
    visit = new_visit().start("magicians", "blue").touch(*moment)
    asked = visit.host.prompt.text
    visit.touch("menu", "heard", "row:green", "ask:cat")
    visit = new_visit().press("no")
    assert (set(visit.game.trays()[GREEN]), visit.host.prompt.text) == (NO_CATS, asked)


def test_a_question_that_the_box_lacks_is_told_by_its_magicians(visit):
    visit.start("magicians").touch("row:green", "ask:other", "magician:m2", "magician:m5").press("yes", "yes")
    assert (kinds(visit), markers(visit, GREEN)) == ([Heard], {"m2", "m5"})


def test_a_forgotten_answer_goes_in_before_the_swap_and_later_notes_stay_with_their_events(new_visit):
    visit = pass_turn(new_visit().start("magicians")).touch("stone:blue").press("yes")
    take(visit).note(YELLOW, "cell:green:m3").note(GREEN, "cell:green:m6")
    visit.touch("menu", "history", "insert", "entry:1", "row:green", "ask:cat").press("yes")
    assert kinds(visit)[2:5] == [Heard, Land, Swap]
    visit = new_visit()
    assert len(markers(visit, GREEN)) == 8
    assert "m3" not in markers(visit.peek(YELLOW), GREEN)
    assert "You have Fia" in visit.touch("done").peek(GREEN).hold("own")
    record = write_record(visit.host.journal.record(), private=True)
    assert record.splitlines()[-1] == '{"event": "take", "player": "yellow", "target": "green", "card": "m3"}'
    assert "m3" not in read_record(record).summary(YELLOW)["trays"][GREEN]
    assert Heard not in kinds(visit.touch("done").press("undo"))
    assert "m3" not in markers(visit.press("undo").peek(YELLOW), GREEN)


def test_an_answer_is_moved_back_to_the_start_and_a_guess_is_one_with_its_takes(visit):
    visit.start("magicians").touch("stone:pink", "cell:green:m1").press("yes").touch("row:green", "ask:cat", "earlier")
    assert [line.at for line in visit.host.prompt.lines] == [1, -1]
    visit.touch("entry:-1").press("yes")
    assert (kinds(visit)[0], len(markers(visit, GREEN))) == (Heard, 7)


def test_a_forgotten_answer_names_the_later_ones_that_it_upsets_before_anything_changes(visit):
    hear(ask(visit.start("magicians"), "cat", "yes"), GREEN, "cat", "yes")
    visit.touch("menu", "history", "insert", "entry:-1", "row:green", "ask:cat").press("no")
    assert ([line.at for line in visit.host.prompt.lines], kinds(visit)) == ([1, 2], [Land, Answer, Heard])
    assert (kinds(visit.press("yes")), markers(visit, GREEN)) == ([Heard, Land, Unsure], NO_CATS)


def test_a_forgotten_answer_that_clashes_with_an_earlier_one_goes_in_once_that_is_changed(visit):
    pass_turn(ask(visit.start("magicians"), "cat", "yes"))
    visit.touch("menu", "history", "insert", "entry:1", "row:green", "ask:cat").press("no")
    assert "No magician fits" in visit.words
    visit.touch("entry:1").press("no", "no")
    assert (kinds(visit)[:3], markers(visit, GREEN)) == ([Land, Answer, Heard], NO_CATS)


@pytest.mark.parametrize("way_out", [("entry:0", "no"), ("entry:0", "remove"), ("entry:0", "row:yellow"), ("afresh",)])
def test_a_clash_between_two_answers_outside_the_turn_is_mended_and_the_open_question_comes_back(visit, way_out):
    hear(visit.start("magicians"), GREEN, "cat", "yes").touch("stone:yellow", "ask:hat")
    visit.touch("menu", "heard", "row:green", "ask:cat").press("no").touch(*way_out)
    assert markers(visit, GREEN) == NO_CATS
    assert "does your magician have a hat?" in visit.words


def test_a_corrected_card_is_corrected_where_it_was_heard_too(visit):
    hear(ask(visit.start("magicians"), "cat", "yes"), YELLOW, "cat", "yes")
    visit.touch("menu", "history", "entry:2", "card", "magician:m2").press("yes")
    assert markers(visit, GREEN) == markers(visit, YELLOW) == CATS | {"m2"}


def test_a_roll_waits_for_the_answer_and_a_changed_roll_keeps_it(visit):
    show(visit.start("magicians").touch("row:green", "ask:cat").host, DieObservation(2))
    assert kinds(visit.press("yes")) == [Heard, Roll]
    hear(visit, YELLOW, "cat", "no").touch("die", "die:2")
    assert kinds(visit) == [Heard, Heard, Roll]


def test_a_second_card_still_makes_the_stone_green_after_something_was_heard(visit):
    show(visit.start("magicians").host, CardObservation("cat"))
    show(hear(visit.press("yes"), YELLOW, "cat", "no").host, CardObservation("hat"))
    visit.press("yes", "no")
    assert (visit.host.journal.events[0], kinds(visit)) == (Land(YELLOW, Stone.GREEN), [Land, Answer, Heard, Answer])
