import time

import cv2
import numpy as np
import pytest

from companion.core.table import ONE_SPOT, ZoneKind
from companion.demo_table.drawn_table import CardPiece
from companion.tracking.straightening import straightened
from tests.support.layouts import ready_layout
from tests.support.question_cards import question_card
from tests.support.teaching_table import Table, leaning, rest


@pytest.fixture
def table(new_visit):
    return Table(new_visit(camera="0"))


def zones(table, game):
    table.visit.touch("boxes", "table", f"game:{game}")
    return rest(table.show().press("yes"))


def drag(visit, key, across, down, corner=False):
    visit.wait()
    rect = visit.page.targets[key].rect
    x, y = (rect.x + rect.w - 10, rect.y + rect.h - 10) if corner else rect.centre
    visit.window.finger_down((x, y))
    visit.window.finger_moved((x + across / 2, y + down / 2))
    visit.wait(0.1)
    visit.window.finger_up((x + across, y + down))


def card_shape(picture):
    sides = cv2.minAreaRect(cv2.findNonZero(cv2.inRange(picture, (200,) * 3, (255,) * 3)))[1]
    return max(sides) / min(sides)


def stored(visit, game, kind):
    return [zone.rect for zone in visit.kiosk.store.layouts.load(game).zones if zone.kind is kind]


def test_the_advice_follows_the_picture_without_a_touch(table):
    table.lens = lambda picture: picture // 5
    table.visit.touch("boxes", "table", "game:something-wild")
    assert "Too dark | Turn on a lamp." in table.lay(["red-5"], height=200).words
    table.lens = lambda picture: cv2.GaussianBlur(picture, (0, 0), 3)
    assert "Out of focus" in table.show().words
    table.lens = np.asarray
    assert "The picture is good" in rest(table.show()).words


def test_aiming_tells_of_a_mirrored_picture_until_a_card_reads_rightly(table):
    table.visit.touch("boxes", "table", "game:magicians")
    table.scene.pieces[0] = CardPiece(question_card("hat"), (480, 270), 300, 4)
    table.lens = lambda picture: cv2.flip(picture, 1)
    assert "The picture is mirrored" in table.show().words
    table.lens = np.asarray
    assert "The picture is good" in table.show().words


def test_aiming_tells_by_any_card_that_the_powers_would_be_too_small_to_read(table):
    table.visit.touch("boxes", "table", "game:something-wild")
    assert "The print is too small" in table.lay(["red-5"], height=169).words


def test_a_zone_is_moved_and_sized_by_dragging_and_stays_in_the_picture(table):
    visit = zones(table, "magicians").touch("layout:left")
    drag(visit, "zone:die:0", -500, 0)
    drag(visit, "zone:question:0", -900, 900, corner=True)
    visit.press("yes")
    assert stored(visit, "magicians", ZoneKind.DIE) == [pytest.approx((0, 0.25, 0.34, 0.8))]
    assert stored(visit, "magicians", ZoneKind.QUESTION) == [pytest.approx((0.56, 0.15, 0.665, 1), abs=0.01)]
    assert visit.kiosk.store.layouts.thumbnail("magicians") is not None


def test_a_ready_layout_has_a_zone_for_each_player_and_pile_and_comes_back_next_time(table):
    visit = zones(table, "something-wild").touch("piles", "layout:3").press("yes", "yes")
    assert visit.kiosk.store.layouts.load("something-wild") == ready_layout("something-wild", 3, 2)
    assert visit.kiosk.store.layouts.load("magicians") == ONE_SPOT
    rest(rest(visit.touch("table", "game:something-wild")).press("yes"))
    assert {"zone:player:2", "zone:pile:1"} <= visit.page.targets.keys()


def test_one_card_straightens_a_slanted_camera_unless_the_owner_says_no(table):
    table.lens = leaning
    visit = table.visit.touch("boxes", "table", "game:magicians")
    rest(table.lay(["hat"], height=240).press("yes")).press("yes")
    frame = visit.kiosk.camera.feed.latest
    assert card_shape(frame) < 1.3
    assert card_shape(straightened(frame, visit.kiosk.store.layouts.load("magicians"))) == pytest.approx(
        88 / 63, abs=0.04
    )

    rest(rest(rest(visit.press("no", "no")).touch("slant")).press("yes")).press("yes")
    assert visit.kiosk.store.layouts.load("magicians").straighten is None


def test_the_magicians_table_has_a_frame_for_the_board_unless_it_is_left_out(table):
    visit = zones(table, "magicians")
    assert "zone:board:0" in visit.page.targets
    assert "zone:board:0" not in visit.touch("layout:right").page.targets


def test_the_try_out_counts_only_what_lies_in_its_own_zone(table):
    visit = zones(table, "magicians").touch("layout:left").press("yes")
    assert "Roll the die in its frame" in table.die(5, 0.74, 0.5).card(0, "hat", 0.25, 0.5, 200).show().words
    assert "Lay a card in its frame" in visit.words
    assert "The die shows 5" in table.die(5, 0.25, 0.5).card(0, "hat", 0.74, 0.5, 200).show().words
    assert "The table is ready" in visit.words


@pytest.mark.parametrize(("holds", "said"), [(True, "Light and focus are locked."), (False, "is not locked")])
def test_the_camera_is_locked_after_aiming_and_says_if_it_cannot_be(new_visit, holds, said):
    class Camera:
        def read(self):
            return table.scene.picture()

        def lock(self):
            return holds

        def unlock(self):
            pass

        close = unlock

    def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    table = Table(visit := new_visit(camera="0", opener=lambda source: Camera()))
    feed = visit.kiosk.camera.feed
    feed.start()
    until(lambda: feed.latest is not None)
    rest(visit.touch("boxes", "table", "game:something-wild"))
    assert feed.locked is None
    visit.press("yes")
    until(lambda: feed.locked is not None)
    assert said in rest(visit).press("yes").words


def test_a_card_that_is_laid_for_the_set_up_is_not_played_in_the_open_game(table):
    visit = table.visit.start("something-wild")
    visit.window.stack.table_setup("something-wild")
    assert "Keep secret cards face down." in table.lay(["red-5"]).words
    for _frame in range(10):
        visit.kiosk.camera.watcher.loop.step(visit.kiosk.camera.feed.latest)
        visit.wait()
    assert (visit.host.journal.events, visit.host.journal.draft) == ([], None)


@pytest.mark.parametrize(("camera", "why"), [("none", "switched off"), ("demo", "The demo table stands in")])
def test_with_no_real_camera_there_is_nothing_to_set_up(new_visit, camera, why):
    assert why in new_visit(camera=camera).touch("boxes", "table").words
