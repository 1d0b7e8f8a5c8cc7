"""A hand is no card, and what it holds is not on the table. The hands here are drawn otherwise than in training."""

import numpy as np
import pytest

from calibration.demo_cards import demo_face
from companion.core.snapshots import BACK, TrackedCard
from companion.core.table import Zone, ZoneKind
from companion.demo_table.drawn_table import CardPiece
from companion.tracking.matching import is_part, picture_likeness
from companion.tracking.reference import Comparison
from companion.vision.changes import CellChange
from tests.companion.tracking.whole_table import FACES, ROW, WholeTable
from tests.support.printed_cards import number_card
from tests.support.table_light import SKINS

WOOD = (88, 132, 178)
TABLES = [("wood", SKINS[0]), ("wood", WOOD), ("felt", SKINS[2]), ("pale", SKINS[3])]


@pytest.mark.parametrize(("ground", "skin"), TABLES)
def test_a_fan_that_is_held_still_is_not_on_the_table(ground, skin):
    table = WholeTable(ground=ground).lay("red-4", 300, 520).wait()
    table.lay("red-9", 650, 480, turn=25).lay("blue-1", 700, 465).lay("green-7", 750, 480, turn=-25)
    table.wait(4, hand=(700, 560), skin=skin).lift("red-9", "blue-1", "green-7").wait()
    assert table.reported == {"red-4"} and table.cards() == [("red-4", False)]


@pytest.mark.parametrize("fingers", [530, 555, 570])
def test_a_card_counts_once_the_hand_has_let_go_of_it_and_is_then_read_whole(fingers):
    table = WholeTable().lay("red-4", 300, 520).wait().lay("blue-1", 700, 480).wait(2, hand=(700, fingers))
    assert table.cards() == [("red-4", False)]
    card = table.wait().zone.cards[1]
    assert (card.label, card.clear) == ("blue-1", True) and picture_likeness(card.face, FACES["blue-1"]) > 0.93


def test_a_card_that_the_picture_cuts_off_is_not_clear():
    (card,) = WholeTable().wait().lay("blue-1", 700, 675).wait(1.5).zone.cards
    assert not card.clear


@pytest.mark.parametrize(("ground", "skin"), TABLES)
def test_a_resting_hand_covers_a_card_for_as_long_as_it_likes(ground, skin):
    table = WholeTable(ground=ground).lay("red-4", 300, 520).wait()
    (card,) = table.zone.cards
    assert table.wait(40, hand=(290, 450), skin=skin).cards() == [("red-4", True)]
    assert table.wait().cards() == [("red-4", False)] and table.zone.cards[0].id == card.id


def test_a_card_that_leaves_under_a_hand_is_gone_once_its_place_is_bare():
    table = WholeTable().lay("red-4", 300, 520).lay("red-9", 390, 520).wait().wait(2, hand=(290, 450))
    assert table.lift("red-4").wait().cards() == [("red-9", False)]


def test_a_finger_on_a_card_that_lay_there_leaves_it_seen():
    table = WholeTable().lay("red-4", 300, 480).wait().wait(2, hand=(300, 580))
    assert [label for label, _covered in table.cards()] == ["red-4"]


@pytest.mark.parametrize("skin", [*SKINS, WOOD])
def test_fingers_on_the_question_pile_are_no_card(skin):
    table = WholeTable((Zone(ZoneKind.QUESTION, 0, (0.3, 0.3, 0.7, 0.75)),)).wait()
    assert table.wait(3, hand=(640, 440), skin=skin).wait().reported == set()


def test_a_card_that_no_reader_finds_is_reported_all_the_same(monkeypatch):
    table = WholeTable().lay("red-4", 300, 520).wait()
    monkeypatch.setattr("companion.tracking.readers.Readers.cards", lambda *_given: [])
    _known, unread = table.lay("blue-1", 600, 520).wait(1.5).snapshots[ROW].cards
    assert (unread.label, unread.ready, unread.clear) == (None, True, False)
    assert np.allclose(unread.centre, (600, 520), atol=12)


@pytest.mark.parametrize("fingers", [637, 680])
def test_fingers_of_the_tables_colour_leave_no_card_behind(fingers):
    table, skin = WholeTable().wait(), SKINS[2]
    table.scene.pieces["untaught"] = CardPiece(number_card("yellow-3", "badge"), (333, 590), 167)
    table.wait(0.4, hand=(333, 617), skin=skin).wait(1.5, hand=(340, fingers), skin=skin)
    (card,) = table.wait(1).zone.cards
    assert card.clear and np.allclose(card.centre, (333, 590), atol=5)


def test_a_fan_whose_arm_is_out_of_the_picture_is_held():
    changes = np.zeros((72, 128), int)
    changes[50:, 80:110] = CellChange.HAND
    cards = [np.array([(x, 50), (x + 16, 50), (x + 16, 71), (x, 71)], np.float32) for x in (79, 94)]
    assert Comparison(np.eye(4)[changes]).held(cards) == [True, True]
    assert Comparison(np.eye(4)[np.roll(changes, -9, 0)]).held([card - (0, 9) for card in cards]) == [False, False]


def test_a_card_that_was_read_in_a_hand_all_the_same_leaves_with_it(monkeypatch):
    monkeypatch.setattr(Comparison, "held", lambda _self, cards: [False] * len(cards))
    table = WholeTable().wait().lay("red-4", 960, 500).wait(2, hand=(960, 620))
    assert table.cards() == [("red-4", False)]
    assert table.lift("red-4").wait(4).cards() == []


def test_what_showed_above_the_fingers_is_no_card_beside_the_whole_one():
    def card(height, **more):
        corners = np.array([(0, 0), (0.7 * height, 0), (0.7 * height, height), (0, height)], np.float32)
        return TrackedCard(height, None, False, None, corners, None, 0, **more)

    whole, part, on_top = card(250, clear=True), card(140, clear=False), card(245, clear=False)
    assert [is_part(one, [whole, part, on_top]) for one in (whole, part, on_top)] == [False, True, False]


@pytest.mark.parametrize(("apart", "turn"), [(220, 4), (250, -5)])
def test_the_gap_between_a_row_and_a_hand_that_is_laid_down_is_no_card(monkeypatch, apart, turn):
    monkeypatch.setattr("tests.companion.tracking.whole_table.CARD", 167)
    table = WholeTable().wait().lay("red-4", 1010, 560).wait().lift("red-4").wait().lay("blue-1", 896, 560).wait()
    table.lay("hand", 896 + apart, 560, demo_face("demo-forest", BACK), turn).wait(0.4, hand=(1130, 590)).wait(1)
    table.lay("blue-1", 896, 560, turn=1).wait(3)
    assert [card.centre[0] for card in table.zone.cards] == pytest.approx([896, 896 + apart], abs=5)
