import numpy as np
import pytest

from calibration.games.magicians import MagicianBox
from calibration.teaching_files import reader_of
from companion.core.sightings import CardObservation
from companion.demo_table.drawn_table import CardPiece
from companion.games.magicians.rules.box import ATTRIBUTES, Question
from companion.vision.pictures import decode
from tests.support.commands import show
from tests.support.teaching_table import CAST, Table, face, new_box, rest, spread
from ui.games.catalog import all_pictures
from ui.games.magicians.pictures import Portrait
from ui.toolkit.theme import TARGET

EIGHT = list(CAST.magicians)
MM = TARGET / 9


def box_of(visit):
    return MagicianBox(visit.kiosk.store, "Our box")


def to_the_first_attribute(visit):
    return visit.touch("game:magicians", "box", "new-box", "yes", "yes")


def portrait_widths(visit):
    """In millimetres, as they are drawn."""
    shown = [item for item in visit.page.items if isinstance(getattr(item, "picture", None), Portrait)]
    return [all_pictures().draw(one.picture, round(one.rect.w), round(one.rect.h)).width / MM for one in shown]


def test_the_eleven_are_gone_through_aloud_and_none_of_them_stops_the_game(new_visit):
    visit = to_the_first_attribute(new_visit("speech = true"))
    for at in range(len(ATTRIBUTES) - 1):
        visit.touch(f"magician:{EIGHT[at % 8]}").press("yes")
    assert "Is it all right?" in visit.touch("none").words
    assert visit.speaker.said[:2] == ["Touch everyone with a hat", "Touch everyone with glasses"]
    visit.press("yes", "yes")
    for about, yes_for in (("glasses", ("m2",)), ("shoes", ())):
        show(visit.touch("stone:yellow").host, CardObservation(about, text="?", printed=True))
        assert visit.host.journal.draft.question.yes_for == yes_for
        visit.press("no")


def test_it_is_taken_up_where_it_was_left_and_once_skipped_it_waits_in_the_box(new_visit):
    to_the_first_attribute(new_visit(first_evening=False)).touch("magician:m1", "yes", "all")
    visit = new_visit()
    assert "Touch everyone with hair" in visit.words
    assert "Touch everyone with glasses" in visit.press("no").words
    visit.touch("later", "yes", "menu", "home", "boxes", "box:Our box", "attributes", "go-through")
    assert "Touch everyone with hair" in visit.words


def test_the_overview_points_out_two_that_nothing_tells_apart_until_one_is_put_right(visit):
    to_the_first_attribute(visit)
    for key in EIGHT[:6]:
        visit.touch(f"magician:{key}", "yes")
    assert "Nothing tells number 7 and number 8 apart" in visit.touch(*["none"] * 5).words
    assert "Is it all right?" in visit.touch("magician:m7", "about:cat", "yes").words
    assert list(box_of(visit).who_has("cat")) == ["m7"]


def test_in_play_no_only_goes_back_and_teaches_nothing(visit):
    visit.start("magicians", before=("box", "new-box")).touch("stone:yellow", "ask:cat", "magician:m1")
    assert "Touch everyone with a cat" in visit.words
    assert box_of(visit.press("no")).meanings == {}
    assert list(box_of(visit.touch("ask:cat", "magician:m1", "yes")).meanings.values()) == [Question(("m1",), "cat")]


def test_photos_are_25_mm_wide_when_told_about_and_when_guessed_at(new_visit):
    visit = new_box(new_visit(camera="0"), "magicians").touch("magicians")
    rest(Table(visit).lay(EIGHT, columns=4).press("yes"))
    widths = portrait_widths(visit)
    visit.touch("later", "yes", "yes", "later", "yes", "stone:green", "pick", "ask:cat")
    widths += portrait_widths(visit)
    assert len(widths) == 16 and min(widths) >= 25
    visit.touch("no", "stone:pink", "cell:green:m7")
    assert "Green, is it this one?" in visit.words and max(portrait_widths(visit)) >= 25


@pytest.fixture
def beside_a_board(new_visit):
    """The eight, and six framed squares of their size."""
    table = Table(new_box(new_visit(camera="0"), "magicians").touch("magicians"), (1280, 720))
    square = np.full((240, 160, 3), 235, np.uint8)
    square[6:-6, 6:-6] = 110, 70, 60
    pieces = list(spread([*EIGHT, *["m1"] * 6], 7, (1280, 720), 170))
    table.scene.pieces = dict(enumerate(pieces[:8] + [CardPiece(square, one.centre, 170, 0) for one in pieces[8:]]))
    return table.show()


def test_the_eight_are_found_beside_a_board_with_empty_squares(beside_a_board):
    box, reader = box_of(rest(beside_a_board.press("yes"))), reader_of((key, face(key)) for key in EIGHT)
    assert [reader.read_face(decode(box.pictures(key)[0].data)).label for key in EIGHT] == EIGHT


def test_a_touch_leaves_out_a_wrong_one(beside_a_board):
    screen = beside_a_board.window.screen
    before = list(screen.cards)
    beside_a_board.touch("card:m3")
    assert [card in before for card in screen.cards] == [True, True, False, *[True] * 5]
