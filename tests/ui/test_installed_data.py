"""Commands on a machine that has the kiosk installed."""

import os
from contextlib import closing

import pytest

from companion.store import Store
from ui.cli import folder, main

SAVED = "tests/fixtures/format-2/everything.tcsave"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "unit").touch()
    (data := tmp_path / "kiosk").mkdir()
    monkeypatch.setattr(folder, "INSTALLED_UNIT", tmp_path / "unit")
    monkeypatch.setattr(folder, "INSTALLED_DATA", data)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "own"))
    return data


def test_a_command_means_the_installed_kiosks_data_and_leaves_them_the_kiosks(installed, tmp_path):
    owner = os.geteuid() or 4321
    os.chown(installed, owner, -1)
    assert main(["restore", SAVED]) == 0
    assert {file.stat().st_uid for file in installed.rglob("*")} == {owner}
    with closing(Store(installed, read_only=True)) as store:
        assert len(store.games.listed()) == 2 and not (tmp_path / "own").exists()


def test_a_user_who_may_not_open_them_is_refused(installed, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(os, "access", lambda path, _mode: path != installed)
    assert main(["restore", SAVED]) == 1
    assert "Use sudo" in capsys.readouterr().err and not (tmp_path / "own").exists()
    assert main(["restore", SAVED, "--data", str(tmp_path / "own")]) == 0
