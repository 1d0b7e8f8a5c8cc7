"""Each kind of power, used by touch."""

import pytest

from companion.core.sightings import CardObservation
from companion.games.something_wild.rules.places import WAYS
from tests.support.commands import show
from tests.ui.test_something_wild_flow import BLUE, GREEN, YELLOW, play, table

POWER = "power:a:power-1"


def with_power(visit, *told, seats=(), level=None):
    """A game whose red power is described as it is turned up."""
    visit.start("something-wild", *seats, before=("box", "new-box")).touch("colour:red", *told)
    return visit.touch("menu", "levels", f"level:yellow:{level}", "undo", "undo") if level else visit


def test_a_wild_card_scores_with_one_yes(visit):
    play(with_power(visit, "kind:wild", "cards:5"), "blue-5 green-1 red-8 green-7 red-9")
    assert "Each 5 counts as any card" in visit.words
    assert visit.press("yes").game.players[YELLOW].powers


@pytest.mark.parametrize("told", [("kind:hidden", "yes"), ("kind:manual", "yes")])
def test_a_power_that_leaves_scores_alone_lets_no_three_odd_cards_score(visit, told):
    play(with_power(visit, *told), "blue-5 green-1 purple-9 green-7 red-1").touch(POWER).press("yes")
    assert visit.host.journal.events[-2].power == "a:power-1"
    assert (visit.game.turn, visit.game.players[YELLOW].powers) == (GREEN, ())


def test_a_power_that_was_read_in_the_wrong_colour_keeps_its_kind(visit):
    visit.start("something-wild", before=("box", "new-box"))
    show(visit.host, CardObservation(None, False, text="Play an extra card", colour="blue"))
    power = visit.touch("recolour", "colour:purple").press("yes").game.powers["a:power-1"]
    assert (power.colour, power.effect.kind) == ("purple", "extra-play")


def test_a_power_that_changes_what_scores_is_trusted(visit):
    play(with_power(visit, "kind:scoring", "yes"), "blue-5 green-1 purple-9 green-7 red-1").touch(POWER).press("yes")
    assert visit.touch("card:yellow:0", "card:yellow:1", "card:yellow:2").game.players[YELLOW].powers


@pytest.mark.parametrize("way", WAYS, ids="-".join)
def test_a_move_lights_only_what_can_move_and_where_it_can_go(visit, way):
    with_power(visit, "kind:move", f"way:{way.source}:{way.to}", seats=["blue"])
    play(visit, "blue-5 green-1 purple-9 red-2").touch(POWER)
    card, lit = {
        "own": ("blue-5", {"card:yellow:0", "card:yellow:1"}),
        "opponent": ("green-1", {"card:green:0", "card:blue:0"}),
    }.get(way.source, ("yellow-7", set()))
    assert visit.host.prompt.lit == lit
    visit.touch({"own": "card:yellow:0", "opponent": "card:green:0"}.get(way.source, "pick:yellow-7"))
    if way.to == "opponent" and way.source != "opponent":
        assert visit.host.prompt.lit == {"row:green", "row:blue"}
        visit.touch("row:blue")
    holders = [seat for seat, player in visit.game.players.items() if card in player.table]
    assert (holders, visit.game.turn) == ({"own": [YELLOW], "opponent": [BLUE]}.get(way.to, []), GREEN)


def test_a_score_that_a_move_would_give_is_offered(visit):
    play(with_power(visit, "kind:move", "way:opponent:own"), "red-3 red-5 red-4")
    assert "Lion, take red 5 and score 3 · 4 · 5?" in visit.words
    assert visit.host.prompt.lit == {"card:yellow:0", "card:yellow:1", "card:green:0"}
    assert visit.press("yes", "yes").game.players[YELLOW].powers


FIVE_EACH = "blue-1 green-2 green-3 blue-4 purple-5 purple-6 yellow-7 yellow-8 blue-9 yellow-9"


def test_a_score_that_a_swap_would_give_comes_before_the_discard(visit):
    play(with_power(visit, "kind:swap"), f"{FIVE_EACH} red-9")
    assert "Lion, swap for yellow 9 and score 9 · 9 · 9?" in visit.words
    assert "Lion, discard 1 card" in visit.press("no").words
    assert visit.press("undo", "yes").host.prompt.lit == {f"card:yellow:{at}" for at in range(4)}
    visit.touch("card:yellow:0").press("yes")
    assert (table(visit, YELLOW), table(visit, GREEN).split()[-1]) == ("green-3 purple-5 yellow-7", "blue-1")


def test_a_silent_player_with_six_cards_selects_the_first_of_three(visit):
    with_power(visit, "kind:any-number", "cards:2", level="silent")
    play(visit, "blue-1 green-2 green-1 blue-4 purple-5 purple-6 yellow-7 yellow-8 blue-9 yellow-9 yellow-1")
    assert visit.touch("card:yellow:0").host.prompt.lit == {"card:yellow:0"}
    assert visit.touch("card:yellow:1", "card:yellow:5").game.players[YELLOW].powers
    while "discard 1 card" not in visit.words:
        visit.press("undo")
    assert "Discard blue 1?" in visit.touch("card:yellow:0").words
    assert (visit.press("yes").game.turn, table(visit, YELLOW).split()[0]) == (GREEN, "green-1")
