"""Draws dice by casting rays at a rounded cube with drilled pips. The cube spans -1 to 1, and z is up."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo_table.dice_materials import DiePose, Floats, Material, any_look, hsv, noise, resting_pose
from companion.vision.readings import Picture

REACH = 2.3  # Half the side of a sprite, in half edges: room for the side faces and the shadow.
_CORNERS = (-1 - 1j, 1 + 1j, -1 + 1j, 1 - 1j)
_LAYOUTS = ((), (0,), _CORNERS[:2], (0, *_CORNERS[:2]), _CORNERS, (0, *_CORNERS), (*_CORNERS, -1j, 1j))
_NO_PIP = 99


def draw_die(picture: Picture, centre: tuple[float, float], width: float, pips: int, rng: np.random.Generator) -> None:
    """Draws an ordinary die at rest under an overhead camera, in place. `width` is its edge in pixels."""
    draw_cube(picture, centre, width, pips, any_look(rng, ordinary=True), resting_pose(rng, 20), rng)


def draw_cube(
    picture: Picture,
    centre: tuple[float, float],
    width: float,
    pips: int,
    look: Material,
    pose: DiePose,
    rng: np.random.Generator,
) -> None:
    """Draws any die in any pose. With 0 pips it is a plain cube, such as games use for counters."""
    size = round(REACH * max(width, min(width * 1.5, 38)))
    colour, cover = _sprite(size, pips, look, pose, rng)
    paste(picture, colour, cover, centre, width * REACH, rng)


def paste(
    picture: Picture, colour: Floats, cover: Floats, centre: tuple[float, float], side: float, rng: np.random.Generator
) -> None:
    """Lays a square sprite, whose colour is already multiplied by its cover, and its shadow on the picture."""
    left, top = (max(0, int(at - side / 2)) for at in centre)
    under = picture[top : max(0, int(centre[1] + side / 2) + 1), left : max(0, int(centre[0] + side / 2) + 1)]
    if not under.size:
        return
    scale = side / len(cover)
    corner = np.array(centre) - (left, top) - scale * (len(cover) - 1) / 2
    place = np.column_stack([np.eye(2) * scale, corner])
    sprite = cv2.merge([colour, cover])
    if scale < 0.9:
        sprite = cv2.GaussianBlur(sprite, (3, 3), 0.35 / scale)
    sprite = cv2.warpAffine(sprite, place, under.shape[1::-1])
    place[:, 2] += np.clip(rng.normal(0, 0.05, 2), -0.1, 0.1) * side
    shadow = cv2.GaussianBlur(cv2.warpAffine(cover, place, under.shape[1::-1]), (0, 0), side * rng.uniform(0.01, 0.05))
    showing = (1 - shadow * rng.uniform(0.1, 0.7)) * (1 - sprite[..., 3])
    under[:] = np.clip(under * showing[..., None] + sprite[..., :3] * 255, 0, 255)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(0) + 1e-9), np.float32)


def _rays(size: int, pose: DiePose) -> tuple[Floats, Floats]:
    """A point on each pixel's ray, and the direction that all of them share."""
    steps = np.linspace(-REACH, REACH, size, dtype=np.float32)
    flat = (steps + 1j * steps[:, None]).ravel() * complex(np.exp(-1j * pose.towards))
    flat = flat.real / float(np.cos(pose.lean * pose.squash)) + 1j * flat.imag
    turn = complex(np.exp(1j * pose.turn))
    flat *= turn
    sight = np.array([turn.real * np.sin(pose.lean), turn.imag * np.sin(pose.lean), np.cos(pose.lean)])
    points = np.array([flat.real, flat.imag, np.zeros_like(flat.real)], np.float32)
    return points, np.where(np.abs(sight) < 1e-4, 1e-4, -sight).astype(np.float32)[:, None]


def _surface(points: Floats, ray: Floats, look: Material) -> tuple[NDArray[np.intp], Floats, Floats, Floats]:
    """Which rays hit, where, the normal there, and where they would leave the cube."""
    middle, half = -points / ray, np.abs(1 / ray)
    enter, leave = (middle - half).max(0), (middle + half).min(0)
    along = (points * ray).sum(0)
    chord = along * along - (points * points).sum(0) + look.corner_reach**2
    hit = np.flatnonzero((enter < leave) & (chord > 0))
    points = points.take(hit, 1)
    at = points + ray * np.maximum(enter[hit], -along[hit] - np.sqrt(chord[hit]))
    for _ in range(4):
        beyond = np.maximum(np.abs(at) - (1 - look.edge_radius), 0)
        gap = np.sqrt((beyond * beyond).sum(0)) - look.edge_radius
        at += ray * (np.maximum(gap, 0) * 1.2)
    distance = np.sqrt((at * at).sum(0))
    corner = np.clip((distance - look.corner_reach) * 16 + 1, 0, 1)
    normal = _unit(_unit(np.copysign(beyond, at)) * (1 - corner) + at * (corner / distance))
    kept = np.flatnonzero((gap < 0.025) & (distance < look.corner_reach + 0.02))
    return hit[kept], at.take(kept, 1), normal.take(kept, 1), (points + ray * leave[hit]).take(kept, 1)


def _pip_centres(faces: NDArray[np.intp], look: Material, rng: np.random.Generator) -> NDArray[np.complex64]:
    centres = np.full((6, 6), _NO_PIP, np.complex64)
    for side, count in enumerate(faces):
        layout = np.array(_LAYOUTS[count], complex) * look.pip_spacing
        if count == 6:
            layout = layout.real * rng.uniform(1, 1.1) + 1j * layout.imag * rng.uniform(0.82, 1)
        if count == 2:
            layout *= rng.uniform(0.8, 1)
        centres[:count, side] = layout * 1j ** rng.integers(2)
    return centres


def _nearest_pip(at: Floats, centres: NDArray[np.complex64]) -> tuple[NDArray[np.intp], Floats]:
    """For each point its side of the cube, and the step to it from the nearest pip's centre."""
    x, y, z = np.abs(at)
    axis = np.where(z >= np.maximum(x, y), 2, y > x)
    each = np.arange(at.shape[1])
    first, second = (axis + 1) % 3, (axis + 2) % 3
    side = axis * 2 + (at[axis, each] < 0)
    steps = at[first, each] + 1j * at[second, each] - centres.take(side, 1)
    step = steps[np.abs(steps).argmin(0), each]
    offset = np.zeros_like(at)
    offset[first, each], offset[second, each] = step.real, step.imag
    return side, offset


def _highlights(normal: Floats, ray: Floats, look: Material, rng: np.random.Generator) -> Floats:
    mirrored = ray - 2 * (normal * ray).sum(0) * normal
    shine = np.zeros(normal.shape[1], np.float32)
    for lamp in range(rng.integers(1, 4)):
        direction = np.array([rng.normal(0, 0.8), rng.normal(0, 0.8), 1])
        breadth, strength = rng.uniform(0.12, 0.45), look.gloss * rng.uniform(0.3, 1)
        top_mirrors = ray[:, 0] * (1, 1, -1)
        if look.glare and lamp == 0:
            direction = top_mirrors + rng.normal(0, breadth * 0.8, 3)
        lamp_at = _unit(direction)
        if np.linalg.norm(lamp_at - top_mirrors) < breadth:  # A face that is wholly white has no number to learn.
            strength = min(strength, 0.65 if look.glare else 0.15)
        away = np.sqrt(np.maximum(2 - 2 * (lamp_at @ mirrored), 0))
        shine += strength * np.clip((1 - away / breadth) * rng.uniform(1.5, 5) + 0.5, 0, 1)
    return np.minimum(shine, 0.95, dtype=np.float32)


def _sprite(size: int, pips: int, look: Material, pose: DiePose, rng: np.random.Generator) -> tuple[Floats, Floats]:
    points, ray = _rays(size, pose)
    hit, at, normal, far = _surface(points, ray, look)
    sides = [n if rng.random() < 0.5 else 7 - n for n in rng.permutation([1, 2, 3]) if n not in (pips, 7 - pips)]
    faces = np.array([face for n in (*sides, pips) for face in (n, 7 - n)]) if pips else np.zeros(6, np.intp)
    centres = _pip_centres(faces, look, rng)
    radii = np.where(faces == 1, look.one_radius, look.pip_radius).astype(np.float32)
    side, offset = _nearest_pip(at, centres)
    distance, radius = np.sqrt((offset * offset).sum(0)), radii[side]
    in_pip = np.clip((radius - distance) * size / (2 * REACH) + 0.5, 0, 1)

    def field(cells: float) -> Floats:
        return noise(rng, cells * REACH, size, size).ravel()[hit]

    body = np.repeat(look.body[:, None], len(hit), 1)
    if look.vein is not look.body:
        swirl = field(look.grain / 2) + 0.4 * field(look.grain * 1.5)
        body += (look.vein - look.body)[:, None] * np.clip(swirl * rng.uniform(0.3, 1.5) + rng.uniform(0, 0.6), 0, 1)
    if look.clear:
        far_side, far_offset = _nearest_pip(at + (far - at) * 0.6, centres)
        ghost = np.clip((radii[far_side] - np.sqrt((far_offset * far_offset).sum(0))) * 10 + 0.5, 0, 1)
        body += (look.ink[:, None] - body) * (ghost * look.clear * 0.6)
        body *= 1 + look.clear * (0.35 * field(3) + 1.5 * (1 - normal[2]))
    inks = np.array([hsv(0, 0.9, 0.8) if face in look.red_faces else look.ink for face in faces]).T
    paint = np.clip(1 - look.wear * (1 + field(5)) / 2, 0.45, 1)
    colour = body + (inks.take(side, 1) - body) * in_pip * paint

    # Plastic sinks around each drilled pip, and that is where glare gathers in rings.
    sink = np.exp(-np.maximum(distance - radius, 0) / rng.uniform(0.04, 0.16)) * rng.uniform(0, 0.35)
    normal -= offset * (in_pip * look.pip_depth / radius + (1 - in_pip) * sink / (distance + 1e-3))
    normal[:2] += at[:2] * rng.normal(0, 0.06) + field(2) * rng.uniform(0, 0.04)
    normal = _unit(normal)
    lamp = _unit(np.array([rng.normal(0, 0.5), rng.normal(0, 0.5), 1], np.float32))
    ambient = rng.uniform(0.3, 0.85)
    colour *= ambient + (1 - ambient) * np.maximum(lamp @ normal, 0) / max(lamp[2], 0.8)
    shine = _highlights(normal, ray, look, rng) * (1 - in_pip * rng.uniform(0, 0.9))
    colour += (1 - colour) * shine

    sprite, cover = np.zeros((size * size, 3), np.float32), np.zeros(size * size, np.float32)
    sprite[hit], cover[hit] = np.clip(colour.T, 0, 1), 1
    return sprite.reshape(size, size, 3), cover.reshape(size, size)
