"""Which player's zone is whose. It is learnt in play, from the order in which cards come."""

from collections import Counter
from collections.abc import Sequence

from companion.core.inbox import Inbox, Seen
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.rules import SomethingWild


def tells_seats(game: SomethingWild, inbox: Inbox) -> bool:
    """Whether there is a zone for each player."""
    return sum(zone.kind is ZoneKind.PLAYER for zone in inbox.zones) >= len(game.header.players)


def known_seats(position: Position[SomethingWild], inbox: Inbox) -> dict[int, Seat]:
    """Those learnt so far, less what Undo has taken back, and those that cards entered by touch give away."""
    game = position.game
    seats = {
        zone: seat
        for zone, seat in inbox.seats.items()
        if any(seat in then.players and then.players[seat].table for then in position.games)
    }
    unseated = [seat for seat in game.players if seat not in seats.values()]
    votes = Counter(
        (seen.zone, seat)
        for seen in inbox.within(ZoneKind.PLAYER)
        for seat in unseated
        if seen.lies and seen.shown.label in game.players[seat].table
    )
    for (zone, seat), _count in votes.most_common():
        if zone not in seats and seat not in seats.values():
            seats[zone] = seat
    return seats


def guessed_seats(game: SomethingWild, inbox: Inbox, new: Sequence[Seen]) -> dict[int, Seat]:
    """For the zones of new cards that are nobody's yet. Those that are left over are spare."""
    first = next_to_play(game)
    unseated = [seat for seat in (first, *game.opponents(first)) if seat not in inbox.seats.values()]
    counts = Counter(seen.zone for seen in new if seen.zone not in inbox.seats)
    zones = list(counts)
    if sum(seen.shown.stale for seen in new) > 1:
        # Nothing tells their order. Zones run round the table, and whoever began has the most cards.
        zones = sorted(zone for zone, _count in counts.most_common(len(unseated)))
        zones = max(_ways_round(zones), key=lambda way: [counts[zone] for zone in way])
    ways = _ways_round(zones[: len(unseated)])
    return dict(zip(ways[inbox.seating % len(ways)], unseated, strict=False))


def _ways_round(zones: list[int]) -> list[list[int]]:
    ways = [(*way[at:], *way[:at]) for way in (zones, zones[::-1]) for at in range(len(zones))]
    return [list(way) for way in dict.fromkeys(ways)] or [[]]
