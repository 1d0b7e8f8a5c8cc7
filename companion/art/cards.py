"""Printed demo cards, 63 by 88, for the simulated table and for teaching the camera."""

from collections.abc import Callable
from functools import partial
from random import Random

import msgspec
from PIL import Image

from companion.art import pieces
from companion.art.palette import CREAM, INK, PALETTE, PANEL, PURPLE, WHITE, YELLOW, Rgb, darker, mix, paler
from companion.art.pen import Drawing, Pen, picture
from companion.art.signs import figures, shape
from companion.core.box import Box
from companion.games.magicians import box as magicians
from companion.games.magicians.art.portraits import magician_figure, silhouette
from companion.games.magicians.art.things import THINGS, thing
from companion.games.something_wild import box as something_wild
from companion.games.something_wild.art.characters import THEMES, Character, character
from companion.games.something_wild.art.effects import effect_drawing
from companion.games.something_wild.cards import DECK, Card
from companion.games.something_wild.powers import Power

Face = Callable[[Pen, Random], None]

_GROUND = "R -28.5 -41 28.5 41 3"
_MOTIFS = {
    "forest": ("M -50 30 Q -40 -40 50 -30 Q 40 40 -50 30", "M 0 -50 L 40 30 8 30 8 50 -8 50 -8 30 -40 30 Z"),
    "sea": ("O -16 12 28 O 30 -26 16", "M 50 0 Q 10 -44 -24 -6 L -50 -26 -50 26 -24 6 Q 10 44 50 0"),
    "space": ("S 0 0 55 0.3 4", "M 16 -46 C -62 -40 -56 62 40 30 C -10 30 -14 -16 16 -46"),
}


def _theme(box: Box) -> tuple[str, list[Character]]:
    """The scenery and the nine characters. A box that is not ours gets a cast of its own from all the themes."""
    theme = box.name.removeprefix("demo-")
    if box.demo and theme in THEMES:
        return theme, list(THEMES[theme].values())
    chance = Random(box.name)
    return chance.choice(list(THEMES)), chance.sample([who for cast in THEMES.values() for who in cast.values()], 9)


def _scenery(pen: Pen, chance: Random, theme: str, ground: Rgb) -> None:
    """The ground, strewn with motifs that lie differently on each card."""
    pen.fill(_GROUND, ground)
    for y in range(-35, 36, 10):
        for x in range(-22, 23, 11):
            spot = pen.at(x + chance.uniform(-2.5, 2.5), y + chance.uniform(-2, 2), chance.uniform(0.03, 0.055))
            colour = mix(ground, chance.choice((WHITE, WHITE, INK)), 0.24)
            spot.at(turn=chance.uniform(-60, 60)).fill(chance.choice(_MOTIFS[theme]), colour)


def _character_card(pen: Pen, chance: Random, box: Box, card: Card, has_figure: bool) -> None:
    theme, cast = _theme(box)
    colour = PALETTE[card.colour]
    _scenery(pen, chance, theme, colour)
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
        pen.at(0, -31, 0.13).outlined(partial(pieces.toy, index=0), INK, 7)


def _power_card(pen: Pen, chance: Random, box: Box, power: Power, place: int) -> None:
    theme, cast = _theme(box)
    colour = PALETTE[power.colour]
    _scenery(pen, chance, theme, colour)
    pen.fill("R -24.5 -26 24.5 15 5", INK, 1)
    pen.fill("R -24.5 -26 24.5 15 5", paler(colour, 0.72))
    effect_drawing(pen.at(0, -5.5, 0.42 if power.effect.is_wild else 0.38), power.effect, paler(colour, 0.72))
    shape(pen.at(0, -34, 0.11), power.colour, INK)
    # The pair of characters differs for every place in the pile, so two cards with one effect are not twins.
    for x, who in ((-13, place), (13, place + 4 + place // len(cast))):
        character(pen.at(x, 26.5, 0.21), cast[who % len(cast)])


def _question_card(
    pen: Pen, chance: Random, contents: magicians.Contents, label: str, question: magicians.Question
) -> None:
    attribute, _, value = (question.about or label).partition(":")
    ground = PALETTE.get(value) or (
        YELLOW if question.take else mix(PURPLE, chance.choice(list(PALETTE.values())), 0.5)
    )
    _scenery(pen, chance, "space", darker(ground, 0.45))
    pen.fill("R -25 -33 25 17 9 R -25 21 25 35 4", CREAM)
    middle = pen.at(0, -8, 0.45)
    if question.take:
        middle.line("R -42 -42 -6 8 5", darker(CREAM, 0.4), 4)
        middle.at(16, -8, turn=14).fill("R -20 -29 20 29 5", darker(PURPLE), 1)
        middle.at(16, -8, turn=14).fill("S 0 0 14 0.36 4", YELLOW)
        middle.line("M 8 28 Q 0 42 -28 36 M -18 26 L -30 35 -21 46", INK, 6)
    elif attribute.lower() in THINGS or not question.yes_for:
        thing(middle, f"{attribute}:{value}")
    else:
        for place, key in enumerate(list(contents.magicians)[:9]):
            if key in question.yes_for:
                _magician(middle.at(place % 3 * 32 - 32, place // 3 * 35 - 35, 0.28), contents.magicians[key], place)
    words = "take a card" if question.take else " ".join(f"{value} {attribute}?".split())
    pen.at(0, 27.6).write(words[:40], INK, 10, 45)


def _magician(pen: Pen, magician: magicians.Magician, index: int) -> None:
    if magician.has:
        magician_figure(pen, magician, index)
    else:
        silhouette(pen, index)


def _magician_card(pen: Pen, _chance: Random, magician: magicians.Magician, index: int) -> None:
    pen.fill(_GROUND, CREAM)
    _magician(pen.at(0, -7, 0.54), magician, index)
    pen.at(0, 30.5).write(" ".join(magician.name.split())[:40], INK, 8, 50)


def _back(pen: Pen, chance: Random, box: Box, emblem: Drawing) -> None:
    _scenery(pen, chance, _theme(box)[0] if box.game == "something-wild" else "space", PANEL)
    pen.fill("O 0 0 22", INK)
    pen.line("O 0 0 22", CREAM, 1)
    emblem(pen.at(scale=0.33))


def _taught(box: Box) -> dict[str, Face]:
    if box.game == "magicians":
        held = msgspec.convert(box.contents, magicians.Contents)
        return {
            label: partial(_question_card, contents=held, label=label, question=question)
            for label, question in held.questions.items()
        }
    if box.game == "something-wild":
        wild = msgspec.convert(box.contents, something_wild.Contents)
        faces: dict[str, Face] = {
            str(card): partial(_character_card, box=box, card=card, has_figure=card.number in wild.figure_numbers)
            for card in DECK
        }
        for place, (label, power) in enumerate(wild.powers.items()):
            faces[label] = partial(_power_card, box=box, power=power, place=place)
        return faces
    return {}


def _untaught(box: Box) -> dict[str, Face]:
    faces: dict[str, Face] = {"back": partial(_back, box=box, emblem=pieces.EMBLEMS.get(box.game or "", pieces.trophy))}
    if box.game == "magicians":
        for index, (key, magician) in enumerate(msgspec.convert(box.contents, magicians.Contents).magicians.items()):
            faces[key] = partial(_magician_card, magician=magician, index=index)
    return faces


def card_labels(box: Box) -> list[str]:
    """The cards that a camera should be taught: neither the back nor the magicians, which are secret."""
    return list(_taught(box))


def card_face(box: Box, label: str, height: int) -> Image.Image:
    """One of `card_labels`, a magician or `back`. Any other label raises KeyError."""
    face = (_untaught(box) | _taught(box))[label]

    def draw(pen: Pen) -> None:
        pen.fill("R -31.5 -44 31.5 44 4.5", WHITE)
        face(pen, Random(f"{box.name}/{label}"))
        pen.fill("R -7.5 37.4 7.5 43 2", WHITE)
        pen.at(0, 40.2).write("demo", INK, 4.2, 13)

    return picture(draw, round(height * 63 / 88), height, span=63)
