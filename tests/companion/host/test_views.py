import json
from itertools import count
from random import Random

import msgspec
import pytest

from companion.core.seats import Seat
from companion.core.serialization import from_plain, to_json
from companion.errors import Refusal
from companion.games.catalog import GAMES
from companion.host.commands import Note
from companion.host.host import Host
from companion.host.viewer import Viewer
from companion.host.views import SeatView
from companion.words import current_language
from tests.support.commands import choose
from tests.support.random_play import answer, new_journal

YELLOW, GREEN, BLUE = Seat.YELLOW, Seat.GREEN, Seat.BLUE


def hosted(store, game):
    host = Host(store, new_journal(game), count().__next__)
    return host, Viewer(host)


def note(host, seat, spot):
    return host.submit(Note(spot, seat=seat, prompt=host.prompt_id))


@pytest.mark.parametrize("game", GAMES)
def test_every_view_of_a_game_goes_through_json_and_is_up_to_date(store, game):
    (host, viewer), random = hosted(store, game), Random(1)
    for _step in range(150):
        answer(host, random)
        view = viewer.seat(GREEN)
        received = from_plain(json.loads(to_json(view)), SeatView)
        assert to_json(received) == to_json(view)
        assert (received.table.prompt.text, received.table.turn) == (host.prompt.text, host.game.turn)
        assert set(received.table.prompt.keys) == set(host.moves)


def test_each_view_is_in_a_language_of_its_own(store):
    host, viewer = hosted(store, "something-wild")
    for key in ("reveal:a:power-1", "yes", "pick:red-1", "yes", "pick:red-1"):
        choose(host, key)
    views = viewer.table(), viewer.seat(GREEN, "sv").table, viewer.seat(BLUE, "nb").table
    assert [view.language for view in views] == ["en", "sv", "nb"]
    for words in zip(*((v.prompt.text, v.refusal, v.news, v.board.piles[0].effect) for v in views), strict=True):
        assert len(set(words)) == 3, words
    assert viewer.lines([0], "sv")[0].text != viewer.lines([0])[0].text
    assert (len({view.prompt.id for view in views}), current_language()) == (1, "en")


@pytest.mark.parametrize("seed", range(3))
def test_a_note_shows_in_its_owners_view_and_in_no_other(store, seed):
    (host, _viewer), random = hosted(store, "magicians"), Random(seed)

    def seen():
        viewer = Viewer(host)  # A new one, since nothing may hide behind what an old one remembers.
        host.listeners.pop(0)
        history = viewer.lines(viewer.history())
        return to_json([viewer.table(), viewer.seat(GREEN), viewer.seat(BLUE), history]), viewer.seat(YELLOW)

    shown = 0
    for _step in range(80):
        answer(host, random)
        others, own = seen()
        note(host, YELLOW, f"cell:{random.choice((YELLOW, GREEN, BLUE))}:m{random.randint(1, 8)}")
        others_after, own_after = seen()
        assert others_after == others
        shown += own_after != own
    assert shown > 5


def test_a_seat_sees_its_own_magician(store):
    host, viewer = hosted(store, "magicians")
    assert note(host, GREEN, "cell:green:m3")
    assert [viewer.seat(seat).secrets.own for seat in (GREEN, BLUE)] == ["m3", None]


def test_the_table_is_sent_no_more_help_than_it_has_asked_for(store):
    host, viewer = hosted(store, "magicians")
    odds = {}
    for level in ("marks", "markers", "odds"):
        host.journal.options = msgspec.structs.replace(host.journal.options, resting=level)
        host.refresh()
        odds[level] = (viewer.table().board.rows[GREEN].odds or {}).get("m1")
    assert odds == {"marks": None, "markers": 1.0, "odds": 0.125}


def test_a_seat_that_nobody_has_gets_no_view(store):
    with pytest.raises(Refusal, match="Orange is not in this game"):
        hosted(store, "magicians")[1].seat(Seat.ORANGE)
