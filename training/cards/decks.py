"""Small decks in which each card is one edit away from another: a letter, a symbol, an ink or a fill."""

from dataclasses import replace

import cv2
import numpy as np

from companion.vision.readings import Picture
from training.art import Art, pick
from training.cards import designs
from training.cards.designs import Design, Traits, any_word
from training.cards.inks import ink, ink_names
from training.shapes import Rng

CARDS_IN_DECK = 4
_RANKS = (*"0123456789" * 2, *"AJQK", "10", "+2")
_ALIKE = ("ceo", "aeo", "bhk", "bdp", "mnh", "nru", "ilt", "ftl", "gqy", "vwy", "aåä", "oö", "mnw", "rnk", "sz", "cg")
# Each design, how often it is drawn, and the traits in which its cards differ.
_DESIGNS: tuple[tuple[Design, float, tuple[str, ...]], ...] = (
    (designs.word_card, 0.42, ("letter", "letter", "letter", "word")),
    (designs.pip_card, 0.14, ("symbol", "symbol", "symbol", "rank", "ink")),
    (designs.shape_card, 0.08, ("shading", "shading", "ink", "ink", "symbol", "rank")),
    (designs.colour_card, 0.18, ("ink", "ink", "rank", "rank", "picture", "shading", "shading")),
    (designs.illustrated_card, 0.12, ("picture", "picture", "ink", "rank")),
    (designs.portrait_card, 0.05, ("accessory", "picture", "letter")),
    (designs.card_back, 0.01, ("ink",)),
)


def deck(art: Art, rng: Rng) -> list[Picture]:
    """Faces of one design, portrait, no two of them the same print."""
    while True:
        design, _, edits = _DESIGNS[rng.choice(len(_DESIGNS), p=[share for _, share, _ in _DESIGNS])]
        names, seed = ink_names(CARDS_IN_DECK, rng), rng.integers(2**31)
        if design is designs.pip_card and rng.random() < 0.7:
            names = ["black", "red", "green", "blue"] if rng.random() < 0.6 else ["red", "black", "blue", "green"]
        inks = [tuple(ink(name, rng)) for name in names]
        count, *seeds = map(int, (rng.integers(1, 11), *rng.integers(2**31, size=3)))
        symbol = seeds[0] - seeds[0] % 8 + int(rng.integers(4)) if rng.random() < 0.5 else seeds[0]
        traits = [Traits(any_word(rng), pick(_RANKS, rng), count, symbol, rng.integers(3), inks[0], *seeds[1:])]
        faces = [design(traits[0], art, np.random.default_rng(seed))]
        for _ in range(3 * CARDS_IN_DECK):
            edited = _edited(pick(traits, rng), pick(edits, rng), inks, rng)
            face = design(edited, art, np.random.default_rng(seed))
            if all(np.count_nonzero(difference(face, other)) > 12 for other in faces):
                traits.append(edited)
                faces.append(face)
            if len(faces) == CARDS_IN_DECK:
                turns = int(face.shape[1] > len(face))
                return [np.ascontiguousarray(np.rot90(face, turns)) for face in faces]


def illustrated_face(art: Art, rng: Rng) -> Picture:
    colour = tuple(ink(ink_names(1, rng)[0], rng))
    face = designs.illustrated_card(
        Traits("", pick(_RANKS, rng), 0, 0, 0, colour, int(rng.integers(2**31)), 0), art, rng
    )
    return np.ascontiguousarray(np.rot90(face, int(face.shape[1] > len(face))))


def difference(one: Picture, other: Picture) -> Picture:
    """Not zero where two clean faces of one design differ."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), 36, 255, cv2.THRESH_BINARY)[1]


def _edited(traits: Traits, edit: str, inks: list[tuple[float, ...]], rng: Rng) -> Traits:
    seed = int(rng.integers(2**31))
    match edit:
        case "letter":
            at = rng.integers(len(traits.word))
            alike = "".join(group for group in _ALIKE if traits.word[at] in group)
            letter = pick(alike if alike and rng.random() < 0.75 else "abcdefghiklmnoprstuvwy", rng)
            return replace(traits, word=traits.word[:at] + letter + traits.word[at + 1 :])
        case "word":
            return replace(traits, word=any_word(rng, max(3, len(traits.word) - 1), len(traits.word) + 1))
        case "rank":
            return replace(
                traits, rank=pick(_RANKS, rng), count=int(np.clip(traits.count + rng.integers(-2, 3), 1, 10))
            )
        case "symbol":
            return replace(traits, symbol=int(rng.integers(4)) if traits.symbol % 8 < 4 else seed)
        case "shading":
            return replace(traits, shading=(traits.shading + rng.integers(1, 3)) % 3)
        case "ink":
            return replace(traits, ink=pick(inks, rng))
    return replace(traits, **{edit: seed})
