"""Openly licensed pictures and fonts from Debian's packages, which the renders are made of. None of it is shipped."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.readings import Picture
from training.shapes import Rng

_WESNOTH = "games/wesnoth/1.16/data"
_CUTOUTS = ("openclipart/png/**/*.png", "tuxpaint/stamps/**/*.png")
_FIGURES = (f"{_WESNOTH}/**/portraits/**/*.png",)
_PAINTINGS = (f"{_WESNOTH}/**/story/**/*.jpg", "backgrounds/mate/nature/*.jpg", "wallpapers/*/contents/screenshot.*")
_TERRAIN = (f"{_WESNOTH}/core/images/terrain/**/*.png", f"{_WESNOTH}/core/images/scenery/*.png")
_NOT_CLUTTER = (
    "dice",
    "recreation/games",
    "/flags/",
    "domino",
)  # A picture of a die or a card would be labelled as none.
_NOT_FOR_WORDS = ("Thin", "Hairline", "ExtraLight", "Math", "Symbols", "D050000L", "/noto/")


@dataclass(frozen=True, slots=True)
class Art:
    """The pictures that renders draw from. All but the paintings have an alpha channel."""

    cutouts: list[Picture]
    figures: list[Picture]
    paintings: list[Picture]
    terrain: list[Picture]
    fonts: list[str]

    def cutout(self, rng: Rng) -> Picture:
        return pick(self.figures if rng.random() < 0.15 else self.cutouts, rng)

    def painting(self, size: tuple[int, int], rng: Rng) -> Picture:
        """Any part of any painting, at that width and height."""
        whole = pick(self.paintings, rng)
        scale = min(whole.shape[1] / size[0], whole.shape[0] / size[1]) * rng.uniform(0.3, 1)
        width, height = (max(2, int(side * scale)) for side in size)
        left, top = rng.integers(whole.shape[1] - width + 1), rng.integers(whole.shape[0] - height + 1)
        part = cv2.resize(whole[top : top + height, left : left + width], size)
        return np.ascontiguousarray(part[..., rng.permutation(3)]) if rng.random() < 0.4 else part


def pick(things, rng: Rng):
    return things[rng.integers(len(things))]


def load_art(share: Path, cache: Path) -> Art:
    """`share` is the `usr/share` that the packages were installed or unpacked into."""
    kept = cache / "art.pickle"
    if not kept.exists():
        fonts = [str(font) for font in sorted(share.glob("fonts/**/*.[ot]tf"))]
        art = Art(
            list(_pictures(share, _CUTOUTS, 176, every=2)),
            list(_pictures(share, _FIGURES, 256)),
            [picture[..., :3].copy() for picture in _pictures(share, _PAINTINGS, 900)],
            list(_pictures(share, _TERRAIN, 144, every=2)),
            [font for font in fonts if not any(word in font for word in _NOT_FOR_WORDS)],
        )
        if not all((art.cutouts, art.figures, art.paintings, art.terrain, art.fonts)):
            raise SystemExit(f"{share} lacks some of the art. docs/training.md lists the packages.")
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(art))
    return pickle.loads(kept.read_bytes())


def _pictures(share: Path, patterns: tuple[str, ...], longest: int, every: int = 1) -> Iterator[Picture]:
    for path in [path for pattern in patterns for path in sorted(share.glob(pattern))][::every]:
        if any(word in str(path) for word in _NOT_CLUTTER):
            continue
        try:
            with Image.open(path) as image:
                if image.width * image.height > 6_000_000:
                    continue
                coloured = image.convert("RGBA")
        except (OSError, Image.DecompressionBombError):
            continue
        coloured = coloured.crop(coloured.getchannel("A").getbbox())
        coloured.thumbnail((longest, longest), Image.Resampling.BOX)
        picture = cv2.cvtColor(np.asarray(coloured), cv2.COLOR_RGBA2BGRA)
        if min(coloured.size) > max(24, max(coloured.size) / 3) and picture[..., 3].mean() > 50:
            yield picture


@lru_cache(maxsize=4096)
def lettering(text: str, font: str) -> Picture:
    """A line of text as a mask. Its capitals are about LETTERING_CAPITALS tall, and stand in the middle."""
    face = _font(font)
    mask = Image.new("L", (round(face.getlength(text)) + 16, 72))
    ImageDraw.Draw(mask).text((8, 36 + LETTERING_CAPITALS / 2), text, 255, face, anchor="ls")
    return np.asarray(mask)


LETTERING_CAPITALS = 32


@lru_cache
def _font(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 46, layout_engine=ImageFont.Layout.BASIC)


def stamp(picture: Picture, sprite: Picture, at: complex, scale: complex, ink: np.ndarray | None = None) -> None:
    """Lays a picture with alpha, or a mask in some ink, with its middle at `at`. `scale` turns it too."""
    if abs(scale) < 0.8:
        size = tuple(max(1, round(side * abs(scale))) for side in sprite.shape[1::-1])
        sprite, scale = cv2.resize(sprite, size, interpolation=cv2.INTER_AREA), scale / abs(scale)
    height, width = sprite.shape[:2]
    across = (abs(scale.real) * width + abs(scale.imag) * height) / 2 + 1
    down = (abs(scale.imag) * width + abs(scale.real) * height) / 2 + 1
    left, top = max(0, int(at.real - across)), max(0, int(at.imag - down))
    under = picture[top : max(0, int(at.imag + down) + 1), left : max(0, int(at.real + across) + 1)]
    if not under.size:
        return
    corner = at - complex(left, top) - scale * complex(width - 1, height - 1) / 2
    place = np.array([[scale.real, -scale.imag, corner.real], [scale.imag, scale.real, corner.imag]])
    laid = cv2.warpAffine(sprite, place, under.shape[1::-1])
    if ink is None:
        blend(under, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), cv2.extractChannel(laid, 3))
    else:
        blend(under, plain(under.shape[1::-1], ink), laid)


def plain(size: tuple[int, ...], colour: np.ndarray) -> Picture:
    picture = np.empty((size[1], size[0], 3), np.uint8)
    return cv2.rectangle(picture, (0, 0), size, (colour * 255).tolist(), -1)


def blend(under: Picture, over: Picture, alpha: Picture) -> None:
    """In place. `alpha` runs from 0 to 255."""
    share = alpha * np.float32(1 / 255)
    under[:] = cv2.blendLinear(over, under, share, 1 - share)


def write(picture: Picture, text: str, font: str, at: complex, capitals: complex, ink: np.ndarray) -> None:
    """`capitals` is their height in pixels, times the way that the line runs."""
    stamp(picture, lettering(text, font), at, capitals / LETTERING_CAPITALS, ink)
