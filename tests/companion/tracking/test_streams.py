"""A camera that gives a small stream and a full one."""

import weakref
from random import Random

import cv2

from calibration.demo_cards import demo_face, demo_faces
from companion.core.reconciler import ReferenceFaces
from companion.demo_table.drawn_table import SIZE, CardPiece, DrawnTable
from companion.games.catalog import DEMO_BOXES
from companion.tracking.readers import Readers
from tests.support.filmed_table import FilmedTable
from tests.support.table_light import Light


class TwoStreams:
    def __init__(self, picture, fetched):
        self.shape, self.preview = picture.shape, cv2.resize(picture, (640, 360), interpolation=cv2.INTER_AREA)
        self._picture, self._fetched = picture, fetched

    def __getitem__(self, region):
        self._fetched.append(self._picture[region].size / self._picture.size)
        return self._picture[region]


def test_the_full_stream_is_fetched_only_round_a_new_thing_and_no_frame_is_kept():
    scene, light, fetched, frames = DrawnTable(), Light(Random(0), SIZE, even=True), [], weakref.WeakSet()
    table = FilmedTable(Readers(demo_faces), faces=ReferenceFaces((DEMO_BOXES["demo-forest"],)), die=False)

    def film(seconds):
        fetched.clear()
        picture = light.frame(scene.picture())
        table.show(seconds, lambda: (frame := TwoStreams(picture, fetched), frames.add(frame))[0])

    film(4)
    scene.pieces[0] = CardPiece(demo_face("demo-forest", "red-5"), (700, 500), 220, 5)
    film(4)
    assert [(card.label, card.sure) for card in table.zone.cards] == [("red-5", True)]
    assert 0 < max(fetched) < 0.25
    film(1)
    assert not fetched and not frames
