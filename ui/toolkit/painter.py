"""Paints pages on a Kivy canvas, and animates what changed from one page to the next."""

import cmath
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from kivy.animation import Animation as Tween
from kivy.graphics import BorderImage, Color, InstructionGroup, Quad, Rectangle
from kivy.graphics.texture import Texture
from PIL import ImageOps
from PIL.Image import Image as Bitmap

from ui.toolkit import lettering, pictures
from ui.toolkit.animation import Actor, length
from ui.toolkit.page import Animation, Image, Page, Panel, Rect, Text
from ui.toolkit.theme import HEIGHT, LEAST_WIDTH, Colour

MOTION = 0.3  # Seconds.
_TEXTURE_BYTES = 24_000_000  # Both backdrops of the larger screen take 7.4 MB of it.


@dataclass(frozen=True, slots=True)
class _Sprite:
    texture: Any
    pos: tuple[float, float]
    size: tuple[float, float]

    @property
    def middle(self) -> tuple[float, float]:
        return self.pos[0] + self.size[0] / 2, self.pos[1] + self.size[1] / 2


@dataclass(slots=True)
class _Playing:
    """An actor on the canvas."""

    actor: Actor
    began: float
    tint: Any
    quad: Any
    texture: Any = None  # Made when it is first seen, so that no one frame has to draw them all.


class Painter:
    """The one user of Kivy's graphics, with a cache of textures."""

    def __init__(self, canvas: Any, known: pictures.Pictures) -> None:
        self._draw = known.draw
        self._group = InstructionGroup()
        canvas.add(self._group)
        self._textures: LRUCache[Hashable, Any] = LRUCache(_TEXTURE_BYTES, lambda one: one.width * one.height * 4 + 999)
        self._sprites: dict[str, _Sprite] = {}
        self._moving: list[tuple[Any, Any]] = []
        self._playing: list[_Playing] = []
        self._rests_at = -math.inf
        self._secret = False
        self._lip = 0.0
        self.size = (LEAST_WIDTH, HEIGHT)

    @property
    def scale(self) -> float:
        return min(self.size[0] / LEAST_WIDTH, self.size[1] / HEIGHT)

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.size[0] / self.scale, self.size[1] / self.scale)

    def paint(self, page: Page, animate: bool, dimmed: bool = False) -> None:
        for animation, shape in self._moving:
            animation.cancel(shape)
        self._moving.clear()
        self._group.clear()
        moves = animate and not (page.less_motion or page.secret or self._secret)
        before = self._sprites if moves else None
        self._sprites, self._secret = {}, page.secret
        self._playing, self._rests_at, self._lip = [], -math.inf, page.theme.lip
        if (backdrop := page.theme.backdrop) is not None:
            self._tint((255, 255, 255))
            self._add(_Sprite(self._texture((backdrop, self.size), lambda: backdrop(*self.size)), (0, 0), self.size))
        for item in page.items:
            if isinstance(item, Panel):
                self._panel(item)
            elif isinstance(item, Text):
                self._text(item)
            elif isinstance(item, Animation):
                self._animation(item)
            else:
                self._image(item, before)
        for key, gone in (before or {}).items():
            if key not in self._sprites:
                self._tint((255, 255, 255))
                self._move(self._add(gone), gone.middle, (0, 0), "in_back")
        if dimmed:
            self._tint((0, 0, 0), 0.75)
            self._group.add(Rectangle(size=self.size))

    @property
    def playing(self) -> bool:
        return bool(self._playing)

    def advance(self, now: float) -> None:
        """Moves the page's actors to where they are now. Once they rest, the canvas is left alone."""
        for one in self._playing:
            pose = one.actor.pose(now - one.began)
            if pose is None:
                one.quad.points = (0,) * 8
                continue
            if one.texture is None:
                one.quad.texture = one.texture = self._costume(one.actor)
            middle = complex(pose.x * self.scale, self.size[1] - pose.y * self.scale)
            across, up = one.texture.width * pose.width / 2, one.texture.height / 2
            turn = cmath.rect(pose.scale, -math.radians(pose.turn))
            corners = (middle + complex(x * across, y * up) * turn for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
            one.quad.points = [value for corner in corners for value in (corner.real, corner.imag)]
            one.tint.a = pose.alpha
        if now >= self._rests_at:
            self._playing = []

    def _animation(self, animation: Animation) -> None:
        self._rests_at = max(self._rests_at, animation.began + length(animation.actors))
        for actor in animation.actors:
            one = _Playing(actor, animation.began, Color(1, 1, 1, 1), Quad(points=(0,) * 8))
            self._group.add(one.tint)
            self._group.add(one.quad)
            self._playing.append(one)

    def _panel(self, panel: Panel) -> None:
        x, y, w, h = self._pixels(panel.rect)
        radius, rim = max(min(round(panel.radius * self.scale), w // 2, h // 2), 1), panel.rim * self.scale
        side, lip = 2 * radius + 2, 0 if rim or panel.radius < 10 else self._lip * self.scale
        texture = self._texture(
            ("panel", radius, rim, lip), lambda: pictures.rounded(side, side, radius, (255, 255, 255), rim, lip)
        )
        self._tint(panel.colour)
        self._group.add(BorderImage(texture=texture, pos=(x, y), size=(w, h), border=(radius,) * 4))

    def _text(self, text: Text) -> None:
        fitted = lettering.fit(text)
        how = fitted, self.scale, text.colour, text.tall
        texture = self._texture(how, lambda: lettering.letter(*how))
        x, y, w, h = self._pixels(text.rect)
        left = {"left": -2, "center": (w - texture.width) // 2, "right": w - texture.width + 2}[text.align]
        self._tint((255, 255, 255))
        self._add(_Sprite(texture, (x + left, y + (h - texture.height) // 2), texture.size))

    def _image(self, image: Image, before: dict[str, _Sprite] | None) -> None:
        x, y, w, h = self._pixels(image.rect)
        texture = self._picture(image.picture, w, h)
        sprite = _Sprite(texture, (x + (w - texture.width) // 2, y + (h - texture.height) // 2), texture.size)
        self._tint(image.tint, 0.36 if image.faded else 1)
        if image.key is not None:
            self._sprites[image.key] = sprite
        was = sprite if before is None or image.key is None else before.get(image.key)
        if was is None:
            self._move(self._add(_Sprite(texture, sprite.middle, (0, 0))), sprite.pos, sprite.size, "out_back")
        elif (was.pos, was.size) != (sprite.pos, sprite.size):
            self._move(self._add(_Sprite(texture, was.pos, was.size)), sprite.pos, sprite.size, "in_out_quad")
        else:
            self._add(sprite)

    def _picture(self, picture: object, width: int, height: int) -> Any:
        if isinstance(picture, pictures.Live):
            return _upload(self._draw(picture, width, height))
        return self._texture((picture, width, height), lambda: self._draw(picture, width, height))

    def _costume(self, actor: Actor) -> Any:
        """With a clear margin, or its edges would be jagged when it is turned."""
        width, height = (max(round(side * self.scale), 1) for side in actor.size)
        key = "actor", actor.picture, width, height
        return self._texture(key, lambda: ImageOps.expand(self._draw(actor.picture, width, height), 1))

    def _add(self, sprite: _Sprite) -> Any:
        shape = Rectangle(texture=sprite.texture, pos=sprite.pos, size=sprite.size)
        self._group.add(shape)
        return shape

    def _move(self, shape: Any, pos: tuple[float, float], size: tuple[float, float], pace: str) -> None:
        animation = Tween(pos=pos, size=size, duration=MOTION, transition=pace)
        animation.start(shape)
        self._moving.append((animation, shape))

    def _tint(self, colour: Colour, alpha: float = 1) -> None:
        self._group.add(Color(colour[0] / 255, colour[1] / 255, colour[2] / 255, alpha))

    def _pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        """Kivy measures from the bottom left."""
        left, top, right, bottom = (round(v * self.scale) for v in (rect.x, rect.y, rect.x + rect.w, rect.y + rect.h))
        return left, self.size[1] - bottom, max(right - left, 1), max(bottom - top, 1)

    def _texture(self, key: Hashable, draw: Callable[[], Bitmap]) -> Any:
        texture = self._textures.get(key)
        if texture is None:
            texture = _upload(draw())
            if self._textures.getsizeof(texture) <= _TEXTURE_BYTES:
                self._textures[key] = texture
        return texture


def _upload(bitmap: Bitmap) -> Any:
    texture = Texture.create(size=bitmap.size, colorfmt="rgba")
    texture.blit_buffer(bitmap.tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture
