import pytest

from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Answer, Land, Take, Unsure
from tests.support.commands import show
from tests.support.families import MagicianFamily
from tests.ui.tour import colourful_box

YELLOW, GREEN, BLUE, RED, PURPLE, ORANGE = Seat
CATS = {"m1", "m3", "m6", "m8"}


def markers(visit, seat):
    keys = [getattr(item, "key", None) or "" for item in visit.page.items]
    return {key.rpartition(":")[2] for key in keys if key.startswith(f"marker:{seat}:")}


def ask(visit, about, answer, target=None):
    visit.touch("stone:yellow", f"ask:{about}")
    if target and visit.host.prompt.who != target:
        visit.touch(f"row:{target}")
    return visit.do(answer)


def pass_turn(visit):
    return visit.touch("stone:blue").press("no")


def take(visit):
    return visit.touch("stone:yellow", "ask:take")


@pytest.mark.parametrize("seats", [(), ("blue", "red"), ("blue", "red", "purple", "orange")])
def test_a_whole_game_is_played_with_buttons_and_touches_and_again_in_one_touch(visit, seats):
    family = MagicianFamily(visit.start("magicians", *seats), seed=1).play()
    (last,) = [seat for seat, cards in family.cards.items() if cards]
    assert visit.game.winner == last
    assert f"{visit.game.name(last)} wins!" in visit.words
    players = visit.game.header.players
    visit.touch("yes")
    assert (visit.game.header.players, visit.host.journal.events) == (players, [])


def test_a_whole_game_is_played_by_touch_alone(visit):
    visit.touch("game:magicians", "yes", "yes")
    visit.do = visit.touch
    assert MagicianFamily(visit, seed=2).play().game.winner


def test_undo_goes_back_from_the_win_to_the_start_and_redo_comes_back(visit):
    MagicianFamily(visit.start("magicians"), seed=3).play()
    events = list(visit.host.journal.events)
    while "undo" in visit.page.targets:
        visit.press("undo")
    assert visit.host.journal.events == []
    while "redo" in visit.page.targets:
        visit.touch("redo")
    assert (visit.host.journal.events, "wins!" in visit.words) == (events, True)


def test_the_kiosk_reopens_on_the_question_that_was_being_asked(new_visit):
    visit = new_visit().start("magicians", "blue").touch("stone:green", "ask:cat", "row:blue")
    words = visit.words
    assert "Blue, does your magician have a cat?" in words
    assert new_visit().words == words


def test_an_answer_puts_markers_out(visit):
    ask(visit.start("magicians"), "cat", "yes")
    assert markers(visit, GREEN) == CATS


def test_one_undo_takes_back_a_guess_with_the_takes_that_it_forced(visit):
    visit.start("magicians", "blue").touch("stone:pink", "cell:green:m1").press("yes")
    assert visit.host.journal.events[-2:] == [Take(YELLOW, GREEN), Take(YELLOW, BLUE)]
    assert "Right! Yellow wins the card and takes one from Green and Blue. Green lays a new one." in visit.words
    visit.press("undo")
    assert visit.host.journal.events == [Land(YELLOW, Stone.PINK)]


def test_not_sure_is_an_answer_that_rules_nothing_out(visit):
    ask(visit.start("magicians"), "cat", "unsure")
    assert (len(markers(visit, GREEN)), visit.game.turn) == (8, GREEN)


def test_a_touch_on_a_cell_tells_why_and_leads_to_the_correction(visit):
    ask(visit.start("magicians"), "cat", "yes").touch("cell:green:m2")
    assert "If all answers were right, Green does not have Brix | Cat? Green said: Yes." in visit.words
    visit.touch("entry:1").press("no")
    assert markers(visit, GREEN) == set(visit.game.header.magicians) - CATS


def test_a_clash_shows_the_entries_and_one_is_changed(visit):
    ask(visit.start("magicians"), "cat", "yes")
    ask(pass_turn(visit), "wand", "yes")
    ask(pass_turn(visit), "cat", "no")
    assert [line.text for line in visit.host.prompt.lines] == ["Cat? Green said: Yes."]
    visit.touch("entry:1").press("no")
    assert (markers(visit, GREEN), visit.game.turn) == ({"m2", "m7"}, GREEN)


def test_after_a_clash_the_tray_can_start_afresh(visit):
    ask(visit.start("magicians"), "cat", "yes")
    ask(pass_turn(visit), "cat", "no").touch("afresh")
    assert markers(visit, GREEN) == set(visit.game.header.magicians) - CATS


def test_a_correction_names_the_later_answer_that_no_longer_fits(visit):
    ask(visit.start("magicians"), "hat", "yes")
    ask(pass_turn(visit), "hat:red", "yes")
    visit.touch("menu", "history", "entry:1").press("no")
    assert "no longer fits" in visit.words and "Hat, red? Green said: Yes." in visit.words
    visit.press("yes")
    assert isinstance(visit.host.journal.events[-1], Unsure)
    assert markers(visit, GREEN) == {"m2", "m4", "m6", "m8"}
    assert markers(visit.press("undo").press("undo"), GREEN) == {"m3", "m7"}


def test_the_table_is_fixed(visit):
    visit.start("magicians", "blue").touch("menu", "fix", "hand-:green", "hand-:green", "tokens+:blue", "row:blue")
    game = visit.press("yes").game
    assert (game.players[GREEN].hand, game.players[BLUE].tokens, game.turn) == (5, 1, BLUE)


def test_a_skipped_turn_asks_about_a_swap_and_a_take(visit):
    ask(visit.start("magicians"), "cat", "yes").touch("menu", "skip").press("yes").touch("row:yellow").press("yes")
    assert (len(markers(visit, GREEN)), visit.game.players[YELLOW].hand, visit.game.turn) == (8, 6, YELLOW)


def test_a_player_leaves(visit):
    visit.start("magicians", "blue").touch("menu", "leave", "row:yellow")
    assert (visit.game.playing, visit.game.turn) == ((GREEN, BLUE), GREEN)


def test_a_roll_offers_the_two_stones_in_reach_and_any_other_can_be_touched(visit):
    show(visit.start("magicians").host, DieObservation(2))
    assert {visit.host.prompt.yes.picture, visit.host.prompt.no.picture} == {"stone:pink", "stone:yellow"}
    visit.touch("stone:blue")
    assert {visit.game.header.path[at] for at in visit.game.players[YELLOW].pawn} == {Stone.BLUE}


def test_where_both_ways_give_one_colour_nothing_is_asked_and_both_places_are_kept(visit):
    show(visit.start("magicians").host, DieObservation(1))
    assert (visit.game.stone, visit.game.players[YELLOW].pawn) == (Stone.GREEN, {1, 23})
    assert visit.touch("stone:pink").game.stone is Stone.PINK


def test_a_second_question_card_makes_the_stone_green(visit):
    host = visit.start("magicians").host
    show(host, CardObservation("cat"))
    show(visit.press("yes").host, CardObservation("hat"))
    assert "Yellow, is this your second card?" in visit.words
    visit.press("yes", "no")
    assert host.journal.events[0] == Land(YELLOW, Stone.GREEN)
    assert (markers(visit, GREEN), visit.game.turn) == ({"m6", "m8"}, GREEN)


def test_a_seats_own_button_says_who_answered_and_what(new_visit):
    visit = new_visit('[buttons]\nyes = 17\nno = 27\n"yes:blue" = 5\n"no:blue" = 6').start("magicians", "blue")
    answer = visit.touch("stone:yellow", "ask:cat").press("no:blue").host.journal.events[-1]
    assert (type(answer), answer.target, answer.yes) == (Answer, BLUE, False)


def test_a_finished_game_is_seen_as_one_player_saw_it_only_once_all_agree(visit):
    take(visit.start("magicians")).note(YELLOW, "cell:green:m3")
    visit.touch("menu", "leave", "row:green", "review").press("yes")
    assert "Yellow takes a card from Green." in visit.words and "m3" in markers(visit, GREEN)
    assert "Does everyone agree" in visit.touch("row:yellow").words
    assert "m3" in markers(visit.press("no"), GREEN)
    assert "m3" not in markers(visit.touch("row:yellow").press("yes"), GREEN)


def test_a_cell_that_would_be_a_guess_tells_why_when_it_is_held(visit):
    pass_turn(ask(visit.start("magicians"), "cat", "yes")).touch("stone:pink").wait()
    point = visit.spot("cell:green:m2")
    visit.window.finger_down(point)
    visit.wait(2)
    visit.window.finger_up(point)
    assert "Green does not have Brix" in visit.words and visit.host.journal.draft is None


def test_an_answer_is_moved_to_the_player_who_gave_it_and_the_open_question_comes_back(visit):
    ask(visit.start("magicians", "blue"), "cat", "yes", GREEN).touch("stone:yellow", "ask:hat", "row:yellow")
    visit.touch("menu", "history", "entry:1", "row:blue")
    assert (markers(visit, BLUE), len(markers(visit, GREEN))) == (CATS, 8)
    assert "does your magician have a hat?" in visit.words


def test_a_skipped_turn_has_no_second_card(visit):
    show(visit.start("magicians").host, CardObservation("cat"))
    show(visit.touch("menu", "skip").press("no", "no").host, CardObservation("hat"))
    assert "Yellow, does your magician have a hat?" in visit.words


def test_a_double_press_does_not_sweep_the_win_away(visit):
    visit.start("magicians").touch("menu", "fix", *["hand-:green"] * 7, "yes", "stone:pink", "cell:green:m1")
    visit.press("yes").wait(0.2)
    visit.press_now("yes")
    assert "Yellow wins!" in visit.words


def test_a_stone_is_one_touch_away_while_the_camera_asks_about_a_card_that_nobody_drew(visit):
    show(visit.start("magicians").host, DieObservation(2))
    show(visit.host, CardObservation("cat", sure=False))
    assert "take a token or guess?" in visit.touch("stone:pink").words


def test_every_question_of_a_box_with_many_is_one_touch_away(visit):
    colourful_box(visit, 11).touch("game:magicians", "yes", "yes", "stone:yellow")
    keys = {choice.key for choice in visit.host.prompt.sheet}
    assert len(keys) == 46
    assert keys <= visit.page.targets.keys()
    answer = visit.touch("ask:shoes:white").press("yes").host.journal.events[-1]
    assert (answer.about, answer.yes_for) == ("shoes:white", ("m3", "m6"))


def test_the_menu_has_six_tiles_and_one_way_to_enter_an_answer(visit):
    visit.start("magicians", "blue").touch("menu")
    assert len([one for one in visit.page.targets.values() if one.rect and one.key != "undo"]) == 6
    assert visit.touch("group:mend").words.count("answer") == 1
