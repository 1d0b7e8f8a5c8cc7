"""Paints pages on a Kivy canvas, and animates what changed from one page to the next."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from kivy.animation import Animation
from kivy.graphics import BorderImage, Color, InstructionGroup, Rectangle
from kivy.graphics.texture import Texture
from PIL.Image import Image as Bitmap

from ui.toolkit import lettering, pictures
from ui.toolkit.page import Image, Page, Panel, Rect, Text
from ui.toolkit.theme import HEIGHT, LEAST_WIDTH, Colour

MOTION = 0.3  # Seconds.
_TEXTURE_BYTES = 12_000_000


@dataclass(frozen=True, slots=True)
class _Sprite:
    texture: Any
    pos: tuple[float, float]
    size: tuple[float, float]

    @property
    def middle(self) -> tuple[float, float]:
        return self.pos[0] + self.size[0] / 2, self.pos[1] + self.size[1] / 2


class Painter:
    """The one user of Kivy's graphics, with a cache of textures."""

    def __init__(self, canvas: Any, known: pictures.Pictures) -> None:
        self._draw = known.draw
        self._group = InstructionGroup()
        canvas.add(self._group)
        self._textures: LRUCache[Hashable, Any] = LRUCache(_TEXTURE_BYTES, lambda one: one.width * one.height * 4 + 999)
        self._sprites: dict[str, _Sprite] = {}
        self._moving: list[tuple[Any, Any]] = []
        self._secret = False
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
        before = self._sprites if animate and not page.secret and not self._secret else None
        self._sprites, self._secret = {}, page.secret
        for item in page.items:
            if isinstance(item, Panel):
                self._panel(item)
            elif isinstance(item, Text):
                self._text(item)
            else:
                self._image(item, before)
        for key, gone in (before or {}).items():
            if key not in self._sprites:
                self._tint((255, 255, 255))
                self._move(self._add(gone), gone.middle, (0, 0), "in_back")
        if dimmed:
            self._tint((0, 0, 0), 0.75)
            self._group.add(Rectangle(size=self.size))

    def _panel(self, panel: Panel) -> None:
        x, y, w, h = self._pixels(panel.rect)
        radius, rim = max(min(round(panel.radius * self.scale), w // 2, h // 2), 1), panel.rim * self.scale
        side = 2 * radius + 2
        texture = self._texture(("panel", radius, rim), lambda: pictures.rounded(side, side, radius, (255,) * 3, rim))
        self._tint(panel.colour)
        self._group.add(BorderImage(texture=texture, pos=(x, y), size=(w, h), border=(radius,) * 4))

    def _text(self, text: Text) -> None:
        fitted = lettering.fit(text)
        texture = self._texture((fitted, self.scale), lambda: lettering.letter(fitted, self.scale))
        x, y, w, h = self._pixels(text.rect)
        left = {"left": -2, "center": (w - texture.width) // 2, "right": w - texture.width + 2}[text.align]
        self._tint(text.colour)
        self._add(_Sprite(texture, (x + left, y + (h - texture.height) // 2), texture.size))

    def _image(self, image: Image, before: dict[str, _Sprite] | None) -> None:
        x, y, w, h = self._pixels(image.rect)
        if isinstance(image.picture, pictures.Live):
            texture = _upload(self._draw(image.picture, w, h))
        else:
            texture = self._texture((image.picture, w, h), lambda: self._draw(image.picture, w, h))
        sprite = _Sprite(texture, (x + (w - texture.width) // 2, y + (h - texture.height) // 2), texture.size)
        self._tint((255, 255, 255), 0.36 if image.faded else 1)
        if image.key is not None:
            self._sprites[image.key] = sprite
        was = sprite if before is None or image.key is None else before.get(image.key)
        if was is None:
            self._move(self._add(_Sprite(texture, sprite.middle, (0, 0))), sprite.pos, sprite.size, "out_back")
        elif (was.pos, was.size) != (sprite.pos, sprite.size):
            self._move(self._add(_Sprite(texture, was.pos, was.size)), sprite.pos, sprite.size, "in_out_quad")
        else:
            self._add(sprite)

    def _add(self, sprite: _Sprite) -> Any:
        shape = Rectangle(texture=sprite.texture, pos=sprite.pos, size=sprite.size)
        self._group.add(shape)
        return shape

    def _move(self, shape: Any, pos: tuple[float, float], size: tuple[float, float], pace: str) -> None:
        animation = Animation(pos=pos, size=size, duration=MOTION, transition=pace)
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
