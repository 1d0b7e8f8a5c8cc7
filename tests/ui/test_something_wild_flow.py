import pytest

from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.games.something_wild.rules.events import Discard, End, Score, Use
from companion.store.records import write_record
from tests.support.commands import show
from tests.support.families import WildFamily

YELLOW, GREEN, BLUE, *_others = Seat
SIX_IS_ANY_NUMBER, EXTRA_PLAY, SWAP, EIGHT_IS_ANY_NUMBER = "a:power-4", "a:power-3", "a:power-6", "a:power-7"


def start(visit, power, *seats, before=()):
    return visit.start("something-wild", *seats, before=before).touch(f"reveal:{power}")


def play(visit, cards):
    for card in cards.split():
        (add,) = [key for key in visit.page.targets if key.startswith("add:")]
        visit.touch(add, f"pick:{card}")
    return visit


def table(visit, seat):
    return " ".join(visit.game.players[seat].table)


ONE_SHORT = "yellow-4 green-1 blue-4 purple-9"


@pytest.mark.parametrize("seats", [(), ("blue",), ("blue", "red")])
def test_a_whole_game_is_played_with_buttons_and_touches(visit, seats):
    family = WildFamily(visit.start("something-wild", *seats), seed=len(seats)).play()
    assert len(visit.game.players[visit.game.winner].powers) == 3
    assert set(family.costs["plain turn"]) == {2}
    assert max(family.costs["turn with a score"]) <= 4


def test_three_sets_are_played_together(visit):
    visit.start("something-wild", "blue", "red", before=("box", "box:demo-sea", "box:demo-space", "undo"))
    assert len(visit.game.piles) == 3
    assert WildFamily(visit, seed=5).play().game.winner


def test_a_card_of_the_powers_colour_takes_the_figure_and_the_turn_ends_by_itself(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), "red-5")
    assert (visit.game.holder, visit.game.turn) == (YELLOW, GREEN)
    assert "Lion plays red 5 and takes the figure." in visit.words and "A red card takes the figure" in visit.words


def test_a_card_that_lies_face_up_is_refused_in_plain_words(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), "red-5 red-5")
    assert "Red 5 lies face up already" in visit.words
    assert table(visit, GREEN) == ""


def test_one_yes_uses_the_power_and_scores(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), f"{ONE_SHORT} red-6")
    assert "Lion, score 4 · 4 · 6 as a set?" in visit.words
    visit.press("yes")
    assert [type(event) for event in visit.host.journal.events[-2:]] == [Use, Score]
    assert visit.game.players[YELLOW].powers == (SIX_IS_ANY_NUMBER,)


def test_a_power_that_cannot_be_used_says_why(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), "red-5").touch("pile:a")
    assert "Panda needs that power’s figure. Play red to take it." in visit.words


def test_a_hint_says_only_that_there_is_a_score(visit):
    start(visit, SIX_IS_ANY_NUMBER).touch("menu", "levels", "level:yellow:hint", "undo", "undo")
    play(visit, f"{ONE_SHORT} red-6")
    assert "Lion, you can score!" in visit.words and not visit.host.prompt.lit
    visit.touch("card:yellow:0", "card:yellow:1", "card:yellow:2")
    assert visit.game.players[YELLOW].powers == (SIX_IS_ANY_NUMBER,)


def test_silence_looks_the_same_with_a_score_and_without(visit):
    start(visit, SIX_IS_ANY_NUMBER).touch("menu", "levels", "level:yellow:silent", "undo", "undo")
    with_a_score = play(visit, f"{ONE_SHORT} green-4").words
    without = play(visit.press("undo", "undo"), "green-7").words
    assert with_a_score.replace("green 4", "green 7") == without
    visit.touch("card:yellow:0", "card:yellow:1", "card:yellow:2")
    assert "Score three of one number, or three in a row of one colour." in visit.words


def test_the_next_card_ends_a_turn_with_an_optional_power(visit):
    play(start(visit, EXTRA_PLAY), "purple-1")
    assert "Lion may use a power" in visit.words
    play(visit, "red-2")
    assert (table(visit, GREEN), visit.game.turn) == ("red-2", YELLOW)


def test_a_swap_shows_which_cards_may_be_swapped(visit):
    play(start(visit, SWAP), "red-1 blue-2 green-3").touch(f"power:{SWAP}")
    assert visit.host.prompt.lit == {"card:yellow:0", "card:yellow:1"}
    assert visit.touch("card:yellow:0").host.prompt.lit == {"card:green:0"}
    visit.touch("card:green:0")
    assert (table(visit, YELLOW), table(visit, GREEN)) == ("green-3 blue-2", "red-1")


def test_a_manual_power_moves_any_cards_and_any_three_then_score(visit):
    start(visit, "a:power-1", before=("box", "box:demo-space", "box:demo-forest", "undo"))
    play(visit, "red-1 blue-2 green-7").touch("power:a:power-1", "add:yellow", "pick:purple-9")
    visit.touch("card:green:0", "row:yellow", "card:yellow:0", "hand").press("yes")
    assert (table(visit, YELLOW), table(visit, GREEN)) == ("green-7 purple-9 blue-2", "")
    assert visit.touch("card:yellow:0", "card:yellow:1", "card:yellow:2").game.players[YELLOW].powers


def test_the_kiosk_asks_whose_card_it_is_when_it_could_be_an_extra_play(visit):
    show(play(start(visit, EXTRA_PLAY), "purple-1").host, CardObservation("red-2"))
    assert "Whose card is red 2?" in visit.words
    assert table(visit.press("yes"), YELLOW) == "purple-1 red-2"
    assert table(visit.press("undo", "no"), GREEN) == "red-2"


def test_the_next_card_is_held_while_a_discard_is_due(visit):
    start(visit, EIGHT_IS_ANY_NUMBER)
    play(visit, "red-1 green-1 red-3 green-3 red-5 green-5 red-7 green-7 red-9 green-9 yellow-2")
    show(visit.host, CardObservation("purple-2"))
    assert "The next card is seen. It waits for this. | Lion, discard 1 card" in visit.words
    visit.touch("card:yellow:0")
    assert [type(event) for event in visit.host.journal.events[-3:-1]] == [Discard, End]
    assert "purple-2" in table(visit, GREEN)


def test_going_back_for_a_missed_score_referees_what_followed_anew(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), f"{ONE_SHORT} green-4 red-2")
    assert visit.game.holder == GREEN
    visit.touch("menu", "missed", "missed:0", f"reveal:{EIGHT_IS_ANY_NUMBER}")
    assert visit.game.players[YELLOW].powers == (SIX_IS_ANY_NUMBER,)
    assert (visit.game.holder, table(visit, GREEN)) == (None, "green-1 purple-9 red-2")
    assert visit.press("undo").game.holder == GREEN


def test_going_back_names_what_no_longer_fits(visit):
    play(start(visit, EXTRA_PLAY), "yellow-4 green-1 blue-4 green-9 green-4 purple-2")
    visit.touch(f"power:{EXTRA_PLAY}", "pick:red-7", "menu", "missed", "missed:0", f"reveal:{SWAP}")
    assert "no longer fits" in visit.words and "Panda uses a power" in visit.words
    assert table(visit.press("yes"), GREEN) == "green-1 green-9 purple-2"


def test_the_table_has_the_last_word_and_undo_takes_it_back(visit):
    play(start(visit, SIX_IS_ANY_NUMBER, "blue"), "red-5 blue-1")
    visit.touch("menu", "fix", "card:yellow:0", "add:blue", "pick:red-5", "pile:a", "holder:blue", "row:green", "yes")
    assert (table(visit, YELLOW), table(visit, BLUE), visit.game.holder, visit.game.turn) == ("", "red-5", BLUE, GREEN)
    assert visit.press("undo").game.turn == BLUE


def test_house_rules_are_in_the_record(visit):
    rules = ("house-rules", "powers:False", "powers_to_win:1", "icon:1", "yes")
    play(start(visit, SIX_IS_ANY_NUMBER, before=rules), "green-1 blue-2 green-2 blue-7 green-3").press("yes")
    assert (visit.game.winner, visit.game.holder) == (YELLOW, YELLOW)
    assert '"figure_numbers": [1], "rules": {"powers": false, "powers_to_win": 1}' in write_record(
        visit.host.journal.record()
    )


def test_an_unknown_power_is_described_once_and_known_in_the_next_game(visit):
    visit.start("something-wild", before=("box", "new-box")).touch("colour:red", "kind:any-colour", "cards:blue")
    assert "Each blue card counts as any colour" in visit.words
    visit.touch("menu", "home").start("something-wild")
    assert [choice.key for choice in visit.host.prompt.sheet] == ["reveal:a:power-1", "reveal:new"]


def test_a_manual_power_is_typed_in_the_owners_words(visit):
    visit.start("something-wild", before=("box", "new-box")).touch("colour:red", "kind:manual", "type")
    visit.type("Gi bort én").touch("yes").press("yes")
    assert visit.game.powers["a:power-1"].effect.text == "Gi bort én"


def test_a_silent_player_finds_a_missed_score_alone(visit):
    start(visit, SIX_IS_ANY_NUMBER).touch("menu", "levels", "level:yellow:silent", "undo", "undo")
    play(visit, f"{ONE_SHORT} green-4 red-2").touch("menu", "missed")
    assert [choice.picture for choice in visit.host.prompt.sheet] == ["avatar:yellow"]
    visit.touch("missed:yellow", "card:yellow:0", "card:yellow:1", "card:yellow:2", f"reveal:{SWAP}")
    assert visit.game.players[YELLOW].powers == (SIX_IS_ANY_NUMBER,)


def test_nobody_goes_back_past_a_fixed_table(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), f"{ONE_SHORT} green-4").press("no")
    visit.touch("menu", "fix", "add:yellow", "pick:purple-2", "yes", "menu", "missed")
    assert "No score was missed" in visit.words


def test_house_rules_and_figure_icons_are_kept_for_the_next_game(visit):
    first = start(visit, SWAP, before=("house-rules", "powers_to_win:2", "icon:5", "yes")).game.header
    assert visit.touch("menu", "home").start("something-wild").game.header == first


def test_two_new_sets_of_the_owners_are_combined(visit):
    assert len(visit.start("something-wild", before=("box", "new-box") * 2).game.piles) == 2


def test_a_camera_that_is_switched_on_in_mid_game_enters_no_score_that_it_has_not_seen(visit):
    visit.start("something-wild").touch("reveal:a:power-1")
    for card in ("red-4", "blue-1", "yellow-4", "blue-7", "purple-4"):
        play(visit, card)
    events = list(visit.host.journal.events)
    visit.touch("menu", "settings", "camera:demo", "undo", "undo")
    for _frame in range(8):
        visit.kiosk.camera.watcher.loop.step(visit.kiosk.camera.table.read())
        visit.wait()
        visit.catch_up()
    assert list(visit.host.journal.events) == events and "score 4 · 4 · 4" in visit.words
