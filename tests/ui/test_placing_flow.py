from companion.store.records import read_record, write_record
from tests.ui.screens.test_demo_table import do, watch
from tests.ui.test_something_wild_flow import EXTRA_PLAY, GREEN, SIX_IS_ANY_NUMBER, SWAP, YELLOW, start


def put(visit, power, place):
    return visit.touch("powers", f"put:{power}", f"to:{place}")


def test_a_score_that_nobody_entered_is_caught_up_with_and_the_next_power_is_asked_for(new_visit):
    put(start(new_visit(), SIX_IS_ANY_NUMBER).touch("menu", "fix"), SIX_IS_ANY_NUMBER, GREEN).press("yes")
    visit = new_visit()
    assert visit.game.players[GREEN].powers == (SIX_IS_ANY_NUMBER,)
    assert visit.touch(f"reveal:{SWAP}").game.piles == {"a": SWAP}
    assert "Fixed: Panda has a power" in visit.touch("menu", "history").words


def test_a_wrong_face_up_power_is_replaced_and_can_come_up_later(visit):
    put(start(visit, SIX_IS_ANY_NUMBER).touch("menu", "fix"), SWAP, "face-up")
    assert (visit.game.piles, visit.game.face_down("a")) == ({"a": SWAP}, 9)
    put(visit, SWAP, "face-down").press("yes").touch(f"reveal:{SIX_IS_ANY_NUMBER}")
    assert visit.game.piles == {"a": SIX_IS_ANY_NUMBER}


def test_a_collected_power_goes_to_its_true_owner_and_a_third_wins_until_it_is_undone(visit):
    put(start(visit, SIX_IS_ANY_NUMBER).touch("menu", "fix"), SWAP, YELLOW)
    for power in (SWAP, EXTRA_PLAY, SIX_IS_ANY_NUMBER):
        put(visit, power, GREEN)
    assert ("Panda wins!" in visit.words, "Play again?" in visit.words) == (True, True)
    assert (visit.press("undo").game.winner, visit.game.players[YELLOW].powers) == (None, ())


def test_a_power_that_the_box_does_not_know_is_described_and_the_record_holds_it(visit):
    visit.start("something-wild", before=("box", "new-box")).touch("colour:red", "kind:swap")
    visit.touch("menu", "fix", "powers", "new:a", "colour:blue", "kind:extra-play", "to:green")
    game = read_record(write_record(visit.host.journal.record())).games[-1]
    assert [game.powers[power].effect.kind for power in game.players[GREEN].powers] == ["extra-play"]
    assert len(visit.kiosk.store.boxes.all()["Our box"].contents["powers"]) == 2


def test_the_camera_goes_on_after_the_face_up_power_was_put_right(new_visit):
    visit = new_visit(camera="demo", seed=1).start("something-wild")
    watch(visit)
    do(visit, "reveal")
    other = next(power for power in (SWAP, EXTRA_PLAY) if power != visit.game.piles["a"])
    watch(put(visit.touch("menu", "fix"), other, "face-up").press("yes"))
    card = do(visit, "play:").removeprefix("play:")
    assert (visit.game.piles, visit.game.players[YELLOW].table, visit.host.refusal) == ({"a": other}, (card,), None)
