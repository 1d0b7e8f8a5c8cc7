import random
from itertools import count

import pytest

from companion.core.journal import Journal
from companion.core.notes import ON_EVENT, NoteKey
from companion.core.prompt import Options
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Answer, Guess, Land, Pass, Swap, Take
from companion.games.magicians.views import advice
from companion.games.magicians.views.helper import Secrets
from companion.host.host import Host
from companion.store import Store
from companion.store.records import write_record
from tests.support.commands import choose
from tests.support.families import MagicianFamily

RULES = GAMES["magicians"]
YELLOW, GREEN, BLUE, *_others = Seat


def journal(*events, players=(YELLOW, GREEN)):
    made = Journal(
        RULES, RULES.new_header(RULES.demo_boxes, players=players), Options(dict.fromkeys(players, "advice"))
    )
    made.act(events)
    return made


def secrets(made, seat):
    return Secrets(made.position(), made.ids, made.notes, seat)


def asked(yes_for):
    return Land(YELLOW, Stone.YELLOW), Answer(YELLOW, GREEN, yes_for, True)


TAKE = Land(YELLOW, Stone.YELLOW), Take(YELLOW, GREEN)
PASS, SWAP = ((Land(GREEN, Stone.BLUE), event(GREEN)) for event in (Pass, Swap))


def test_the_one_to_ask_is_the_one_whose_answer_settles_most():
    trays = {GREEN: dict.fromkeys("abcd", 0.25), BLUE: {"a": 0.5, "c": 0.5}}
    assert advice.whom_to_ask(trays, ("a", "b")) is BLUE
    assert advice.whom_to_ask(trays, ("a", "c")) is GREEN
    assert advice.whom_to_ask(trays, ()) is None


def test_a_swap_is_advised_when_the_others_are_close():
    blue = Land(GREEN, Stone.BLUE)
    assert secrets(journal(*asked(("m1", "m2")), blue), GREEN).peek().lines == [
        "Swap! Their best guess drops from 50 % to 13 %."
    ]
    assert secrets(journal(*TAKE, blue), GREEN).peek().lines[0].startswith("No need to swap")


def test_advice_uses_the_players_own_notes_and_nobody_elses():
    made = journal(
        *asked(("m1", "m2")), *PASS, Land(BLUE, Stone.BLUE), Pass(BLUE), *TAKE, players=(YELLOW, GREEN, BLUE)
    )
    before = secrets(made, BLUE).peek()
    made.notes.update([secrets(made, YELLOW).touched(GREEN, "m1")])
    assert "Green has number 2, 100 %" in secrets(made, YELLOW).peek().lines[0]
    assert secrets(made, BLUE).peek() == before


def test_a_note_goes_to_the_take_that_it_can_have_been():
    made = journal(*TAKE, *SWAP, *asked(("m1",)), *SWAP, *TAKE)
    made.notes.update([secrets(made, YELLOW).touched(GREEN, "m2")])
    made.notes.update([secrets(made, YELLOW).touched(GREEN, "m3")])
    assert secrets(made, YELLOW).took == {9: "m2", 1: "m3"}
    assert secrets(made, YELLOW).touched(GREEN, "m4") is None


def test_a_note_that_cannot_be_true_is_pointed_out_to_its_owner():
    made = journal(*asked(("m1",)), *PASS, *TAKE)
    made.notes.update([secrets(made, YELLOW).touched(GREEN, "m1")])
    peek = secrets(made, YELLOW).peek()
    assert (peek.trays[GREEN], "cannot be right" in peek.lines[-1]) == ({"m1": 1.0}, True)
    assert peek.impossible == {GREEN: ["m1"]}


def test_an_own_magician_that_does_not_fit_ones_answers_is_pointed_out():
    made = journal(*asked(("m1", "m2")))
    for magician, told in (("m3", True), ("m2", False)):
        made.notes.update([secrets(made, GREEN).touched(GREEN, magician)])
        assert any("does not fit your answers" in line for line in secrets(made, GREEN).peek().advice) == told


def test_a_magician_that_was_won_cannot_be_noted_as_ones_own():
    made = journal(Land(YELLOW, Stone.PINK), Guess(YELLOW, GREEN, "m1", True), Take(YELLOW, GREEN))
    assert [secrets(made, GREEN).touched(GREEN, key) is None for key in ("m1", "m2")] == [True, False]


@pytest.mark.parametrize(("on_blue", "then", "own"), [("m2", Swap, "m2"), ("m1", Swap, "m1"), (None, Swap, None),
                                                      ("m2", Pass, "m2"), (None, Pass, "m1")])  # fmt: skip
def test_a_magician_that_is_noted_before_yes_on_blue_is_kept(on_blue, then, own):
    made = journal(*TAKE)
    made.notes.update([secrets(made, GREEN).touched(GREEN, "m1")])
    made.act([Land(GREEN, Stone.BLUE)])
    made.notes.update([secrets(made, GREEN).touched(GREEN, on_blue)] if on_blue else [])
    made.act([then(GREEN)])
    assert secrets(made, GREEN).peek().own == own
    made.act([*TAKE, *SWAP])
    assert secrets(made, GREEN).peek().own is None


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, 0), (1e-9, 1), (0.125, 13), (0.125 - 1e-15, 13), (0.9999, 99), (1, 100)]
)
def test_percentages_never_round_doubt_away(chance, shown):
    assert advice.percent(chance) == shown


class NotingHands:
    def __init__(self, store, noting):
        self.host = Host(store, journal(players=(YELLOW, GREEN, BLUE)), count().__next__)
        self.noting, self.public = noting, []

    def do(self, key):
        host = self.host
        choose(host, key)
        for entry, event in zip(host.journal.ids, host.journal.events, strict=True):
            if self.noting and isinstance(event, Take) and self.noting.random() < 0.1:
                card = self.noting.choice((None, *host.game.header.magicians))
                host._set_note(NoteKey(event.player, ON_EVENT, entry, event.target), card)
        history = [RULES.line(host.position, at) for at in RULES.history(host.position)]
        self.public.append((host.prompt, host.game.trays(), history, write_record(host.journal.record())))


@pytest.mark.parametrize("seed", range(3))
def test_no_prompt_tray_history_or_export_depends_on_a_note(tmp_path, seed):
    store = Store(tmp_path)
    plain, noting = NotingHands(store, None), NotingHands(store, random.Random(seed))
    for hands in (plain, noting):
        MagicianFamily(hands, seed).play()
    store.close()
    assert noting.host.journal.notes and plain.public == noting.public
