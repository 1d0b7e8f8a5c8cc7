"""A card that is nearly full, and the bin that is emptied to make room."""

import shutil
from types import SimpleNamespace

from tests.support.teaching_table import rest


def test_too_little_room_for_a_backup_is_told_until_there_is_more(new_visit, monkeypatch):
    visit, disk = new_visit().start("magicians"), SimpleNamespace(free=15_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: disk)
    visit.wait(6)
    assert "No backup" in visit.words and "Delete old games or boxes" in visit.touch("trouble").words
    disk.free *= 10
    visit.press("yes").wait(6)
    assert "No backup" not in visit.words


def test_the_bin_is_emptied_only_after_a_yes(new_visit):
    visit = new_visit().start("magicians").touch("menu", "home", "games", "delete:game:0", "yes", "bin")
    assert rest(visit.touch("empty", "no")).kiosk.store.bin.contents()
    assert not rest(visit.touch("empty", "yes")).kiosk.store.bin.contents()
    assert "wait here" in visit.words and "empty" not in visit.page.targets
