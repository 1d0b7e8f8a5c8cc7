import pytest

from calibration.games.magicians import MagicianBox
from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.rules.events import Roll
from tests.support.commands import show


def waiting(visit):
    return [seen.sighting for seen in visit.host.journal.inbox.waiting()]


@pytest.mark.parametrize("key", ["rolled-again", "forget"])
def test_undo_brings_back_the_roll_that_waited_and_redo_uses_it_again(visit, key):
    host = visit.start("magicians").host
    show(host, DieObservation(2))
    show(host, DieObservation(5))
    events = list(visit.touch(*["menu"] * (key == "forget"), key).host.journal.events)
    assert waiting(visit) == []
    visit.press("undo")
    assert (host.journal.events, waiting(visit)) == ([Roll("yellow", 2)], [DieObservation(5)])
    assert "rolled-again" in visit.page.targets
    assert (waiting(visit.touch("redo")), host.journal.events) == ([], events)


def test_undo_after_telling_who_has_something_takes_back_one_step_at_a_time(visit):
    visit.start("magicians", before=("box", "new-box")).touch("stone:yellow")
    show(visit.host, CardObservation("cat", text="Har den en katt?", printed=True))
    visit.touch("magician:m1", "magician:m2", "magician:m5").press("yes", "undo")
    box = MagicianBox(visit.kiosk.store, "Our box")
    assert (visit.host.journal.draft.question.yes_for, box.meanings) == (("m1", "m2", "m5"), {})
    assert visit.press("undo").host.journal.draft.question.yes_for == ("m1", "m2")
    assert "Green: Har den en katt?" in visit.touch("redo", "redo").words
    assert [one.yes_for for one in box.meanings.values()] == [("m1", "m2", "m5")]


def test_undo_after_touching_the_wrong_row_keeps_the_card(visit):
    visit.start("magicians", "blue").touch("stone:yellow", "ask:cat", "row:blue").press("undo")
    assert "Cat? Who answers?" in visit.words
