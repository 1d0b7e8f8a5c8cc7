import random

import pytest

from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.demo.contents import CONTENTS
from companion.games.magicians.rules.events import Guess, Heard, Swap, Take
from companion.store.records import write_record
from tests.support.commands import show
from tests.ui.test_hearing_flow import NO_CATS, hear, kinds
from tests.ui.test_magicians_flow import BLUE, CATS, GREEN, YELLOW, markers
from ui.cli import main


def start(visit, *seats):
    return visit.start("magicians", *seats, before=("house-rules", "turns:False", "yes"))


def test_there_is_no_die_stone_token_or_turn_to_touch(visit):
    start(visit)
    assert "Just the trays" in visit.words and "turn" not in visit.words
    assert not [key for key in visit.page.targets if key.startswith(("die", "stone"))]
    assert "skip" not in visit.touch("menu", "group:mend").page.targets
    assert not [key for key in visit.touch("fix").page.targets if key.startswith("tokens")]
    assert visit.touch("hand-:green").game.players[GREEN].hand == 6


@pytest.mark.parametrize(
    ("seats", "touches", "events"),
    [
        ((), ("take", "row:green"), [Take(GREEN, YELLOW)]),
        (("blue",), ("take", "row:green", "row:blue"), [Take(GREEN, BLUE)]),
        (("blue",), ("swap", "row:blue"), [Swap(BLUE)]),
        ((), ("guess", "cell:yellow:m2", "no"), [Guess(GREEN, YELLOW, "m2", False), Take(YELLOW, GREEN)]),
        (
            ("blue",),
            ("guess", "cell:yellow:m2", "row:blue", "yes"),
            [Guess(BLUE, YELLOW, "m2", True), Take(BLUE, YELLOW), Take(BLUE, GREEN)],
        ),
    ],
)
def test_each_entry_asks_only_what_it_cannot_know_and_is_one_undo(visit, seats, touches, events):
    assert start(visit, *seats).touch(*touches).host.journal.events == events
    assert visit.press("undo").host.journal.events == []


def test_a_whole_game_with_hidden_cards_ends_in_the_right_winner_and_the_next_keeps_the_rule(new_visit):
    visit, chance = start(new_visit(), "blue"), random.Random(1)
    cards = {seat: chance.sample(list(CONTENTS.magicians), 8) for seat in (YELLOW, GREEN, BLUE)}  # Board card first.
    while len(left := [seat for seat in cards if cards[seat]]) > 1:
        me, other = chance.sample(left, 2)
        about = chance.choice(["cat", "wand", "star", "book"])
        hear(visit, other, about, "yes" if about in CONTENTS.magicians[cards[other][0]].has else "no")
        assert cards[other][0] in markers(visit, other)
        named = chance.choice(sorted(markers(visit, other)))
        visit.touch("guess", f"cell:{other}:{named}", *[f"row:{me}"] * (len(left) > 2))
        if named == cards[other][0]:
            visit.press("yes")
            for seat in left:
                if seat != me and len(cards[seat]) > 1:
                    cards[seat].pop()
            cards[other].pop(0)
        else:
            visit.press("no")
            cards[me].pop()
    assert [visit.game.winner] == left
    assert "As the table saw it" in visit.touch("review", "on-ten").words
    assert "Just the trays" in new_visit().touch("menu", "home").start("magicians").words


def test_the_rule_is_taken_off_again(visit):
    start(visit).touch("menu", "home").start("magicians", before=("house-rules", "turns:True", "yes"))
    assert (visit.game.header.rules, visit.game.turn) == (None, YELLOW)


def test_the_camera_gives_the_question_before_or_after_the_name_and_ignores_the_die(visit):
    host = start(visit, "blue").host
    show(host, DieObservation(3))
    show(host, CardObservation("cat"))
    assert "Cat? Who answers?" in visit.words
    visit.touch("row:blue").press("yes").touch("row:green")
    show(host, CardObservation("cat"))
    show(host, CardObservation("take"))
    assert "Who takes a card?" in visit.press("no").words
    assert (kinds(visit), markers(visit, BLUE), markers(visit, GREEN)) == ([Heard, Heard], CATS, NO_CATS)


def test_a_doubtful_or_new_card_is_asked_about(visit):
    show(start(visit).host, CardObservation("cat", sure=False))
    show(visit.press("yes").touch("row:green").press("yes").host, CardObservation(None, sure=False))
    visit.touch("ask:other", "magician:m2").press("yes").touch("row:yellow").press("yes")
    assert (markers(visit, GREEN), markers(visit, YELLOW)) == (CATS, {"m2"})


def test_a_seats_own_button_answers_a_shown_card_in_one_press(new_visit):
    visit = start(new_visit('[buttons]\nyes = 17\nno = 27\n"yes:blue" = 5\n"no:blue" = 6'), "blue")
    show(visit.host, CardObservation("cat"))
    assert markers(visit.press("no:blue"), BLUE) == NO_CATS


def test_a_guess_that_clashes_is_asked_again_with_the_same_guesser(visit):
    hear(start(visit, "blue"), GREEN, "cat", "yes").touch("guess", "cell:green:m2", "row:blue").press("yes")
    assert "No magician fits" in visit.words
    assert visit.press("no", "no").host.journal.events[1] == Guess(BLUE, GREEN, "m2", False)


def test_a_note_and_advice_need_no_turn(visit):
    start(visit).touch("menu", "levels", "level:yellow:advice", "undo", "undo", "take", "row:yellow")
    assert "m3" not in markers(visit.note(YELLOW, "cell:green:m3").peek(YELLOW), GREEN)
    assert "Best guess: Green has" in visit.words
    assert "No need to swap" in visit.touch("done").touch("swap").peek(YELLOW).words


def test_its_record_is_replayed_and_imported_in_words(visit, tmp_path, capsys):
    record = tmp_path / "game.jsonl"
    record.write_text(write_record(hear(start(visit), GREEN, "cat", "yes").host.journal.record()))
    assert '"rules": {"turns": false}' in record.read_text()
    assert main(["replay", str(record)]) == main(["import", str(record), "--data", str(tmp_path / "other")]) == 0
    assert capsys.readouterr().out.count("The game goes on, with no turns.") == 2


def test_what_just_happened_is_said_once(new_visit):
    visit = start(new_visit("speech = true")).touch("swap", "row:green")
    assert visit.speaker.said[-1] == "Green swapped."
