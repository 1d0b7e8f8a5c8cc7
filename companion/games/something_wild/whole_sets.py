"""A set whose every face is known as evidence: a card of it cannot be a twin that was never taught."""

from dataclasses import replace

from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Position
from companion.games.something_wild.cards import DECK, is_card
from companion.games.something_wild.figures import box_of
from companion.games.something_wild.powers import PILE_SIZE
from companion.games.something_wild.rules import SomethingWild

_LIKELY = 0.75  # The reader gives less to a card that is covered, or too small to be told from its twins.


def without_untaught_twins(position: Position[SomethingWild], inbox: Inbox) -> Inbox:
    """With those waiting cards sure that nothing else put in doubt."""
    doubtful = (seen for seen in inbox.things if seen.fate is Fate.WAITING and seen.card and not seen.card.sure)
    plain = (seen for seen in doubtful if _has_no_rival(position, seen))
    return inbox.changed(*(replace(seen, card=replace(seen.shown, sure=True)) for seen in plain))


def is_unrivalled(label: str, odds: dict[str, float]) -> bool:
    return len(odds) == 1 and odds.get(label, 0) >= _LIKELY


def knows_every_power(position: Position[SomethingWild], pile: str) -> bool:
    box = position.boxes.get(box_of(position, pile) or "")
    if box is None:
        return False
    pictured = position.pictured.get(box.name, frozenset())
    return box.demo or len(pictured.intersection(box.contents.get("powers", ()))) >= PILE_SIZE


def _knows_every_card(position: Position[SomethingWild], pile: str) -> bool:
    box = position.boxes.get(box_of(position, pile) or "")
    return box is not None and (box.demo or position.pictured.get(box.name, frozenset()).issuperset(DECK))


def _has_no_rival(position: Position[SomethingWild], seen: Seen) -> bool:
    card = seen.shown
    if card.label is None or card.printed or not is_unrivalled(card.label, dict(card.odds)):
        return False
    knows_all = _knows_every_card if is_card(card.label) else knows_every_power
    return all(knows_all(position, pile) for pile in position.game.piles)
