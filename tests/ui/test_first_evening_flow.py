"""From an empty data folder to the first turn."""

import numpy as np
import pytest

from calibration.box_file import export_box, import_box
from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from companion.core.box import Box
from companion.core.seats import Seat
from companion.games.something_wild.rules.box import Toy
from companion.store import Store
from tests.support.teaching_table import CAST, Table, rest
from tests.ui.test_something_wild_flow import play
from ui.games.magicians.pictures import Portrait, draw_portrait
from ui.screens.game import GameScreen
from ui.screens.home import Home
from ui.toolkit.pictures import Photo


@pytest.fixture
def switch_on(new_visit):
    return lambda **how: new_visit(first_evening=True, **how)


def pictures(visit):
    shown = [item.picture for item in visit.page.items if hasattr(item, "picture")]
    return [part for one in shown for part in (one if isinstance(one, tuple) else [one])]


def test_the_first_start_asks_for_the_language_and_then_for_the_box(switch_on):
    visit = switch_on()
    assert {"language:en", "language:sv", "language:nb"} <= set(visit.page.targets)
    assert visit.touch("language:nb").kiosk.preferences.settings.language == "nb"
    assert "Is your box on the table?" in visit.press("undo").touch("language:en").words


def test_the_voice_is_offered_and_answers_at_once(switch_on):
    visit = switch_on().press("yes")
    assert visit.speaker.said == []
    assert visit.touch("speech").speaker.said == ["Is your box on the table?"]
    assert switch_on().kiosk.preferences.settings.speech


def test_yes_all_the_way_plays_with_the_owners_box(switch_on):
    visit = switch_on().press("yes", "yes").touch("game:something-wild").press("yes", "yes")
    assert visit.game.header.boxes == ("Our box",) and "demo" not in visit.words


def test_the_demo_says_what_it_is_at_every_step(switch_on):
    visit = switch_on().press("yes", "no")
    assert "A demo, with invented cards" in visit.words
    assert "Magicians (demo)" in visit.touch("game:magicians").words
    assert "This is a demo" in visit.press("yes").words
    assert visit.press("yes").game.header.boxes == ("demo-magicians",)


def test_a_demo_of_one_game_or_of_another_day_is_no_choice_of_this_one(switch_on):
    visit = switch_on().press("yes", "no").touch("game:magicians").press("yes", "yes").touch("menu", "home")
    assert "Is your box on the table?" in visit.touch("game:something-wild").words
    assert "Who is playing?" in visit.touch("undo", "game:magicians").words
    assert "Is your box on the table?" in switch_on().touch("menu", "home", "game:magicians").words


def test_the_demo_has_the_demo_table_even_where_a_camera_is_found(switch_on, monkeypatch):
    monkeypatch.setattr("ui.parts.camera.find_camera", lambda: "0")
    visit = switch_on(camera="auto").press("yes", "no").touch("game:magicians").press("yes", "yes")
    assert "table" in visit.page.targets
    assert visit.touch("menu", "home").kiosk.camera.source == "0"


def test_a_stored_game_or_box_is_not_welcomed_anew(switch_on):
    switch_on().kiosk.store.boxes.save(Box("Zoo", "something-wild"))
    visit = switch_on()
    assert isinstance(visit.window.screen, Home)
    visit.touch("game:magicians").press("yes", "yes", "yes").touch("later", "yes")
    assert isinstance(switch_on().window.screen, GameScreen)


def test_the_way_to_the_first_turn_is_taken_up_where_it_was_left(switch_on):
    visit = switch_on(camera="0").press("yes", "yes").touch("game:magicians", "seat:red", "name:red").type("Bo")
    Table(visit.press("yes", "yes")).lay(["hat"], height=200)
    assert "Lay out the eight magicians" in rest(visit.press("yes")).press("yes").words
    visit = switch_on(camera="0")
    assert "Lay out the eight magicians" in visit.words
    assert "Go on setting up" in visit.press("no", "no").words
    visit.touch("game:magicians")
    Table(visit).lay(list(CAST.magicians), columns=4)
    header = rest(visit.press("yes")).touch("later").press("yes").game.header
    assert (header.players, header.names) == ((Seat.YELLOW, Seat.GREEN, Seat.RED), {Seat.RED: "Bo"})
    assert visit.kiosk.store.planned.load() is None


def test_a_second_game_asks_nothing_again_not_even_what_was_put_off(switch_on):
    visit = switch_on(camera="0").press("yes", "yes").touch("game:magicians", "yes", "later", "numbers")
    visit.press("yes").touch("later", "yes", "menu", "home", "game:magicians").press("yes", "yes")
    assert isinstance(visit.window.screen, GameScreen)


def test_with_no_camera_the_magicians_lie_in_a_row_and_keep_their_numbers(switch_on):
    visit = switch_on().press("yes", "yes").touch("game:magicians").press("yes")
    assert "Lay the eight magicians in a row" in visit.words
    box = MagicianBox(visit.press("yes").touch("later").kiosk.store, "Our box")
    box.describe("hat", {"m1": "", "m2": ""})
    box.name_magician("m1", "Ada")
    box.photograph({"m2": b"a photo"})
    portraits = [one for one in pictures(visit.press("yes")) if isinstance(one, Portrait)]
    assert [one.magician.number for one in portraits] == list(range(1, 9))
    for one in portraits[:2]:
        as_first, as_last = (draw_portrait(Portrait(one.magician, at, one.photo), 100, 120) for at in (0, 8))
        assert not np.array_equal(as_first, as_last)  # Places 0 and 8 have the same looks, and other numbers.


def test_a_box_shows_as_ready_when_it_is(visit):
    assert "Needs its eight magicians" in visit.touch("boxes", "yes", "game:magicians").words
    assert "Our box · Needs its eight magicians" in visit.press("no").words
    assert "Ready to play" in visit.touch("box:Our box", "magicians").press("yes").touch("later").words
    assert "Ready to play" in visit.press("no", "yes").touch("game:something-wild").words


def two_sets(visit):
    """Up to the first power. One is named and has the ghost, and the other has a photo."""
    visit.touch("game:something-wild", *("box", "new-box") * 2, "yes", "later", "rename")
    visit.touch(*["key:erase"] * len("Our box")).type("Zoo").press("yes").touch("toy:ghost", "photo")
    Table(visit).lay(["red-5"])
    return visit.touch("plus").press("yes", "yes")


def test_combined_sets_are_offered_by_their_names_and_figures(new_visit):
    visit = two_sets(new_visit(camera="0"))
    photo = Photo(WildSet(visit.kiosk.store, "Our box 2").figure_photo)
    for _pile in "ab":
        visit.touch("pick", "colour:red", "kind:swap")
    play(visit, "red-1")
    assert "Zoo. From the middle | Our box 2. From the middle" in visit.words
    assert (pictures(visit).count("figure:4"), pictures(visit).count(photo)) == (2, 2)  # On the pile, and on offer.


def test_two_sets_with_one_picture_still_have_different_figures(visit):
    visit.start("something-wild", before=("box", "new-box") * 2)
    assert [pile.figure for pile in visit.window.screen.board.piles] == ["figure:2", "figure:0"]


def test_names_figures_and_numbers_survive_the_box_file(new_visit, tmp_path_factory):
    store, folder = two_sets(new_visit(camera="0")).kiosk.store, tmp_path_factory.mktemp("friend")
    MagicianBox(store, "Tower").number_magicians()
    friend = Store(folder)
    for name in ("Zoo", "Our box 2", "Tower"):
        export_box(store, name, folder / "box.tcbox")
        import_box(friend, folder / "box.tcbox")
    assert WildSet(friend, "Zoo").contents.figure is Toy.GHOST
    assert WildSet(friend, "Our box 2").figure_photo == WildSet(store, "Our box 2").figure_photo is not None
    assert MagicianBox(friend, "Tower").magicians["m7"].number == 7
    friend.close()
