"""Small labelled pictures of dice among clutter, as a cheap camera would see them."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.demo_table.dice import draw_cube
from companion.demo_table.dice_looks import Pose, any_look, cocked_pose, noise, resting_pose
from companion.vision.die_nets import Spot
from companion.vision.readings import Picture
from training.die.grounds import ground, patterned, tray_edge
from training.die.pieces import fingers, piece
from training.die.prints import PRINTS, print_card, print_pip_card, print_stone, print_words


@dataclass(frozen=True, slots=True)
class Placed:
    spot: Spot
    pips: int
    cocked: bool
    covered: bool


def scene(size: int, dice: int, rng: np.random.Generator) -> tuple[Picture, list[Placed]]:
    """A square picture with up to `dice` dice from 16 to 46 px wide; those that find no room are left out."""
    picture = _table(size, dice, rng)
    placed: list[Placed] = []
    for _ in range(dice * 6):
        width = float(np.exp(rng.uniform(np.log(16), np.log(46))))
        centre = complex(*rng.uniform(width * 0.6, size - width * 0.6, 2))
        if len(placed) < dice and all(_apart(centre, width, die) for die in placed):
            placed.append(_throw(picture, centre, width, rng))
    return (picture if rng.random() < 0.08 else photograph(picture, rng)), placed


def lookalikes(size: int, rng: np.random.Generator) -> Picture:
    """Four things as large as dice, each lying alone as a die would. In clutter that is too rare to be learnt."""
    picture = np.asarray(cv2.resize(ground(size, rng), None, fx=2, fy=2))
    for quarter in (1 + 1j, 3 + 1j, 1 + 3j, 3 + 3j):
        at, kind = quarter * size / 2, rng.random()
        if kind < 0.65:
            (print_card, print_pip_card)[rng.integers(2)](picture, at, rng, rng.uniform(32, 72))
        else:
            (piece, print_stone, print_words)[rng.integers(3)](picture, at, rng)
    tilted = picture[:, : round(2 * size * rng.uniform(0.9, 1))]
    picture = np.asarray(cv2.resize(tilted, (size, size), interpolation=cv2.INTER_AREA))
    return picture if rng.random() < 0.4 else photograph(picture, rng)


def _throw(picture: Picture, centre: complex, width: float, rng: np.random.Generator) -> Placed:
    kind, pips = rng.random(), int(rng.integers(1, 7))
    cocked, covered = kind < 0.1, kind > 0.97
    pose = cocked_pose(rng) if cocked else resting_pose(rng)
    draw_cube(picture, (centre.real, centre.imag), width, pips, any_look(rng, ordinary=rng.random() < 0.12), pose, rng)
    spot = Spot(centre, width, 0) if cocked else _top_face(centre, width, pose)
    if covered:
        _cover(picture, spot, rng)
    return Placed(spot, pips, cocked, covered)


def _top_face(centre: complex, width: float, pose: Pose) -> Spot:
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


def photograph(picture: Picture, rng: np.random.Generator) -> Picture:
    """Uneven light, blur, noise, sharpening and JPEG."""
    height, width = picture.shape[:2]
    light = 1 + noise(rng, 1, width, height) * rng.uniform(0, 0.12)
    if rng.random() < 0.2:
        light *= 1 - np.clip(noise(rng, 1, width, height) * rng.uniform(1, 8), 0, 1) * rng.uniform(0.1, 0.5)
    seen = picture * cv2.merge([light * gain for gain in (rng.uniform(0.9, 1.1, 3) * rng.uniform(0.75, 1.1)).tolist()])
    seen = cv2.GaussianBlur(seen, (0, 0), 0.2 + 0.85 * rng.random() ** 2)
    seen += rng.standard_normal(seen.shape, np.float32) * (6 * rng.random() ** 2)
    if rng.random() < 0.5:
        seen += (seen - cv2.GaussianBlur(seen, (0, 0), rng.uniform(0.7, 1.6))) * rng.uniform(0, 1.2)
    photo = np.clip(seen, 0, 255).astype(np.uint8)
    if rng.random() < 0.3:  # Cameras smooth colour more than brightness.
        planes = cv2.cvtColor(photo, cv2.COLOR_BGR2YCrCb)
        smooth = cv2.GaussianBlur(planes, (0, 0), rng.uniform(0.4, 1.1))
        smooth[..., 0] = planes[..., 0]
        photo = np.asarray(cv2.cvtColor(smooth, cv2.COLOR_YCrCb2BGR))
    if rng.random() < 0.25:
        return photo
    _, jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 98))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
