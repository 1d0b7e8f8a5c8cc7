import pytest
from gpiozero.pins.mock import MockFactory


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def board():
    factory = MockFactory()
    yield factory
    factory.reset()


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes shell scripts, which are then the only programs on the path."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def make(name, script):
        (folder / name).write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\ncd '{tmp_path}'\n{script}\n")
        (folder / name).chmod(0o755)

    return make
