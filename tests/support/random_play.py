"""A table that does things at random, for the benchmarks and tests of the store."""

from math import inf
from random import Random

import numpy as np

from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.notes import START, NoteKey
from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.vision.readings import Picture
from tests.support.commands import choose, redo, show, undo


def new_journal(game: str, box: Box | None = None, players: int = 3) -> Journal:
    ruleset = GAMES[game]
    return Journal(ruleset, ruleset.new_header([box or ruleset.demo_boxes[0]], players=tuple(Seat)[:players]))


def face(random: Random, height: int = 48) -> Picture:
    """Noise, so that no two are the same."""
    return np.random.default_rng(random.getrandbits(32)).integers(0, 256, (height, height * 2 // 3, 3), np.uint8)


def answer(host: Host, random: Random) -> None:
    """Mostly what the prompt asks for, and now and then a correction from the menu."""
    prompt = host.prompt
    corrections = {choice.key for choice in prompt.menu}
    keys = [key for key in prompt.moves if key not in corrections or random.random() < 0.02]
    if keys:
        choose(host, random.choice(keys), began=inf)
    else:
        undo(host)


def step(host: Host, random: Random) -> None:
    """An answer, an Undo, a Redo, a private note, or a card that the camera does not know."""
    chance = random.random()
    if chance < 0.06:
        undo(host)
    elif chance < 0.09:
        redo(host)
    elif chance < 0.13:
        owner, target = random.sample(host.game.header.players, 2)
        host._set_note(
            NoteKey(owner, "scribble", random.choice([START, *host.journal.ids]), target), random.randrange(99)
        )
    elif chance < 0.25:
        show(host, CardObservation(None, sure=False, face=face(random)))
    else:
        answer(host, random)


def play(host: Host, random: Random, acts: int) -> None:
    """Answer until the game has this many more acts. A win on the way is taken back."""
    goal = host.journal.cursor + acts
    while host.journal.cursor < goal or host.game.winner:
        if host.game.winner:
            undo(host)
        else:
            answer(host, random)
