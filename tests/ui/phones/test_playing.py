"""What a phone shows of a game, and the moves that it can make."""

from random import Random

import pytest

from companion.core.journal import TABLE
from companion.games.magicians.rules.events import Answer
from tests.support import random_play
from tests.support.phones import nodes, set_levels
from ui.games.catalog import GAME_UIS
from ui.phones.client import PageState, PhoneClient
from ui.phones.game_page import GamePage
from ui.phones.link import Role
from ui.phones.markup import WebPage


def markers(phone, seat):
    """What a screen reader says of each, after the magician's name."""
    buttons = phone.look().buttons.items()
    return [node[1]["aria-label"].partition(", ")[2] for key, node in buttons if f"cell:{seat}:" in key]


def answers(visit):
    return [event for event in visit.host.journal.events if isinstance(event, Answer)]


def test_each_phone_shows_its_own_level_in_its_own_language(table, new_phone):
    table.start("magicians", "blue", "red").touch("stone:yellow", "ask:cat", "row:green").press("yes")
    set_levels(table, yellow="marks", blue="markers", red="advice")
    yellow, blue, red = (new_phone(table).join(seat) for seat in ("yellow", "blue", "red"))
    green = new_phone(table, language="de,sv-SE,en").join("green")

    assert set(markers(yellow, "green")) == {""}
    assert set(markers(blue, "green")) == {"", "ruled out"}
    assert {state[-1] for state in markers(red, "green")} == {"%", "t"}
    assert ["Best guess" in phone.words for phone in (yellow, blue, red)] == [False, False, True]
    assert "Grön" in green.words and "Grön" not in blue.words + table.words


def test_a_card_that_was_taken_is_noted_and_explained(table, new_phone):
    yellow = new_phone(table.start("magicians")).join("yellow").tap("stone:yellow", "ask:take")

    yellow.tap("cell:green:m4", "mark:cell:green:m4")
    assert markers(yellow, "green")[3] == "you took it"
    assert "You took this card from Green." in yellow.tap("cell:green:m4").words
    assert set(markers(yellow.tap("unmark:cell:green:m4"), "green")) == {""}


def test_the_one_who_is_guessed_at_is_told_the_truth_and_answers_alone(table, new_phone):
    yellow, green = (new_phone(table).join(seat) for seat in ("yellow", "green"))
    table.start("magicians")
    green.look().tap("own", "own:m5")

    yellow.tap("stone:pink", "cell:green:m5", "guess:cell:green:m5")
    assert "Your answer is Yes" in green.words
    yellow.tap("cell:green:m6", "guess:cell:green:m6")
    assert "Your answer is No" in green.words
    assert ("yes" in yellow.buttons, "yes" in green.buttons) == (False, True)


def test_the_asker_enters_the_answer_of_a_player_with_no_phone(table, new_phone):
    new_phone(table.start("magicians")).join("yellow").tap("stone:yellow", "ask:cat", "no")
    assert [(event.target, event.yes) for event in answers(table)] == [("green", False)]


def test_with_just_the_trays_any_phone_enters_anyones_answer(table, new_phone):
    table.start("magicians", "blue", before=("house-rules", "turns:False", "yes"))
    yellow, green = (new_phone(table).join(seat) for seat in ("yellow", "green"))

    yellow.tap("name:green", "ask:cat")
    green.tap("yes")
    yellow.tap("name:blue", "ask:hat", "no")

    assert [(event.player, event.yes) for event in table.host.journal.events] == [("green", True), ("blue", False)]


def test_two_phones_that_answer_at_once_make_one_entry(table, new_phone):
    table.start("magicians", "blue").touch("stone:green", "ask:cat")
    green, blue = (new_phone(table).join(seat) for seat in ("green", "blue"))
    table.wait()

    green.send("yes"), blue.send("no")
    table.wait(), table.wait()

    assert len(answers(table)) == 1


def test_a_stale_or_doubled_tap_does_nothing(table, new_phone):
    table.start("magicians").touch("stone:green", "ask:cat")
    set_levels(table, green="marks")
    green = new_phone(table).join("green")
    first = green.page["prompt"]

    green.tap("mark:cell:yellow:m1").send("mark:cell:yellow:m1").look()
    assert list(table.host.journal.notes.values()) == [["m1"]]

    green.tap("yes")
    table.touch("ask:hat").wait()
    green.send("yes", prompt=first).look()
    assert len(answers(table)) == 1


def test_a_tv_can_do_nothing_to_the_game(table, new_phone):
    tv = new_phone(table.start("magicians"), "tv").join()
    table.wait()
    tv.send("stone:blue").look()
    assert (list(tv.buttons), table.host.journal.events) == (["languages"], [])


def test_moves_from_phones_keep_the_kiosk_awake_and_notes_do_not(table, new_phone):
    yellow = new_phone(table.start("magicians")).join("yellow")
    table.wait(600)
    assert yellow.tap("own", "own:m1") and table.kiosk.dimmer.dimmed
    assert yellow.tap("stone:blue") and not table.kiosk.dimmer.dimmed


def test_something_wild_shows_the_figure_ones_powers_and_hints_at_ones_level(table, new_phone):
    table.start("something-wild")
    power = table.host.prompt.sheet[0]
    table.touch(power.key)
    yellow, colour = new_phone(table).join("yellow"), power.picture.colour
    assert "In the middle" in yellow.words
    for mine, theirs in ((f"{colour}-4", "yellow-1"), (f"{colour}-5", "purple-9")):
        yellow.tap("add:yellow", f"pick:{mine}")
        table.touch("add:green", f"pick:{theirs}")
    assert "You have it" in yellow.words

    def hint():
        found = [node for node in nodes(yellow.look().page["root"]) if node[1].get("class") == "hint"]
        return [node[1]["alt"] for hint in found for node in nodes(hint) if node[1].get("alt")] if found else None

    assert hint() == [f"{colour} 3", f"{colour} 6"]
    set_levels(table, yellow="hint")
    assert hint() == []
    set_levels(table, yellow="silent")
    assert hint() is None

    set_levels(table, yellow="show")
    yellow.look().tap("add:yellow", f"pick:{colour}-6", "yes")
    yellow.tap(table.host.prompt.sheet[0].key)
    assert f"{power.label} You can use it once you have played a card." in yellow.words
    assert [node[1]["alt"] for node in nodes(yellow.page["root"]) if node[1].get("class") == "needs"] == ["Figure"]


@pytest.mark.parametrize("game", GAME_UIS)
def test_every_answer_to_every_prompt_is_on_some_phone(visit, game):
    """So that a new prompt, or a new kind of spot, cannot be left to the kiosk unnoticed."""
    random, tried = Random(1), set()
    client = visit.kiosk.play(random_play.new_journal(game))
    host = visit.host

    def offered(seat):
        page = WebPage(Role.SEAT)
        phone = PhoneClient(host, client.viewer, seat, PageState("en"))
        board = GAME_UIS[game].phone
        GamePage(board(page, phone, board.own_pictures(phone.view, host.store.boxes))).encoded()
        return set(page.actions)

    for _step in range(250):
        prompt = client.view.prompt
        shape = type(host.journal.draft), frozenset(key.partition(":")[0] for key in prompt.keys)
        if shape not in tried and not host.game.winner and not (host.journal.draft and host.journal.holder == TABLE):
            tried.add(shape)
            wanted = {key for key in prompt.keys if not key.startswith(("yes:", "no:"))}
            wanted -= {one.key for one in prompt.menu}
            if prompt.sheet or prompt.lines:  # They cover the board.
                wanted -= host.prompt.spots.keys()
            assert wanted <= set().union(*map(offered, client.view.players)), prompt.text
        random_play.step(host, random)
    assert len(tried) > 8
