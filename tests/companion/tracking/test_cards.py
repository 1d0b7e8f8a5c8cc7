"""Drawn cards at a camera's ten frames a second. Where a test needs a poor reading, it spoils a real one."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from calibration.demo_cards import demo_face
from companion.core.reconciler import ReferenceFaces
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.games.catalog import DEMO_BOXES
from companion.tracking.readers import Readers
from companion.vision.readings import Candidate
from tests.support.filmed_table import FilmedTable
from tests.support.table_light import SKINS, Hand, Light

SIZE = (800, 450)
ROW = Layout((Zone(ZoneKind.PLAYER, 0, (0, 0, 1, 1)),))
FACES = {label: demo_face("demo-forest", label) for label in ("red-4", "red-9", "blue-1", "green-7")}
READERS, KNOWN = Readers(lambda _box: FACES.items()), ReferenceFaces((DEMO_BOXES["demo-forest"],))


class CardTable(FilmedTable):
    def __init__(self, layout=ROW, start=0.5):
        super().__init__(READERS, layout, KNOWN, die=False)
        self.scene, self.light = DrawnTable(size=SIZE), Light(Random(1), SIZE, even=True)
        self.wait(start)

    def lay(self, label, x, y=200, turn=0):
        self.scene.pieces[label] = CardPiece(FACES[label], (x, y), 150, turn)
        return self

    def wait(self, seconds, hand=lambda now: None):
        self.show(seconds, lambda: self.light.frame(self.scene.picture(), hand(self.now)))
        return self

    @property
    def ids(self):
        return {card.label: card.id for card in self.zone.cards if card.sure and card.ready}


@pytest.fixture
def spoil(monkeypatch):
    """Changes every reading from now on. It gives the list of the pictures that are read."""
    read = Readers.cards

    def change(**changes):
        pictures = []

        def cards(readers, picture, wanted):
            pictures.append(picture)
            return [replace(card, **changes) for card in read(readers, picture, wanted)]

        monkeypatch.setattr(Readers, "cards", cards)
        return pictures

    return change


def test_a_card_is_read_while_an_arm_moves_elsewhere_in_its_zone():
    table = CardTable().lay("red-4", 150)
    table.wait(0.6, lambda now: Hand((600 + 70 * math.sin(5 * now), 150), (620, 700), SKINS[1]))
    assert list(table.ids) == ["red-4"] and table.zone.busy
    assert not table.wait(0.5).zone.busy


def test_a_doubtful_card_that_turns_sure_keeps_its_id(spoil):
    spoil(sure=False, candidates=(Candidate("red-4", 0.6), Candidate("blue-1", 0.2)))
    table = CardTable().lay("red-4", 150).wait(1.2)
    (card,) = table.zone.cards
    assert card.ready and not card.sure and [label for label, _odds in card.probabilities] == ["red-4", "blue-1"]
    assert not table.zone.busy
    spoil()
    assert table.wait(3).ids == {"red-4": card.id}


def test_a_doubtful_card_that_is_partly_covered_is_no_more_than_a_guess(spoil):
    spoil(sure=False, shown=0.4, candidates=(Candidate("red-4", 0.96),))
    (card,) = CardTable().lay("red-4", 150).wait(1.2).zone.cards
    assert card.probabilities == (("red-4", 0.5),)


def test_a_sure_misreading_is_outvoted_while_the_table_is_still(spoil):
    spoil(label="blue-1", candidates=(Candidate("blue-1", 0.97),))
    table = CardTable().lay("red-4", 150).wait(0.5)
    key = table.ids["blue-1"]
    spoil()
    assert table.wait(2).ids == {} and table.wait(3).ids == {"red-4": key}


def test_one_poor_look_takes_nothing_from_a_sure_card(spoil):
    table = CardTable().lay("red-4", 150).wait(0.5)
    ids, pictures = table.ids, spoil(label=None, sure=False, candidates=())
    assert table.wait(3).ids == ids and pictures


def test_a_still_table_is_soon_left_alone(spoil):
    table = CardTable().lay("red-4", 150).lay("blue-1", 300).wait(3)
    pictures = spoil()
    assert len(table.wait(8).ids) == 2 and pictures == []


def test_knocked_cards_keep_their_ids():
    table = CardTable().lay("red-4", 150).lay("blue-1", 280).lay("green-7", 410).wait(0.5)
    ids = table.ids
    table.lay("red-4", 330, 320, 50).lay("blue-1", 160, 150, -30).lay("green-7", 520, 170, 100).wait(1)
    assert len(ids) == 3 and table.ids == ids and len(table.zone.cards) == 3


def test_a_card_that_is_swapped_for_its_twin_in_the_very_same_place_is_a_new_card():
    table = CardTable().lay("red-4", 150).wait(3)
    del table.scene.pieces["red-4"]
    assert [card.label for card in table.lay("red-9", 150).wait(0.5).zone.cards] == ["red-9"]


def test_a_card_on_an_unknown_one_that_lay_there_from_the_start_is_an_arrival(spoil):
    spoil(label=None, sure=False, candidates=())
    table = CardTable(ONE_SPOT, start=0).lay("red-4", 150).wait(1.5)
    spoil()
    assert [(card.label, card.stale) for card in table.lay("red-9", 154).wait(1).zone.cards] == [("red-9", False)]


@pytest.mark.parametrize("label", FACES)
def test_a_card_that_leaves_a_glare_is_not_thought_to_lie_there_still(label):
    x, y = np.meshgrid(np.arange(SIZE[0]) - 340, np.arange(SIZE[1]) - 270)
    glare = 0.6 * np.exp(-(((x * x + y * y) / 110**2) ** 2))[..., None]
    table = CardTable(start=0)
    frame = table.light.frame
    table.light.frame = lambda *scene: (frame(*scene) * (1 - glare) + 255 * glare).astype(np.uint8)
    assert len(table.wait(0.5).lay(label, 400).wait(1.5).zone.cards) == 1
    del table.scene.pieces[label]
    assert table.wait(1).zone.cards == ()


def test_a_card_on_a_pile_that_is_doubtfully_read_as_the_one_under_it_has_moved(spoil):
    table = CardTable(Layout((Zone(ZoneKind.QUESTION, 0, (0, 0, 0.5, 1)),))).lay("red-4", 150).wait(1)
    assert [card.nudges for card in table.zone.cards] == [0]
    spoil(label="red-4", sure=False, candidates=(Candidate("red-4", 0.4),))
    assert [card.nudges for card in table.lay("blue-1", 156, 210).wait(4).zone.cards] == [1]


@pytest.mark.parametrize("second_look", [{}, {"sure": False}])
def test_a_card_on_a_pile_that_is_only_read_at_the_second_look_is_not_taken_for_the_one_under_it(spoil, second_look):
    table = CardTable(Layout((Zone(ZoneKind.PILE, 0, (0, 0, 0.5, 1)),))).lay("red-4", 150).wait(3)
    under = table.ids["red-4"]
    spoil(label=None, sure=False, candidates=(), corners=np.float32([(120, 150), (190, 150), (190, 260), (120, 260)]))
    assert [card.hidden for card in table.lay("blue-1", 156, 210).wait(0.4).zone.cards] == [True, False]
    spoil(**second_look)
    assert [(card.label, card.id == under) for card in table.wait(1).zone.cards] == [("blue-1", False)]
