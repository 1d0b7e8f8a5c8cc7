"""The printed cards of a box of the magician game."""

from functools import partial
from random import Random

import msgspec

from companion.art.cards import GROUND, STARS, CardArt, back, scenery
from companion.art.palette import CREAM, INK, PALETTE, PURPLE, YELLOW, darker, mix
from companion.art.pen import Pen
from companion.core.box import Box
from companion.core.snapshots import BACK
from companion.games.magicians.art.icons import emblem
from companion.games.magicians.art.portraits import magician_figure, silhouette
from companion.games.magicians.art.things import THINGS, thing
from companion.games.magicians.rules.box import Contents, Magician, Question


def _question_card(pen: Pen, chance: Random, contents: Contents, label: str, question: Question) -> None:
    attribute, _, value = (question.about or label).partition(":")
    ground = PALETTE.get(value) or (
        YELLOW if question.take else mix(PURPLE, chance.choice(list(PALETTE.values())), 0.5)
    )
    scenery(pen, chance, STARS, darker(ground, 0.45))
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


def _magician(pen: Pen, magician: Magician, index: int) -> None:
    if magician.has:
        magician_figure(pen, magician, index)
    else:
        silhouette(pen, index)


def _magician_card(pen: Pen, _chance: Random, magician: Magician, index: int) -> None:
    pen.fill(GROUND, CREAM)
    _magician(pen.at(0, -7, 0.54), magician, index)
    pen.at(0, 30.5).write(" ".join(magician.name.split())[:40], INK, 8, 50)


def card_art(box: Box) -> CardArt:
    contents = msgspec.convert(box.contents, Contents)
    questions = {
        label: partial(_question_card, contents=contents, label=label, question=question)
        for label, question in contents.questions.items()
    }
    magicians = {
        key: partial(_magician_card, magician=magician, index=index)
        for index, (key, magician) in enumerate(contents.magicians.items())
    }
    return CardArt(questions, {BACK: partial(back, motifs=STARS, emblem=emblem), **magicians})
