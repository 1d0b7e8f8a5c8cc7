import pytest

from companion.core.seats import Seat
from companion.core.sightings import DieObservation
from companion.games.magicians.rules.events import Swap
from companion.store.records import write_record
from tests.support.commands import show
from tests.ui.test_magicians_flow import CATS, ask, markers, pass_turn, take
from ui.games.magicians.peek import QUIET

YELLOW, GREEN, BLUE, *_others = Seat
CAT_HAT_CAT = ("guard:cat", "guard:hat", "guard:cat")


def with_levels(visit, **levels):
    return visit.touch("menu", "levels", *(f"level:{seat}:{level}" for seat, level in levels.items()), "undo", "undo")


def guarded(visit):
    return visit.peek(YELLOW).touch("cell:yellow:m6", "guard", *CAT_HAT_CAT, "yes", "done")


def test_a_peek_is_announced_before_anything_shows(new_visit):
    visit = take(new_visit("speech = true").start("magicians"))
    resting = visit.page.items
    visit.touch("peek:yellow")
    assert "Yellow is peeking" in visit.words and "look away!" in visit.words and not markers(visit, GREEN)
    assert (visit.speaker.chimes, visit.speaker.said[-1]) == (["peek"], "Yellow is peeking. Everyone else: look away!")
    visit.wait(1.6)
    assert "Yellow’s own tray" in visit.words and "Yellow is peeking" in visit.words and visit.page.secret
    assert visit.touch("done").page.items == resting


def test_five_markers_are_taken_away_in_one_peek(visit):
    with_levels(visit.start("magicians"), yellow="marks").note(YELLOW, *(f"cell:green:m{n}" for n in range(1, 6)))
    assert markers(visit.peek(YELLOW), GREEN) == {"m6", "m7", "m8"}
    assert "m2" in markers(visit.touch("cell:green:m2"), GREEN)


def test_a_peek_stays_open_while_it_is_touched_and_closes_when_it_is_not(visit):
    visit.start("magicians").peek(YELLOW)
    for _touch in range(3):
        visit.wait(QUIET - 2)
        assert visit.touch("cell:green:m1").page.secret
    visit.wait(QUIET - 1.5)
    assert "Done 2" in visit.words
    visit.wait(1.5)
    assert not visit.page.secret


def test_a_taken_card_is_noted_and_only_its_owner_sees_it(new_visit):
    visit = take(new_visit().start("magicians", "blue")).touch("row:green")
    resting, record = visit.page.items, write_record(visit.host.journal.record())
    visit.note(YELLOW, "cell:green:m3")
    assert (visit.page.items, write_record(visit.host.journal.record())) == (resting, record)
    assert '"card": "m3"' in write_record(visit.host.journal.record(), private=True)
    visit = new_visit()
    assert "m3" in markers(visit.peek(BLUE), GREEN)
    assert "m3" not in markers(visit.touch("done").peek(YELLOW), GREEN)
    assert "m3" in markers(visit.touch("cell:green:m3"), GREEN)


def test_a_note_outlives_undo_and_redo_but_never_passes_to_another_take(visit):
    take(visit.start("magicians")).note(YELLOW, "cell:green:m3")
    assert "m3" not in markers(visit.press("undo").touch("redo").peek(YELLOW), GREEN)
    assert "m3" in markers(visit.touch("done").press("undo").touch("ask:take").peek(YELLOW), GREEN)


def test_without_a_finger_on_the_card_the_peek_is_the_same_whichever_magician_is_ones_own(visit):
    visit.start("magicians").touch("stone:yellow", "ask:cat").peek(GREEN)
    with_a_cat = visit.touch("cell:green:m6").page.items
    assert visit.touch("cell:green:m2").page.items == with_a_cat
    assert "Your answer is No" in visit.hold("own")
    assert visit.page.items == with_a_cat


def test_a_child_who_noted_their_own_card_is_shown_the_true_answer_until_they_swap(visit):
    visit.start("magicians").note(GREEN, "cell:green:m6")
    assert "You have Fia" in visit.peek(GREEN).hold("own")
    assert "Your answer is Yes" in visit.touch("done", "stone:yellow", "ask:cat").peek(GREEN).hold("own")
    visit.press("yes").touch("stone:blue").press("yes")
    assert visit.host.journal.events[-1] == Swap(GREEN)
    assert "own" not in visit.peek(GREEN).page.targets


def test_a_finger_that_slides_off_or_never_lifts_shows_no_magician_for_good(visit):
    visit.start("magicians").peek(GREEN).touch("cell:green:m6").window.finger_down(visit.spot("own"))
    visit.wait(0.1)
    assert "Fia" in visit.words
    visit.window.finger_moved((400, 100))
    visit.wait(0.1)
    assert "Fia" not in visit.words
    visit.wait(61)
    visit.wait(QUIET)
    assert not visit.page.secret


def test_a_guard_asks_for_its_three_pictures_in_order_also_after_a_restart(new_visit):
    guarded(new_visit().start("magicians"))
    visit = new_visit().peek(YELLOW).touch("guard:hat", "guard:cat", "guard:cat")
    assert "Not those" in visit.words and not markers(visit, GREEN)
    assert "You have Fia" in visit.touch(*CAT_HAT_CAT).hold("own")
    assert markers(visit.touch("done").peek(GREEN), YELLOW)


def test_its_owner_lifts_a_guard_and_keeps_the_notes(visit):
    guarded(visit.start("magicians")).peek(YELLOW).touch(*CAT_HAT_CAT, "guard", "done")
    assert "You have Fia" in visit.peek(YELLOW).hold("own")


def test_a_forgotten_guard_goes_only_with_all_that_it_guards(visit):
    guarded(visit.start("magicians")).note(GREEN, "cell:green:m1")
    assert len(visit.peek(YELLOW).touch("forgot", "no").host.journal.notes) == 3
    assert [about.owner for about in visit.peek(YELLOW).touch("forgot", "yes").host.journal.notes] == [GREEN]


def test_a_seat_with_a_phone_has_no_peek_and_one_that_is_open_closes(visit):
    client = visit.start("magicians").window.screen.client
    visit.peek(GREEN)
    client.has_phone = lambda seat: seat is GREEN
    visit.wait(0.1)
    assert [key for key in visit.page.targets if key.startswith("peek:")] == ["peek:yellow"]


def test_the_resting_screen_shows_the_markers_whatever_the_levels_until_the_table_hides_them(visit):
    ask(with_levels(visit.start("magicians"), yellow="marks", green="advice"), "cat", "yes")
    assert markers(visit, GREEN) == CATS and "%" not in visit.words
    assert len(markers(visit.peek(YELLOW), GREEN)) == 8
    assert "Best guess: Yellow has Alba, 13 %." in visit.touch("done").peek(GREEN).words
    assert visit.touch("done", "menu", "resting", "resting:odds", "undo", "undo").words.count("25%") == 4
    visit.touch("menu", "resting", "resting:marks", "undo", "undo")
    assert not markers(visit, GREEN) and "Markers are hidden" in visit.words


def test_a_touch_on_an_empty_cell_tells_why(visit):
    pass_turn(ask(visit.start("magicians"), "cat", "yes"))
    assert "Cat? Green said: Yes." in visit.peek(YELLOW).touch("cell:green:m2").words


def test_a_button_answers_the_question_and_closes_the_peek_but_the_camera_leaves_it_open(visit):
    visit.start("magicians").touch("stone:yellow", "ask:cat").peek(GREEN).press("yes")
    assert markers(visit, GREEN) == CATS and not visit.page.secret
    show(visit.peek(YELLOW).host, DieObservation(1))
    visit.wait()
    assert visit.page.secret and visit.game.pips == 1


@pytest.mark.parametrize(
    ("game", "level", "words"),
    [("magicians", "odds", "how likely it is"), ("something-wild", "hint", "You find the three cards")],
)
def test_a_level_is_explained_with_a_picture_wherever_it_is_chosen(visit, game, level, words):
    def explained():
        pictures = [str(getattr(item, "picture", "")) for item in visit.page.items]
        return words in visit.words and any(picture.endswith(f":{level}") for picture in pictures)

    visit.touch(f"game:{game}", "level:yellow")
    assert explained()
    visit.touch(f"level:{level}").press("yes", "yes")
    assert visit.host.journal.options.levels[YELLOW] == level
    visit.touch("menu", "levels", f"level:green:{level}")
    assert explained()
