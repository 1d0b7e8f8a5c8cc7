"""Whole games of simulated players, with an onlooker who sees both their game and the referee's."""

from random import Random

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.games.magicians.events import Answer, Roll
from companion.host.host import Host
from companion.host.viewer import Viewer
from tests.support.layouts import ready_layout
from tests.support.played_tables import SnapshotTable
from tests.support.players import Clock, Screen, Stuck, Tally
from tests.support.players_magicians import MagicianPlayers
from tests.support.players_wild import COLOURS, WildPlayers, differences

# The screen names the story that it chose, and asks nothing.
ASSUMPTIONS = ("and counts as", "took back", "was put back", "extra play", "If it was played", "counts as moved")


def wild_differences(players, host, view):
    return differences(players, view)


def magician_differences(players, host, view):
    """The referee may be behind by what nobody has told it. It may not miss or invent what lay on the table."""
    events, game = host.journal.events, host.game
    answers = iter(players.answers)
    entered = [(one.player, one.target, one.card_label, one.yes) for one in events if isinstance(one, Answer)]
    rolls = [(one.player, one.pips) for one in events if isinstance(one, Roll)]
    same = {
        "rolls": rolls[-1:] == players.rolls[-1:],
        "answers": all(one in answers for one in entered),
    }
    if not players.untold and not players.winner:
        same["turn"] = game.turn == players.turn
        same["cards"] = all(game.players[seat].hand == len(players.hands[seat]) for seat in players.seats)
    elif players.untold and (label := players.untold[0].label) not in (None, "take"):
        same["question"] = view.prompt.picture == f"about:{label}"
    return {what for what, agrees in same.items() if not agrees}


def snapshot_table(host, layout, chance, boxes):
    labels = [f"{colour}-{number}" for colour in COLOURS for number in range(1, 10)]
    labels = list(boxes[0].contents.get("questions", labels))
    return SnapshotTable(host, host.clock, layout, chance, labels)


def whole_game(store, boxes, number, table=snapshot_table, host_kind=Host):
    """The game's number decides its players and all chance. Every fifth of Something Wild has two sets."""
    ruleset, chance, tally = GAMES[boxes[0].game], Random(number), Tally()
    wild = ruleset.id == "something-wild"
    at = number % len(boxes)
    boxes = (boxes[at:] + boxes[:at])[: 2 if wild and number % 5 == 4 else 1]
    seats = tuple(Seat)[: ruleset.players[number // 3 % len(ruleset.players)]]
    host = host_kind(store, Journal(ruleset, ruleset.new_header(boxes, players=seats)), Clock())
    host.refresh(camera=True)
    viewer, last = Viewer(host), set()

    def at_rest(players):
        nonlocal last
        wrong = (wild_differences if wild else magician_differences)(players, host, viewer.table("en"))
        tally.counts["disagreements"] += bool(wrong)
        if any(words in (host.asks or "") for words in ASSUMPTIONS):
            tally.counts["assumed: wrongly" if wrong else "assumed: rightly"] += 1
        if wrong and host.asks is None:
            tally.counts.update(f"silent: {what}" for what in wrong - last)
            tally.slips.append(f"SILENT {wrong} at: {host.prompt.text} {host.journal.events[-6:]}")
        last = wrong if host.asks is None else set()

    laid = table(host, ready_layout(ruleset.id, 4, len(boxes)), chance, boxes)
    players = (WildPlayers if wild else MagicianPlayers)(laid, Screen(host, tally), tally, chance, seats, at_rest)
    try:
        players.play(boxes if wild else boxes[0])
        tally.counts["finished"] += host.game.winner == players.winner
    except Stuck as stuck:
        tally.slips.append(f"STUCK: {stuck}")
    tally.counts["acts"] = len(host.journal.acts)
    return tally
