"""Small labelled pictures of dice among clutter, as a cheap camera would see them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.demo_table.dice import draw_cube
from companion.demo_table.dice_materials import DiePose, Material, any_look, noise, resting_pose
from companion.vision.die_nets import Spot
from companion.vision.readings import Picture
from training.art import Art, pick, write
from training.boards import board, thing
from training.camera import bled, photograph, relit
from training.cards.decks import deck
from training.grounds import ground, patterned, tray_edge
from training.pieces import fingers, piece
from training.prints import PRINTS, print_card, print_pip_card, print_stone, print_words
from training.shapes import ellipse, fill, spin


@dataclass(frozen=True, slots=True)
class Placed:
    spot: Spot
    pips: int
    cocked: bool
    covered: bool


def scene(size: int, dice: int, rng: np.random.Generator, art: Art | None = None) -> tuple[Picture, list[Placed]]:
    """A square picture with up to `dice` dice from 16 to 46 px wide; those that find no room are left out."""
    is_illustrated = art is not None and rng.random() < (0.3 if dice else 0.75)
    picture = _illustrated(size, art, rng) if art and is_illustrated else _table(size, dice, rng)
    placed: list[Placed] = []
    for _ in range(dice * 6):
        width = float(np.exp(rng.uniform(np.log(16), np.log(46))))
        centre = complex(*rng.uniform(width * 0.6, size - width * 0.6, 2))
        if len(placed) < dice and all(_apart(centre, width, die) for die in placed):
            # A faint die on a painting could not be told from the paint, and would teach that paint is a die.
            look = _any_look(0.85 if is_illustrated else 0.2, rng)
            pose = cocked_pose(rng) if rng.random() < 0.1 else resting_pose(rng)
            placed.append(_throw(picture, centre, width, look, pose, art, rng))
            beside = centre + width * rng.uniform(1, 1.15) * np.exp(1j * (pose.towards - pose.turn)) * (
                1 + 0.2j * rng.normal()
            )
            has_room = (
                0.6 * width < min(beside.real, beside.imag) and max(beside.real, beside.imag) < size - 0.6 * width
            )
            if (
                has_room
                and pose.lean < 0.25
                and rng.random() < 0.3
                and all(_apart(beside, width, die) for die in placed[:-1])
            ):
                placed.append(_throw(picture, beside, width, look, pose, art, rng))
    picture = bled(picture, rng.uniform(0.2, 0.7), rng) if rng.random() < 0.12 else picture
    picture = relit(picture, rng) if rng.random() < 0.25 else picture
    return (picture if rng.random() < 0.08 else photograph(picture, rng)), placed


def lookalikes(size: int, art: Art, rng: np.random.Generator) -> Picture:
    """Four things as large as dice, each lying alone as a die would. In clutter that is too rare to be learnt."""
    picture = np.asarray(
        cv2.resize(board(size, art, rng) if rng.random() < 0.4 else ground(size, rng), None, fx=2, fy=2)
    )
    for quarter in (1 + 1j, 3 + 1j, 1 + 3j, 3 + 3j):
        at, kind = quarter * size / 2, rng.random()
        if kind < 0.7:
            thing(picture, at, np.exp(rng.uniform(3.2, 4.5)), art, rng)
        elif kind < 0.9:
            (print_card, print_pip_card)[rng.integers(2)](picture, at, rng, rng.uniform(32, 72))
        else:
            (piece, print_stone, print_words)[rng.integers(3)](picture, at, rng)
    tilted = picture[:, : round(2 * size * rng.uniform(0.9, 1))]
    picture = np.asarray(cv2.resize(tilted, (size, size), interpolation=cv2.INTER_AREA))
    return picture if rng.random() < 0.4 else photograph(picture, rng)


def _throw(
    picture: Picture,
    centre: complex,
    width: float,
    look: Material,
    pose: DiePose,
    art: Art | None,
    rng: np.random.Generator,
) -> Placed:
    pips, cocked = int(rng.integers(1, 7)), pose.squash == 1
    covered, is_casino = not cocked and rng.random() < 0.03, look.pip_depth == 0
    draw_cube(picture, (centre.real, centre.imag), width, pips, look, pose, rng)
    spot = Spot(centre, width, 0) if cocked else _top_face(centre, width, pose)
    if art and not cocked and rng.random() < (0.5 if is_casino else 0.1):
        _mark(picture, spot, pips, look, art, rng)
    if covered:
        _cover(picture, spot, rng)
    return Placed(spot, pips, cocked, covered)


def _any_look(ordinary: float, rng: np.random.Generator) -> Material:
    """That share of the dice are ordinary. One in ten is a casino's, with sharp edges and large, flush pips."""
    if rng.random() > 0.1:
        return any_look(rng, ordinary=rng.random() < ordinary)
    radius, spacing = rng.uniform(0.19, 0.28), rng.uniform(0.55, 0.7)
    sharp = replace(any_look(rng, ordinary=True), edge_radius=0.04, corner_reach=1.74, pip_depth=0, red_faces=())
    return replace(sharp, pip_radius=radius, one_radius=radius, pip_spacing=spacing, clear=rng.uniform(0, 0.2))


def _mark(picture: Picture, spot: Spot, pips: int, look: Material, art: Art, rng: np.random.Generator) -> None:
    """A maker's lettering between the pips, or a chip."""
    up = np.exp(1j * spot.turn) * 1j ** rng.integers(4) * spot.width
    if look.pip_depth:
        speck = ellipse(rng.uniform(0.4, 1)) * spin(rng) * spot.width * rng.uniform(0.02, 0.045)
        at = spot.centre + up * complex(*rng.uniform(-0.38, 0.38, 2))
        fill(picture, at + speck, look.body + (look.ink - look.body) * rng.uniform(0.2, 0.6))
    else:
        at = spot.centre + (0 if pips % 2 == 0 else 0.3j * up)
        write(picture, str(rng.integers(100, 1000)), pick(art.fonts, rng), at, up * rng.uniform(0.08, 0.2), look.ink)


def _top_face(centre: complex, width: float, pose: DiePose) -> Spot:
    shift = np.tan(pose.lean) * np.cos(pose.lean * pose.squash) * np.exp(1j * pose.towards)
    return Spot(centre - shift * width / 2, width, pose.towards - pose.turn)


def _apart(centre: complex, width: float, other: Placed) -> bool:
    return abs(centre - other.spot.centre) > (width + other.spot.width) * (0.8 if other.covered else 0.62)


def _cover(picture: Picture, spot: Spot, rng: np.random.Generator) -> None:
    """Puts a finger on the die, and keeps it off the neighbours, whose labels must hold."""
    reach, centre = spot.width, np.array([spot.centre.real, spot.centre.imag])
    left, top = (max(0, round(at - reach)) for at in centre)
    near = picture[top : round(centre[1] + reach), left : round(centre[0] + reach)]
    x, y = centre - (left, top) + rng.uniform(-0.3, 0.3, 2) * spot.width
    fingers(near, (x, y), spot.width * rng.uniform(0.7, 1.1), 1, rng)


def _table(size: int, dice: int, rng: np.random.Generator) -> Picture:
    picture = patterned(size, rng) if rng.random() < (0.08 if dice else 0.2) else ground(size, rng)
    picture = cluttered(picture, rng.choice([0.1, 0.8, 2.5] if dice else [0.8, 2.5, 5]), rng)
    at, kind = complex(*rng.uniform(0, size, 2)), rng.random()
    if kind < 0.1:
        fingers(picture, (at.real, at.imag), rng.uniform(8, 44), int(rng.integers(1, 5)), rng)
    elif kind < 0.25:  # A counter with no pips.
        draw_cube(picture, (at.real, at.imag), rng.uniform(16, 40), 0, any_look(rng), resting_pose(rng), rng)
    elif kind < 0.33:  # Part of a die far too large for this scale: its pips are not small dice.
        pips = int(rng.integers(1, 7))
        draw_cube(picture, (at.real, at.imag), rng.uniform(95, 170), pips, any_look(rng), resting_pose(rng), rng)
    return picture


def _illustrated(size: int, art: Art, rng: np.random.Generator) -> Picture:
    """A board or a card's face, with pictures, tiles and pieces on it."""
    if rng.random() < 0.12:
        face = deck(art, rng)[0]
        place = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
        face = cv2.resize(face, None, fx=(scale := rng.uniform(0.12, 0.6)), fy=scale, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.warpAffine(face, place, (size, size), borderMode=cv2.BORDER_WRAP))
    large = pick((size, size, 2 * size), rng)
    picture = board(large, art, rng) if rng.random() < 0.8 else ground(large, rng)
    picture = np.asarray(cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA))
    for _ in range(rng.poisson(3)):
        thing(picture, complex(*rng.uniform(0, size, 2)), np.exp(rng.uniform(2.5, 4)), art, rng)
    for _ in range(rng.poisson(0.6)):
        piece(picture, complex(*rng.uniform(0, size, 2)), rng)
    return picture


def cluttered(picture: Picture, density: float, rng: np.random.Generator) -> Picture:
    """A square ground with print and pieces on it: about `density` prints to each square of 96 px."""
    size = len(picture)
    busy = (size / 96) ** 2 * density

    def anywhere() -> complex:
        return complex(*rng.uniform(0, size, 2))

    for _ in range(rng.poisson(0.5)):
        tray_edge(picture, anywhere(), rng)
    for _ in range(rng.poisson(busy)):
        PRINTS[rng.integers(len(PRINTS))](picture, anywhere(), rng)
    if rng.random() < 0.15:  # Drawings by hand have no true circles or straight lines.
        rows, columns = np.indices((size, size), np.float32)
        bent = [along + noise(rng, size / 20, size, size) * rng.uniform(0.5, 3) for along in (columns, rows)]
        picture = np.asarray(cv2.remap(picture, bent[0], bent[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))
    for _ in range(rng.poisson(busy * 0.4)):
        piece(picture, anywhere(), rng)
    return picture


def cocked_pose(rng: np.random.Generator) -> DiePose:
    """No face looks at the camera. The top face is uppermost in the picture, as in a photo taken from a chair."""
    return DiePose(rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(40, 56)), np.pi / 2 + rng.normal(0, 0.1), 1)
