"""What lies outside the zones, and the small things that move."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from calibration.demo_cards import demo_face
from companion.core.snapshots import BACK
from companion.core.table import ELSEWHERE, Zone, ZoneKind
from companion.demo_table.drawn_table import CardPiece, DiePiece
from tests.companion.tracking.whole_table import SIZE, WholeTable

BOARD, DIE = Zone(ZoneKind.BOARD, 0, (0, 0, 0.6, 1)), Zone(ZoneKind.DIE, 0, (0.6, 0.5, 1, 1))
RED, BLUE, WHITE = (40, 40, 200), (190, 90, 30), (235, 235, 235)


@dataclass(frozen=True, slots=True, eq=False)
class FigurePiece:
    """A toy, seen from above."""

    centre: tuple
    reach: float

    def draw(self, patch, centre):
        for down, radius, colour in (
            (0.25, 0.7, (50, 60, 190)),
            (-0.2, 0.6, (160, 225, 250)),
            (-0.3, 0.15, (30, 30, 30)),
        ):
            middle = (round(centre[0]), round(centre[1] + down * self.reach))
            cv2.circle(patch, middle, round(radius * self.reach), colour, cv2.FILLED, cv2.LINE_AA)


@dataclass(frozen=True, eq=False)
class Disc:
    centre: tuple[float, float]
    colour: tuple[int, int, int]
    reach: int = 14

    def draw(self, patch, centre):
        middle = tuple(round(at) for at in centre)
        cv2.circle(patch, middle, self.reach - 1, np.multiply(self.colour, 0.55), cv2.FILLED, cv2.LINE_AA)
        cv2.circle(patch, middle, self.reach - 4, self.colour, cv2.FILLED, cv2.LINE_AA)


def pixels(point):
    return point and pytest.approx(np.multiply(point, SIZE), abs=10)


def board():
    """A line of stones, with a red pawn on the first and a blue one on the second."""
    table = WholeTable((BOARD, DIE), "pale")
    for at, colour in enumerate((WHITE, WHITE, RED, BLUE, WHITE, RED)):
        table.scene.pieces[at] = Disc((120 + 100 * at, 300), np.add(np.multiply(colour, 0.85), 30).tolist(), 40)
    table.scene.pieces |= {"red": Disc((120, 300), RED), "blue": Disc((220, 300), BLUE)}
    return table.wait(1)


def move(table, key, place, seconds=1.0):
    table.scene.pieces[key] = Disc(place, table.scene.pieces.pop(key).colour)
    return table.wait(0.2, hand=place).wait(seconds)


def test_the_top_of_the_discards_is_reported_with_no_zone():
    table = WholeTable().wait().lay("red-4", 300, 240).wait().lay("blue-1", 304, 243, turn=5).wait(1.5)
    assert table.cards(ELSEWHERE) == [("blue-1", False)] and table.reported == set()


def test_a_figure_is_one_piece_from_its_pile_to_a_row_and_back():
    table = WholeTable()
    for place in ((800, 250), (500, 600), (820, 260)):
        table.scene.pieces["figure"] = FigurePiece(place, 28)
        table.wait(0.2, hand=place) if table.now else None
        table.wait(1)
    (piece,) = table.pieces
    assert piece.moves == 2
    assert tuple(map(pixels, (piece.origin, piece.came_from, piece.place))) == ((800, 250), (500, 600), (820, 260))


def test_cards_hands_and_light_make_no_piece():
    table = WholeTable().lay("red-4", 300, 520).wait(1).wait(1.5, hand=(600, 480)).lay("blue-1", 600, 520).wait(1)
    table.light.gains *= 0.7
    table.light.drift()
    assert table.lay("red-4", 320, 530).wait(1).lift("blue-1").wait(5).pieces == ()


@pytest.mark.parametrize("place", [(320, 300), (420, 300), (236, 326)], ids=["own colour", "another", "beside a pawn"])
def test_a_pawn_is_followed_wherever_it_lands(place):
    (piece,) = move(board(), "red", place).snapshots[BOARD].pieces
    assert ((120, 300), place) == (pixels(piece.came_from), pixels(piece.place))


def test_a_pawn_that_is_counted_along_has_made_one_move():
    table = board()
    for x in (320, 420):
        move(table, "blue", (x, 300), seconds=0.3)
    (piece,) = move(table, "blue", (520, 300)).snapshots[BOARD].pieces
    assert (piece.moves, (220, 300), (520, 300)) == (1, pixels(piece.came_from), pixels(piece.place))


def test_each_pawn_keeps_its_id():
    table = board()
    for key, x in (("red", 420), ("blue", 520), ("red", 620)):
        move(table, key, (x, 300))
    blue, red = table.snapshots[BOARD].pieces
    assert (blue.moves, red.moves, (120, 300), (620, 300)) == (1, 2, pixels(red.origin), pixels(red.place))


@pytest.mark.parametrize(("zones", "where"), [((DIE,), ELSEWHERE), ((BOARD, DIE), BOARD)])
def test_a_die_that_rolls_out_of_its_frame_is_a_die_and_no_piece(zones, where):
    table = WholeTable(zones, die=True)
    table.scene.pieces["die"] = DiePiece(2, (1000, 550), 36, 1, 1)
    table.wait(1).scene.pieces["die"] = DiePiece(5, (500, 400), 36, 1, 2)
    die = table.wait(0.2, hand=(900, 600)).wait(5).snapshots[where].die
    assert (die.pips, die.sure) == (5, True)
    assert [piece for snapshot in table.snapshots.values() for piece in snapshot.pieces] == []


def test_the_corners_of_a_draw_pile_that_shifts_are_no_pieces():
    table, back = WholeTable(), demo_face("demo-forest", BACK)
    for turn in (0, 5, -4, 3, -5, 1, 6, -2):
        table.scene.pieces["pile"] = CardPiece(back, (920, 250), 167, turn)
        table.wait(0.4, hand=(920, 250)) if table.now else None
        table.wait(1.5)
    assert table.wait(4).pieces == ()
