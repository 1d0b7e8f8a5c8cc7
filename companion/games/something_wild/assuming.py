"""Where the camera saw what two stories would show, the likelier is entered, and the screen says which."""

from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.something_wild.cards import Card
from companion.games.something_wild.differences import Held
from companion.games.something_wild.events import Place, Play, Use
from companion.games.something_wild.pairing import SHIFT, Pairing
from companion.games.something_wild.rules import SomethingWild
from companion.words import _, capital


def assumption(position: Position[SomethingWild], rows: Pairing) -> str:
    """About the latest cards. Empty if nothing was assumed."""
    game, inbox = position.game, rows.inbox
    if rows.taken_back is not None:
        name, spoken = game.name(rows.taken_back[0]), rows.taken_back[1].spoken
        return _("{name} took back {card}. If that was a discard, fix the table.", name=name, card=spoken)
    seen = inbox.within(ZoneKind.PLAYER)
    if card := _put_back(position, seen):
        return capital(_("{card} was put back. If that was a new card, fix the table.", card=card.spoken))
    if seat := _left_in_doubt(inbox, seen):
        return _("A card came and went at {name}’s place.", name=game.name(seat))
    if extra := _extra_play(position, inbox):
        name, spoken = game.name(extra[0]), extra[1].spoken
        return capital(
            _("{card} counts as {name}’s extra play. If it came early, fix the table.", card=spoken, name=name)
        )
    plays = [(at, event) for at, event in enumerate(position.events) if isinstance(event, Play)][-len(game.playing) :]
    if not plays or (last := _card_of(inbox, *plays[-1])) is None:
        return ""
    name, spoken = game.name(plays[-1][1].player), plays[-1][1].card.spoken
    for at, play in plays[:-1]:
        before = _card_of(inbox, at, play)
        if before is not None and last.came < before.came and not any(_replaced(old, before, at) for old in seen):
            return capital(_("{card} came early, and counts as {name}’s turn.", card=spoken, name=name))
    if any(_lay_elsewhere(old, last) for old in seen):
        return capital(_("{card} changed rows, and counts as {name}’s turn.", card=spoken, name=name))
    return ""


def _left_in_doubt(inbox: Inbox, cards: list[Seen]) -> Seat | None:
    """Whose the latest card was, if it left while it was asked about. Another card would have had other powers."""
    last = cards[-1] if cards else None
    if last is None or last.lies or last.fate is not Fate.DOUBTED or last.shown.label is None:
        return None
    return inbox.seats.get(last.zone)


def _extra_play(position: Position[SomethingWild], inbox: Inbox) -> Held | None:
    """In a game of two it may have been its player's next turn, which shows once the other has played."""
    events = position.events
    plays = (at for at in reversed(range(len(events))) if isinstance(events[at], Play))
    last, before = next(plays, 0), next(plays, 0)
    uses = ((at, use) for at, use in enumerate(events[before:last], before) if isinstance(use, Use))
    for at, use in uses if len(position.game.playing) == 2 else ():
        for move in use.moves:
            is_extra = move.source is Place.HAND and move.to.seat is use.player
            if is_extra and _card_of(inbox, at, Play(use.player, move.card)):
                return use.player, move.card
    return None


def _put_back(position: Position[SomethingWild], cards: list[Seen]) -> Card | None:
    """A card of the last round that came back to its row in doubt, or after another had been laid."""
    for new in cards[-len(position.game.playing) :]:
        old = next((one for one in reversed(cards) if one.id < new.id and _is_one_card(one, new)), None)
        if old is None or old.left is None or new.counts_as is None or not new.lies or old.left >= new.came:
            continue
        between = (
            one for one in cards if old.left < one.came < new.came and one.counts_as not in (None, new.counts_as)
        )
        games = position.games[min(old.at, new.at) : new.at + 1]
        stayed = all(any(new.counts_as in player.table for player in game.players.values()) for game in games)
        if stayed and (not new.shown.sure or any(between)):
            return Card(new.counts_as)
    return None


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
