"""Which card in a row is which card in a game of Something Wild, and what is left over on either side."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.something_wild import zones
from companion.games.something_wild.cards import Card, is_card
from companion.games.something_wild.differences import Arrival, Departure, Held
from companion.games.something_wild.events import Fix, Score
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild

SHIFT = 6  # Events by which a revised turn may have moved an entry.
_MAY_BE = 0.1  # Odds at which a doubtful card is the one that lay there a moment ago.
_HANDED_OVER = 4  # Ticks within which a card that leaves one row and comes to another is the same card.


class Pairing:
    """The rows as the camera saw them, paired with the game's. Nothing in it changes once it is made."""

    def __init__(self, position: Position[SomethingWild], inbox: Inbox) -> None:
        self._position, self._game = position, position.game
        self._by_zone = zones.tells_seats(self._game, inbox)
        self._seats = zones.known_seats(position, inbox) if self._by_zone else {}
        self._cards = [seen for seen in inbox.within(ZoneKind.PLAYER) if is_card(seen.shown.label or "red-1")]
        self._spare = Counter((seat, card) for seat, player in self._game.players.items() for card in player.table)
        self._paired: dict[int, Held] = {}
        self._pair_all(inbox.asking)
        paired = [(seen, held) for seen in self._cards if (held := self._paired.get(seen.id))]
        at = len(position.events)
        self.inbox = replace(inbox, seats=self._seats, asking=inbox.asking if position.draft else None).changed(
            *(entered(seen, held, at) for seen, held in paired if _held(seen) != held)
        )
        self.departures = tuple(Departure(*held, seen.left) for seen, held in paired if seen.left is not None)
        self.covered = tuple(held for seen, held in paired if seen.lies and seen.hidden)
        self.unseen = tuple(self._spare.elements())  # Face up in the game, and never seen on the table.
        self._in_sight = Counter(card for seen, (_seat, card) in paired if seen.lies and not seen.hidden)
        rest = [seen for seen in self._cards if seen.id not in self._paired]
        self.leftovers = [card for seen in rest if (card := self._leftover(seen))]  # They should be taken away.
        new = [seen for seen in rest if self._is_new(seen)]
        self.guessed = zones.guessed_seats(self._game, self.inbox, new) if self._by_zone else {}
        self.arrivals = tuple(arrival for seen in new if (arrival := self._arrival(seen)))

    @cached_property
    def taken_back(self) -> Held | None:
        """A sixth card that has lately given way to another. It may have been a discard, and that one out of turn."""
        newest = {seen.zone: seen for seen in self._cards}.values()
        for new in (*newest, *(seen for seen in self._cards if seen.came > self.inbox.paused)):
            old = next((seen for seen in reversed(self._cards) if seen.id < new.id and seen.zone == new.zone), None)
            if old is None or old.left is None or not _held(new):
                continue
            before = self._position.games[min(new.at, len(self._position.events)) - 1].players
            if old.seat is None or old.counts_as is None or old.seat not in before:
                continue
            if len(before[old.seat].table) >= TABLE_LIMIT and not any(self._had(old, self._since(old))):
                return old.seat, Card(old.counts_as)
        return None

    def _pair_all(self, asking: int | None) -> None:
        lying = sorted((seen for seen in self._cards if seen.lies), key=lambda one: (one.hidden, not one.shown.sure))
        gone = [seen for seen in reversed(self._cards) if not seen.lies and self._has_lain_since(seen)]
        for seen in lying:
            self._pair(seen, _held(seen))
        for seen in lying:
            twin = any(_lay_beside(old, seen) for old in gone)
            for seat in () if twin else self._owners(seen):
                self._pair(seen, (seat, Card(seen.shown.label)) if seen.shown.label else None)
            for old in gone:
                if _is_back(old, seen) and not (twin and old.counts_as == seen.shown.label):
                    self._pair(seen, _held(old))
        for seen in gone:
            self._pair(seen, _held(seen))
        asked = [seen for seen in self._cards if seen.id == asking]
        for seen in (*asked, *sorted(lying, key=lambda one: -one.id)):
            self._pair_by_elimination(seen)

    def _owners(self, seen: Seen) -> list[Seat]:
        if not self._by_zone:
            return list(self._game.players)
        return [self._seats[seen.zone]] if seen.zone in self._seats else []

    def _pair(self, seen: Seen, held: Held | None) -> None:
        if held is not None and seen.id not in self._paired and self._spare[held] > 0:
            self._spare[held] -= 1
            self._paired[seen.id] = held

    def _pair_by_elimination(self, seen: Seen) -> None:
        """A card that could not be read, or was misread, is the one that was entered by touch and is not seen."""
        if seen.id in self._paired or not any(self._spare.values()):
            return
        spoken_of = seen.fate in (Fate.DOUBTED, Fate.DISMISSED) or self._was_taken_back(seen)
        if not (spoken_of or (seen.fate is Fate.WAITING and not seen.shown.sure)):
            return
        unseated = [seat for seat in self._game.players if seat not in self._seats.values()] if spoken_of else []
        before = self._position.games[0 if seen.shown.stale else self._since(seen)]
        for seat, card in reversed(+self._spare):
            recent = seat not in before.players or card not in before.players[seat].table
            if recent and seat in (self._owners(seen) or unseated):
                self._pair(seen, (seat, card))
                self._seats |= {seen.zone: seat} if self._by_zone else {}
                return

    def _since(self, seen: Seen) -> int:
        return max(0, min(seen.at, len(self._position.events)) - SHIFT)

    def _had(self, seen: Seen, start: int) -> list[bool]:
        """For each moment from `start` on, whether the game had the card where it was entered."""
        seat, games = seen.seat, self._position.games[start:]
        return [seat is not None and seat in one.players and seen.counts_as in one.players[seat].table for one in games]

    def _has_lain_since(self, seen: Seen) -> bool:
        """Else the game's card is a later one of the same face."""
        held = _held(seen)
        return held is not None and self._spare[held] > 0 and all(self._had(seen, seen.at + SHIFT))

    def _was_taken_back(self, seen: Seen) -> bool:
        """Whether its entry was undone or revised away, as against the card being scored or discarded."""
        if seen.fate is not Fate.ENTERED:
            return False
        had = self._had(seen, self._since(seen))
        return all(had) or not any(was and not still for was, still in pairwise(had))

    def _was_played(self, seen: Seen, since: int) -> bool:
        """As against one that lay there before, and has only been knocked."""
        return not any(self._had(seen, since)[:1]) and (seen.id in self._paired or not self._was_taken_back(seen))

    def _leftover(self, seen: Seen) -> Card | None:
        if not seen.lies or seen.hidden or seen.fate not in (Fate.LEFTOVER, Fate.ENTERED) or self._was_taken_back(seen):
            return None
        start, label = self._since(seen), seen.counts_as or seen.shown.label
        events = zip(self._position.events[start:], self._had(seen, start), strict=False)
        fixed_away = isinstance(next((event for event, had in reversed(list(events)) if had), None), Fix)
        return Card(label) if label and not fixed_away else None

    def _is_new(self, seen: Seen) -> bool:
        if not (seen.fate in (Fate.WAITING, Fate.ENTERED) or seen.id == self.inbox.asking or self._handed_on(seen)):
            return False
        if not seen.lies:  # It may have been played and scored, unless the row has gone on without it.
            later = (one for one in self._cards if one.zone == seen.zone and one.id > seen.id and one.seat)
            still_there = any(self._had(seen, -1))  # It has been found again, and is paired under another id.
            before = seen.at - (seen.fate is Fate.ENTERED)  # What replaced its play has the same place.
            if (
                still_there
                or not (seen.shown.label or seen.counts_as)
                or any(self._was_played(one, before) for one in later)
            ):
                return False
        elif seen.shown.label is None and seen.shown.stale:  # Most often the draw pile.
            return seen.fate is Fate.ENTERED and self._was_taken_back(seen)
        return seen.fate is not Fate.ENTERED or self._was_taken_back(seen)

    def _arrival(self, seen: Seen) -> Arrival | None:
        seat, copies = self._seats.get(seen.zone) or self.guessed.get(seen.zone), len(self._game.piles)
        if self._by_zone and (seat is None or self._game.is_out(seat)):
            return None
        shown = replace(seen.shown, label=seen.counts_as, sure=True) if seen.counts_as else seen.shown
        shown = replace(shown, sure=True) if self._handed_on(seen) else shown
        shown = shown.among(lambda label: is_card(label) and self._in_sight[Card(label)] < copies)
        card = Card(shown.label) if shown.label else None
        if card is None and not seen.lies:
            return None
        if card is not None and (seat, card) in self.covered and not self._game.is_free(card):
            return None  # It was knocked out from under a hand.
        moved = card is not None and (shown.sure or self._could_move(seen, card)) and self._left_another_row(seen, card)
        return Arrival(card, seat, seen.came, seen.left, shown.sure or moved, moved, seen)

    def _could_move(self, seen: Seen, card: Card) -> bool:
        """Whether a power could lately have brought a doubtful card to where it lies. Else it is more likely a twin."""
        movers = Handling.TRADE, Handling.CARRY, Handling.FREE
        if not seen.lies or any(isinstance(one, Score) and card in one.cards for one in self._position.events[-SHIFT:]):
            return False
        return any(game.usable_by(handling) for game in self._position.games[-SHIFT:] for handling in movers)

    def _handed_on(self, seen: Seen) -> bool:
        """Whether a card that was being asked about has gone to another row, and is plain there."""
        if seen.fate is not Fate.DOUBTED or seen.left is None:
            return False
        later = (one for one in self._cards if one.id > seen.id and one.came <= seen.left + _HANDED_OVER)
        return any(one.zone != seen.zone and one.shown.sure and one.shown.label == seen.shown.label for one in later)

    def _left_another_row(self, seen: Seen, card: Card) -> bool:
        for old in self._cards:
            one_copy = len(self._game.piles) == 1 or old.shown.box == seen.shown.box
            asked = old.fate is Fate.DOUBTED  # So it came in its turn, and was not just laid in the wrong row.
            was = old.shown.label if asked else old.counts_as
            if old.zone != seen.zone and was == card and one_copy and old.id < seen.id:
                just_now = old.left is not None and old.left >= seen.came - _HANDED_OVER
                missing = old.id in self._paired and (old.hidden or not old.lies)
                if missing or (just_now and (asked or any(self._had(old, old.at)))):
                    return True
        return False


def entered(seen: Seen, held: Held, at: int) -> Seen:
    return replace(seen, fate=Fate.ENTERED, seat=held[0], counts_as=str(held[1]), at=at)


def _is_back(old: Seen, new: Seen) -> bool:
    """A card that was lifted or knocked counts as before, also if it was misread then or is in doubt now."""
    odds = dict(new.shown.odds).get(old.counts_as or "", 0) if not new.shown.sure else 0
    in_its_place = old.zone == new.zone and old.left is not None and old.left <= new.came
    return in_its_place and (old.shown.label == new.shown.label or odds >= _MAY_BE)


def _lay_beside(old: Seen, new: Seen) -> bool:
    """Whether a new card is a twin, or another set's copy, of one that was still in sight when it came."""
    may_differ = not new.shown.sure or len({old.shown.box, new.shown.box} - {None}) == 2
    together = not old.hidden and old.left is not None and old.left > new.came
    return may_differ and together and old.counts_as == new.shown.label


def _held(seen: Seen) -> Held | None:
    if seen.fate is not Fate.ENTERED or seen.seat is None or seen.counts_as is None:
        return None
    return seen.seat, Card(seen.counts_as)
