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


def unsaid(counts):
    return counts["unsaid: other"]


@pytest.mark.parametrize("number", range(5))
@pytest.mark.parametrize("game", ["something-wild", "magicians"])
def test_an_unruly_game_is_followed_to_its_end(play, game, number):
    counts = play(game, number)
    assert counts["finished"] and any(key.startswith("unruly") for key in counts)
    assert game == "something-wild" or not unsaid(counts)


@pytest.mark.parametrize("game", ["something-wild", "magicians"])
def test_the_onlooker_sees_a_kiosk_that_keeps_quiet(play, game):
    class Quiet(Host):
        asks = None

    assert unsaid(play(game, 5, host_kind=Quiet, unruly=0.6))


def test_a_remark_that_names_nothing_says_nothing_and_is_needless(play):
    class Chatty(Host):
        has_a_question = False

        @property
        def asks(self):
            return f"Remark {len(self.journal.events)}"

    counts = play("something-wild", 5, host_kind=Chatty, unruly=0.6)
    assert unsaid(counts) and counts["needless"] > counts["turns"] / 2
