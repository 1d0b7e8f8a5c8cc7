"""What would hold the screen up is done on another thread, and comes out the same."""

import threading
from random import Random

import pytest

from companion.core.box import Box
from companion.core.journal import Journal
from companion.games.magicians.prompts import wording
from companion.games.magicians.rules.events import Answer, Unsure
from companion.host.commands import Correct
from companion.host.worker import finish_refereeing, in_background
from companion.store import boxes
from companion.vision.pictures import encode
from tests.companion.games.magicians.test_proofs import many_swaps
from tests.companion.record_lines import replayed
from tests.support.random_play import face
from tests.support.teaching_table import rest


@pytest.fixture(scope="module")
def record():
    return replayed(many_swaps(0, hand=3, rounds=100)[0][:-1])


@pytest.fixture
def playing(visit, record):
    visit.window.stack.play(Journal.of(record))
    return visit


@pytest.fixture
def correcting(playing, record):
    """The first answer is touched while the other thread is busy. Gives its place, and what lets that thread go."""
    free, first = threading.Event(), next(at for at, one in enumerate(record.events) if isinstance(one, Answer))
    in_background(free.wait)
    playing.wait()
    playing.host.submit(Correct(first, seat=None, prompt=playing.host.prompt_id))
    yield first, free.set
    free.set()


def test_the_first_answer_of_a_long_game_is_corrected_after_a_wait(playing, correcting, record):
    first, let_go = correcting
    assert "One moment…" in playing.words
    let_go()
    playing.wait()
    playing.touch("unsure")
    journal = playing.host.journal
    assert isinstance(journal.events[first], Unsure)
    assert playing.game.summary() == journal.games[0].after(*journal.events).summary()
    playing.press("undo")
    assert (journal.events, playing.game.summary()) == (record.events, record.games[-1].summary())


def test_undo_ends_the_wait_and_the_late_prompt_is_dropped(playing, correcting):
    playing.window.press("undo", playing.clock.now + 1)
    prompt, asked = playing.host.prompt_id, playing.host.prompt.text
    correcting[1]()
    finish_refereeing()
    playing.wait()
    assert (playing.host.prompt_id, playing.host.prompt.text, playing.host.journal.draft) == (prompt, asked, None)


def test_the_history_puts_only_its_page_into_words(playing, record, monkeypatch):
    playing.touch("menu")
    worded, line = set(), wording.line
    monkeypatch.setattr(wording, "line", lambda position, at: worded.add(at) or line(position, at))
    assert playing.touch("history").words
    first_page, end = sorted(worded), len(record.events)
    assert 0 < len(first_page) < 10
    assert first_page == [*range(end - len(first_page), end)]
    assert playing.touch("page+").words
    assert sorted(worded) == [*range(end - 2 * len(first_page), end)]


def test_a_long_game_is_resumed_behind_a_screen_that_shows_progress(playing, record):
    playing.touch("menu", "home").wait()
    playing.window.press("yes")
    assert "One moment…" in playing.words
    assert rest(playing).host.journal.events == record.events


def test_a_large_box_is_read_ahead_once(visit, monkeypatch):
    monkeypatch.setattr(boxes, "SLOW_BYTES", 100)
    visit.kiosk.store.boxes.save(Box("Ours", "magicians"), [("cat", encode(face(Random(1))))])
    visit.window.stack.box("Ours", "magicians")
    assert "One moment…" in visit.words
    assert "export" in rest(visit).page.targets
    assert not visit.kiosk.store.boxes.loading(["Ours"]).is_slow
