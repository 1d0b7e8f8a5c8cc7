"""Where the camera saw what two stories would show, the likelier is entered, and the screen says which."""

from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.something_wild.cards import Card, is_card
from companion.games.something_wild.events import Figure, Fix, Place, Play, Put, Turn, Use
from companion.games.something_wild.pairing import SHIFT, Pairing
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import SomethingWild
from companion.words import _, capital

_Plays = list[tuple[int, Play]]  # Each with its place among the events.


def assumption(position: Position[SomethingWild], rows: Pairing) -> str:
    """About the latest cards, and all since the table last paused. Empty if nothing was assumed."""
    game, inbox = position.game, rows.inbox
    if position.events and isinstance(position.events[-1], Fix | Figure | Put | Turn):
        return ""
    if rows.taken_back is not None:
        name, spoken = game.name(rows.taken_back[0]), rows.taken_back[1].spoken
        return _("{name} took back {card}. If that was a discard, fix the table.", name=name, card=spoken)
    if card := _put_back(position, inbox.within(ZoneKind.PLAYER)):
        return capital(_("{card} was put back. If that was a new card, fix the table.", card=card.spoken))
    if seat := _came_and_went(game, inbox):
        return _("A card came and went at {name}’s place. If it was played, fix the table.", name=game.name(seat))
    if card := _moved_in_doubt(position, inbox):
        return capital(_("{card} counts as moved by a power. If it is another card, fix the table.", card=card.spoken))
    plays = [(at, event) for at, event in enumerate(position.events) if isinstance(event, Play)]
    while plays:
        if named := _extra_play(position, inbox, plays) or _early_play(position, inbox, plays[-len(game.playing) :]):
            return capital(named)
        plays.pop()
        if not (plays and (seen := _card_of(inbox, *plays[-1])) and seen.came > inbox.paused):
            break
    return ""


def _came_and_went(game: SomethingWild, inbox: Inbox) -> Seat | None:
    """Whose row a card has left that never counted. It may have been played, and then discarded or taken in hand."""
    face_up = {card for player in game.players.values() for card in player.table}
    cards = inbox.within(ZoneKind.PLAYER)
    # Until the next card comes, the reconciler speaks of a sure one that may count.
    for seen in reversed(cards[:-1] if cards and cards[-1].shown.sure else cards):
        passed = seen.fate in (Fate.DISMISSED, Fate.DOUBTED) and (seen.left or 0) > inbox.paused
        knocked = seen.shown.sure and seen.shown.label in face_up
        if passed and is_card(seen.shown.label or "") and not knocked and seen.zone in inbox.seats:
            return inbox.seats[seen.zone]
    return None


def _moved_in_doubt(position: Position[SomethingWild], inbox: Inbox) -> Card | None:
    """A doubtful card that passed unasked for one that had left another row. It may be a twin, played from a hand."""
    cards = inbox.within(ZoneKind.PLAYER)
    for seen in reversed(cards):
        if seen.shown.sure or seen.fate is not Fate.ENTERED or not (seen is cards[-1] or seen.came > inbox.paused):
            continue
        uses = (use for use in position.events[max(0, seen.at - SHIFT) :] if isinstance(use, Use))
        for move in (move for use in uses for move in use.moves if move.source.seat is not None):
            if (move.to.seat, move.card) == (seen.seat, seen.counts_as):
                return move.card
    return None


def _extra_play(position: Position[SomethingWild], inbox: Inbox, plays: _Plays) -> str:
    """In a game of two it may have been a turn. That shows in a figure, or once the other has played."""
    last, start = plays[-1][0], plays[-2:][0][0]
    uses = ((at, use) for at, use in enumerate(position.events[start:], start) if isinstance(use, Use))
    for at, use in uses if len(position.game.playing) == 2 else ():
        for move in use.moves:
            is_extra = move.source is Place.HAND and move.to.seat is use.player
            matters = at < last or position.games[at].on_offer(use.player, move.card)
            if is_extra and matters and _card_of(inbox, at, Play(use.player, move.card)):
                name, card = position.game.name(use.player), move.card.spoken
                return _("{card} counts as {name}’s extra play. If it was a turn, fix the table.", card=card, name=name)
    return ""


def _early_play(position: Position[SomethingWild], inbox: Inbox, plays: _Plays) -> str:
    """The last of a round, if its card came before an earlier play's, or lay in another row first."""
    if (last := _card_of(inbox, *plays[-1])) is None:
        return ""
    seen, name, spoken = (
        inbox.within(ZoneKind.PLAYER),
        position.game.name(plays[-1][1].player),
        plays[-1][1].card.spoken,
    )
    for at, play in plays[:-1]:
        before = _card_of(inbox, at, play)
        if before is not None and last.came < before.came and not any(_replaced(old, before, at) for old in seen):
            return _("{card} came early, and counts as {name}’s turn.", card=spoken, name=name)
    if any(_lay_elsewhere(old, last) for old in seen):
        return _("{card} changed rows, and counts as {name}’s turn.", card=spoken, name=name)
    return ""


def _put_back(position: Position[SomethingWild], cards: list[Seen]) -> Card | None:
    """A card of the last round that came back to its row in doubt, after another was laid, or maybe from a hand."""
    for new in cards[-len(position.game.playing) :]:
        old = next((one for one in reversed(cards) if one.id < new.id and _is_one_card(one, new)), None)
        if old is None or old.left is None or new.counts_as is None or not new.lies or old.left > new.came:
            continue
        if old.left == new.came and len(new.shown.odds) < 2:  # It was only knocked.
            continue
        between = (
            one for one in cards if old.left < one.came < new.came and one.counts_as not in (None, new.counts_as)
        )
        games = position.games[min(old.at, new.at) : new.at + 1]
        stayed = all(any(new.counts_as in player.table for player in game.players.values()) for game in games)
        if stayed and (not new.shown.sure or any(between) or _may_take_in_hand(games[-1], new.seat)):
            return Card(new.counts_as)
    return None


def _may_take_in_hand(game: SomethingWild, seat: Seat | None) -> bool:
    is_free = seat is game.turn and game.usable_by(Handling.FREE) is not None
    routes = (route for power in game.usable for one in game.routes(power) for route in one)
    return is_free or any(route.source.seat is seat and route.to is Place.HAND for route in routes)


def _is_one_card(old: Seen, new: Seen) -> bool:
    return (old.zone, old.seat, old.counts_as) == (new.zone, new.seat, new.counts_as)


def _card_of(inbox: Inbox, at: int, play: Play) -> Seen | None:
    cards = (seen for seen in inbox.within(ZoneKind.PLAYER) if seen.at > at - SHIFT and not seen.shown.stale)
    return next((seen for seen in cards if (seen.seat, seen.counts_as) == (play.player, play.card)), None)


def _replaced(old: Seen, new: Seen, play_at: int) -> bool:
    return old.zone == new.zone and old.id < new.id and old.fate is Fate.ENTERED and old.at > play_at


def _lay_elsewhere(old: Seen, new: Seen) -> bool:
    """It was laid in the wrong row, or else played out of turn and handed on with a power."""
    is_same = old.fate is not Fate.ENTERED and old.shown.label == new.shown.label
    return is_same and old.zone != new.zone and old.left == new.came
