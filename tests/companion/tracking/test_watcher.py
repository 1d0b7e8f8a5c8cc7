"""Pictures in, through the real readers, and events out."""

import threading
from dataclasses import replace
from queue import SimpleQueue

import cv2
import numpy as np
import pytest

from calibration.demo_cards import demo_face
from companion.core.box import Box
from companion.core.prompt import enter
from companion.core.table import Layout, ZoneKind
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Land, Roll, Turn
from companion.games.something_wild.rules.events import Play, Score
from companion.host.watcher import Watcher
from companion.tracking.readers import Readers
from companion.tracking.straightening import thumbnail
from companion.vision.pictures import encode
from tests.companion.tracking.tables import (
    FOREST,
    MAGICIANS,
    YELLOW,
    SeenTable,
    entered,
    new_host,
    touch,
    turns,
)
from tests.support.layouts import ready_layout
from tests.support.table_light import Hand

WILD, DICE = ready_layout("something-wild"), ready_layout("magicians")
FOURS = ("red-4", "blue-4", "yellow-4")
LABELS = (*FOURS, "blue-1", "red-9", "green-7")


def shifted(across, down=0, turn=0):
    move = cv2.getRotationMatrix2D((960, 540), turn, 1) + np.array([(0, 0, across), (0, 0, down)])
    return lambda picture: cv2.warpAffine(picture, move, (1920, 1080), borderMode=cv2.BORDER_REFLECT)


def in_mid_game(store, layout=WILD):
    table = SeenTable(
        store, new_host(store, FOREST, events=turns("red-4", "blue-1", "blue-4", "red-9")), LABELS, layout
    )
    table.row(0, *FOURS[:2])
    table.row(2, "blue-1", "red-9")
    return table


def last_card(table):
    return entered(table.host, Play)[-1].card


def test_a_hand_over_a_score_is_waited_out(store):
    table = in_mid_game(store)
    table.wait()
    table.row(0, *FOURS)
    table.wait()
    x, y = table.top.scene.pieces[0, "blue-4"].centre
    table.wait(6, hand=(x, y - 130))
    table.top.tidy(0)
    table.wait()
    assert len(entered(table.host, Play)) == 5 and not entered(table.host, Score) and table.host.refusal is None
    table.wait(2, hand=(x, y - 130))
    table.row(0)
    table.wait()
    assert table.host.game.players[YELLOW].powers == ("a:power-1",)


def test_only_what_has_changed_is_read(store, monkeypatch):
    table, areas, read = in_mid_game(store), [], Readers.cards
    table.wait(10)  # Time for each card to be read once more.
    monkeypatch.setattr(Readers, "cards", lambda *given: areas.append(given[1][..., 0].size) or read(*given))
    for _drift in range(4):
        table.light.drift()
        table.wait(2)
    assert areas == []
    table.row(0, *FOURS)
    table.wait()
    assert last_card(table) == "yellow-4" and sum(areas) < 0.06 * 1920 * 1080


def test_a_roll_counts_once_and_again_when_the_same_number_is_rolled(store):
    table = SeenTable(store, new_host(store, MAGICIANS), layout=DICE)
    table.wait()
    table.top.roll(4)
    table.wait()
    table.host._make(enter(Turn(YELLOW)))
    table.wait(hand=table.top.scene.pieces[ZoneKind.DIE].centre)
    table.top.nudge(ZoneKind.DIE)
    table.wait()
    die = table.top.scene.pieces[ZoneKind.DIE]
    x, y = die.centre
    tan = tuple(table.top.scene.picture()[::40, ::40].mean((0, 1)))
    table.lens = lambda picture: Hand((x, y - 120), (x, 1400), tan).draw(picture) or picture  # The table's own colour.
    table.wait()
    table.lens = shifted(0)
    table.top.scene.pieces[ZoneKind.DIE] = replace(die, pips=1)  # And with its fingers on some pips.
    table.wait()
    table.top.scene.pieces[ZoneKind.DIE] = die
    table.wait()
    assert entered(table.host, Roll) == [Roll(YELLOW, 4)]
    table.top.roll(4)
    table.wait()
    assert entered(table.host, Roll) == [Roll(YELLOW, 4)] * 2


def test_a_spare_die_that_lies_about_is_no_part_of_a_roll(store):
    table = SeenTable(store, new_host(store, MAGICIANS), layout=DICE)
    table.top.roll(2)
    table.wait()
    pieces = table.top.scene.pieces
    pieces["another"] = replace(pieces[ZoneKind.DIE], pips=5, centre=(200, 820))
    table.wait(5)
    assert entered(table.host, Roll) == [Roll(YELLOW, 5)]


def test_a_card_that_comes_to_light_again_and_a_magician_are_no_questions(store):
    host = new_host(store, MAGICIANS, events=[Land(YELLOW, Stone.GREEN)])
    table = SeenTable(store, host, ("cat", "hat", "m1"), DICE)
    table.wait()
    for label in ("cat", "hat"):
        table.top.draw_question(demo_face(table.box, label), on_top=True)
        table.wait()
        assert host.journal.draft.label == label
        touch(host, "unsure")
    del table.top.scene.pieces[ZoneKind.QUESTION, 0, 1]
    table.wait(4)
    assert host.journal.draft is None
    card = table.top.scene.pieces.pop((ZoneKind.QUESTION, 0, 0))  # As under a hand of the table's own colour.
    table.wait()
    table.top.scene.pieces[ZoneKind.QUESTION, 0, 0] = card
    table.wait()
    assert host.journal.draft is None
    table.top.draw_question(demo_face(table.box, "m1"), on_top=False)
    table.wait(4)
    assert host.journal.draft is None and not host.position.seen


def test_a_card_like_one_deep_in_the_pile_is_new_also_in_its_very_place(store):
    host = new_host(store, MAGICIANS)
    table, pieces = SeenTable(store, host, ("cat", "hat", "wand"), DICE), []
    table.wait()
    for label in ("cat", "hat", "wand"):
        table.top.draw_question(demo_face(table.box, label), on_top=True)
        pieces.append(table.top.scene.pieces[ZoneKind.QUESTION, 0, 1])
        table.wait()
    table.top.scene.pieces[ZoneKind.QUESTION, 0, 2] = pieces[0]
    table.wait()
    assert [seen.card.label for seen in host.journal.inbox.things] == ["cat", "hat", "wand", "cat"]


def test_a_card_whose_print_cannot_be_read_is_learnt_and_known_in_the_next_game(store, monkeypatch):
    monkeypatch.setattr("companion.host.watcher.Printing.of", lambda *_args: None)
    store.boxes.save(own := Box("own", FOREST.game, FOREST.contents))
    table = SeenTable(store, new_host(store, own, events=turns()), layout=WILD)
    table.wait()
    table.row(0, "red-4", box=FOREST.name)
    table.wait(9)
    assert table.host.asks == "Which card is this?"
    touch(table.host, "pick:red-4")
    table.row(0)
    table.wait()
    table.watcher.watch(host := new_host(store, own, events=turns()), WILD)
    table.wait()
    table.row(1, "red-4", box=FOREST.name)
    table.wait()
    assert host.game.players[YELLOW].table == ("red-4",)


def test_the_power_of_the_last_game_is_not_turned_up_in_the_next(store):
    table = SeenTable(store, new_host(store, FOREST), ("power-1", "power-2"), WILD)
    for label in ("power-1", "power-2"):
        table.watcher.watch(None)
        table.top.set_stack(ZoneKind.PILE, 0, [demo_face(table.box, label)])
        table.watcher.watch(host := new_host(store, FOREST), WILD)
        table.wait()
        assert host.game.piles == {"a": f"a:{label}"}


def test_a_record_that_names_no_box_is_read_with_the_owners_own(store):
    store.boxes.save(Box("own"), [("red-4", encode(demo_face(FOREST.name, "red-4")))])
    table = SeenTable(store, new_host(store, Box("elsewhere", FOREST.game, FOREST.contents), events=turns()))
    table.row(0, "red-4", box=FOREST.name)
    table.wait()
    assert last_card(table) == "red-4"


def test_with_no_layout_each_still_counts_and_the_first_one_too(store):
    table = SeenTable(store, new_host(store, FOREST, events=turns()), LABELS)
    for label, side in (("red-4", 400), ("blue-1", 400), ("red-9", 330)):
        table.top.lay("card", demo_face(table.box, label), (160, 160))
        table.lens = lambda picture, side=side: picture[:side, :side]
        table.wait()
        assert last_card(table) == label


def test_a_slanted_camera_is_straightened(store):
    slant = cv2.getPerspectiveTransform(
        np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]), np.float32([(0.15, 0.1), (0.85, 0.1), (1, 1), (0, 1)])
    )
    table = in_mid_game(store, Layout(WILD.zones, tuple(np.linalg.inv(slant).ravel())))
    pixels = np.diag([1920, 1080, 1]) @ slant @ np.diag([1 / 1920, 1 / 1080, 1])
    table.lens = lambda picture: cv2.warpPerspective(picture, pixels, (1920, 1080))
    table.wait()
    table.row(0, *FOURS)
    table.wait()
    assert last_card(table) == "yellow-4"


def test_a_bumped_camera_is_mended_and_makes_no_roll(store):
    table = SeenTable(store, new_host(store, MAGICIANS), layout=DICE)
    table.wait()
    table.top.roll(4)
    table.wait()
    table.host._make(enter(Turn(YELLOW)))
    table.lens = shifted(120, -50, 3)
    table.wait(5)
    assert len(entered(table.host, Roll)) == 1 and not table.watcher.loop.lost
    table.top.roll(2)
    table.wait()
    assert entered(table.host, Roll)[1:] == [Roll(YELLOW, 2)]


def test_a_camera_that_was_bumped_while_off_is_mended_from_the_thumbnail(store):
    table = SeenTable(store, new_host(store, MAGICIANS))
    store.layouts.save("magicians", DICE, thumbnail(table.top.scene.picture()))
    table.watcher.watch(table.host)
    table.lens = shifted(0, 200)
    table.wait()
    table.top.roll(5)
    die = table.top.scene.pieces[ZoneKind.DIE]
    table.top.scene.pieces[ZoneKind.DIE] = replace(die, centre=(500, 780))
    table.wait()
    assert entered(table.host, Roll) == [Roll(YELLOW, 5)]


@pytest.mark.parametrize("lens", [shifted(-600), np.zeros_like], ids=["a zone is out of view", "dark"])
def test_it_says_when_it_is_lost_and_when_it_is_not_any_more(store, lens):
    table = in_mid_game(store)
    table.wait()
    events, table.lens = list(table.host.journal.events), lens
    table.wait(18)
    assert table.watcher.loop.lost
    table.lens = shifted(0)
    table.wait(5)
    assert not table.watcher.loop.lost and table.host.journal.events == events


def test_a_card_is_read_after_the_lamp_is_turned_down(store):
    table = in_mid_game(store)
    table.wait()
    table.lens = lambda picture: cv2.convertScaleAbs(picture, alpha=0.3)
    table.wait()
    table.row(0, *FOURS)
    table.wait()
    assert [play.card for play in entered(table.host, Play)[4:]] == ["yellow-4"] and not table.watcher.loop.lost


def test_while_paused_it_notes_motion_and_enters_nothing(store):
    table = in_mid_game(store)
    table.wait()
    table.watcher.watch(None)
    table.row(0, *FOURS)
    table.wait(1)
    moved = table.clock.now
    table.wait(8)
    assert table.watcher.loop.last_motion == moved and last_card(table) == "red-9"
    table.watcher.watch(table.host, WILD)
    table.wait()
    assert last_card(table) == "yellow-4"


def test_its_thread_outlives_a_bad_frame_and_leaves_the_host_to_the_screens_thread(store):
    frames, posted, threads = [np.zeros((0, 0), np.uint8)], SimpleQueue(), []
    table = SeenTable(store, host := new_host(store, MAGICIANS))
    table.top.roll(3)
    x, y = map(int, table.top.scene.pieces[ZoneKind.DIE].centre)
    still = table.top.scene.picture()[y - 60 : y + 60, x - 60 : x + 60]

    def frame(_wait):
        table.clock.now += 0.1
        return frames.pop() if frames else still

    host.listeners.append(lambda _change: threads.append(threading.current_thread()))
    watcher = Watcher(frame, store, posted.put, table.clock)
    watcher.watch(host)
    watcher.loop.start()
    try:
        while not host.journal.events:
            posted.get(timeout=30)()
    finally:
        watcher.loop.stop()
    assert entered(host, Roll) == [Roll(YELLOW, 3)] and set(threads) == {threading.current_thread()}
