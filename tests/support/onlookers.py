"""Whole games of simulated players, with an onlooker who sees both their game and the referee's."""

from random import Random

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.games.magicians.rules.events import Answer, Roll
from companion.host.host import Host
from companion.host.viewer import Viewer
from tests.support.layouts import ready_layout
from tests.support.played_tables import SnapshotTable
from tests.support.players import UNRULY, Clock, Screen, Stuck, Tally
from tests.support.players_magicians import MagicianPlayers
from tests.support.players_wild import COLOURS, WildPlayers, differences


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


class Onlooker:
    """Counts the differences that the screen does not speak of, and the remarks that it need not have made."""

    def __init__(self, host, tally):
        self._host, self._viewer, self._tally = host, Viewer(host), tally
        self._unsaid, self._remark = False, None

    def at_rest(self, players):
        host, view = self._host, self._viewer.table("en")
        if isinstance(players, WildPlayers):
            wrong = differences(players, view)
            said = any(word.lower() in self._words(view) for words in wrong.values() for word in words)
        else:
            wrong, said = magician_differences(players, host, view), host.asks is not None
        self._tally.counts["disagreements"] += bool(wrong)
        if wrong and not said and not self._unsaid:
            # Nothing can be said of a new card that the only look at it has missed, or surely taken for another.
            unseen = [label for label in players.table.misread() if players.is_unshown(view, label)]
            self._tally.counts["unsaid: never seen rightly" if unseen else "unsaid: other"] += 1
            self._tally.slips.append(f"UNSAID {wrong} {unseen} at: {host.asks} {host.journal.events[-6:]}")
        self._unsaid = bool(wrong) and not said

    def listen(self, players):
        """After each wait. In mid-turn the players are ahead of the table, so most differences must be named."""
        remark, self._remark = self._remark, self._host.asks
        if self._remark in (None, remark) or not isinstance(players, WildPlayers):
            return
        view = self._viewer.table("en")
        wrong, words = differences(players, view), self._words(view)
        needed = "cards" in wrong or any(word.lower() in words for one in wrong.values() for word in one)
        reminds = "figure" in words and players.forget_a_figure
        self._tally.counts["remarks"] += 1
        if not (needed or reminds or players.break_a_rule):
            self._tally.counts["needless"] += 1
            self._tally.slips.append(f"NEEDLESS {words}")

    def _words(self, view):
        """What the screen says about the table. The game's own prompt is no part of that."""
        asked = f"{view.prompt.text} {view.prompt.why}" if self._host.has_a_question else ""
        if asked and view.prompt.who:
            asked += f" {view.players[view.prompt.who].name}"
        return f"{view.refusal} {view.waiting} {asked}".strip().lower() if self._host.asks else ""


def snapshot_table(host, layout, chance, boxes, recheck=False):
    labels = [f"{colour}-{number}" for colour in COLOURS for number in range(1, 10)]
    labels = list(boxes[0].contents.get("questions", labels))
    return SnapshotTable(host, host.clock, layout, chance, labels, recheck)


def whole_game(store, boxes, number, table=snapshot_table, host_kind=Host, unruly=UNRULY):
    """The game's number decides its players and all chance. Every fifth of Something Wild has two sets."""
    ruleset, chance, tally = GAMES[boxes[0].game], Random(number), Tally()
    wild = ruleset.id == "something-wild"
    at = number % len(boxes)
    boxes = (boxes[at:] + boxes[:at])[: 2 if wild and number % 5 == 4 else 1]
    seats = tuple(Seat)[: ruleset.players[number // 3 % len(ruleset.players)]]
    host = host_kind(store, Journal(ruleset, ruleset.new_header(boxes, players=seats)), Clock())
    host.refresh(camera=True)
    onlooker = Onlooker(host, tally)
    laid = table(host, ready_layout(ruleset.id, 4, len(boxes)), Random(f"camera {number}"), boxes)
    kind = WildPlayers if wild else MagicianPlayers
    players = kind(laid, Screen(host, tally), tally, chance, seats, onlooker.at_rest)
    players.unruly, laid.after_waiting = unruly, lambda: onlooker.listen(players)
    try:
        players.play(boxes if wild else boxes[0])
        tally.counts["finished"] += host.game.winner == players.winner
    except Stuck as stuck:
        tally.slips.append(f"STUCK: {stuck}")
    tally.counts["acts"] = len(host.journal.acts)
    return tally
