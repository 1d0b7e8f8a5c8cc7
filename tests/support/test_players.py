import pytest

from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from tests.support.onlookers import whole_game


@pytest.fixture
def play(tmp_path):
    store = Store(tmp_path)
    yield lambda game, number, **more: whole_game(store, list(GAMES[game].demo_boxes), number, **more).counts
    store.close()


def silent(counts):
    return {key for key in counts if key.startswith("silent")}


@pytest.mark.parametrize("number", [1, 4, 5, 8, 11])
@pytest.mark.parametrize("game", ["something-wild", "magicians"])
def test_an_unruly_game_is_followed_to_its_end_with_no_silent_disagreement(play, game, number):
    counts = play(game, number)
    assert counts["finished"] and any(key.startswith("unruly") for key in counts) and not silent(counts)


@pytest.mark.parametrize("number", [370, 376, 399, 461, 667, 668, 680, 788, 794, 853, 893, 896, 2026, 2139, 2594, 2893])
def test_games_in_which_a_shorter_story_is_the_wrong_one(play, number):
    counts = play("something-wild", number)
    assert counts["finished"] and not silent(counts) and counts["acts"] < 3 * counts["turns"]


@pytest.mark.parametrize(
    "number", [9279, 10004, 10018, 10048, 10069, 10085, 10109, 10495, 12219, 12356, 12529, 12833, 13682, 14815]
)
def test_games_in_which_two_stories_leave_the_same_cards(play, number):
    counts = play("something-wild", number)
    assert counts["finished"] and not silent(counts)


def test_the_onlooker_sees_a_kiosk_that_keeps_quiet(play):
    class Quiet(Host):
        asks = None

    assert "silent: cards" in play("something-wild", 5, host_kind=Quiet)
    assert silent(play("magicians", 5, host_kind=Quiet))
