import re

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.seats import Seat
from companion.games.magicians.rules.events import Guess
from companion.games.something_wild.rules.events import Score
from companion.host.viewer import Viewer
from companion.store import bin
from companion.vision.pictures import encode
from tests.support.families import MagicianFamily, WildFamily
from ui.screens.grown_up_gate import OPEN_FOR

PICTURE = encode(np.zeros((30, 20, 3), np.uint8))


def won_by(visit, name):
    visit.touch("game:magicians", "name:yellow", *["new-name"] * bool(visit.kiosk.store.games.listed()))
    return visit.type(name).press("yes", "yes", "yes").touch("menu", "leave", "row:green").press("no")


def solve(visit, off_by=0):
    one, other = map(int, re.search(r"(\d) × (\d)", visit.words).groups())
    return visit.touch(*(f"digit:{digit}" for digit in str(one * other + off_by)))


def test_after_something_wild_the_order_is_by_powers_and_all_that_is_said_is_true(visit):
    WildFamily(visit.start("something-wild", Seat.BLUE, Seat.RED), seed=3).play()
    game, events = visit.game, visit.host.journal.events
    ending = Viewer(visit.touch("ending").host).ending()
    powers = [len(game.players[one.seat].powers) for one in ending.placings]
    assert powers == sorted(powers, reverse=True) and ending.placings[0].seat == game.winner
    assert [one.place for one in ending.placings] == [1 + sum(more > own for more in powers) for own in powers]
    assert len({one.picture for one in ending.placings}) > 2
    for one in ending.placings:
        assert one.praise in visit.words
        if one.picture == "score":
            assert str(sum(isinstance(e, Score) and e.player == one.seat for e in events)) in one.praise
    assert ending.turning_points[-1].text.startswith(f"{game.name(game.winner)} scores")


def test_in_the_magician_game_whoever_goes_out_first_is_last(visit):
    MagicianFamily(visit.start("magicians", Seat.BLUE), seed=1).play()
    games, ending = visit.host.journal.games, Viewer(visit.touch("ending").host).ending()
    first_out = next(seat for game in games for seat in game.players if game.is_out(seat))
    assert ending.placings[-1].seat == first_out and all(re.search(r"[1-9]", one.praise) for one in ending.placings)
    last = [event for event in visit.host.journal.events if isinstance(event, Guess)][-1]
    assert ending.turning_points[-1].who == last.player


def test_a_player_is_renamed_with_their_wins(visit):
    won_by(visit, "Bo").touch("family", "member:Bo", "rename").type("sse").press("yes")
    assert "Bosse" in visit.words and "Wins: 1 of 1" in visit.words and "Bo won" in visit.words
    visit.touch("undo", "undo")
    assert "Bosse | Wins: 2 of 2" in won_by(visit, "Bosse").touch("family").words
    assert "Bo | Wins: 1 of 1" in won_by(visit.touch("undo"), "Bo").touch("family").words


def test_our_games_tells_time_box_and_standing(visit):
    visit.start("something-wild").touch("menu", "home", "games")
    assert re.search(r"Not finished · [-\d]{10} \d\d:\d\d · Forest \| Powers: Lion 0, Panda 0", visit.words)


def test_a_deleted_game_player_and_box_come_back_whole(new_visit):
    visit = won_by(new_visit(), "Bo")
    visit.kiosk.store.boxes.save(Box("Ours", "magicians"))
    visit.touch("games", "delete:game:0").press("yes").touch("undo", "family", "member:Bo", "delete").press("yes")
    visit.touch("undo", "boxes", "box:Ours", "delete").press("yes")
    visit = new_visit()
    store = visit.kiosk.store
    assert store.games.latest() is None and "Ours" not in store.boxes.all()
    visit.touch("games", "bin", "bring-back:0", "bring-back:0", "bring-back:0", "undo")
    assert "Bo won" in visit.words and "Ours" in store.boxes.all() and not store.bin.contents()
    assert "Bo | Wins: 1 of 1" in visit.touch("undo", "family").words


def test_the_bin_keeps_the_last_ten_and_a_box_keeps_its_pictures_beside_a_namesake(visit):
    store = visit.kiosk.store
    for number in range(bin.KEPT + 2):
        store.boxes.save(Box("Ours", "magicians"), [(f"card-{number}", PICTURE)])
        store.bin.delete_box("Ours")
    store.boxes.save(Box("Ours", "magicians"))
    assert len(store.bin.contents()) == bin.KEPT
    store.bin.contents()[0].bring_back()
    assert [(one.label, one.data) for one in store.boxes.pictures("Ours 2")] == [("card-11", PICTURE)]


@pytest.fixture
def gated(new_visit):
    return new_visit("grown_up_gate = true")


def test_the_settings_open_only_for_the_right_sum_and_then_stay_open_a_while(gated):
    asked = gated.touch("settings").words
    assert "Here is another" in solve(gated, off_by=1).words and gated.words != asked
    assert "Language" in solve(gated).words and "Language" in gated.touch("undo", "settings").words
    gated.touch("undo").wait(OPEN_FOR)
    assert "Ask a grown-up" in gated.touch("settings").words


def test_a_child_who_presses_yes_deletes_nothing(gated):
    won_by(gated, "Bo").touch("games", "delete:game:0").press("yes", "yes", "no")
    assert gated.kiosk.store.games.listed()
    solve(gated.touch("delete:game:0").press("yes"))
    assert not gated.kiosk.store.games.listed()
