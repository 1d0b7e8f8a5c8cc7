"""A box that knows no back, under the camera. A back is never a play, a question or a remark."""

import cv2
import numpy as np

from companion.core.box import Box
from companion.core.snapshots import BACK
from companion.games.something_wild.rules.events import Play, Reveal
from companion.vision.pictures import encode
from tests.companion.tracking.tables import FOREST, SeenTable, entered, new_host
from tests.support.layouts import ready_layout
from tests.support.printed_cards import number_card

DRAW_PILE = (640, 540)


def back():
    picture = np.full((320, 207, 3), (120, 50, 70), np.uint8)
    for radius in range(90, 0, -18):
        cv2.ellipse(picture, (103, 160), (radius, radius * 3 // 2), 0, 0, 360, (60, 190, 240), 5, cv2.LINE_AA)
    return cv2.rectangle(picture, (0, 0), (206, 319), (240, 240, 240), 16)


def face(card):
    return cv2.resize(number_card(card, "corners"), (207, 320), interpolation=cv2.INTER_AREA)


def game(store, draw_pile=True):
    """A new one, with the box "Ours". `said` has all that is asked or remarked."""
    if "Ours" not in store.boxes.all():
        store.boxes.save(Box("Ours", FOREST.game, FOREST.contents))
    host = new_host(store, store.boxes.get("Ours"), events=[Reveal("a:power-1")])
    table = SeenTable(store, host, layout=ready_layout(FOREST.game))
    table.said = set()
    host.listeners.append(lambda _change: table.said.update(filter(None, [host.asks])))
    if draw_pile:
        table.top.lay("draw pile", back(), DRAW_PILE)
    table.wait(4)
    return table


def pictured(store):
    return sorted(one.label for one in store.boxes.pictures("Ours"))


def lay(table, **cards):
    table.top.set_row(0, cards)
    table.wait(7)
    return [play.card for play in entered(table.host, Play)]


def test_a_hand_that_is_laid_face_down_is_known_from_the_draw_pile(store):
    table, six = game(store), face("purple-6")
    assert lay(table, hand=back()) == []
    assert lay(table, hand=back(), six=six) == ["purple-6"]
    assert table.said == set() and pictured(store) == [BACK, "purple-6"]

    table = game(store, draw_pile=False)
    assert lay(table, hand=back()) == [] and table.said == set()


def test_with_no_draw_pile_in_view_a_back_is_known_from_being_there_twice(store):
    table = game(store, draw_pile=False)
    assert lay(table, one=back(), other=back()) == []
    assert table.said == set() and pictured(store) == [BACK]


def test_a_card_that_lies_about_and_reads_as_a_face_is_no_back(store):
    table = game(store, draw_pile=False)
    table.top.lay("discard", face("red-3"), DRAW_PILE)
    table.wait(4)
    del table.top.scene.pieces["discard"]
    assert lay(table, three=face("red-3")) == ["red-3"] and pictured(store) == ["red-3"]


def test_a_back_that_was_learnt_as_a_card_is_set_aside_and_told_of(store):
    wrong, right = encode(cv2.GaussianBlur(back(), (3, 3), 0)), encode(face("purple-6"))
    store.boxes.save(Box("Ours", FOREST.game, FOREST.contents), [("purple-6", wrong), ("purple-6", right)])
    table = game(store)
    assert lay(table, hand=back()) == []
    assert {one.data: one.label for one in store.boxes.pictures("Ours")} == {wrong: BACK, right: "purple-6"}
    assert "set aside" in table.host.prompter.worded_notice()
