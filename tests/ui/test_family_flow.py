from companion.core.seats import Seat
from companion.core.sightings import DieObservation
from tests.support.commands import show


def test_names_and_levels_are_remembered_and_wins_are_counted(new_visit):
    visit = (
        new_visit().touch("game:magicians", "name:yellow").type("Åsa æøäö").touch("yes", "level:yellow", "level:odds")
    )
    visit.press("yes", "yes").touch("menu", "leave", "row:green")
    assert "Åsa æøäö wins!" in visit.words
    visit = new_visit().press("no").touch("family")
    assert "Åsa æøäö | Wins: 1 of 1 · Mysterious Magicians: Odds" in visit.words
    visit.touch("undo", "game:magicians", "name:green", "member:Åsa æøäö").press("yes", "yes")
    assert visit.game.header.names == {Seat.GREEN: "Åsa æøäö"}
    assert visit.host.journal.options.levels[Seat.GREEN] == "odds"


def test_a_name_stays_text(visit):
    visit.touch("game:magicians", "name:yellow")
    for text in ("[b]{x}'%s;", "\n"):
        visit.window.type(text)
    assert "[b]{x}'%s;, roll and move." in visit.press("yes", "yes").words


def test_several_unfinished_games_wait_to_be_resumed(visit):
    visit.start("magicians").touch("stone:pink", "menu", "home")
    visit.start("something-wild").touch("menu", "home", "games", "game:1")
    assert "Yellow, take a token or guess?" in visit.words


def test_games_and_players_are_deleted_only_after_a_question(visit):
    visit.touch("game:magicians", "name:yellow").type("Bo").press("yes", "yes", "yes").touch("menu", "home", "games")
    assert visit.touch("delete:game:0").press("no").kiosk.store.games.listed()
    assert not visit.touch("delete:game:0").press("yes").kiosk.store.games.listed()
    assert "Bo" not in visit.touch("undo", "family", "member:Bo", "delete").press("yes").words


def test_the_checklist_fits_the_game_and_the_players(visit):
    visit.touch("game:something-wild", "seat:blue", "starter").press("yes")
    assert "Deal 3 to each of the 3 players." in visit.words and "Here that is Panda." in visit.words


def test_a_guided_game_tells_each_rule_once_when_it_comes_up(visit):
    visit.touch("game:magicians", "yes", "guided")
    assert "How to win" in visit.words
    assert "Roll and move" in visit.press("yes").words
    assert "Swap your magician" in visit.press("yes").touch("stone:blue").words
    assert "Green, will you swap?" in visit.press("yes", "no").touch("stone:blue").words


def test_the_rule_for_the_moment_is_one_touch_away(visit):
    assert "A token lets you guess" in visit.start("magicians").touch("stone:pink", "rule").words


def test_it_speaks_the_turn_the_figure_and_a_refusal(new_visit):
    visit = new_visit("speech = true").start("something-wild").touch("reveal:a:power-4", "yes", "pick:red-5")
    assert visit.speaker.said[-1] == "Lion plays red 5 and takes the figure. Panda, draw a card and play one"
    visit.touch("yes", "pick:red-5")
    assert (visit.speaker.said[-1][:23], visit.speaker.chimes) == ("Red 5 lies face up alre", ["figure", "refusal"])


def test_it_says_nothing_of_a_note_and_nothing_at_all_when_speech_is_off(new_visit):
    visit = new_visit("speech = true").start("magicians").touch("stone:yellow", "ask:cat")
    assert visit.speaker.said[-1] == "Green, does your magician have a cat?"
    said = list(visit.peek("green").speaker.said)
    visit.touch("cell:green:m1").hold("own")
    visit.touch("done")
    assert visit.speaker.said == said
    show(visit.touch("menu", "settings", "speech:False", "undo", "undo").press("yes").host, DieObservation(2))
    visit.touch("menu", "leave", "row:green").wait(4)
    assert (visit.speaker.said, visit.speaker.chimes) == (said, ["peek", "reading", "out", "win"])
