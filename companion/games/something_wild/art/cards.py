"""The printed cards of a set of Something Wild."""

from functools import partial
from random import Random

import msgspec

from companion.art.cards import STARS, CardArt, Face, back, scenery
from companion.art.palette import INK, PALETTE, paler
from companion.art.pen import Pen
from companion.art.signs import figures, shape
from companion.core.box import Box
from companion.core.snapshots import BACK
from companion.games.something_wild.art.characters import THEMES, Character, character
from companion.games.something_wild.art.effects import effect_drawing
from companion.games.something_wild.art.icons import emblem, toy
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.powers import Power

_MOTIFS = {
    "forest": ("M -50 30 Q -40 -40 50 -30 Q 40 40 -50 30", "M 0 -50 L 40 30 8 30 8 50 -8 50 -8 30 -40 30 Z"),
    "sea": ("O -16 12 28 O 30 -26 16", "M 50 0 Q 10 -44 -24 -6 L -50 -26 -50 26 -24 6 Q 10 44 50 0"),
    "space": STARS,
}


def _theme(box: Box) -> tuple[str, list[Character]]:
    """The scenery and the nine characters. A box that is not ours gets a cast of its own from all the themes."""
    theme = box.name.removeprefix("demo-")
    if box.demo and theme in THEMES:
        return theme, list(THEMES[theme].values())
    chance = Random(box.name)
    return chance.choice(list(THEMES)), chance.sample([who for cast in THEMES.values() for who in cast.values()], 9)


def _character_card(pen: Pen, chance: Random, box: Box, card: Card, has_figure: bool) -> None:
    theme, cast = _theme(box)
    colour = PALETTE[card.colour]
    scenery(pen, chance, _MOTIFS[theme], colour)
    pen.fill("O 0 0 20.5", paler(colour, 0.72))
    character(pen.at(0, 0, 0.39), cast[card.number - 1])
    for half in (pen, pen.at(turn=180)):
        half.fill("R -28.5 -41 -10.5 -16.5 3", colour)
        figures(half.at(-19.5, -30, 0.17), str(card.number), INK, 18)
        if card.number in (6, 9):
            half.line("M -23.5 -19 L -15.5 -19", INK, 1.8)
        half.fill("O 20 -32.5 7.5", colour)
        shape(half.at(20, -32.5, 0.12), card.colour, INK)
    if has_figure:
        pen.at(0, -31, 0.13).outlined(partial(toy, index=0), INK, 7)


def _power_card(pen: Pen, chance: Random, box: Box, power: Power, place: int) -> None:
    theme, cast = _theme(box)
    colour = PALETTE[power.colour]
    scenery(pen, chance, _MOTIFS[theme], colour)
    pen.fill("R -24.5 -26 24.5 15 5", INK, 1)
    pen.fill("R -24.5 -26 24.5 15 5", paler(colour, 0.72))
    effect_drawing(pen.at(0, -5.5, 0.42 if power.effect.names_cards else 0.38), power.effect, paler(colour, 0.72))
    shape(pen.at(0, -34, 0.11), power.colour, INK)
    # The pair of characters differs for every place in the pile, so two cards with one effect are not twins.
    for x, who in ((-13, place), (13, place + 4 + place // len(cast))):
        character(pen.at(x, 26.5, 0.21), cast[who % len(cast)])


def card_art(box: Box) -> CardArt:
    contents = msgspec.convert(box.contents, Contents)
    faces: dict[str, Face] = {
        str(card): partial(_character_card, box=box, card=card, has_figure=card.number in contents.figure_numbers)
        for card in DECK
    }
    for place, (label, power) in enumerate(contents.powers.items()):
        faces[label] = partial(_power_card, box=box, power=power, place=place)
    return CardArt(faces, {BACK: partial(back, motifs=_MOTIFS[_theme(box)[0]], emblem=emblem)})
