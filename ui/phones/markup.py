"""A web page as plain values. The script builds it with DOM calls, so no text is ever read as HTML."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import msgspec

from companion.art.lines import LINE_ICONS
from companion.art.palette import WHITE, darker
from companion.words import _, current_language
from ui.phones.link import Role, Sized, Tap
from ui.toolkit import theme
from ui.toolkit.pictures import Drawn
from ui.toolkit.theme import Colour, GameTheme, contrast, lettering_on

Node = list[Any]  # The tag, the attributes, and then nodes and strings.
Child = Node | str | None
TapAction = Callable[[Tap], object]

ICON, CARD, LARGE, BACKDROP = 128, 288, 420, 720  # Sides in pixels: about three times what a phone shows them at.


def element(tag: str, classes: str = "", /, *children: Child, **attributes: object) -> Node:
    """`aria_label` stands for `aria-label`. Attributes and children that are None are left out."""
    if attributes:
        attributes = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    if classes:
        attributes["class"] = classes
    return [tag, attributes, *filter(None, children)]


def flags(*always: str, **sometimes: object) -> str:
    """A list of classes."""
    return " ".join((*always, *(name for name, holds in sometimes.items() if holds)))


def unseen(text: str) -> Node:
    """Words for a screen reader alone."""
    return element("span", "unseen", text)


@lru_cache(maxsize=64)
def seat_style(colour: str) -> str:
    """Gives an element a player's colour."""
    return _surface("seat", theme.paint(colour), lettering_on(theme.paint(colour)))


class WebPage:
    """What one device is shown: gathers the pictures that it may fetch and the taps that it may send."""

    def __init__(self, role: Role) -> None:
        self._role = role
        self.theme, self.prompt = theme.PLAIN, 0
        self.pictures: dict[str, Sized] = {}
        self.actions: dict[str, TapAction] = {}
        self.leave: TapAction | None = None  # Gives up the phone's seat.

    def image(self, picture: object, classes: str = "", alt: str = "", side: int = ICON) -> Node | None:
        if picture is None:
            return None
        name = _name_of(picture, side)
        self.pictures[name] = Sized(picture, side)
        lines = isinstance(picture, str) and picture in LINE_ICONS  # Drawn in white, and tinted as the text is.
        return element("img", flags(classes, lines=lines).strip(), src=f"/{self._role}/pictures/{name}", alt=alt)

    def touchable(self, key: str, action: TapAction | None, classes: str, *children: Child, **more: object) -> Node:
        """A button, or with no action the same thing to look at."""
        if action is None:
            return element("div", classes, *children, **more)
        self.actions[key] = action
        return element("button", classes, *children, type="button", data_tap=key, **more)

    def button(
        self, key: str, label: str, picture: object, action: TapAction | None, classes: str = "", **more: object
    ) -> Node:
        words = element("span", "", label) if label else None
        return self.touchable(key, action, f"button {classes}".strip(), self.image(picture), words, **more)

    def encoded(self, classes: str, *children: Child) -> bytes:
        backdrop = self.theme.backdrop and self.image(Drawn(self.theme.backdrop), "backdrop", side=BACKDROP)
        lost = element("p", "lost", self.image("wifi"), _("Looking for the kiosk… Is the Wi-Fi on?"), role="status")
        root = element("div", f"page {classes}", backdrop or element("div", "backdrop"), lost, *children)
        page = {"language": current_language(), "prompt": self.prompt, "style": _style_of(self.theme), "root": root}
        return msgspec.json.encode(page, enc_hook=str)


@lru_cache(maxsize=512, typed=True)
def _name_of(picture: object, side: int) -> str:
    return hashlib.sha256(f"{side} {type(picture)} {picture!r}".encode(errors="replace")).hexdigest()[:16]


@cache
def _style_of(game_theme: GameTheme) -> str:
    """The theme's colours, as CSS variables."""
    text = game_theme.ink(theme.TEXT)
    surfaces = {
        "ground": (game_theme.ground, text),
        "panel": (game_theme.fill(theme.PANEL), text),
        "raised": (game_theme.fill(theme.RAISED), text),
        **{name: (colour, lettering_on(colour)) for name, colour in (("yes", theme.YES), ("no", theme.NO))},
        "gold": (theme.AMBER, lettering_on(theme.AMBER)),
    }
    inks = f"--muted:{_css(game_theme.ink(theme.MUTED))};--accent:{_css(game_theme.ink(theme.AMBER))};"
    return inks + "".join(_surface(name, *colours) for name, colours in surfaces.items())


def _surface(name: str, colour: Colour, text: Colour) -> str:
    icons = 1 if contrast(text, WHITE) < 2 else 0.12  # The brightness of line icons on it.
    face = f"--{name}:{_css(colour)};--{name}-lip:{_css(darker(colour))};"
    return f"{face}--on-{name}:{_css(text)};--{name}-icons:{icons};"


def _css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
