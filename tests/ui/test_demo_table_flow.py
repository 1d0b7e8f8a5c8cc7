import pytest

from companion.games.magicians.rules.events import Answer, Roll
from companion.games.something_wild.rules.events import Play, Reveal, Score
from tests.support.newcomer import Newcomer


@pytest.mark.parametrize(("game", "kinds"), [("magicians", {Roll, Answer}), ("something-wild", {Reveal, Play, Score})])
def test_a_newcomer_plays_a_whole_game_on_the_demo_table(new_visit, game, kinds):
    visit = new_visit(camera="demo", seed=1).start(game)
    assert Newcomer(visit, seed=1).play()
    assert kinds <= {type(event) for event in visit.host.journal.events}
    assert visit.speaker.chimes.count("reading") > 10


def test_the_demo_table_stays_out_of_a_game_with_the_owners_box(new_visit):
    visit = new_visit(camera="demo").start("magicians", before=("box", "new-box"))
    assert "table" not in visit.page.targets and "roll and move. Which stone?" in visit.words
