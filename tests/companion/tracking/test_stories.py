"""What keeping several stories is for: a camera that errs, cards that nobody saw, and players who change chairs."""

from itertools import islice

import pytest

from companion.core.box import Box
from companion.core.serialization import to_plain
from companion.core.story_filter import LAG, REACH
from companion.core.table import ZoneKind
from companion.games.something_wild.rules.cards import DECK
from companion.games.something_wild.rules.events import Play, Reveal, Score
from companion.host.viewer import Viewer
from tests.companion.tracking.tables import BLUE, FOREST, GREEN, YELLOW, entered, touch
from tests.companion.tracking.test_rows import A_SET, SIX_CARDS, cards, next_power, started
from tests.support.commands import undo


@pytest.fixture
def table(store):
    return started(store)


@pytest.fixture
def own(store):
    """With a box that has no picture yet, and can learn."""
    store.boxes.save(box := Box("own", FOREST.game, FOREST.contents))
    return started(store, box=box)


def remarks(table):
    said = []
    table.host.listeners.append(lambda _change: table.host.asks and said.append(table.host.asks))
    return said


def history(table):
    viewer = Viewer(table.host)
    return [line.text for line in viewer.lines(viewer.history())]


def test_a_card_that_is_taken_back_is_replaced_without_a_word(table):
    said = remarks(table)
    table.play("red-4", "blue-1", "green-7")
    table.take(0, "green-7")
    table.lay(0, "yellow-2")
    assert (cards(table, YELLOW), said) == (["red-4", "yellow-2"], [])


def test_one_sure_misreading_does_not_outweigh_two_looks(table):
    said = remarks(table)
    table.play("red-4", "blue-1", "red-9", "blue-2")
    table.change(0, "red-4", label="purple-6")
    table.change(0, "purple-6", label="red-4")
    assert (cards(table, YELLOW), table.host.game.turn, said) == (["red-4", "red-9"], YELLOW, [])


def test_a_card_that_is_found_a_round_late_was_played_in_its_turn(table):
    table.play("red-4", "blue-1")
    table.lay(1, "blue-2")
    table.lay(0, "red-9", "red-1")
    assert [play.player for play in entered(table.host, Play)] == [YELLOW, GREEN, YELLOW, GREEN, YELLOW]
    assert table.host.asks is None


def test_the_screen_keeps_its_story_until_the_table_rests(table):
    table.play("red-4", "blue-1", "green-7")
    table.take(0, "green-7", wait=0.2)
    assert cards(table, YELLOW) == ["red-4", "green-7"]
    table.lay(0, "green-7")
    assert len(table.host.journal.acts) == 4


def test_a_score_that_is_put_back_is_taken_back(table):
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4")
    table.lay(0, "red-4", "blue-4", "yellow-4")
    assert (entered(table.host, Score), len(cards(table, YELLOW)), table.host.asks) == ([], 3, None)


def test_what_nobody_saw_is_not_invented(table):
    table.play(*A_SET[:4])
    table.take(0, "red-4", "blue-4", wait=None)
    next_power(table, "power-1", "power-2")
    assert to_plain(entered(table.host, Play)[-1])["unseen"] == ("colour",)
    assert history(table)[-3:-1] == ["Lion plays a 4.", "Lion scores red 4, blue 4 and a 4."]


def test_the_game_goes_on_past_a_card_that_cannot_be_read_and_it_can_be_named_later(own, store):
    own.play("red-4", "blue-1", None, "blue-2")
    row = Viewer(own.host).table().board.rows[YELLOW]
    assert (row.unseen, own.host.game.turn, own.host.asks) == (row.cards[1:], YELLOW, "Which card is this?")
    assert own.host.subject.crop is not None
    touch(own.host, "yes", "pick:green-9")
    assert (cards(own, YELLOW), own.host.game.holder, own.host.asks) == (["red-4", "green-9"], YELLOW, None)
    assert store.boxes.labels("own")["green-9"] == 1
    undo(own.host)
    assert own.host.game.unseen and "green-9" not in store.boxes.labels("own")


def test_a_card_that_was_named_and_has_left_is_not_the_next_unknown_one(table):
    table.play(*SIX_CARDS, None)
    touch(table.host, "pick:purple-6")
    table.take(0, None)
    table.lay(1, "green-1")
    table.take(1, "green-1")
    table.lay(0, None)
    assert table.host.asks == "Which card is this?"


def test_a_later_look_answers_that_question(table):
    table.play("red-4", "blue-1", None, "blue-2")
    table.change(0, None, label="green-9", sure=True)
    assert (cards(table, YELLOW), table.host.game.holder, table.host.asks) == (["red-4", "green-9"], YELLOW, None)


def test_no_to_a_doubtful_card_lets_the_table_name_it(table):
    table.lay(0, "red-6", sure=False)
    table.lay(1, "blue-1")
    touch(table.host, "no", "pick:red-9")
    assert ([play.card for play in entered(table.host, Play)], table.host.asks) == (["red-9", "blue-1"], None)


@pytest.mark.parametrize("label", [None, "red-6"])
def test_not_a_card_gives_the_turn_back(table, label):
    table.lay(0, label, sure=False)
    touch(table.host, "not-a-card")
    assert (cards(table, YELLOW), table.host.game.turn, table.host.asks) == ([], YELLOW, None)


def test_the_game_goes_on_past_a_power_that_cannot_be_read_and_it_can_be_named_later(own):
    own.play(*A_SET)
    own.take(0, "red-4", "blue-4", "yellow-4", wait=None)
    next_power(own, "power-1", None)
    own.lay(1, "blue-2")
    assert "blue-2" in cards(own, GREEN) and Viewer(own.host).table().board.piles[0].top is None
    assert history(own)[-2] == "A power is turned up."
    touch(own.host, "reveal:a:power-2")
    assert entered(own.host, Reveal)[1:] == [Reveal("a:power-2")]
    assert (own.host.game.holder, own.host.asks) == (GREEN, None)


def test_a_power_that_is_turned_up_after_the_next_card_takes_no_touch(table):
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4", wait=None)
    table.take(0, "power-1", kind=ZoneKind.PILE)
    table.lay(1, "red-2")
    table.lay(0, "power-2", kind=ZoneKind.PILE)
    assert (table.host.game.piles["a"], table.host.game.turn, table.host.asks) == ("a:power-2", YELLOW, None)


@pytest.mark.parametrize("to", [(1, 0), (2, 1), (1, 3)])
@pytest.mark.parametrize("wait", [None, 2.0])
def test_players_who_change_chairs_keep_their_cards_and_their_turns(table, to, wait):
    table.play("red-4", "blue-1", "red-9", "blue-2")
    rows = cards(table, YELLOW), cards(table, GREEN)
    for zone, row in enumerate(rows):
        table.take(zone, *row * (to[zone] != zone), wait=wait)
    for zone, row in enumerate(rows):
        table.lay(to[zone], *row * (to[zone] != zone), wait=wait)
    table.lay(to[0], "purple-7")
    table.lay(to[1], "yellow-6")
    assert (cards(table, YELLOW), cards(table, GREEN)) == ([*rows[0], "purple-7"], [*rows[1], "yellow-6"])
    assert table.host.asks is None


def test_zones_that_were_learnt_wrongly_follow_the_rows_that_the_table_fixes(store):
    table = started(store, players=(YELLOW, GREEN, BLUE))
    table.lay(1, "red-3")  # Lion's card, in zone 0, was missed.
    table.lay(2, "red-5")
    touch(table.host, "fix", "card:yellow:0", "card:green:0", "add:green", "pick:red-3", "add:blue", "pick:red-5")
    touch(table.host, "add:yellow", "pick:red-1", "row:yellow", "yes")
    table.lay(0, "red-1", "blue-1")
    table.lay(1, "blue-3")
    assert (cards(table, YELLOW), cards(table, GREEN)) == (["red-1", "blue-1"], ["red-3", "blue-3"])
    assert table.host.asks is None


def test_the_zones_follow_a_mended_playing_order(store):
    table = started(store, players=(YELLOW, GREEN, BLUE))
    for zone, card in enumerate(("red-1", "red-3", "red-5")):
        table.lay(zone, card)
    touch(table.host, "order", "row:yellow", "row:blue", "no")
    table.lay(0, "blue-1")
    table.lay(1, "blue-3")
    assert (cards(table, BLUE), table.host.asks) == (["red-3", "blue-3"], None)


def test_a_restart_in_mid_score_loses_nothing(table):
    table.play(*A_SET[:4])
    table.take(0, "red-4", "blue-4", wait=0.2)
    table.restart()
    next_power(table, "power-1", "power-2")
    assert entered(table.host, Score)


def test_the_log_and_the_stories_do_not_grow_with_the_game(table):
    table.play(*SIX_CARDS)
    for at, card in enumerate(islice([card for card in DECK if card not in SIX_CARDS] * 2, 44)):
        table.lay(at % 2, card)
        table.take(at % 2, card)
    inbox = table.host.journal.inbox
    assert len(entered(table.host, Play)) == 54 and len(inbox.log.entries) <= 2 * LAG
    assert len(inbox.beliefs.leader.events) < REACH + 3 * LAG < len(table.host.journal.events)
