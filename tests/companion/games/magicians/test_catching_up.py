import random

import pytest

from companion.core.seats import Seat
from companion.store.records import read_record, write_record
from tests.companion.games.magicians.enumeration import ANY, as_seen, fewer_will_do, possible, story_of
from tests.companion.games.magicians.hidden_cards import FreeTable, Table
from tests.companion.games.magicians.test_rules import HEADER, B, G, Y, after, answer, does, fix, guess, land, take
from tests.companion.record_lines import refused, replayed, rule_broken_by


def heard(player, yes_for, yes=True):
    return does(player, "heard", yes_for=yes_for, yes=yes)


def check_against_the_cards_and_exact_fractions(table):
    record = replayed(table.lines)
    assert record.games[-1].winner is not None
    for game, truth in zip(record.games, table.truths, strict=True):
        summary = game.summary()
        assert all(summary[key] == truth[key] for key in ("turn", "winner", "players"))
        assert summary["trays"].keys() == truth["boards"].keys()
        assert all(truth["boards"][seat] in tray for seat, tray in summary["trays"].items())
    assert read_record(write_record(record, private=True)).events == record.events
    for count in random.Random(0).sample(range(1, len(table.lines)), 4):
        record = replayed(table.lines[:count])
        for view in (None, *table.truths[count - 1]["players"]):
            trays, aside = as_seen(table.lines[:count], view)
            summary = record.summary(view and Seat(view))
            assert summary["trays"] == {seat: pytest.approx(tray, abs=1e-9) for seat, tray in trays.items()}
            assert summary.get("notes_set_aside") == (aside if view else None)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_what_is_heard_at_any_time_counts_exactly(players):
    table = Table(players, players, false_notes=0.2, asides=0.3).play()
    assert any(line.get("event") == "heard" for line in table.lines)
    check_against_the_cards_and_exact_fractions(table)


def test_what_is_heard_uses_no_question_card_and_may_come_from_the_player_in_turn():
    summary = after(land("yellow"), heard(G, ["m1"]), heard(Y, ["m1", "m2"]))
    assert (summary["turn"], summary["trays"][G], summary["trays"][Y]) == (Y, {"m1": 1}, {"m1": 0.5, "m2": 0.5})


def test_what_was_heard_is_among_the_fewest_conflicts():
    lines = [HEADER, heard(G, ["m1", "m2"]), heard(G, ["m8"], False), land("green"), answer(["m1"], False)]
    assert refused([*lines, answer(["m3"])])["conflicts"] == [2]
    conflicts, (story, _) = refused([*lines, heard(G, ["m2"], False)])["conflicts"], story_of(G, lines)
    assert conflicts == [2, 5]
    assert possible(story, conflicts) == {"m2"} and not fewer_will_do(story, ANY - {"m2"}, 2)


@pytest.mark.parametrize(
    ("rule", "events"),
    [
        ("not-playing", [heard("red", ["m1"])]),
        ("player-out", [does(G, "leave"), heard(G, ["m1"])]),
        ("unknown-magician", [heard(G, ["m9"])]),
        ("no-magician-fits", [heard(G, [])]),
        ("take-due", [land("pink"), guess(True), take(Y, B), heard(G, ["m2"])]),
        ("game-over", [does(G, "leave"), does(B, "leave"), heard(Y, ["m1"])]),
    ],
)
def test_what_cannot_have_been_heard_is_refused(rule, events):
    assert rule_broken_by([HEADER, *events[:-1]], events[-1]) == rule


JUST_TRAYS = HEADER | {"rules": {"turns": False}}


@pytest.mark.parametrize("players", [2, 3, 6])
def test_just_the_trays_are_exact_whoever_acts_and_nobody_ever_has_the_turn(players):
    table = FreeTable(players, players, false_notes=0.2, asides=0.1).play()
    assert {line.get("event") for line in table.lines} >= {"answer", "take", "swap", "guess"}
    check_against_the_cards_and_exact_fractions(table)


def test_turns_that_are_switched_on_are_the_usual_game():
    assert after(land("yellow"), answer(["m1"]), rules={"turns": True}) == after(land("yellow"), answer(["m1"]))


def test_with_just_the_trays_not_sure_and_the_corrections_leave_no_turn():
    events = [does(B, "unsure", target=G, yes_for=["m1"]), fix(G, hand=3), does(G, "afresh"), does(Y, "leave")]
    summary = replayed([JUST_TRAYS, *events]).summary()
    assert (summary["turn"], summary["players"][G]["hand"], list(summary["trays"])) == (None, 3, [G, B])
    assert replayed([JUST_TRAYS, *events, does(B, "leave")]).summary()["winner"] == G


@pytest.mark.parametrize(
    ("rule", "events"),
    [
        *(("no-turns", [does(Y, event)]) for event in ("token", "pass", "skip", "turn")),
        ("no-turns", [does(Y, "roll", pips=3)]),
        ("no-turns", [land("pink")]),
        ("no-turns", [fix(Y, tokens=1)]),
        ("not-playing", [does("red", "swap")]),
        ("player-out", [does(Y, "leave"), answer(["m1"])]),
        ("not-an-opponent", [take(G, G)]),
        ("not-an-opponent", [answer(["m1"], target=Y)]),
        ("not-an-opponent", [guess(True, target=Y)]),
        ("no-hand", [fix(G, hand=0), take(B, G)]),
        ("take-due", [guess(False), does(B, "swap")]),
        ("no-magician-fits", [answer(["m1"]), guess(False)]),
    ],
)
def test_with_just_the_trays_a_breach_is_refused_by_its_rule(rule, events):
    assert rule_broken_by([JUST_TRAYS, *events[:-1]], events[-1]) == rule


@pytest.mark.parametrize("kind", [Table, FreeTable])
@pytest.mark.parametrize("seed", range(3))
def test_players_who_join_take_their_turns_in_order_and_their_trays_are_exact(kind, seed):
    table = kind(seed, 2 + seed, false_notes=0.2).play(3).join().play(3).join().play()
    check_against_the_cards_and_exact_fractions(table)
    assert list(replayed(table.lines).summary()["players"]) == table.seats


def test_joining_in_mid_turn_leaves_the_turn_and_the_header_of_the_record_as_they_were():
    lines = [HEADER, land("yellow"), does("RED", "join", after=Y, name="Ada"), answer(["m1"], target="red")]
    record = replayed(lines)
    assert (record.summary()["turn"], record.games[-1].name(Seat.RED)) == ("red", "Ada")
    assert read_record(write_record(record)).games[0].header.players == (Y, G, B)


@pytest.mark.parametrize(
    ("rule", "events"),
    [
        ("seat-twice", [does(G, "join")]),
        ("seat-twice", [does(G, "leave"), does(G, "join")]),
        ("not-playing", [does("red", "join", after="purple")]),
        ("not-playing", [does("red", "join", after="red")]),
        ("take-due", [land("pink"), guess(True), does("red", "join")]),
    ],
)
def test_a_join_that_cannot_be_is_refused(rule, events):
    assert rule_broken_by([HEADER, *events[:-1]], events[-1]) == rule
