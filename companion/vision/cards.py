"""Reads cards that were taught from one picture each."""

import numpy as np

from companion.vision.card_alignment import grey
from companion.vision.card_edges import Edges
from companion.vision.card_faces import Faces
from companion.vision.card_geometry import Array, corners_of
from companion.vision.card_places import Place, Search, covers_of, with_rim
from companion.vision.card_rectangles import ON_FRAME, find_rectangles, lone_rectangles
from companion.vision.card_verdict import Verdict, judge
from companion.vision.outlines import SOFT, card_shaped, has_card_shape, outline
from companion.vision.readings import CardReading, Picture


class CardReader:
    def __init__(self) -> None:
        self._faces = Faces()

    def teach(self, label: str, face: Picture, box: str | None = None) -> None:
        """`face` is the card alone, as `only_card` or a reading gives it. A label may have several faces."""
        self._faces.add(label, face, box)

    def read(self, picture: Picture) -> list[CardReading]:
        """Every card in view. One that was not taught has no label, or is an unsure guess."""
        shades = grey(picture)
        places, strangers = self._find(picture, shades, 1)
        if not places and not strangers:
            places, strangers = self._find(picture, shades, SOFT)
        verdicts = [
            judge(picture, shades, place, self._faces, covers_of(place, places, strangers, picture)) for place in places
        ]
        return [
            *(_reading(picture, place.corners, verdict) for place, verdict in zip(places, verdicts, strict=True)),
            *(_reading(picture, corners, None) for corners in strangers),
        ]

    def read_face(self, face: Picture) -> CardReading:
        """A card that is already cut out."""
        return _reading(face, corners_of(face), self._judge_face(face))

    def lookalikes(self, face: Picture) -> list[str]:
        """The taught labels that this face could be taken for, the likeliest first."""
        verdict = self._judge_face(face)
        matches = [verdict.best, *verdict.rivals] if verdict else []
        return list(dict.fromkeys(match.face.label for match in matches if match.strain < 1))

    def _find(self, picture: Picture, shades: Picture, coarser: int) -> tuple[list[Place], list[Array]]:
        """The places of what looks taught, and the outlines of other cards. The costly search runs only if needed."""
        edges, search = Edges(picture, coarser), Search(shades, self._faces)
        search.among_lone(lone_rectangles(edges))
        if edges.are_all_on(search.taken):
            return search.places, []
        rectangles = find_rectangles(edges, self._faces.aspects, search.taken)
        outlines, seen = rectangles.corners, rectangles.seen.mean(1)
        if has_card_shape(picture):
            outlines, seen = np.concatenate([outlines, [corners_of(picture)]]), np.append(seen, ON_FRAME)
        search.among(outlines, seen)
        return search.places, card_shaped(picture, rectangles, search.taken)

    def _judge_face(self, face: Picture) -> Verdict | None:
        shades = grey(face)
        search = Search(shades, self._faces)
        search.among(corners_of(face)[None], np.ones(1))
        return judge(face, shades, search.places[0], self._faces, []) if search.places else None


def _reading(picture: Picture, corners: Array, verdict: Verdict | None) -> CardReading:
    if verdict is None or not verdict.near:
        card = outline(picture, corners)
        return CardReading(None, False, card.corners, card.face)
    card = outline(picture, with_rim(verdict.best.corners))
    return CardReading(verdict.best.face.label, verdict.sure, card.corners, card.face, verdict.best.face.box)
