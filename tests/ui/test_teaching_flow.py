"""Teaching a box, and putting it right."""

import numpy as np
import pytest

from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from calibration.teaching_files import faces_of, reader_of
from companion.demo_table.drawn_table import CardPiece
from companion.games.magicians.rules.box import Question, Stone
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.vision.pictures import decode, encode
from companion.vision.readings import CardReading
from hardware.errors import Cause
from tests.support.boxes import add_pictures
from tests.support.printed_cards import INKS, worded_card
from tests.support.teaching_table import (
    CAST,
    POWERS,
    QUESTIONS,
    Table,
    face,
    marks,
    new_box,
    numbered_box,
    power_keys,
    rest,
    suit,
)
from ui.games.magicians.pictures import Portrait
from ui.screens.teaching.teacher import Teacher

EIGHT = list(CAST.magicians)


@pytest.fixture
def table(new_visit):
    return Table(new_visit(camera="0"))


def wild(visit, name="Our box"):
    return WildSet(visit.kiosk.store, name)


def tower(visit, name="Our box"):
    return MagicianBox(visit.kiosk.store, name)


def read_as(visit, labels):
    reader = reader_of(faces_of(visit.kiosk.store, "Our box"))
    return [reader.read_face(face(label)).label for label in labels]


def pictures(visit):
    return [item.picture for item in visit.page.items if hasattr(item, "picture")]


def test_yes_does_nothing_until_exactly_nine_cards_lie_still(table):
    visit = new_box(table.visit, "something-wild").touch("cards")
    assert "8 of 9 are in sight" in table.lay(suit("green")[:8]).press("yes").words
    assert "10 cards are in sight" in table.lay([*suit("green"), "red-1"]).press("yes").words
    table.lay(suit("green"))
    visit.kiosk.camera.feed.latest = table.card("hand", "red-1", 0.1, 0.2).scene.picture()
    visit.wait(0.3)
    assert "yes" not in visit.page.targets
    assert wild(visit).known == set()


def test_cards_that_the_camera_sees_upside_down_are_turned_once_for_all_colours(table):
    table.lens = lambda picture: np.ascontiguousarray(picture[::-1, ::-1])
    visit = new_box(table.visit, "something-wild").touch("cards")
    rest(table.lay(suit("green")).touch("turn")).press("yes")
    table.lay(suit("blue"), columns=3).press("yes")
    assert read_as(visit, suit("green") + suit("blue")) == suit("green") + suit("blue")


def test_two_cards_in_the_wrong_order_are_swapped_and_a_wrong_picture_is_retaken(table):
    visit = new_box(table.visit, "something-wild").touch("cards")
    table.lay(suit("red")).press("yes").touch("colour:green")
    table.lay(["green-2", "green-1", *suit("green")[2:]]).touch("card:green-1", "card:green-2").press("yes")
    assert read_as(visit, suit("green")) == suit("green")
    assert len(wild(visit).pictures()) == 9


def test_the_last_colour_is_not_taught_again_as_the_next(table):
    visit = new_box(table.visit, "something-wild").touch("cards")
    assert "Take them away" in rest(table.lay(suit("green")).press("yes")).press("yes").words
    assert "too alike" in table.lay(suit("green"), seed=1).press("yes").words
    assert wild(visit.press("no")).known == set(suit("green"))


def test_teaching_goes_on_where_it_was_when_the_power_failed(table, new_visit, illegible):
    visit = new_box(table.visit, "something-wild").touch("cards")
    table.lay(suit("green")).press("yes", "no").touch("powers")
    table.lay(["p0", "p3", "p6"]).press("yes").touch(*power_keys(POWERS["p0"]))

    visit = new_visit(camera="0").touch("boxes", "box:Our box")
    assert "9 of 45" in visit.words and "2 cards left" in visit.words
    assert "Blue: lay out 1 to 9" in visit.touch("cards").words
    visit.press("no").touch("powers", *power_keys(POWERS["p3"]), *power_keys(POWERS["p6"]))
    powers = wild(visit).contents.powers
    assert [powers[label] for label in read_as(visit, ["p0", "p3", "p6"])] == [POWERS[p] for p in ("p0", "p3", "p6")]


def test_one_power_takes_four_touches_and_a_known_one_is_left_out(table, illegible):
    visit = new_box(table.visit, "something-wild").touch("powers")
    before = visit.inputs
    table.lay(["p0"]).press("yes").touch(*power_keys(POWERS["p0"]))
    assert (visit.inputs - before, list(wild(visit).meanings.values())) == (4, [POWERS["p0"]])
    rest(visit).touch("powers")
    assert "Teach 1 new card?" in table.lay(["p0", "p1"]).words


def test_a_power_is_typed_and_figure_icons_are_marked_without_a_camera(visit):
    new_box(visit, "something-wild").touch("powers", "colour:red", "kind:manual").type("Skip").press("yes")
    visit.touch("figures", "number:4", "number:1", "number:4").press("yes", "yes", "yes", "yes")
    (power,) = visit.game.powers.values()
    assert (power.colour, power.effect.kind, power.effect.text) == ("red", PowerKind.MANUAL, "Skip")
    assert visit.game.header.figure_numbers == (1,)


def test_figure_icons_come_from_the_box_and_not_from_the_last_game(visit):
    def icons_in_a_new_game():
        return visit.press("yes", "yes", "yes").game.header.figure_numbers

    new_box(visit, "something-wild").touch("figures", "number:4").press("yes")
    assert icons_in_a_new_game() == (4,)
    wild(visit).toggle_figure(7)
    assert visit.touch("menu", "home", "game:something-wild").press("yes", "yes").game.header.figure_numbers == (4, 7)
    new_box(visit.touch("menu", "home"), "something-wild").touch("powers", "colour:red", "kind:swap")
    assert icons_in_a_new_game() == ()


def test_the_magicians_photos_become_the_portraits_and_keep_their_places_when_retaken(table):
    visit = new_box(table.visit, "magicians").touch("magicians")
    rest(table.lay(EIGHT, columns=4).press("yes")).touch("later", "magicians")
    rest(table.lay(EIGHT[::-1], columns=3).press("yes")).touch("yes", "yes", "later", "yes")
    photos = [decode(one.photo.data) for one in pictures(visit) if isinstance(one, Portrait)]
    reader = reader_of((key, face(key)) for key in EIGHT)
    assert [reader.read_face(photo).label for photo in photos] == EIGHT


def test_a_magician_who_was_laid_out_twice_is_pointed_out(table):
    visit = new_box(table.visit, "magicians").touch("magicians")
    assert "too alike" in rest(table.lay([*EIGHT[:7], "m2"], columns=4).press("yes")).words
    assert tower(visit.press("no")).photographed == EIGHT[:7]


def test_a_new_card_about_a_known_attribute_takes_two_touches(table, illegible):
    visit = numbered_box(table.visit).touch("attributes", "about:cat", *marks("cat")).press("yes", "yes")
    before = visit.touch("questions").inputs
    table.lay(["cat"], height=200).press("yes").touch("ask:cat")
    assert visit.inputs - before == 2
    assert tower(visit).meanings[read_as(visit, ["cat"])[0]] == QUESTIONS["cat"]


def lay_printed(table, *faces):
    table.scene.pieces = {at: CardPiece(one, (200 + 280 * at, 270), 330, 2) for at, one in enumerate(faces)}
    return rest(table.show().press("yes"))


def test_printed_questions_ask_only_who_has_what_is_new(table):
    numbered_box(table.visit).touch("questions")
    words = ("Har din magiker en katt?", "Take a card from an opponent", "Has the wizard got a cat?")
    visit = lay_printed(table, *map(worded_card, words))
    assert "Touch everyone with a cat" in visit.words
    rest(rest(visit.touch("magician:m2").press("yes")))
    told = [Question(("m2",), "cat", text=words[0]), Question(take=True), Question(("m2",), "cat", text=words[2])]
    assert list(tower(visit).meanings.values()) == told


def test_a_printed_power_is_offered_on_yes_and_keeps_its_words_when_told_otherwise(table):
    new_box(table.visit, "something-wild").touch("powers")
    words = {"red": "Play an extra card", "blue": "Sevens are wild"}
    visit = lay_printed(table, *(worded_card(text, trim=INKS[colour]) for colour, text in words.items()))
    rest(visit.press("yes")).press("no").touch("kind:any-number", "cards:7")
    told = [(one.colour, one.effect.kind, one.effect.text) for one in wild(visit).meanings.values()]
    assert told == [("red", "extra-play", words["red"]), ("blue", "any-number", words["blue"])]


def test_a_power_whose_colour_cannot_be_read_takes_the_very_next_touch(table, monkeypatch):
    pending = []
    monkeypatch.setattr(Teacher, "read", lambda _teacher, _face, done: pending.append(done))
    visit = new_box(table.visit, "something-wild").touch("powers")
    rest(table.lay(["p0"]).press("yes"))
    pending.pop()(CardReading(None, False, (), face("p0")))
    visit.touch_now("colour:green")
    assert "What does the power do?" in visit.words


def test_a_card_that_looks_like_one_with_another_meaning_is_pointed_out_and_can_be_told_anew(table, illegible):
    visit = numbered_box(table.visit).touch("questions")
    table.lay(["hat", "hat"], height=200).press("yes").touch("ask:hat", *marks("hat")).press("yes")
    assert "too alike" in rest(rest(visit).touch("ask:take")).words
    assert "too alike" not in rest(visit.press("no").touch("ask:hat")).words
    assert list(tower(visit).meanings.values()) == [QUESTIONS["hat"]]
    assert len(tower(visit).pictures()) == 2


def test_a_card_that_was_told_wrong_or_left_out_is_taken_back_with_one_touch(table, illegible):
    visit = numbered_box(table.visit).touch("questions")
    table.lay(["hat", "take"], height=200).press("yes")
    for slip in ("ask:take", "skip"):
        assert "2 cards left" in rest(visit.touch(slip)).press("no").words
        assert (tower(visit).meanings, tower(visit).pictures()) == ({}, [])


@pytest.mark.parametrize(("key", "marked", "said"), [("none", [], "Nobody would"), ("all", EIGHT, "All eight would")])
def test_a_question_that_all_or_none_say_yes_to_is_pointed_out(visit, key, marked, said):
    numbered_box(visit).touch("questions", "ask:hat")
    assert said in visit.touch(key).words
    assert tower(visit.press("no")).meanings == {}
    assert list(tower(visit.touch(key, "yes")).meanings.values()) == [Question(tuple(marked), "hat")]


def test_with_no_camera_the_magicians_are_described_with_values_and_drawn(new_visit):
    visit = new_box(new_visit(camera="demo"), "magicians").touch("attributes").press("yes")
    visit.touch("about:hat", "colour", "value:blue", "magician:m1", "magician:m2")
    visit.touch("colour", "value:red", "magician:m2").press("yes")
    visit.touch("about:new").type("Beard").press("yes").touch("colour", "value:typed").type("Long").press("yes")
    visit.touch("magician:m2").press("yes", "yes", "yes", "yes").touch("later", "yes")
    drawn = [one.magician.has for one in pictures(visit) if isinstance(one, Portrait)]
    assert drawn[:3] == [("hat:blue",), ("hat:red", "beard:long"), ()]
    assert visit.touch("stone:yellow", "ask:hat").host.journal.draft.question.yes_for == ("m1", "m2")


def test_a_corrected_description_corrects_the_cards_about_it(visit):
    numbered_box(visit).touch("questions", "ask:hat", "magician:m1", "about", "about:hat:red").press("yes")
    visit.touch("attributes", "about:hat", "colour", "value:red", "magician:m3").press("yes")
    assert list(tower(visit).meanings.values()) == [Question(("m1", "m3"), "hat:red")]


def test_player_colours_stay_unlike_each_other_and_reach_the_game(visit):
    numbered_box(visit).touch("colours", "seat:yellow", "colour:black", "seat:green", "colour:black")
    header = visit.press("yes", "yes", "yes", "yes").game.header
    assert [header.colour(seat) for seat in header.players] == ["green", "black"]


def test_half_a_path_is_kept_for_later_and_is_not_played_with(new_visit):
    stones = [f"stone:{stone}" for stone in Stone]
    visit = numbered_box(new_visit()).touch("path", *stones, "stone:pink", "erase")
    assert "yes" not in visit.page.targets and tower(visit).contents.path == ()
    visit = new_visit().touch("boxes", "box:Our box", "path", *stones, "start:4").press("yes", "yes", "yes", "yes")
    assert (visit.game.header.path, visit.game.header.starts) == (tuple(Stone) * 2, (4,))


def test_looking_through_the_cards_reads_no_box_anew_for_a_redraw(visit, monkeypatch):
    assert "Magician 8" in numbered_box(visit).touch("review").words
    monkeypatch.setattr(visit.kiosk.store.boxes, "all", None)
    monkeypatch.setattr(visit.kiosk.store.boxes, "pictures", None)
    visit.window.stack.redraw()
    assert "Magician 8" in visit.words


def test_a_card_is_relabelled_retaught_and_removed(table):
    visit = table.visit
    wild(visit).photograph({"green-1": encode(face("green-2")), "green-3": encode(face("red-3"))})
    visit.touch("boxes", "box:Our box", "review", "card:green-1", "relabel", "card:green-2").press("yes")
    visit.touch("card:green-3", "retake")
    rest(table.lay(["green-3"]).press("yes"))
    assert read_as(visit, ["green-2", "green-3"]) == ["green-2", "green-3"]
    assert wild(visit.touch("remove").press("no")).known == {"green-2", "green-3"}
    assert wild(visit.touch("remove").press("yes")).known == {"green-2"}


def test_no_change_to_a_box_changes_a_stored_game(new_visit):
    visit = numbered_box(new_visit()).touch("questions", "ask:hat", *marks("hat")).press("yes")
    visit.press("yes", "yes", "yes").touch("stone:yellow", "ask:question-1").press("yes")
    events, trays = list(visit.host.journal.events), visit.game.trays()
    visit.window.stack.back_to(visit.window.stack.home)

    visit.touch("boxes", "box:Our box", "review", "card:question-1", "retell", "magician:m8").press("yes")
    assert "m8" in tower(visit).meanings["question-1"].yes_for
    visit.touch("remove").press("yes", "no").touch("questions", "ask:take")
    assert list(tower(visit).meanings) == ["question-2"]
    visit.touch("rename").type("es").press("yes").touch("delete").press("no")
    assert "Our boxes" in visit.kiosk.store.boxes.all()
    assert "Our boxes" not in visit.touch("delete").press("yes").kiosk.store.boxes.all()

    visit = new_visit()
    assert (visit.host.journal.events, visit.game.trays()) == (events, trays)


def test_a_name_that_is_taken_is_refused_and_a_new_name_keeps_what_was_begun(visit):
    tower(visit, "Our box2")
    numbered_box(visit).touch("path", "stone:yellow", "undo", "rename").type("2").press("yes")
    assert "already" in visit.words
    visit.press("yes").touch("rename").type("3").press("yes")
    assert tower(visit, "Our box3").progress.path == (Stone.YELLOW,)


def test_a_box_from_the_command_line_is_asked_which_game_it_is(visit):
    add_pictures(visit.kiosk.store.boxes, "Loose", [("hat", encode(face("hat")))])
    visit.touch("boxes", "box:Loose", "game:magicians", "review", "card:hat", "retell", "ask:take")
    assert tower(visit, "Loose").meanings == {"hat": Question(take=True)}


def test_a_camera_that_is_unplugged_does_not_stand_in_the_way(table):
    table.visit.kiosk.camera.feed.trouble = Cause.MISSING
    visit = new_box(table.visit, "something-wild").touch("powers", *power_keys(POWERS["p3"]))
    assert list(wild(visit).meanings.values()) == [POWERS["p3"]]
    assert "Is it plugged in?" in visit.touch("cards").words
