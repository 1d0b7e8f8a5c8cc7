"""Cards cut out of a picture by their shape alone, as teaching and the table's set-up need them."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.cards.geometry import Array, area, corners_of, grown, side_lengths, straightened
from companion.vision.cards.locate import IS_A_CARD, Locator
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.pyramid import Pyramid
from companion.vision.readings import Picture, Point

FACE_HEIGHT = 480  # No face is kept larger.
_FILLS = 0.84  # A card that covers this much of a picture has no table round it worth cutting away.
_MAY_BE_CROPPED = 0.05  # Odds that the picture is a card. Bare tables get less.
_PANEL_DOUBT = 0.05  # A card within such a picture must be this much less doubtful than the picture itself.
_AS_CERTAIN = 0.03  # Anything less like a card than the best one, by this probability, is not a second card.
_PLAIN = 0.97  # Odds. A symbol printed on a bare card gets less.
_GLANCE = (128, 128)
_WHOLE = 0.92  # The outliner's map is coarse, so a whole card may show a little less than all.


@dataclass(frozen=True, slots=True)
class Outline:
    """A card, and where it was cut from."""

    corners: tuple[Point, ...]  # Clockwise from the face's top left.
    face: Picture = field(compare=False, repr=False)  # The card alone, straightened, portrait.
    is_whole: bool = True  # No part of it is covered or out of the picture.


def outline(picture: Picture, corners: Array, tallest: int = FACE_HEIGHT) -> Outline:
    width, height = side_lengths(corners)
    scale = min(1, tallest / height)
    face = straightened(picture, corners, (max(1, round(width * scale)), max(1, round(height * scale))))
    return Outline(tuple((float(x), float(y)) for x, y in corners), face)


def find_cards(picture: Picture) -> list[Outline]:
    return [_outline_of(picture, card) for card in Locator().locate(Pyramid(picture))]


def lone_card(picture: Picture) -> Outline:
    """The one card in a teaching picture, which may be cropped to that card. In doubt, all of the picture is kept."""
    locator, pyramid, frame = Locator(), Pyramid(picture), corners_of(picture)
    as_whole = locator.whole(pyramid)
    cards = [card for card in locator.locate(pyramid) if _outweighs(card, as_whole) or _lies_alone(card, picture)]
    largest = max((area(card.corners) for card in cards), default=0)
    cards = [card for card in cards if area(card.corners) > 0.4 * largest]
    cards = [card for card in cards if card.presence > cards[0].presence - _AS_CERTAIN]
    if len(cards) > 1:
        raise BadInput(f"The picture shows {len(cards)} cards. Show one card at a time.")
    card = cards[0] if cards else as_whole
    if card is None or card.presence < _MAY_BE_CROPPED:
        raise BadInput("No card can be seen in the picture. Show one whole card on a ground of another colour.")
    is_cropped = area(card.corners) > _FILLS * area(frame) or card.presence < IS_A_CARD
    return outline(picture, frame) if is_cropped else _outline_of(picture, card)


def _outweighs(card: Located, as_whole: Located | None) -> bool:
    """Whether this is a card on a table, and not a panel on a card that fills the picture."""
    if as_whole is None or as_whole.presence < _MAY_BE_CROPPED:
        return True
    return (1 - card.presence) * as_whole.presence < _PANEL_DOUBT * (1 - as_whole.presence)


def _lies_alone(card: Located, picture: Picture) -> bool:
    """Whether a plain card has bare ground all round. The picture may then look like a card with one symbol on it."""
    if card.presence < _PLAIN:
        return False
    small = cv2.GaussianBlur(cv2.resize(picture, _GLANCE, interpolation=cv2.INTER_AREA).astype(np.float32), (3, 3), 0)
    marks = np.abs(cv2.Laplacian(small, cv2.CV_32F)).sum(2)
    on_card = np.zeros(_GLANCE[::-1], np.uint8)
    corners = grown(card.corners, 0.1, 0.1) * _GLANCE / picture.shape[1::-1]
    cv2.fillConvexPoly(on_card, np.rint(corners).astype(np.int32), (1,))
    if on_card.all():
        return False
    return bool(np.percentile(marks[on_card == 0], 97) < marks[on_card == 1].mean())


def _outline_of(picture: Picture, card: Located) -> Outline:
    return replace(outline(picture, card.corners), is_whole=card.share_shown() > _WHOLE)
