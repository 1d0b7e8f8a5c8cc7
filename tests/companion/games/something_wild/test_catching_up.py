import pytest

from companion.core.serialization import from_plain
from companion.games.something_wild.rules.events import Events
from tests.companion.games.something_wild.real_cards import SEATS, Table
from tests.companion.games.something_wild.test_rules import (
    BOTH,
    EMPTIED,
    END,
    ONE,
    POWERS,
    READY,
    B,
    G,
    Y,
    after,
    does,
    play,
    reveal,
    ruled,
)
from tests.companion.games.something_wild.test_scoring import check
from tests.companion.record_lines import replayed, rule_broken_by


def put(power, to, **keys):
    return {"event": "put", "power": power, "to": to, **keys}


class UntidyTable(Table):
    """Between the turns, players sit down and power cards are moved by hand."""

    def a_turn(self):
        if len(self.seats) < 4 and self.chance.random() < 0.1:
            yield self.join()
        if self.chance.random() < 0.3:
            yield from self.move_a_power()
        if self.winner is None:
            yield from super().a_turn()

    def join(self):
        seat = self.chance.choice([seat for seat in SEATS if seat not in self.seats])
        before = self.chance.choice([None, *self.seats])
        at = self.seats.index(before) + 1 if before else len(self.seats)
        self.seats = [*self.seats[:at], seat, *self.seats[at:]]
        self.hands[seat], self.tables[seat], self.collected[seat] = [], [], []
        return {"event": "join", "player": seat, **({"after": before} if before else {})}

    def move_a_power(self):
        power, to = self.chance.choice(list(self.powers)), self.chance.choice([*self.seats, "face-up", "face-down"])
        pile = power[0]
        for heap in (self.stacks[pile], *self.collected.values()):
            if power in heap:
                heap.remove(power)
        if self.face_up[pile] == power:
            self.face_up[pile] = None
        if to == "face-up":
            self.stacks[pile] += filter(None, [self.face_up[pile]])
            self.face_up[pile] = power
        else:
            self.collected.get(to, self.stacks[pile]).append(power)
        if len(self.collected.get(to, ())) == self.rules["powers_to_win"]:
            self.turn, self.winner = None, to
        yield put(power, to, **({} if power in self.listed else {"card": {**self.powers[power], "set": pile}}))
        if self.winner is None and self.face_up[pile] is None:
            yield from self.reveal(pile)


def test_games_in_which_players_join_and_powers_are_moved_agree_with_brute_force():
    kinds = set()
    for seed in range(60):
        table = UntidyTable(seed, sets=1 + seed % 3, players=2 + seed % 2)
        game = replayed([table.header]).games[0]
        for event in table.events():
            game = game.after(from_plain(event, Events))
            check(game.summary(), table)
            assert list(game.summary()["players"]) == table.seats
            assert all(game.face_down(pile) == len(stack) for pile, stack in table.stacks.items())
            kinds.add(event["event"])
        assert game.winner is not None
    assert kinds >= {"join", "put"}


def test_a_power_that_is_put_right_in_mid_turn_can_be_used_at_once():
    assert after(*READY, put("extra", "face-up"), put("blues", Y))["usable"] == ["extra", "blues"]


def test_a_player_joins_in_mid_turn_and_is_next():
    summary = after(*READY, does("red", "join", after=Y), END)
    assert (summary["turn"], summary["players"]["red"]) == ("red", {"table": [], "powers": [], "figures": []})


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("seat-twice", [ONE, does(G, "join")]),
        ("not-playing", [ONE, does("red", "join", after="purple")]),
        ("player-count", [ONE, does("red", "join"), does("purple", "join")]),
        ("too-many-to-win", [ruled(powers_to_win=4), does("red", "join")]),
        ("unknown-power", [ONE, put("nothing", Y)]),
        ("choose-pile", [*BOTH, put("new", Y, card=POWERS["swap"])]),
        ("not-playing", [ONE, put("swap", "red")]),
        ("player-out", [ONE, does(B, "leave"), put("swap", B)]),
        ("empty-pile", [*EMPTIED, put("swap", "face-up")]),
        ("reveal-first", [ONE, reveal("swap"), put("swap", G), play()]),
        ("power-seen", [ONE, put("swap", G), reveal("swap")]),
        ("game-over", [ONE, put("swap", G), put("extra", G), put("sixes", G), put("sixes", Y)]),
    ],
)
def test_a_correction_that_cannot_be_is_refused(rule, lines):
    assert rule_broken_by(lines[:-1], lines[-1]) == rule
