"""The decks that every network's training draws its faces from."""

from collections.abc import Iterable
from pathlib import Path

from companion.vision.pictures import encode
from training.art import Art
from training.cache import rendered
from training.cards.decks import deck

Deck = list[bytes]


def decks(cache: Path, seeds: Iterable[int], art: Art) -> list[Deck]:
    return rendered(cache, "decks", seeds, lambda rng: [encode(face) for face in deck(art, rng)])
