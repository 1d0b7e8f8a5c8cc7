import pytest

from tests.support.phones import LOOPBACK, Phone
from ui.phones import limits


@pytest.fixture(autouse=True)
def unrationed(monkeypatch):
    """A test asks in a second what a table does in an hour, and the server would sleep that off."""
    monkeypatch.setattr(limits, "SERVER_CPU", limits.Rate(limits.SERVER_CPU.burst, 1))


@pytest.fixture
def new_table(new_visit):
    """Each call switches the kiosk on again, with phones on."""

    def switch_on(address=LOOPBACK, **keywords):
        visit = new_visit(phones=address, **keywords)
        visit.kiosk.phones.start()
        return visit

    return switch_on


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def new_phone():
    phones = []

    def scan(visit, *arguments, **keywords):
        phones.append(Phone(visit, *arguments, **keywords))
        return phones[-1]

    yield scan
    for phone in phones:
        phone.close()
