import errno
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.settings import TEMPLATE, load_settings, save_setting
from companion.settings.schema import Settings

TEXT = (Path(__file__).parent / "fixtures/settings-1.toml").read_text("utf-8")
OWN = Settings("sv", "2", 180, True, False, 0, {"yes": 5, "no": 6, "yes:green": 13}, {"yes": 23})


def load(folder, content):
    (folder / "settings.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings(folder)


def test_a_missing_file_is_written_and_says_the_defaults(tmp_path):
    assert load_settings(tmp_path / "new") == (Settings(), [])
    assert (tmp_path / "new/settings.toml").read_bytes() == TEMPLATE.read_bytes()
    assert load_settings(tmp_path / "new") == (Settings(), [])


def test_the_templates_examples_work_without_their_hash(tmp_path):
    found, mistakes = load(tmp_path, re.sub(r"(?m)^# (\S+ = \d+)$", r"\1", TEMPLATE.read_text("utf-8")))
    assert (len(found.buttons), len(found.lamps), mistakes) == (6, 3, [])


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        ("# Knappar för Åsa\n" + TEXT).encode("cp1252"),
        TEXT.replace('"sv"', "‘sv’").encode("cp1252"),
        TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" = ", "\u00a0=\u00a0"),
        TEXT.upper(),
        TEXT.replace("180", '"180"'),
        TEXT.replace('"sv"', "“sv”"),
        TEXT.replace("\n", ";\n"),
    ],
    ids=[
        "clean",
        "bom",
        "utf-16",
        "no-bom",
        "windows",
        "single",
        "crlf",
        "cr",
        "nbsp",
        "capitals",
        "quoted",
        "curly",
        "semicolons",
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content) == (OWN, [])


@pytest.mark.parametrize(
    "right, wrong, named, lost",
    [
        ('"sv"', '"de"', "language", {"language": "en"}),
        ('"sv"', "sv", "Line 3 (language)", {"language": "en"}),
        ('"sv"', '"sv', "language", {"language": "en"}),
        ("language", "langauge", "langauge", {"language": "en"}),
        ("180", "45", "rotation", {"rotation": 0}),
        ("180", "false", "rotation", {"rotation": 0}),
        ("180", "[" * 2000, "rotation", {"rotation": 0}),
        ("180", "180\nrotation = 90", "rotation", {}),
        ("180", "180\nRotation = 90", "rotation", {}),
        ("speech = true", "speech = 1", "speech", {"speech": False}),
        ("minutes = 0", "minutes = nan", "dim_minutes", {"dim_minutes": 5}),
        ("camera = 2", 'camera = "\\u0000"', "camera", {"camera": "auto"}),
        ("format = 1", "format = 2", "newer version", {}),
        ("no = 6", "no = 40", "buttons.no", {"buttons": {"yes": 5, "yes:green": 13}}),
        ("yes:green", "yes:pink", "buttons.yes:pink", {"buttons": {"yes": 5, "no": 6}}),
        ("yes = 23", "yes = 6", "lamps.yes cannot have pin 6, since buttons.no", {"lamps": {}}),
        ("yes = 23", "yes = 23\nsounds = true", "sounds must stand above", {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_key_and_the_rest_applies(tmp_path, right, wrong, named, lost):
    found, (mistake,) = load(tmp_path, TEXT.replace(right, wrong))
    assert named in mistake
    assert found == replace(OWN, **lost)


def test_lamps_under_a_broken_heading_do_not_become_buttons(tmp_path):
    found, mistakes = load(tmp_path, TEXT.replace("[lamps]\nyes", "[lamps\nundo"))
    assert (found, len(mistakes)) == (replace(OWN, lamps={}), 2)


def test_a_file_past_the_limit_is_refused_whole(tmp_path):
    found, (mistake,) = load(tmp_path, TEXT + "#" * 40_000)
    assert found == Settings() and "32 kB" in mistake


def test_saving_changes_one_value_and_keeps_the_comments(tmp_path):
    load(tmp_path, TEXT)
    save_setting(tmp_path, "language", "nb")
    assert (tmp_path / "settings.toml").read_text("utf-8") == TEXT.replace('"sv"', '"nb"')


@pytest.mark.parametrize("text", [TEXT.upper(), TEXT.replace('"sv"', "sv"), TEXT.replace("language", "#")])
def test_a_setting_can_be_saved_over_one_that_is_odd_broken_or_gone(tmp_path, text):
    load(tmp_path, text)
    save_setting(tmp_path, "language", "nb")
    assert load_settings(tmp_path) == (replace(OWN, language="nb"), [])


@pytest.mark.parametrize("key, value", [("rotation", 45), ("colour", "red"), ("lamps", {"yes": 17})])
def test_a_wrong_value_is_not_saved(tmp_path, key, value):
    with pytest.raises(BadInput, match=key):
        save_setting(tmp_path, key, value)
    assert load_settings(tmp_path) == (Settings(), [])


def test_on_a_full_disk_the_old_file_stays_whole_and_a_missing_one_is_no_matter(tmp_path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    load(tmp_path, TEXT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        save_setting(tmp_path, "sounds", True)
    assert [file.name for file in tmp_path.iterdir()] == ["settings.toml"]
    assert load_settings(tmp_path) == (OWN, [])
    assert load_settings(tmp_path / "new") == (Settings(), [])


ODD_LINES = ["[[buttons]]", "[language]", "language.x = 1", "buttons = 3", "lamps.no = 4", "[buttons.yes]", 'a = """']


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TEXT.splitlines() + ODD_LINES) | st.text(max_size=12), max_size=14))
def test_no_file_stops_the_kiosk_or_gives_a_pin_two_jobs(tmp_path, lines):
    found, _ = load(tmp_path, "\n".join(lines))
    pins = [*found.buttons.values(), *found.lamps.values()]
    assert len(pins) == len(set(pins))
    try:
        save_setting(tmp_path, "language", "nb")
    except BadInput:
        assert load_settings(tmp_path)[0] == found
    else:
        assert load_settings(tmp_path)[0] == replace(found, language="nb")
