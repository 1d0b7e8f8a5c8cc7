"""Players who share a name."""

import pytest


def named(visit, seat, name):
    visit.touch(f"name:{seat}", *["new-name"] * bool(visit.kiosk.store.family.members())).window.type(name)
    return visit.press("yes")


def names(visit):
    return [visit.game.name(seat) for seat in visit.game.playing]


@pytest.mark.parametrize(
    ("game", "yellow", "green", "shown"),
    [
        ("magicians", "Åsa", "åsa", ["Åsa (yellow)", "åsa (green)"]),
        ("magicians", "Green", "", ["Green (yellow)", "Green"]),
        ("something-wild", "Åsa", "Åsa", ["Åsa (Lion)", "Åsa (Panda)"]),
        ("something-wild", "Panda", "", ["Panda (Lion)", "Panda"]),
    ],
)
def test_no_two_seats_go_by_the_same_words(visit, game, yellow, green, shown):
    named(named(visit.touch(f"game:{game}"), "yellow", yellow), "green", green)
    assert all(name in visit.words.split(" | ") for name in shown)
    assert names(visit.press("yes", "yes")) == shown


def test_namesakes_keep_their_own_wins_and_levels(visit):
    named(named(visit.touch("game:magicians"), "yellow", "Anna"), "green", "Anna").press("yes", "yes")
    assert "Anna (green) wins!" in visit.touch("menu", "leave", "row:yellow").words
    first, second = visit.kiosk.store.family.members()
    assert visit.kiosk.store.family.tally() == ({first: 1, second: 1}, {second: 1})
    visit.wait(3)
    visit.press("no").touch("game:magicians", "name:yellow", "member:Anna (2)").press("yes", "yes")
    assert (names(visit), visit.host.journal.options.members) == (["Anna", "Green"], {"yellow": second})


def test_a_namesake_who_joins_is_told_apart_too(visit):
    named(visit.touch("game:magicians"), "yellow", "Bo").press("yes", "yes").touch("menu", "join", "seat:red", "name")
    assert names(visit.type("Bo").press("yes", "yes")) == ["Bo (yellow)", "Green", "Bo (red)"]
