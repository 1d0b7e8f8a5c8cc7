import pytest

from tests.companion.record_lines import refused, replayed, rule_broken_by

Y, G, B = "yellow", "green", "blue"
EFFECTS = {
    "sixes": {"kind": "any-number", "cards": {"number": 6}},
    "blues": {"kind": "any-colour", "cards": {"colour": "blue"}},
    "extra": {"kind": "extra-play"},
    "swap": {"kind": "swap"},
    "manual": {"kind": "manual", "text": "Juggle"},
    "checked": {"kind": "manual", "text": "Juggle", "scores": False},
    "fives": {"kind": "wild", "cards": {"number": 5}},
    "steal": {"kind": "move", "from": "opponent", "to": "own"},
    "across": {"kind": "move", "from": "opponent", "to": "opponent"},
    "pass": {"kind": "hidden", "text": "Everyone passes a hand card on"},
}
POWERS = {key: {"colour": "red", "effect": effect} for key, effect in EFFECTS.items()}
ONE = {"format": 1, "game": "something-wild", "players": [Y, G, B], "sets": {"a": {"powers": POWERS}}}
TWO = ONE | {"sets": ONE["sets"] | {"b": {"powers": {"b1": POWERS["blues"], "b2": POWERS["extra"]}}}}
RUN = ["red-1", "red-2", "red-3"]
FIVE = ["green-1", "green-3", "green-5", "green-7", "green-9"]


def does(player, event, **keys):
    return {"event": event, "player": player, **keys}


def reveal(power, **keys):
    return {"event": "reveal", "power": power, **keys}


def play(card="red-3", **keys):
    return does(Y, "play", card=card, **keys)


def use(power, *moves):
    return does(Y, "power", power=power, moves=[dict(zip(("card", "from", "to"), move, strict=True)) for move in moves])


def score(cards=RUN, **keys):
    return does(Y, "score", cards=cards, **keys)


def discard(*cards):
    return does(Y, "discard", cards=list(cards))


def fix(table, player=Y):
    return does(player, "fix", table=table)


def ruled(header=ONE, **rules):
    return header | {"rules": rules}


def after(*lines):
    return replayed(lines).summary()


END = does(Y, "end")
READY = [ONE, reveal("sixes"), fix(RUN[:2]), play()]  # Yellow has the figure, and a run to score.
BOTH = [TWO, reveal("sixes"), reveal("b1")]
SWAPPING = [ONE, reveal("swap"), fix(["blue-1"], G), fix(["blue-2"], B), play()]
STEALING = [ONE, reveal("steal"), *SWAPPING[2:]]
ODD = ["blue-5", "purple-9", "red-1"]
EMPTIED = [ruled(TWO | {"players": [Y, G]}, powers_to_win=10), reveal("b1")]
for number in range(10):
    EMPTIED += [reveal(f"a{number}", card={"colour": "green", "effect": EFFECTS["swap"]})]
    EMPTIED += [does((Y, G)[number % 2], event, **keys) for event, keys in (
        ("turn", {}), ("fix", {"table": RUN[:2]}), ("play", {"card": RUN[2]}), ("score", {"cards": RUN, "set": "a"}),
    )]  # fmt: skip

BREACHES = [
    ("reveal-first", [ONE, play()]),
    ("reveal-first", [TWO, reveal("sixes"), play()]),
    ("reveal-first", [*READY, score(), END]),
    ("no-reveal-due", [*READY, reveal("swap")]),
    ("no-reveal-due", [*EMPTIED, reveal("swap")]),
    ("power-seen", [*READY, score(), reveal("sixes")]),
    ("unknown-power", [ONE, reveal("SIXES")]),
    ("wrong-pile", [TWO, reveal("sixes"), reveal("swap")]),
    ("choose-pile", [TWO, reveal("new", card=POWERS["swap"])]),
    ("choose-pile", [*BOTH, fix(RUN[:2]), play(figure="a"), score()]),
    ("unknown-set", [*READY, score(set="b")]),
    ("unknown-set", [*READY, does(Y, "figure", set="b")]),
    ("empty-pile", [*EMPTIED, does(Y, "turn"), fix(RUN[:2]), play(), score(set="a")]),
    ("not-your-turn", [*READY, does(G, "play", card="red-9")]),
    ("not-playing", [*READY, does("red", "end")]),
    ("not-playing", [ONE, reveal("manual"), play(), use("manual", ("red-3", Y, "red"))]),
    ("player-out", [*READY, does(G, "leave"), fix([], G)]),
    ("play-first", [ONE, reveal("sixes"), END]),
    ("play-first", [ONE, reveal("sixes"), fix(RUN), score()]),
    ("play-first", [ONE, reveal("sixes"), does(Y, "figure", set="a"), use("sixes")]),
    ("one-card", [*READY, play("red-9")]),
    ("one-card", [ONE, reveal("extra"), play(), use("extra", ("red-4", "hand", Y)), play("red-5")]),
    ("card-on-table", [ONE, reveal("sixes"), fix(["red-3"], G), play()]),
    ("card-on-table", [*BOTH, fix(["blue-3", "blue-3"], G), play("blue-3")]),
    ("card-on-table", [*READY, fix(["red-3"], G)]),
    ("card-not-there", [*READY, score(["red-2", "red-3", "red-4"])]),
    ("card-not-there", [*READY, score(["red-3"] * 3)]),
    ("card-not-there", [*SWAPPING, use("swap", ("red-3", Y, G), ("red-3", G, Y))]),
    ("figure-not-on-offer", [ONE, reveal("sixes"), play("blue-3", figure="a")]),
    ("figure-not-on-offer", [ONE, reveal("sixes"), does(Y, "figure", set="a"), play(figure="a")]),
    ("choose-figure", [*BOTH, play()]),
    ("choose-figure", [TWO | {"figure_numbers": [1]}, *BOTH[1:], play("blue-1")]),
    ("powers-off", [ruled(powers=False), *READY[1:], use("sixes")]),
    ("not-your-power", [*READY, use("swap")]),
    ("not-your-power", [*READY, use("unheard-of")]),
    ("needs-figure", [ONE, reveal("sixes"), play("blue-3"), use("sixes")]),
    ("needs-figure", [*BOTH, play(figure="a"), use("b1")]),
    ("power-too-late", [*READY, score(), reveal("blues"), use("sixes")]),
    ("power-too-late", [ONE, reveal("sixes"), fix(FIVE), play(), discard("red-3"), use("sixes")]),
    ("one-power", [*BOTH, does(Y, "figure", set="b"), play(), use("sixes"), use("b1")]),
    ("one-power", [ruled(several_powers=True), *READY[1:], use("sixes"), use("sixes")]),
    ("nothing-to-swap", [ONE, reveal("swap"), play(), use("swap")]),
    ("swap", [*SWAPPING, use("swap", ("red-3", Y, G))]),
    ("swap", [*SWAPPING, use("swap", ("red-3", Y, G), ("blue-2", B, Y))]),
    ("swap", [*SWAPPING, use("swap", ("blue-1", G, B), ("blue-2", B, G))]),
    ("extra-play", [ONE, reveal("extra"), play(), use("extra")]),
    ("extra-play", [ONE, reveal("extra"), play(), use("extra", ("red-4", "discard", Y))]),
    ("no-moves", [*READY, use("sixes", ("red-4", "hand", Y))]),
    ("no-moves", [ONE, reveal("pass"), play(), use("pass", ("red-3", Y, "hand"))]),
    ("nothing-to-move", [ONE, reveal("steal"), play(), use("steal")]),
    ("nothing-to-move", [ONE, reveal("across"), does(B, "leave"), fix(["blue-1"], G), play(), use("across")]),
    ("move", [*STEALING, use("steal")]),
    ("move", [*STEALING, use("steal", ("red-3", Y, G))]),
    ("move", [*STEALING, use("steal", ("blue-1", G, Y), ("blue-2", B, Y))]),
    ("move", [ONE, reveal("across"), *SWAPPING[2:], use("across", ("blue-1", G, G))]),
    ("card-not-there", [*STEALING, use("steal", ("blue-2", G, Y))]),
    ("set-or-run", [ONE, reveal("pass"), fix(ODD[:2]), play(ODD[2]), use("pass"), score(ODD)]),
    ("set-or-run", [ONE, reveal("checked"), fix(ODD[:2]), play(ODD[2]), use("checked"), score(ODD)]),
    ("set-or-run", [ONE, reveal("fives"), fix(ODD[:2]), play(ODD[2]), use("fives"), score(ODD)]),
    ("three-cards", [*READY, score(RUN[:2])]),
    ("set-or-run", [ONE, reveal("sixes"), fix(["red-8", "red-9"]), play("red-1"), score(["red-8", "red-9", "red-1"])]),
    ("set-or-run", [ONE, reveal("sixes"), fix(["red-1", "red-6"]), play(), score(["red-1", "red-6", "red-3"])]),
    ("set-or-run", [ONE, reveal("sixes"), fix(["red-1", "blue-2"]), play(), score(["red-1", "blue-2", "red-3"])]),
    ("one-score", [*READY, score(), reveal("blues"), fix(RUN), score()]),
    ("score-too-late", [ONE, reveal("sixes"), fix(RUN[:2] + FIVE[:3]), play(), discard(FIVE[0]), score()]),
    ("five-cards", [ONE, reveal("sixes"), fix(FIVE), play(), END]),
    ("discard-to-five", [*READY, discard("red-3")]),
    ("discard-to-five", [ONE, reveal("sixes"), fix(FIVE), play(), discard(*FIVE[:2])]),
    ("discard-to-five", [ONE, reveal("sixes"), fix(FIVE), play(), discard()]),
    ("table-full", [ONE, fix([f"{colour}-{number}" for colour in (Y, G, B) for number in range(1, 8)])]),
    ("game-over", [ruled(powers_to_win=1), *READY[1:], score(), reveal("blues")]),
]


@pytest.mark.parametrize(("rule", "lines"), BREACHES)
def test_a_breach_is_refused_by_its_rule_and_changes_nothing(rule, lines):
    assert rule_broken_by(lines[:-1], lines[-1]) == rule


@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("player-count", {"players": [Y, G, B, "red", "purple"]}),
        ("set-count", {"sets": {}}),
        ("set-count", {"sets": {key: {} for key in "abcdefg"}}),
        ("power-twice", {"sets": {"a": {"powers": POWERS}, "b": {"powers": POWERS}}}),
        ("too-many-to-win", {"rules": {"powers_to_win": 5}}),
        ("unknown-house-rule", {"rules": {"jokers": True}}),
        ("bad-header", {"rules": {"powers_to_win": 0}}),
        ("bad-header", {"sets": {"a": {"powers": {"p": {"colour": "red", "effect": {"kind": "any-number"}}}}}}),
        *(
            ("bad-header", {"sets": {"a": {"powers": {"p": {"colour": "red", "effect": effect}}}}})
            for effect in (
                {"kind": "wild"},
                {"kind": "move", "from": "own"},
                {"kind": "move", "from": "own", "to": "own"},
                {"kind": "move", "from": "own", "to": "green"},
            )
        ),
    ],
)
def test_a_header_that_cannot_be_played_is_refused(rule, change):
    assert refused([ONE | change])["rule"] == rule


def test_an_extra_play_takes_no_figure():
    lines = [TWO, reveal("extra"), reveal("b1"), play(figure="a"), use("extra", ("red-4", "hand", Y))]
    assert after(*lines)["players"][Y] == {"table": ["red-3", "red-4"], "powers": [], "figures": ["a"]}


def test_after_a_manual_power_any_three_cards_score_though_none_are_listed():
    lines = [ONE, reveal("manual"), fix(FIVE[:2]), play(), use("manual")]
    assert after(*lines)["scores"] == []
    assert after(*lines, score([*FIVE[:2], "red-3"]))["players"][Y]["powers"] == ["manual"]


def test_a_wild_card_stands_in_for_another_colour_and_number_at_once():
    lines = [ONE, reveal("fives"), fix(["red-1", "blue-5"]), play("red-2")]
    assert after(*lines)["scores"] == [{"cards": ["red-1", "red-2", "blue-5"], "power": "fives"}]


def test_a_card_that_a_move_brings_takes_no_figure_and_its_score_is_listed_only_once_it_has_come():
    lines = [TWO, reveal("steal"), reveal("b1"), fix(["red-2"]), fix(["red-1"], G), play(figure="a")]
    assert after(*lines)["scores"] == []
    summary = after(*lines, use("steal", ("red-1", G, Y)))
    assert (summary["players"][Y]["figures"], summary["scores"]) == (["a"], [{"cards": RUN, "power": None}])


def test_a_score_may_be_declined():
    assert after(*READY)["scores"] == [{"cards": RUN, "power": None}]
    assert after(*READY, END)["turn"] == G


def test_with_several_powers_a_score_names_all_that_it_needs():
    lines = [ruled(TWO, several_powers=True), *BOTH[1:], does(Y, "figure", set="b"), fix(["red-6", "blue-2"]), play()]
    assert sorted(after(*lines)["scores"][0]["powers"]) == ["b1", "sixes"]
    assert after(TWO, *lines[1:])["scores"] == []


def test_the_table_can_put_the_figure_anywhere():
    assert after(*READY, does(G, "figure", set="a"))["players"][G]["figures"] == ["a"]
    assert after(*READY, {"event": "figure", "set": "a"})["usable"] == []


def test_the_table_can_set_cards_and_the_turn():
    summary = after(*READY, fix(["blue-9"]), does(B, "turn"), does(B, "play", card="red-3"))
    assert [player["table"] for player in summary["players"].values()] == [["blue-9"], [], ["red-3"]]


def test_a_player_who_leaves_puts_back_the_figure_and_the_last_one_left_wins():
    summary = after(*READY, does(Y, "leave"))
    assert (summary["turn"], summary["players"][Y]) == (G, {"table": [], "powers": [], "figures": [], "out": True})
    assert after(*READY, does(G, "leave"), END)["turn"] == B
    assert after(*READY, does(G, "leave"), does(Y, "leave"))["winner"] == B
