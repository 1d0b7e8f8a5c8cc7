import pytest

from companion.core.sightings import CardObservation
from tests.companion.host.test_print_in_play import FACE, knowing_hats
from tests.support.commands import show


@pytest.mark.parametrize("printed", [True, False])
def test_words_that_the_table_has_said_no_to_are_neither_asked_nor_kept(store, printed):
    table = knowing_hats(store).touch("stone:yellow")
    show(table.host, CardObservation("hat", False, face=FACE, text="Har du en hatl", printed=printed))
    table.touch("no", "ask:cat", "magician:m3", "yes")
    assert "hatl" not in table.screen
    assert table.contents["questions"]["question-1"] == {"yes_for": ["m3"], "about": "cat"}
