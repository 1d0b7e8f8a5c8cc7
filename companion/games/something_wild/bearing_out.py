"""A score as evidence for a doubtful card in it: few other cards would have made one."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.prompt import Position
from companion.core.sightings import SURE
from companion.games.something_wild import scoring
from companion.games.something_wild.cards import DECK
from companion.games.something_wild.differences import Arrival
from companion.games.something_wild.events import Score
from companion.games.something_wild.explaining import Explanation
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.steps import Needs, Step


def borne_out(position: Position[SomethingWild], ways: list[Explanation]) -> list[Explanation]:
    """The ways, without the questions that a score answers in all of them."""
    plain = set.intersection(*(set(_settled(position.games[way.keep], way)) for way in ways))

    def unasked(step: Step) -> Step:
        is_settled = step.needs is Needs.CONFIRMING and all(card in plain for card, _seat in step.cards)
        return replace(step, needs=Needs.NOTHING) if is_settled else step

    return [replace(way, steps=tuple(map(unasked, way.steps))) for way in ways] if plain else ways


def _settled(game: SomethingWild, way: Explanation) -> Iterator[Arrival]:
    doubted = [held for step in way.steps if step.needs is Needs.CONFIRMING for held in step.cards]
    for step in way.steps if doubted else ():
        if isinstance(score := step.events[-1], Score) and step.needs is Needs.NOTHING:
            cards = [one for one, seat in doubted if seat == score.player and one.card in score.cards]
            if len(cards) == 1 and _odds(game, score, cards[0]) >= SURE:
                yield cards[0]
        game = game.after(*step.events)


def _odds(game: SomethingWild, score: Score, doubted: Arrival) -> float:
    """That the card was read rightly, given that it scored. `game` is the one before the score."""
    card, odds = doubted.card, dict(doubted.seen.shown.odds) if doubted.seen else {}
    # Another colour may have taken a figure, so every power within reach counts.
    effects = [game.powers[power].effect for power in game.at_hand(score.player)]
    if card is None or not odds.get(card) or any(effect.trusts_score for effect in effects):
        return 0
    pair, wilds = list(score.cards), tuple(effect for effect in effects if effect.names_cards)
    pair.remove(card)
    # What the reader leaves open is most likely a twin, which differs in its colour or its number alone.
    twins = [one for one in DECK if (one.colour == card.colour) != (one.number == card.number)]
    each_twin = max(0, 1 - sum(odds.values())) / len(twins)
    rivals = [one for one in scoring.completing(tuple(pair), wilds) if one != card and game.is_free(one)]
    return odds[card] / (odds[card] + sum(odds.get(one, 0) + each_twin * (one in twins) for one in rivals))
