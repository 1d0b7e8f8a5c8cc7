"""Every way that one player's cards can have gone, with exact fractions. It shares no code with the product."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tests.companion.games.magicians.hidden_cards import CAST

ANY = frozenset(CAST)


class Step(NamedTuple):
    what: str  # said, won, taken, forfeited, swapped or laid
    line: int
    cards: frozenset = ANY  # What the card in question is known to be among.
    taker: str | None = None


def story_of(seat, lines):
    """What happened to a seat's cards, and whether it still has a board card."""
    hands, out = dict.fromkeys(lines[0]["players"], 7), set()
    story, revealed, owed = [], None, 0
    for number, line in enumerate(lines[1:], 2):
        event, target = line["event"], line.get("target")
        step = None
        if event in ("answer", "heard"):
            target = line["player"] if event == "heard" else target
            step = Step("said", number, frozenset(card for card in CAST if (card in line["yes_for"]) == line["yes"]))
        elif event == "guess" and not line["right"]:
            step = Step("said", number, ANY - {line["magician"]})
        elif event == "guess":
            step, revealed = Step("won", number, frozenset([line["magician"]])), target
            owed = sum(1 for other, hand in hands.items() if hand and other != line["player"])
        elif event == "join":
            hands[line["player"]] = 7
        elif event == "swap":
            step, target = Step("swapped", number), line["player"]
        elif event == "take":
            step = Step("taken" if hands[target] else "forfeited", number, taker=line["player"])
            owed -= 1
            if hands[target]:
                hands[target] -= 1
            else:
                out.add(target)
        if step and target == seat:
            story.append(step)
        if revealed and owed == 0:
            if hands[revealed]:
                hands[revealed] -= 1
                story += [Step("laid", number)] * (revealed == seat)
            else:
                out.add(revealed)
            revealed = None
    return tuple(story), seat not in out and seat != revealed


@cache
def ways(what, board, hand):
    """The equally likely outcomes of a step: the card in question, and the (board card, hand) that follows."""
    if what == "said":
        return [(board, (board, hand))]
    if what in ("won", "forfeited"):
        return [(board, (None, hand))]
    if what == "taken":
        return [(card, (board, hand - {card})) for card in hand]
    owned = (hand | {board}) - {None}
    return [(card, (card, owned - {card})) for card in owned]


@cache
def worlds(story):
    """The chance of each (board card, hand) together with all that the story tells."""
    if not story:
        return {(card, ANY - {card}): Fraction(1, 8) for card in CAST}
    step, after = story[-1], defaultdict(Fraction)
    for before, chance in worlds(story[:-1]).items():
        outcomes = ways(step.what, *before)
        share = chance / len(outcomes)
        for card, world in outcomes:
            if card in step.cards:
                after[world] += share
    return dict(after)


def odds(story):
    total, boards = sum(worlds(story).values()), defaultdict(Fraction)
    for (board, _), chance in worlds(story).items():
        boards[board] += chance / total
    return dict(boards)


def as_seen(lines, view=None):
    """The trays, and the lines of the notes that are set aside."""
    trays, aside = {}, []
    for seat in (*lines[0]["players"], *(line["player"] for line in lines if line.get("event") == "join")):
        story, in_play = story_of(seat, lines)
        for at, step in enumerate(story):
            if view and step.taker == view and "card" in lines[step.line - 1]:
                noted = (*story[:at], step._replace(cards=frozenset([lines[step.line - 1]["card"]])), *story[at + 1 :])
                if worlds(noted):
                    story = noted
                else:
                    aside.append(step.line)
        if in_play and seat != view:
            trays[seat] = odds(story)
    return trays, sorted(aside)


def telling(story):
    return [step.line for step in story if step.what in ("said", "won")]


def possible(story, believed):
    """The board cards left when only the `believed` lines tell anything. Cards still move as recorded."""
    doubted = set(telling(story)) - set(believed)
    reached = frozenset(worlds(()))
    for step in story:
        reached = following(reached, step.what, ANY if step.line in doubted else step.cards)
    return {board for board, _ in reached}


@cache
def following(reached, what, cards):
    return frozenset(world for before in reached for card, world in ways(what, *before) if card in cards)


def fewer_will_do(story, cards, count):
    """Whether some `count` - 1 lines rule out all of `cards`. If any smaller set does, then so does one of these."""
    return count > 0 and any(not possible(story, few) & cards for few in combinations(telling(story), count - 1))
