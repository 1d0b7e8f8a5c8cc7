"""A hand is no card, and what it holds is not on the table. The hands here are drawn otherwise than in training."""

import numpy as np
import pytest

from companion.core.table import Zone, ZoneKind
from companion.tracking.matching import picture_likeness
from tests.companion.tracking.whole_table import FACES, ROW, WholeTable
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
