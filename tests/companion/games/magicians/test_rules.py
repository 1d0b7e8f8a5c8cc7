import pytest

from companion.games.magicians.rules.box import Stone
from tests.companion.games.magicians.hidden_cards import CAST
from tests.companion.record_lines import refused, replayed, rule_broken_by

Y, G, B = "yellow", "green", "blue"
HEADER = {"format": 1, "game": "magicians", "players": [Y, G, B], "magicians": CAST}


def does(player, event, **keys):
    return {"event": event, "player": player, **keys}


def land(stone, player=Y):
    return does(player, "land", stone=stone)


def answer(yes_for, yes=True, target=G):
    return does(Y, "answer", target=target, yes_for=yes_for, yes=yes)


def guess(right, magician="m1", target=G):
    return does(Y, "guess", target=target, magician=magician, right=right)


def take(player, target):
    return does(player, "take", target=target)


def fix(player, hand=7, tokens=0):
    return does(player, "fix", hand=hand, tokens=tokens)


def after(*events, **header):
    return replayed([HEADER | header, *events]).summary()


BREACHES = [
    ("not-playing", [land("pink", "red")]),
    ("not-playing", [land("yellow"), answer(["m1"], target="red")]),
    ("not-your-turn", [land("pink", G)]),
    ("not-your-turn", [land("yellow"), answer(["m1"]), answer(["m1"])]),
    ("player-out", [does(G, "leave"), land("yellow"), answer(["m1"])]),
    ("player-out", [does(G, "leave"), does(G, "turn")]),
    ("roll-first", [answer(["m1"])]),
    ("roll-first", [does(Y, "pass")]),
    ("move-first", [does(Y, "roll", pips=3), does(Y, "roll", pips=3)]),
    ("move-first", [fix(Y, tokens=1), does(Y, "roll", pips=3), guess(True)]),
    ("question-due", [land("yellow"), guess(True)]),
    ("question-due", [land("green"), answer(["m1"]), does(Y, "token")]),
    ("pink-stone", [land("pink"), does(Y, "swap")]),
    ("pink-stone", [land("pink"), take(Y, G)]),
    ("blue-stone", [land("blue"), does(Y, "token")]),
    ("blue-stone", [land("blue"), land("pink")]),
    ("must-take", [land("yellow"), does(Y, "pass")]),
    ("no-token", [guess(True)]),
    ("empty-bag", [fix(G, tokens=25), land("pink"), does(Y, "token")]),
    ("empty-bag", [fix(G, tokens=25), fix(Y, tokens=1)]),
    ("not-an-opponent", [land("yellow"), answer(["m1"], target=Y)]),
    ("not-an-opponent", [land("yellow"), take(Y, Y)]),
    ("not-an-opponent", [land("pink"), guess(True, target=Y)]),
    ("unknown-magician", [land("yellow"), answer(["M1"])]),
    ("unknown-magician", [land("pink"), guess(False, "m9")]),
    ("no-hand", [fix(G, hand=0), land("yellow"), take(Y, G)]),
    ("no-hand", [fix(G, hand=1), does(Y, "skip", lost=[G, G])]),
    ("take-due", [land("pink"), guess(False), land("pink", G)]),
    ("take-due", [land("pink"), guess(False), take(Y, G)]),
    ("take-due", [land("pink"), guess(True), take(Y, G), take(Y, G)]),
    ("take-due", [fix(B, hand=0), land("pink"), guess(True), take(Y, B)]),
    ("take-due", [land("pink"), guess(True), does(B, "leave")]),
    ("no-magician-fits", [land("green"), answer(["m1"]), answer(["m2"])]),
    ("no-magician-fits", [land("yellow"), answer(["m1"]), does(Y, "turn"), land("pink"), guess(False)]),
    ("game-over", [does(G, "leave"), does(B, "leave"), land("pink")]),
]


@pytest.mark.parametrize(("rule", "events"), BREACHES)
def test_a_breach_is_refused_by_its_rule_and_changes_nothing(rule, events):
    assert rule_broken_by([HEADER, *events[:-1]], events[-1]) == rule


@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("player-count", {"players": [Y]}),
        ("seat-twice", {"players": [Y, "YELLOW"]}),
        ("eight-magicians", {"magicians": CAST[:7]}),
        ("eight-magicians", {"magicians": [*CAST[:7], "m1"]}),
        ("unknown-house-rule", {"rules": {"powers": False}}),
    ],
)
def test_a_header_that_cannot_be_played_is_refused(rule, change):
    assert refused([HEADER | change])["rule"] == rule


def test_the_revealed_player_has_no_tray_until_the_last_take():
    events = [land("pink"), guess(True), take(Y, G), take(Y, B)]
    assert (after(*events[:-1])["turn"], list(after(*events[:-1])["trays"])) == (Y, [Y, B])
    assert after(*events)["trays"][G] == pytest.approx(dict.fromkeys(CAST[1:], 1 / 7))
    assert [player["hand"] for player in after(*events)["players"].values()] == [7, 5, 6]


def test_a_wrong_guesser_with_no_hand_is_out_and_their_tokens_go_back():
    events = [fix(Y, hand=0, tokens=25), guess(False), take(G, Y), land("pink", G), does(G, "token")]
    assert after(*events)["players"][Y] == {"hand": 0, "tokens": 0, "out": True}
    assert after(*events)["players"][G]["tokens"] == 1


def test_a_right_guess_with_nothing_to_take_wins_at_once():
    summary = after(fix(G, hand=0), land("pink"), guess(True), players=[Y, G])
    assert (summary["turn"], summary["winner"], list(summary["trays"])) == (None, Y, [Y])


def test_a_take_card_is_passed_when_no_opponent_has_a_hand():
    assert after(fix(G, hand=0), fix(B, hand=0), land("green"), does(Y, "pass"), does(Y, "pass"))["turn"] == G


def test_not_sure_uses_the_card_and_tells_nothing():
    summary = after(land("yellow"), does(Y, "unsure", target=G, yes_for=["m1"]))
    assert (summary["turn"], summary["trays"]) == (G, after()["trays"])


def test_a_skipped_turn_counts_its_swap_and_its_takes():
    known = [land("yellow"), answer(["m1"])]
    assert after(*known, does(G, "skip"))["trays"][G] == {"m1": 1}
    summary = after(*known, does(G, "skip", swapped=True, lost=[B, B]))
    assert (summary["turn"], summary["players"][B]["hand"], list(summary["trays"][G])) == (B, 5, CAST)


def test_starting_afresh_forgets_answers_but_not_a_card_that_was_won():
    won = [land("pink"), guess(True), take(Y, G), take(Y, B)]
    assert list(after(*won, does(Y, "turn"), land("yellow"), answer(["m2"]), does(G, "afresh"))["trays"][G]) == CAST[1:]


def test_a_fixed_hand_gets_back_a_card_that_was_won_only_when_no_other_is_missing():
    won, swap = [land("pink"), guess(True), take(Y, G), take(Y, B)], [land("blue", G), does(G, "swap")]
    assert list(after(*won, fix(G, hand=6), *swap)["trays"][G]) == CAST[1:]
    assert list(after(*won, fix(G, hand=7), *swap)["trays"][G]) == CAST


def test_leaving_in_mid_turn_passes_the_turn_on():
    assert after(land("green"), does(Y, "leave"))["turn"] == G
    assert after(land("green"), does(G, "leave"), answer(["m1"], target=B))["turn"] == Y


def test_a_roll_leads_to_the_stones_either_way_and_a_lost_pawn_is_found_again():
    header = HEADER | {"path": ["yellow", "green", "pink", "yellow", "pink", "blue", "pink", "pink"], "starts": [0]}
    roll = does(Y, "roll", pips=1)
    assert replayed([header, roll]).games[-1].in_reach == (Stone.GREEN, Stone.PINK)
    assert replayed([header, roll, land("blue"), does(Y, "turn"), roll]).games[-1].in_reach == (Stone.PINK,)
    assert replayed([HEADER, roll]).games[-1].in_reach == tuple(Stone)
