import pytest

from ui.parts.notices import Notices
from ui.parts.preferences import Preferences

OURS = "speech = true\n[buttons]\nyes = 5\nno = 6\n"


def started(data):
    preferences = Preferences(data, notices := Notices())
    return preferences.settings, [trouble.long for trouble in notices.troubles]


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "settings.toml").write_text(OURS)
    Preferences(tmp_path, Notices()).set("dim_minutes", 15)
    return file


@pytest.mark.parametrize("left", [None, b"", bytes(512)])
def test_settings_that_are_gone_are_put_back_and_that_is_told_once(file, left):
    before, told = started(file.parent)
    file.unlink() if left is None else file.write_bytes(left)
    after, told_now = started(file.parent)
    assert (after, told, ["put back" in notice for notice in told_now]) == (before, [], [True])
    assert started(file.parent) == (before, [])


def test_a_garbled_line_keeps_its_last_good_value(file):
    before = started(file.parent)[0]
    file.write_text(file.read_text().replace("true", "tr\x15e").replace("no =", "no ?"))
    after, told = started(file.parent)
    assert (after, len(told)) == (before, 2)


def test_a_change_from_outside_applies_and_is_named_and_the_former_file_is_kept(file):
    former = file.read_text()
    file.write_text(former.replace("yes = 5", "yes = 7"))
    settings, (told,) = started(file.parent)
    assert settings.buttons == {"yes": 7, "no": 6} and "since the last start: buttons." in told
    assert (file.parent / "backups/settings-before.toml").read_text() == former
