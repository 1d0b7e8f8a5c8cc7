"""Buttons, and the frame that most screens share."""

from dataclasses import replace

from ui.toolkit.lettering import fit
from ui.toolkit.page import LARGER, Action, Page, Rect, Text
from ui.toolkit.theme import AMBER, INK, MARGIN, MUTED, NO, PANEL, RAISED, TEXT, YES, Colour, lettering_on

HEADER = 54
BAR = 76
YES_NO = 124
QUESTION = 31  # Capitals of 4.2 mm on both displays: 14 minutes of arc from a metre away.


def button(
    page: Page,
    rect: Rect,
    key: str,
    label: str,
    picture: object,
    action: Action | None,
    *,
    colour: Colour = RAISED,
    lit: bool = False,
    size: int = 18,
) -> None:
    """All of `rect` is the target, and the button is drawn just inside it. With no action it is greyed out."""
    face = rect.inset(3)
    colour = PANEL if action is None else colour
    page.panel(face, colour, 12)
    if lit:
        page.rim(face, TEXT, 12)
    page.target(rect, key, action)
    labelled(
        page,
        face.inset(6 if face.w > 100 else 4, 4),
        label,
        picture,
        MUTED if action is None else lettering_on(colour),
        size,
        action is None,
        True,
    )


def labelled(
    page: Page,
    rect: Rect,
    label: str,
    picture: object,
    colour: Colour = TEXT,
    size: int = 18,
    faded: bool = False,
    centred: bool = False,
) -> None:
    """A picture with its word: beside it where the rectangle is wide, else below."""
    is_icon = type(picture) is str and ":" not in picture
    if colour == INK and is_icon:
        picture = f"ink:{picture}"
    if picture is None:
        page.text(rect, label, size, colour, bold=True)
    elif not label:
        most = 44 if is_icon else 140
        page.image(rect.centred(min(rect.w, most), min(rect.h, most)).inset(2), picture, faded=faded, ink=colour)
    elif rect.w > max(rect.h * 1.5, 72):
        side = min(rect.h, rect.w * (0.28 if type(picture) is str else 0.36), 44 if is_icon else 64)
        fitted = fit(page.worded(rect.cut_left(side, 6)[1], label, size, colour, True, "left", 12))
        if centred:
            rect = rect._replace(x=rect.x + (rect.w - side - 6 - fitted.width) / 2, w=side + 6.01 + fitted.width)
        picture_at, words_at = rect.cut_left(side, 6)
        page.image(picture_at.centred(side, min(rect.h, side * 1.3)).inset(1), picture, faded=faded, ink=colour)
        page.text(words_at, label, size, colour, bold=True, align="left")
    else:
        rect = rect.centred(rect.w, min(rect.h, 150))
        words, above = rect.cut_bottom(17 if rect.h < 66 else max(30, rect.h * 0.34))
        page.image(above.inset(1), picture, faded=faded, ink=colour)
        page.text(words, label, size if rect.h > 70 else min(size, 16), colour, bold=True, least=11)


def header(page: Page, title: str, back: Action | None, picture: object = None) -> tuple[Rect, Rect]:
    """Draws the top of a screen. Gives the room at its right, and the rest of the page. The Undo button goes back."""
    top, rest = page.area.inset(MARGIN - 3, 0).cut_top(HEADER)
    if back is not None:
        arrow, top = top.cut_left(64, 6)
        button(page, arrow, "undo", "", "back", back)
    else:
        top = top.cut_left(12)[1]
    room, top = top.cut_right(300)
    if picture is not None:
        side, top = top.cut_left(44, 6)
        page.image(side.centred(38), picture)
    page.text(top, title, 24, bold=True, align="left")
    return room, rest.cut_bottom(MARGIN - 3)[1]


def bar(
    page: Page,
    rect: Rect,
    text: str = "",
    why: str = "",
    *,
    yes: tuple[str, object, Action | None] | None = None,
    no: tuple[str, object, Action | None] | None = None,
) -> Rect:
    """The bar at the bottom, with No and Yes (label, picture, action) on the sides of the real buttons.

    Gives the room between them, in which `text` and `why` are drawn, if given.
    """
    page.panel(rect.inset(3, 1), PANEL, 16)
    middle = rect.inset(6, 3)
    if no is not None:
        side, middle = middle.cut_left(YES_NO, 4)
        button(page, side, "no", no[0], no[1], no[2], colour=NO if no[1] == "no" else RAISED, size=22)
    if yes is not None:
        side, middle = middle.cut_right(YES_NO, 4)
        button(page, side, "yes", yes[0], yes[1], yes[2], colour=YES, size=22)
    question(page, middle, text, why)
    return middle


def question(page: Page, rect: Rect, text: str, why: str = "", colour: Colour = MUTED) -> None:
    """The question is as large as leaves room for the hint, which may be left out. A warning never is."""
    rect = rect.centred(rect.w, min(rect.h, 100))
    for size in range(QUESTION, 19 if colour is MUTED else 16, -1) if why else ():
        asked = Text(rect, text, size, TEXT, True, "center", size)
        hint = fit(Text(rect.cut_top(fit(asked).height)[1], why, 18, colour, False, "center", 14 if size > 23 else 12))
        for growth in (LARGER, 1.1, 1) if page.large_text else (1,):  # Both grow, or neither.
            upper, lower = (text, round(size * growth), TEXT), (why, round(hint.size * growth), colour)
            if not hint.clipped and _stacked(page, rect, upper, lower):
                return
    if colour is MUTED:
        page.text(rect, text, QUESTION, bold=True)
    else:
        page.text(rect, why or text, 18, colour)


def remark(page: Page, rect: Rect, text: str, asked: str) -> None:
    """What the table must heed, above the question and no smaller. Where there is room for one only, it is this."""
    for size in range(QUESTION, 15, -1):
        if any(_stacked(page, rect, (text, size, AMBER), (asked, less, TEXT)) for less in (size, max(size - 5, 16))):
            return
    page.text(rect, text, QUESTION, AMBER, bold=True)


def _stacked(page: Page, rect: Rect, upper: tuple[str, int, Colour], lower: tuple[str, int, Colour]) -> bool:
    """Draws two texts at just these sizes, the upper one in bold. False if there is no room for that."""
    texts = [
        replace(page.worded(rect, text, size, colour, bold, "center", size), size=size)
        for (text, size, colour), bold in ((upper, True), (lower, False))
    ]
    first, second = map(fit, texts)
    if first.clipped or second.clipped or first.height + second.height > rect.h + 0.5:
        return False
    places = rect.centred(rect.w, first.height + second.height).cut_top(first.height)
    page.items += (replace(text, rect=place) for text, place in zip(texts, places, strict=True))
    return True
