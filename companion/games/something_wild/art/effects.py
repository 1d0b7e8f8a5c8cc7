"""What a power does, without words."""

from functools import partial

from PIL import Image

from companion.art.palette import INK, PALETTE, WHITE
from companion.art.pen import Drawing, Paint, Pen, picture
from companion.art.signs import figures, shape
from companion.games.something_wild.rules.cards import Colour
from companion.games.something_wild.rules.places import Side
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards

_FIVE = ((-13, -26), (13, -26), (3, 0), (-13, 26), (13, 26))


def _coloured(colour: Colour) -> Drawing:
    return partial(shape, colour=colour, paint=PALETTE[colour])


def _wild(pen: Pen, kind: PowerKind, cards: NamedCards, ground: Paint) -> None:
    card = pen.at(-30)
    card.fill("R -19 -30 19 30 6", INK)
    apart = 13 if cards.number and cards.colour else 0
    if cards.number:
        figures(card.at(0, -apart, 0.26 if apart else 0.42), str(cards.number), ground, 19)
    if cards.colour:
        card.at(0, apart, 0.2 if apart else 0.27).outlined(_coloured(cards.colour), WHITE, 9)
    pen.fill("M -9 -3 L -2 -3 -2 -9 8 0 -2 9 -2 3 -9 3 Z", INK, 0.6)
    if not kind.does.frees_colour:
        figures(pen.at(27, -14, 0.48), "?", INK, 19)
        figures(pen.at(25, 29, 0.23), "123", INK, 19)
        return
    for (x, y), colour in zip(_FIVE, Colour, strict=True):
        if not kind.does.frees_number:
            pen.at(24 + x, y, 0.21).outlined(_coloured(colour), INK, 12)
        elif y:
            pen.at(24 + x, y * 1.35, 0.19).outlined(_coloured(colour), INK, 12)
    if kind.does.frees_number:
        figures(pen.at(27, 0, 0.36), "?", INK, 19)


def _extra_play(pen: Pen, effect: Effect, ground: Paint) -> None:
    pen.at(-18, -2, turn=-14).line("R -21 -31 21 31 6", INK, 5)
    card = pen.at(14, 3, turn=8)
    card.fill("R -28 -38 28 38 8", ground, 4)
    card.fill("R -28 -38 28 38 8", INK)
    figures(card.at(-10, 0, 0.4), "+", ground, 17)
    figures(card.at(13, 0, 0.42), "1", ground, 18)


def _swap(pen: Pen, effect: Effect, ground: Paint) -> None:
    pen.fill("R -46 -20 -14 26 5", INK)
    pen.line("R 16 -24 44 18 4", INK, 5)
    for arrow in (pen, pen.at(turn=180)):
        arrow.line("M -30 -29 Q -14 -50 13 -37", INK, 6)
        arrow.fill("M 16 -47 L 25 -31 7 -29 Z", INK, 1)


def _side(pen: Pen, side: Side, ground: Paint) -> None:
    """Your own card is solid and another player's hollow, as in a swap."""
    if side is Side.HAND:
        for turn in (-24, 0, 24):
            card = pen.at(0, 20, turn=turn)
            card.fill("R -9 -38 9 -6 3", ground, 2.5)
            card.fill("R -9 -38 9 -6 3", INK)
        pen.fill("R -13 0 13 22 9", ground, 2.5)
        pen.fill("R -13 0 13 22 9", INK)
    elif side is Side.DISCARD:
        pen.line("M -18 -13 L 18 -13 M -6 -21 L 6 -21 M -14 -13 L -11 22 11 22 14 -13 M 0 -3 L 0 12", INK, 5)
    elif side is Side.OWN:
        pen.fill("R -16 -23 16 23 5", INK)
    else:
        pen.line("R -14 -21 14 21 4", INK, 5)


def _move(pen: Pen, effect: Effect, ground: Paint) -> None:
    for x, side in zip((-26, 26), effect.way or (), strict=True):
        _side(pen.at(x, 16), side, ground)
    pen.line("M -28 -18 Q -6 -50 18 -28", INK, 6)
    pen.fill("M 25 -38 L 29 -16 9 -22 Z", INK, 1)


def _hidden(pen: Pen, effect: Effect, ground: Paint) -> None:
    _side(pen.at(0, 2, 1.9), Side.HAND, ground)
    figures(pen.at(0, -18, 0.22), "?", ground, 20)


def _read_the_card(pen: Pen, effect: Effect, ground: Paint) -> None:
    pen.line("R -38 -44 20 38 7 M -25 -26 L 7 -26 M -25 -11 L 0 -11 M -25 4 L -14 4", INK, 5.5)
    if effect.trusts_score:
        pen.fill("S 18 20 29 0.5 5", ground, 7)
        pen.fill("S 18 20 29 0.5 5", INK)
        return
    eye = pen.at(16, 23)
    lids = "M -30 0 C -15 -24 15 -24 30 0 C 15 24 -15 24 -30 0"
    eye.fill(lids, ground, 7)
    eye.line(lids, INK, 5.5)
    eye.fill("O 0 0 9.5", INK)


_DRAWINGS = {PowerKind.EXTRA_PLAY: _extra_play, PowerKind.SWAP: _swap, PowerKind.MOVE: _move, PowerKind.HIDDEN: _hidden}


def effect_drawing(pen: Pen, effect: Effect, ground: Paint) -> None:
    if effect.names_cards and effect.cards:
        _wild(pen, effect.kind, effect.cards, ground)
    else:
        _DRAWINGS.get(effect.kind, _read_the_card)(pen, effect, ground)


def effect_picture(effect: Effect, width: int, height: int) -> Image.Image:
    """On a clear ground, to lie on a card of the power's colour."""
    return picture(lambda pen: effect_drawing(pen, effect, None), width, height, span=104)
