"""An empty box under the camera, from frames to the game."""

from contextlib import closing

import cv2
import pytest

from companion.core.box import Box
from companion.core.table import ZoneKind
from companion.games.magicians.rules.events import Answer
from companion.games.something_wild.rules.events import Play
from companion.store import Store
from tests.companion.tracking.tables import SeenTable, entered, new_host, touch
from tests.support.layouts import ready_layout
from tests.support.printed_cards import INKS, number_card, worded_card


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def empty_box(store, game):
    store.boxes.save(Box("Ours", game), [])
    table = SeenTable(store, new_host(store, store.boxes.get("Ours")), layout=ready_layout(game))
    table.wait()
    return table, table.host


def small(face):
    return cv2.resize(face, (207, 320), interpolation=cv2.INTER_AREA)


def test_questions_are_asked_in_their_own_words_and_each_only_once(store):
    table, host = empty_box(store, "magicians")
    hat, cat = (small(worded_card(f"Har din magiker en {thing}?")) for thing in ("hatt", "katt"))
    for face, thing, magician in ((hat, "hatt", "m1"), (cat, "katt", "m2"), (hat, "hatt", None)):
        touch(host, "stone:yellow")
        table.top.draw_question(face, on_top=True)
        table.wait(4)
        touch(host, *((f"magician:{magician}", "yes") if magician else ()))
        assert host.prompt.text.endswith(f": Har din magiker en {thing}?")
        touch(host, "no")
        table.wait(2, hand=table.top.point(ZoneKind.QUESTION, down=0.9))
        table.wait(4)
        assert host.journal.draft is None
    assert [answer.about for answer in entered(host, Answer)] == ["hat", "cat", "hat"]
    assert store.boxes.labels("Ours").keys() == {"hat", "cat"}


def test_a_power_costs_one_yes_and_cards_cost_nothing(store):
    table, host = empty_box(store, "something-wild")
    table.top.set_stack(ZoneKind.PILE, 0, [small(worded_card("Any 6 is wild", trim=INKS["red"]))])
    table.wait(9)
    assert host.prompt.text == "“Any 6 is wild”"
    touch(host, "yes")
    rows = [{}, {}]
    for turn, card in enumerate(("purple-6", "blue-9", "green-2")):
        rows[turn % 2][card] = small(number_card(card, "corners"))
        table.top.set_row(turn % 2, rows[turn % 2])
        table.wait(7)
    assert [play.card for play in entered(host, Play)] == ["purple-6", "blue-9", "green-2"]
    assert store.boxes.labels("Ours") == {"power-1": 1, "purple-6": 1, "blue-9": 1, "green-2": 1}
    assert host.asks is None
