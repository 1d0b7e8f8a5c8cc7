"""Card designs of the kinds that boxes hold. Each draws any of its cards, given that card's traits."""

import string
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.demo_table.dice_materials import LUMA, Floats, any_colour, noise
from companion.vision.readings import Picture
from training.art import LETTERING_CAPITALS, Art, blend, lettering, pick, plain, stamp, write
from training.cards.inks import dark, pale, paper
from training.prints import suit
from training.shapes import Outline, Rng, any_outline, ellipse, fill, oblong, spin

LONG_SIDE = 400


@dataclass(frozen=True, slots=True)
class Traits:
    """What may differ between the cards of one design. Numbers other than `count` and `shading` are seeds."""

    word: str
    rank: str
    count: int
    symbol: int
    shading: int  # Solid, hatched or hollow.
    ink: tuple[float, ...]
    picture: int
    accessory: int


# A design's own choices come from its `rng` alone, in an order that no trait changes.
Design = Callable[[Traits, Art, Rng], Picture]


def any_word(rng: Rng, shortest: int = 3, longest: int = 9) -> str:
    letters = (pick("aeiouaeoyåäö" if n % 2 else "bcdfghklmnprstvwbcdhklnrst", rng) for n in range(rng.integers(2), 20))
    return "".join(letters)[: rng.integers(shortest, longest + 1)]


def _size(rng: Rng, landscape: float = 0) -> tuple[int, int]:
    short = round(LONG_SIDE / (rng.uniform(1.33, 1.62) if rng.random() < 0.88 else rng.uniform(1, 1.85)))
    return (LONG_SIDE, short) if rng.random() < landscape else (short, LONG_SIDE)


def _box(left: float, top: float, right: float, bottom: float, radius: float) -> Outline:
    half = (right - left) / 2
    return complex(left + right, top + bottom) / 2 + oblong((bottom - top) / 2 / half, min(radius / half, 1)) * half


def _inset(card: Picture, margin: float, radius: float) -> Outline:
    return _box(margin, margin, card.shape[1] - 1 - margin, len(card) - 1 - margin, radius)


def _line(card: Picture, outline: Outline, colour: Floats, thickness: int) -> None:
    corners = (np.column_stack([outline.real, outline.imag]) * 16).astype(np.int32)
    cv2.polylines(card, [corners], True, (colour * 255).tolist(), int(thickness), cv2.LINE_AA, 4)


def _show(card: Picture, picture: Picture, outline: Outline) -> None:
    """Lets a picture of the card's size show within an outline."""
    mask = np.zeros(card.shape[:2], np.uint8)
    fill(mask, outline, np.ones(1))
    cv2.copyTo(picture, mask, card)


def _legible_on(ground: Floats, rng: Rng) -> Floats:
    on_light, on_dark = dark(rng), paper(rng)
    return on_light if ground @ LUMA > 0.45 else on_dark


def _textured(size: tuple[int, int], colour: Floats, rng: Rng) -> Picture:
    kind, strength, ground = rng.random(), rng.uniform(0.03, 0.16), plain(size, colour)
    if kind < 0.35:
        mottle = 1 + strength * noise(rng, float(np.exp(rng.uniform(0, 4))), *size)
        return cv2.multiply(ground, cv2.merge([mottle] * 3), dtype=cv2.CV_8U)
    if kind < 0.55:
        motif = any_outline(rng) * rng.uniform(4, 18)
        for _ in range(rng.integers(10, 50)):
            fill(ground, complex(*(rng.random(2) * size)) + motif * spin(rng), colour * (1 - 1.5 * strength))
    return ground


def _symbol(seed: int) -> list[Outline]:
    if seed % 8 < 4:
        return suit(seed % 8)
    rng = np.random.default_rng(seed)
    return [any_outline(rng) * 1j]


def _put_symbol(card: Picture, seed: int, at: complex, scale: complex, colour: Floats) -> None:
    for part in _symbol(seed):
        fill(card, at + part * scale, colour)


def _put_picture(card: Picture, art: Art, seed: int, at: complex, size: complex) -> None:
    cutout = art.cutout(np.random.default_rng(seed))
    stamp(card, cutout, at, size / max(cutout.shape[:2]))


def _small_print(card: Picture, font: str, box: tuple[float, float, float, float], colour: Floats, seed: int) -> None:
    rng, (left, top, right, bottom) = np.random.default_rng(seed), box
    capitals, lines = rng.uniform(6, 10), np.random.default_rng(rng.integers(40))  # Few texts, since they are cached.
    for y in np.arange(top + capitals * 1.5, bottom - capitals, capitals * 1.8)[: rng.integers(1, 9)]:
        mask = lettering(" ".join(any_word(lines, 2, 7) for _ in range(8)), font)
        mask = mask[:, : int((right - left) * LETTERING_CAPITALS / capitals * rng.uniform(0.6, 0.95))]
        scale = capitals / LETTERING_CAPITALS
        stamp(card, mask, complex(left + 4 + mask.shape[1] * scale / 2, y), scale, colour)


def _fitting(text: str, font: str, capitals: float, room: float) -> float:
    return min(capitals, room * LETTERING_CAPITALS / lettering(text, font).shape[1])


def word_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """A word or a question in a frame."""
    size, font = _size(rng, 0.35), pick(art.fonts, rng)
    width, height = size
    ground = pick((paper(rng), paper(rng), pale(rng), pale(rng), any_colour(rng)), rng)
    trim = ground * rng.uniform(0.75, 0.92) if rng.random() < 0.45 else any_colour(rng)
    card = _textured(size, ground, rng) if rng.random() < 0.3 else plain(size, ground)
    if rng.random() < 0.25:
        card[:] = trim * 255
        fill(card, _inset(card, rng.uniform(8, 30), rng.uniform(0, 20)), ground)
    for _ in range(rng.integers(3)):
        _line(card, _inset(card, rng.uniform(8, 32), rng.uniform(0, 24)), trim, rng.integers(1, 6))
    capitals, y = float(np.exp(rng.uniform(np.log(14), np.log(38)))), height * rng.uniform(0.45, 0.82)
    ornament, at = rng.random(), complex(width * pick((0.5, 0.5, 0.8), rng), height * rng.uniform(0.18, 0.3))
    if ornament < 0.3:
        fill(card, at + any_outline(rng) * min(size) * rng.uniform(0.08, 0.2), trim)
        write(card, pick("?!*", rng), font, at, 40, ground)
    elif ornament < 0.6:
        _put_picture(card, art, int(rng.integers(2**31)), at, min(size) * rng.uniform(0.2, 0.55))
    if rng.random() < 0.5:
        ground, margin = paper(rng), rng.uniform(18, 45)
        panel = _box(
            margin, y - capitals * 1.3, width - margin, min(y + capitals * 1.3, height - 8), rng.uniform(0, 12)
        )
        fill(card, panel, ground, trim if rng.random() < 0.5 else None)
    colour, case = _legible_on(ground, rng), pick((str.upper, str.lower, str.capitalize), rng)
    if rng.random() < 0.55:
        fixed = np.random.default_rng(rng.integers(60))
        for row in pick(((-1,), (-2, -1), (-3, -2, -1), (-1, 1)), rng):
            line = case(f"{any_word(fixed, 2, 7)} {any_word(fixed, 2, 5)}")
            tall = _fitting(line, font, capitals, width * 0.85)
            write(card, line, font, complex(width / 2, y + row * capitals * 2), tall, colour)
    elif rng.random() < 0.5:
        faint = colour + (ground - colour) * rng.uniform(0, 0.7)
        write(card, case(traits.word), font, complex(width * 0.42, height - y), -capitals * 0.75, faint)
    text = case(pick(("", "", "", "a ", "en "), rng) + traits.word) + pick(("", "?"), rng)
    write(card, text, font, complex(width / 2, y), _fitting(text, font, capitals, width * 0.88), colour)
    return card


def _indices(card: Picture, rng: Rng, draw: Callable[[complex, float], None]) -> None:
    """Draws an index, given its place and signed size, in one, two or four corners."""
    size = rng.uniform(22, 56)
    x, y = size * 0.5 + rng.uniform(8, 22), size * 0.5 + rng.uniform(12, 26)
    far = complex(card.shape[1] - 1, len(card) - 1)
    corners = [
        (complex(x, y), 1),
        (far - complex(x, y), -1),
        (complex(far.real - x, y), 1),
        (complex(x, far.imag - y), -1),
    ]
    for at, way in corners[: pick((1, 2, 2, 2, 2, 4), rng)]:
        draw(at, size * way)


def pip_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """A playing card: a rank and a suit in the corners, and pips or a court picture between."""
    size, font, colour = _size(rng), pick(art.fonts, rng), np.array(traits.ink)
    card, middle = plain(size, paper(rng)), complex(*size) / 2
    spread, pip = complex(size[0] * rng.uniform(0.13, 0.24), size[1] * rng.uniform(0.2, 0.33)), rng.uniform(13, 30)
    if rng.random() < 0.35:
        _line(card, _inset(card, rng.uniform(6, 60), rng.uniform(0, 12)), any_colour(rng), rng.integers(1, 7))
    kind = rng.random()
    if kind < 0.25:
        for way in (1, -1):
            _put_picture(card, art, traits.picture, middle - way * spread.imag * 0.55j, way * size[0] * 0.55)
        _put_symbol(card, traits.symbol, middle - spread, pip * 0.8, colour)
    elif kind < 0.35:
        write(card, traits.rank, font, middle, pip * 4, colour)
        for way in (1, -1):
            _put_symbol(card, traits.symbol, middle - way * size[1] * 0.3j, way * pip * 1.4, colour)
    else:
        count = traits.count
        rows = np.linspace(-1, 1, min(count // 2, 4))
        places = [complex(x, y) for y in rows for x in (-1, 1)] if count > 3 else [-1j, 1j][: count // 2 * 2]
        places += [-0.66j, 0.66j] if count == 10 else [-0.5j if count == 7 else 0j] * (count % 2)
        for place in places:
            at = middle + complex(place.real * spread.real, place.imag * spread.imag)
            _put_symbol(card, traits.symbol, at, pip * (1.8 if count == 1 else -1 if place.imag > 0 else 1), colour)

    def index(at: complex, tall: float) -> None:
        write(
            card, traits.rank, font, at, np.sign(tall) * _fitting(traits.rank, font, abs(tall), abs(tall) * 1.7), colour
        )
        _put_symbol(card, traits.symbol, at + tall * 1.1j, tall * 0.38, colour)

    _indices(card, rng, index)
    return card


def shape_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """One to three large shapes on bare paper: solid, hatched or hollow."""
    size, colour = _size(rng), np.array(traits.ink)
    card = plain(size, paper(rng))
    wide, tall, thickness = size[0] * rng.uniform(0.24, 0.38), rng.uniform(32, 48), rng.integers(2, 6)
    step, pitch, upright = tall * rng.uniform(2.2, 2.6), rng.uniform(4, 11), rng.random() < 0.7
    shapes = np.random.default_rng(traits.symbol)
    turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    wavy = np.cos(turns) + 0.7j * np.sin(turns) + 0.35j * np.sin(shapes.uniform(3, 5) * np.cos(turns))
    capsule = oblong(2, 1) * 1j
    unit = (np.array([1, 1j, -1, -1j]), capsule.real / 2 + 1j * capsule.imag, wavy, any_outline(shapes))[
        traits.symbol % 4
    ]
    rows, columns = np.ogrid[: size[1], : size[0]]
    stripes = np.clip(1.4 - np.abs((columns if upright else rows) % pitch - pitch / 2), 0, 1)
    hatched = card.copy()
    blend(hatched, plain(size, colour), (np.broadcast_to(stripes, size[::-1]) * rng.uniform(150, 255)).astype(np.uint8))
    count = traits.count % 3 + 1
    for place in np.arange(count) - (count - 1) / 2:
        outline = complex(*size) / 2 + place * step * 1j + unit.real * wide + 1j * unit.imag * tall
        if traits.shading == 0:
            fill(card, outline, colour)
        elif traits.shading == 1:
            _show(card, hatched, outline)
        _line(card, outline, colour, thickness)
    return card


def colour_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """A bold ground in a rim, with a numeral or a character."""
    size, font, colour = _size(rng), pick(art.fonts, rng), np.array(traits.ink, np.float32)
    white, black, middle = paper(rng), dark(rng), complex(*size) / 2
    card = plain(size, white if rng.random() < 0.85 else black)
    margin = rng.uniform(8, 24) if rng.random() < 0.85 else -20
    _show(card, _textured(size, colour, rng), _inset(card, margin, rng.uniform(0, 22)))
    emblem = pick((ellipse(rng.uniform(1, 1.6)) * np.exp(1j * rng.uniform(0, 0.7)), ellipse(), any_outline(rng)), rng)
    emblem, kind = middle + emblem * size[0] * rng.uniform(0.3, 0.44), rng.random()
    if kind < 0.55:
        fill(card, emblem, white if kind < 0.4 else (white + colour) / 2)
    elif kind < 0.75:
        _line(card, emblem, white, rng.integers(3, 12))
    shadowed, underlined = rng.random() < 0.6, rng.random() < (0.7 if traits.rank in "69" else 0.15)
    bar = -0.72j if traits.shading == 1 else 0.72j  # Only the bar tells a 6 from a 9 that is upside down.

    def numeral(at: complex, tall: float, ink: Floats) -> None:
        for shift in (1 + 1j, -0.4 - 0.4j, -0.4 + 0.6j, 0.6 - 0.4j) * shadowed:
            write(card, traits.rank, font, at + shift * tall * 0.05, tall, black)
        write(card, traits.rank, font, at, tall, ink)
        if underlined:
            fill(card, at + (bar + oblong(0.2, 0) * 0.33) * tall, ink)

    light = white if rng.random() < 0.65 else black
    if rng.random() < 0.5:
        numeral(middle, rng.uniform(80, 150), colour if kind < 0.4 else light)
    else:
        _put_picture(card, art, traits.picture, middle, size[0] * rng.uniform(0.55, 0.95))
    _indices(card, rng, lambda at, tall: numeral(at, tall, light))
    return card


def _painted(size: tuple[int, int], art: Art, seed: int) -> Picture:
    rng = np.random.default_rng(seed)
    scene = art.painting(size, rng)
    if rng.random() < 0.7:
        at = complex(size[0] * rng.uniform(0.35, 0.65), size[1] * rng.uniform(0.28, 0.42))
        _put_picture(scene, art, seed, at, size[0] * rng.uniform(0.4, 0.8))
    return scene


def illustrated_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """A painting in a frame, with a title and small print."""
    size, font = _size(rng, 0.06), pick(art.fonts, rng)
    width, height = size
    card = plain(size, pick((dark(rng), dark(rng) * 0.4, paper(rng), any_colour(rng)), rng))
    tint, margin = np.array(traits.ink, np.float32), rng.uniform(7, 20) if rng.random() < 0.88 else -8
    tint = (tint + (pale(rng) - tint) * rng.uniform(0, 0.45)) * rng.uniform(0.65, 1)
    _show(card, _textured(size, tint, rng), _inset(card, margin, rng.uniform(0, 10)))
    side, top, split = max(margin, 0) + rng.uniform(4, 18), rng.uniform(38, 55), height * rng.uniform(0.48, 0.66)
    window = _box(side, top, width - side, split, pick((0, 0, 12, 60), rng))
    window = _inset(card, margin, 6) if rng.random() < 0.2 else window
    _show(card, _painted(size, art, traits.picture), window)
    _line(card, window, any_colour(rng), rng.integers(1, 5))
    ground, panel = pale(rng), (side, split + rng.uniform(6, 28), width - side, height - side - rng.uniform(0, 22))
    if rng.random() < 0.75:
        fill(card, _box(*panel, rng.uniform(0, 6)), ground, dark(rng))
    if rng.random() < 0.5:
        fill(card, _box(side, top - 24, width - side, top - 3, 8), ground, dark(rng))
    colour, title = dark(rng), any_word(np.random.default_rng(traits.picture % 200), 6, 14).capitalize()
    write(card, title, font, complex(width * 0.38, top - 13), rng.uniform(9, 13), colour)
    _small_print(card, font, panel, colour, traits.picture)
    if rng.random() < 0.5:
        at, radius = complex(pick((38, width - 38), rng), pick((38, 38, height - 38), rng)), rng.uniform(20, 32)
        fill(card, at + ellipse() * radius, ground, colour, 2)
        write(card, traits.rank, font, at, radius * 1.2, colour)
    return card


def portrait_card(traits: Traits, art: Art, rng: Rng) -> Picture:
    """A figure with a few things about it, and perhaps a caption."""
    size, ground = _size(rng), pale(rng) if rng.random() < 0.6 else any_colour(rng)
    card, middle = plain(size, paper(rng)), complex(size[0] / 2, size[1] * 0.44)
    behind = art.painting(size, rng) if rng.random() < 0.25 else _textured(size, ground, rng)
    _show(card, behind, _inset(card, rng.uniform(-8, 20), rng.uniform(0, 20)))
    if rng.random() < 0.45:
        fill(card, _box(28, 30, size[0] - 28, size[1] * 0.7, rng.uniform(0, 36)), paper(rng))
    _put_picture(card, art, traits.picture, middle, size[0] * rng.uniform(0.55, 0.95))
    at = middle + complex(size[0] * rng.uniform(-0.28, 0.28), size[1] * rng.uniform(-0.28, 0.2))
    _put_picture(card, art, traits.accessory, at, rng.uniform(45, 90))
    if rng.random() < 0.5:
        font, y = pick(art.fonts, rng), size[1] * 0.84
        fill(card, _box(28, y - 28, size[0] - 28, y + 28, rng.uniform(0, 24)), paper(rng))
        capitals = _fitting(traits.word, font, rng.uniform(16, 30), size[0] - 50)
        write(card, traits.word, font, complex(size[0] / 2, y), capitals, dark(rng))
    return card


def card_back(traits: Traits, art: Art, rng: Rng) -> Picture:
    size, colour = _size(rng), np.array(traits.ink, np.float32)
    card, step = plain(size, paper(rng) if rng.random() < 0.7 else dark(rng)), int(rng.integers(8, 50))
    motif = plain((step, step), colour)
    fill(motif, (0.5 + 0.5j + any_outline(rng) * rng.uniform(0.1, 0.45)) * step, colour * 0.5 + rng.uniform(0, 0.5))
    pattern = cv2.warpAffine(
        motif, cv2.getRotationMatrix2D((0, 0), 45 * rng.integers(2), 1), size, None, 1, cv2.BORDER_WRAP
    )
    _show(card, pattern if rng.random() < 0.7 else plain(size, colour), _inset(card, rng.uniform(-5, 22), 10))
    middle = complex(*size) / 2
    fill(card, middle + any_outline(rng) * rng.uniform(30, 110), any_colour(rng))
    write(card, pick(string.ascii_uppercase + "?", rng), pick(art.fonts, rng), middle, 60, any_colour(rng))
    return card
