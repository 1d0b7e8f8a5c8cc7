import random

import pytest

from companion.core.seats import Seat
from companion.games.magicians.rules import proofs
from companion.games.magicians.rules.trays import ClueKind
from tests.companion.games.magicians.enumeration import ANY, fewer_will_do, possible, story_of, telling, worlds
from tests.companion.games.magicians.hidden_cards import CAST, Table
from tests.companion.record_lines import refused, replayed


def lies(lines):
    """Each record that ends in an answer or a guess result that no magician fits, with the cards that it claims."""
    games = replayed(lines).games
    for at, line in enumerate(lines):
        if line.get("event") in ("answer", "guess"):
            left = set(games[at - 1].trays()[line["target"]])
            if line["event"] == "answer" and left != ANY:
                yield [*lines[:at], line | {"yes_for": sorted(left), "yes": False}], ANY - left
                yield [*lines[:at], line | {"yes_for": [min(ANY - left)], "yes": True}], {min(ANY - left)}
            elif len(left) == 1:
                yield [*lines[:at], line | {"magician": min(left), "right": False}], ANY - left
            elif left != ANY:
                yield [*lines[:at], line | {"magician": max(ANY - left), "right": True}], {max(ANY - left)}


def many_swaps(seed, hand, rounds):
    """Yellow, with few cards, swaps and is asked twice in every round, and at last says something impossible."""
    chance = random.Random(seed)
    owned = chance.sample(CAST, hand + 1)
    lines = [{"format": 1, "game": "magicians", "players": ["green", "yellow"], "magicians": CAST}]
    blue = {"event": "land", "player": "yellow", "stone": "blue"}
    green = {"event": "land", "player": "green", "stone": "green"}
    for _ in range(7 - hand):
        lines += [green | {"stone": "yellow"}, {"event": "take", "player": "green", "target": "yellow"}]
        lines += [blue, {"event": "pass", "player": "yellow"}]
    ask = {"event": "answer", "player": "green", "target": "yellow"}
    for _ in range(rounds):
        board, questions = chance.choice(owned), [chance.sample(CAST, 4), chance.sample(CAST, 4)]
        lines += [green, *(ask | {"yes_for": yes_for, "yes": board in yes_for} for yes_for in questions)]
        lines += [blue, {"event": "swap", "player": "yellow"}]
    story, _ = story_of("yellow", lines)
    left = possible(story, telling(story))
    return [*lines, green, ask | {"yes_for": sorted(left), "yes": False}], ANY - left


def conflicts_that_rule_out(lines, claimed):
    error = refused(lines)
    assert (error["line"], error["rule"]) == (len(lines), "no-magician-fits")
    story, _ = story_of(lines[-1]["target"], lines[:-1])
    assert set(error["conflicts"]) <= set(telling(story))
    assert not possible(story, error["conflicts"]) & claimed
    return error["conflicts"], story


@pytest.mark.parametrize("players", [2, 3, 4])
def test_conflicts_rule_the_line_out_and_no_fewer_would(players):
    sizes = set()
    for seed in range(4):
        found = list(lies(Table(seed, players, stones=(3, 4, 2, 3)).play(40).lines))
        for lines, claimed in random.Random(seed).sample(found, min(8, len(found))):
            conflicts, story = conflicts_that_rule_out(lines, claimed)
            assert not fewer_will_do(story, claimed, len(conflicts))
            sizes.add(len(conflicts))
    assert sizes >= {1, 2}


def test_conflicts_are_smallest_where_they_count_through_swaps():
    sizes = []
    for seed in range(4):
        lines, claimed = many_swaps(seed, hand=1, rounds=6)
        conflicts, story = conflicts_that_rule_out(lines, claimed)
        assert not fewer_will_do(story, claimed, len(conflicts))
        sizes.append(len(conflicts))
    assert max(sizes) > 3


def test_past_the_limit_of_effort_no_line_of_the_conflict_can_be_spared(monkeypatch):
    monkeypatch.setattr(proofs, "MOST_EFFORT", 0)
    lines, claimed = many_swaps(0, hand=2, rounds=40)
    conflicts, story = conflicts_that_rule_out(lines, claimed)
    assert all(possible(story, set(conflicts) - {spared}) & claimed for spared in conflicts)


def test_the_screen_cites_the_very_fewest_in_a_usual_game_and_none_to_spare_in_a_long_one():
    for rounds in (6, 100):
        lines, claimed = many_swaps(1, hand=1, rounds=rounds)
        game, (story, _) = replayed(lines[:-1]).games[-1], story_of("yellow", lines[:-1])
        clues = proofs.fewest_against(game.players[Seat.YELLOW].tray, game.mask(claimed), proofs.SCREEN_EFFORT)
        cited = {clue.at + 2 for clue in clues}
        assert not possible(story, cited) & claimed
        assert all(possible(story, cited - {spared}) & claimed for spared in cited)
        assert rounds > 6 or not fewer_will_do(story, claimed, len(cited))


@pytest.mark.parametrize("players", [2, 4])
def test_with_no_effort_at_all_none_can_be_spared_whatever_has_moved(monkeypatch, players):
    monkeypatch.setattr(proofs, "MOST_EFFORT", 0)
    for seed in range(3):
        for lines, claimed in list(lies(Table(seed, players, stones=(3, 4, 2, 3)).play(60).lines))[-6:]:
            conflicts, story = conflicts_that_rule_out(lines, claimed)
            assert all(possible(story, set(conflicts) - {spared}) & claimed for spared in conflicts)


def test_an_answer_that_nobody_could_give_conflicts_with_nothing():
    lines, _ = many_swaps(0, hand=7, rounds=1)
    assert refused(lines)["conflicts"] == []


@pytest.mark.parametrize("players", [2, 4])
def test_a_proof_needs_nothing_that_it_does_not_cite(players):
    through_moves = 0
    for seed in range(8):
        whole = Table(seed, players, stones=(3, 4, 2, 3)).play(60).lines
        for count in range(10, len(whole), 17):
            game = replayed(whole[:count]).games[-1]
            for seat, left in game.trays().items():
                story, _ = story_of(seat.value, whole[:count])
                for claimed in [*({card} for card in ANY - set(left)), ANY - set(left)]:
                    cited = proofs.proof_against(game.players[Seat(seat)].tray, game.mask(claimed))
                    lines = {clue.at + 2 for clue in cited}
                    if any(clue.kind not in (ClueKind.SAID, ClueKind.SHOWN) for clue in cited):
                        through_moves += 1
                        assert all(step.line in lines for step in story if step.line not in telling(story))
                        assert not possible(story, lines) & claimed
                    else:
                        assert not by_themselves(story, lines) & claimed
    assert through_moves


def by_themselves(story, lines):
    """What is left by cards that were won, and by what was said of today's card, whatever else has happened."""
    laid = max((step.line for step in story if step.what in ("swapped", "laid")), default=0)
    cited = [step for step in story if step.line in lines]
    said = tuple(step for step in cited if step.what == "said" and step.line > laid)
    return {board for board, _ in worlds(said)}.difference(*(step.cards for step in cited if step.what == "won"))
