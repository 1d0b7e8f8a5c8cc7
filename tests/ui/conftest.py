import pytest

from hardware.feed import Feed
from tests.support.teaching_table import without_print
from tests.support.visit import Visit


@pytest.fixture
def new_visit(tmp_path):
    """Each call switches the kiosk on again, on the same data."""
    visits = []

    def switch_on(settings=None, **keywords):
        if visits:
            visits.pop().close()
        if settings is not None:
            (tmp_path / "settings.toml").write_text(settings, encoding="utf-8")
        visits.append(Visit(tmp_path, **keywords))
        return visits[0]

    yield switch_on
    for visit in visits:
        visit.close()


@pytest.fixture
def visit(new_visit):
    return new_visit()


@pytest.fixture
def illegible():
    with without_print():
        yield


@pytest.fixture
def quick_feed(monkeypatch):
    monkeypatch.setattr("ui.parts.camera.Feed", lambda opener: Feed(opener, interval=0.01, patience=0.5, retry=0.02))
