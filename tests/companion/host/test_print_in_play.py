from itertools import count

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from tests.support import commands
from tests.support.commands import choose, undo

FACE = np.full((56, 40, 3), 200, np.uint8)
ANY_SIX = "Any 6 can be any number"


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


class Table:
    """A game with a camera and the box “Ours”, which starts empty."""

    def __init__(self, store, game, **contents):
        if "Ours" not in store.boxes.all():
            store.boxes.save(Box("Ours", game, contents), [])
        ruleset, self.boxes = GAMES[game], store.boxes
        header = ruleset.new_header([store.boxes.get("Ours")], players=(Seat.RED, Seat.BLUE))
        self.host = Host(store, Journal(ruleset, header), count().__next__)
        self.host.refresh(camera=True)

    def show(self, label, text="", sure=True, colour=""):
        known = label is not None
        commands.show(
            self.host, CardObservation(label, sure and known, face=FACE, text=text, printed=known, colour=colour)
        )
        return self

    def touch(self, *keys):
        for key in keys:
            assert choose(self.host, key), f"{key} is not among {list(self.host.moves)}"
        return self

    def ask(self, label, text, sure=True):
        return self.touch("stone:yellow").show(label, text, sure)

    @property
    def screen(self):
        return self.host.prompt.text

    @property
    def faces(self):
        return {label: pictures for label, pictures in self.boxes.labels("Ours").items() if pictures}

    @property
    def contents(self):
        return self.boxes.get("Ours").contents


def knowing_hats(store):
    table = Table(store, "magicians").show("hat", "Har du en hatt?").touch("magician:m2", "yes")
    assert table.screen == "Blue: Har du en hatt?"
    return table.touch("yes")


def test_a_new_attribute_is_marked_once_and_its_card_is_learnt(store):
    table = knowing_hats(store)
    assert table.contents["questions"] == {"hat": {"yes_for": ["m2"], "about": "hat", "text": "Har du en hatt?"}}
    assert table.faces == {"hat": 1}
    assert set(table.host.game.trays()[Seat.BLUE]) == {"m2"}


def test_a_card_about_a_known_attribute_costs_no_touch_and_is_asked_in_its_own_words(store):
    table = knowing_hats(store).ask("hat", "Bär din magiker hatt på huvudet?")
    assert table.screen == "Red: Bär din magiker hatt på huvudet?"
    assert table.faces == {"hat": 1}
    assert set(table.touch("no").host.game.trays()[Seat.RED]) == {f"m{n}" for n in (1, 3, 4, 5, 6, 7, 8)}


def test_a_learnt_card_keeps_its_words_in_the_next_game(store):
    knowing_hats(store)
    table = Table(store, "magicians")
    commands.show(table.host, CardObservation("hat", face=FACE))
    assert table.screen == "Blue: Har du en hatt?"


def test_what_the_magicians_are_known_to_have_answers_a_card(store):
    cast = {f"m{n}": {"has": ["hat:blue"] if n == 3 else []} for n in range(1, 9)}
    table = Table(store, "magicians", magicians=cast).show("hat:blue", "Blå hatt?").touch("yes")
    assert set(table.host.game.trays()[Seat.BLUE]) == {"m3"}


def test_a_take_card_is_entered_with_nothing_taught(store):
    table = Table(store, "magicians").show("take", "Ta ett kort från en motspelare")
    assert table.host.game.players[Seat.BLUE].hand == 6
    assert table.faces == {"take": 1}


def test_a_doubtful_question_teaches_nothing_until_it_is_confirmed(store):
    table = knowing_hats(store).ask("hat", "Har du en hatt?", sure=False)
    assert (table.screen, table.faces) == ("Is the card “Hat”?", {"hat": 1})
    assert "Har du en hatt?" in table.host.prompt.why
    assert (table.touch("yes").screen, table.faces) == ("Red: Har du en hatt?", {"hat": 2})


def test_a_card_that_negates_is_shown_with_its_words_and_asked_about(store):
    table = knowing_hats(store).ask(None, "Saknar du hatt?")
    assert table.screen == "“Saknar du hatt?”"
    assert table.touch("ask:other", "magician:m2", "yes").screen == "Red: Saknar du hatt?"
    assert table.contents["questions"]["question-1"]["yes_for"] == ["m2"]


def with_a_power(store):
    table = Table(store, "something-wild").show(None, ANY_SIX, colour="red")
    assert (table.screen, table.host.prompt.why) == (f"“{ANY_SIX}”", "Red. Each 6 counts as any number. Is that right?")
    return table.touch("yes")


def test_a_new_power_costs_one_yes_and_keeps_its_words(store):
    table = with_a_power(store)
    effect = {"kind": "any-number", "cards": {"number": 6}, "text": ANY_SIX}
    assert table.contents["powers"] == {"power-1": {"colour": "red", "effect": effect}}
    assert table.faces == {"power-1": 1}
    assert [power.effect.spoken for power in table.host.game.powers.values()] == [ANY_SIX]


def test_no_to_the_offer_drops_the_reading_and_lets_the_table_describe_the_power(store):
    table = Table(store, "something-wild").show(None, ANY_SIX, colour="red").touch("no", "kind:swap")
    assert table.contents["powers"]["power-1"] == {"colour": "red", "effect": {"kind": "swap"}}


def test_a_power_whose_colour_is_in_doubt_asks_for_that_first(store):
    table = Table(store, "something-wild").show(None, ANY_SIX).touch("colour:blue", "yes")
    assert table.contents["powers"]["power-1"]["colour"] == "blue"


@pytest.mark.parametrize(("words", "powers"), [(ANY_SIX, 1), ("Any 7 can be any number", 2)])
def test_a_power_that_the_box_has_is_not_learnt_twice_and_its_twin_is_new(store, words, powers):
    with_a_power(store)
    table = Table(store, "something-wild").show(None, words, colour="red").touch("yes")
    assert len(table.contents["powers"]) == powers


def test_a_sure_card_teaches_itself_and_undo_takes_that_back(store):
    table = with_a_power(store).show("blue-5")
    assert table.host.game.players[Seat.RED].table == ("blue-5",)
    assert "blue-5" in table.faces
    undo(table.host)
    assert "blue-5" not in table.faces


def test_a_doubtful_card_teaches_nothing_until_it_is_confirmed(store):
    table = with_a_power(store).show("blue-6", sure=False)
    assert "blue-6" not in table.faces
    assert "blue-6" in table.touch("yes").faces
