"""Everything to a USB stick, and back on a new card."""

from contextlib import closing

import pytest

from tests.companion.store.tables import state
from tests.support.teaching_table import rest
from tests.support.visit import Visit


@pytest.fixture
def stick(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("stick")
    monkeypatch.setattr("ui.screens.sticks.sticks", lambda: [folder])
    return folder


def save(visit):
    return rest(rest(visit.touch("save-all")).press("yes"))


def restore(visit):
    return rest(rest(rest(visit.touch("restore")).touch("file:0")).press("yes"))


def test_the_family_plays_on_with_a_new_card_and_its_own_settings(visit, stick, tmp_path_factory):
    visit.start("magicians").touch("stone:pink", "menu", "settings", "speech:True")
    assert "Everything is on the stick" in save(visit).words
    with closing(Visit(tmp_path_factory.mktemp("new card"))) as new:
        assert "Everything is restored" in restore(new.touch("settings")).words
        assert "take a token or guess?" in new.press("yes", "yes").words
        assert state(new.host.journal) == state(visit.host.journal)
        assert new.kiosk.preferences.settings.speech
        assert not new.kiosk.notices.troubles


def test_restoring_in_mid_game_closes_that_game(visit, stick):
    save(visit.start("magicians").touch("menu", "settings")).press("yes", "no")
    visit.window.stack.go_home()
    restore(visit.start("something-wild").touch("menu", "settings"))
    assert visit.host is None
    assert [game.header.game for game in visit.kiosk.store.games.listed()] == ["magicians"]


def test_a_file_that_is_something_else_is_refused_before_anything_is_asked(visit, stick):
    (stick / "holiday.tcsave").write_text("Hej")
    assert "not a file of everything" in rest(rest(visit.touch("settings", "restore")).touch("file:0")).words
