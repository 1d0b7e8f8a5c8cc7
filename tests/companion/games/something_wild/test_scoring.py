from itertools import combinations

import pytest

from companion.core.serialization import from_plain
from companion.games.something_wild.rules.events import Events, Score
from companion.games.something_wild.rules.uses import legal_uses, within_reach
from tests.companion.games.something_wild.real_cards import Table, can_score
from tests.companion.record_lines import replayed

HOUSE_RULES = (None, None, None, {"several_powers": True}, {"powers": False, "powers_to_win": 2})


def check(summary, table):
    assert (summary["turn"], summary["winner"], summary["piles"]) == (table.turn, table.winner, table.face_up)
    for seat, player in summary["players"].items():
        assert sorted(player["table"]) == sorted(table.tables[seat])
        assert player["powers"] == table.collected[seat]
        assert player["figures"] == [pile for pile, holder in table.figures.items() if holder == seat]
    assert sorted(summary["usable"]) == sorted(table.usable())
    assert sorted(tuple(sorted(score["cards"])) for score in summary["scores"]) == sorted(table.scores())
    for score in summary["scores"]:
        powers = score.get("powers", [score["power"]] if score["power"] else [])
        assert set(powers) <= {*table.used, *table.usable()}
        assert can_score(score["cards"], table.wild(powers))
        assert not powers or not can_score(score["cards"], ())


def check_uses(game, table):
    uses = {(use.power, frozenset((m.card, m.source, m.to) for m in use.moves)) for use in legal_uses(game)}
    assert uses == set(table.face_up_uses())
    reaches = within_reach(game)
    assert sorted(tuple(sorted(reach.trio.cards)) for reach in reaches) == sorted(table.scores_after_a_move())
    assert all(reach.trio in game.after(use).scores for reach in reaches for use in reach.uses)
    pile = next((pile for pile, power in table.face_up.items() if power), None)
    for trio in combinations(game.table, 3) if table.open and table.used else ():
        assert (game.refusal(Score(game.turn, trio, pile)) is None) == table.may_score(trio)


def follow(table, uses=False):
    game = replayed([table.header]).games[0]
    for event in table.events():
        game = game.after(from_plain(event, Events))
        check(game.summary(), table)
        if uses and game.winner is None:
            check_uses(game, table)
    assert game.winner is not None


@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_usable_and_scores_agree_with_brute_force_after_every_event(first):
    for seed in range(first, first + 250):
        follow(Table(seed, sets=1 + seed % 3, players=2 + seed // 3 % 3, rules=HOUSE_RULES[seed % 5]))


def test_the_uses_of_powers_and_the_scores_that_they_give_agree_with_brute_force():
    for seed in range(40):
        follow(Table(seed, sets=1 + seed % 3, players=2 + seed // 3 % 3, rules=HOUSE_RULES[seed % 4]), uses=True)


@pytest.mark.parametrize(("sets", "to_win"), [(2, 10), (6, 15)])
def test_long_games_with_many_powers_and_piles_that_run_out_agree_too(sets, to_win):
    for seed in range(3):
        follow(Table(seed, sets, players=2, rules={"several_powers": True, "powers_to_win": to_win}))
