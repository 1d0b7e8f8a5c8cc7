"""A phone does only what is its player's."""

import pytest

from companion.core.prompt import Move
from companion.core.seats import Seat
from companion.games.magicians.rules.events import Heard, Swap
from companion.host.commands import Choose, Undo
from tests.support.phones import nodes, set_levels
from ui.phones.client import typed

JUST_THE_TRAYS = ("house-rules", "turns:False", "yes")


def join(table, new_phone, *seats):
    return [new_phone(table).join(seat) for seat in seats]


def obeyed(table, seat):
    """The prompt's keys that the host would take from that seat, whatever its page offers."""
    return set(table.host.rights(Seat(seat)).keys)


def board(phone):
    """Where things are on it, but not whether they are lit or can be touched."""
    main = next(node for node in nodes(phone.look().page["root"]) if node[0] == "main")
    return [(node[1].get("src"), len(node)) for node in nodes(main)]


def test_only_ones_own_last_act_can_be_undone_also_after_a_restart(new_table, new_phone):
    table = new_table().start("magicians")
    yellow, green = join(table, new_phone, "yellow", "green")
    yellow.tap("stone:blue", "yes")

    green.tap("name:yellow", "no")
    assert "undo" not in green.buttons
    assert not table.host.submit(Undo(seat=Seat.GREEN, prompt=table.host.prompt_id))
    assert isinstance(table.host.journal.events[-1], Swap)

    table = new_table()
    assert [act.author for act in table.host.journal.acts] == ["yellow", "yellow"]
    assert "undo" not in green.connect(table).buttons
    yellow.connect(table).tap("undo")
    assert "will you swap?" in yellow.words


def test_a_move_at_the_kiosk_is_no_phones_to_undo(table, new_phone):
    (yellow,) = join(table.start("magicians"), new_phone, "yellow")
    table.touch("stone:blue")
    assert "undo" not in yellow.look().buttons and table.host.journal.acts[-1].author == "table"


@pytest.mark.parametrize(
    ("taps", "answers"),
    [
        (("stone:pink", "cell:green:m1", "guess:cell:green:m1"), {"yes", "no"}),
        (("stone:yellow", "ask:cat", "row:green"), {"yes", "no", "unsure"}),
    ],
)
def test_whoever_is_guessed_at_or_asked_can_only_answer_also_after_a_restart(new_table, new_phone, taps, answers):
    table = new_table().start("magicians", "blue")
    yellow, green, _blue = join(table, new_phone, "yellow", "green", "blue")
    yellow.tap(*taps)

    table = new_table()

    assert (obeyed(table, "green"), obeyed(table, "blue")) == (answers, set())
    assert not obeyed(table, "yellow") & answers
    assert green.connect(table).buttons.keys() & table.host.moves.keys() <= answers | set(markers(green))
    table.wait()
    assert not table.host.submit(Choose("stone:blue", seat=Seat.GREEN, prompt=table.host.prompt_id))
    assert "guess:cell:blue:m2" not in green.tap("cell:blue:m2").buttons


def markers(phone):
    return [key for key in phone.buttons if key.startswith("cell:")]


def test_an_answer_that_fits_no_magician_is_its_speakers_to_mend_and_the_question_stays_the_askers(table, new_phone):
    yellow, green = join(table.start("magicians"), new_phone, "yellow", "green")
    yellow.tap("stone:green", "ask:cat"), green.tap("yes"), yellow.tap("ask:cat"), green.tap("no")
    assert "Oops!" in green.words and obeyed(table, "yellow") == set()
    green.tap("no")
    assert obeyed(table, "green") == {"yes", "no", "unsure"}


def test_an_asker_passes_on_only_the_answer_of_a_player_with_no_phone(table, new_phone):
    yellow, green = join(table.start("magicians", "blue"), new_phone, "yellow", "green")
    yellow.tap("stone:green", "ask:cat", "no")
    assert {"row:green", "row:blue"} & obeyed(table, "yellow") == {"row:blue"}
    yellow.tap("row:blue", "ask:hat")

    join(table, new_phone, "blue")
    assert not {"yes", "no", "unsure"} & obeyed(table, "yellow")
    green.tap("yes")

    assert [(event.target, event.yes) for event in table.host.journal.events[1:]] == [("blue", False), ("green", True)]


@pytest.mark.parametrize("blue_has_a_phone", [False, True])
def test_with_just_the_trays_the_no_that_one_heard_is_never_ones_own(table, new_phone, blue_has_a_phone):
    table.start("magicians", "blue", before=JUST_THE_TRAYS)
    yellow, green, *blue = join(table, new_phone, "yellow", "green", *["blue"] * blue_has_a_phone)

    yellow.tap("name:blue", "ask:cat")
    assert "no" not in green.look().buttons and ("no" in yellow.buttons) != blue_has_a_phone
    (blue or [yellow])[0].tap("no")

    assert [(type(event), event.player, event.yes) for event in table.host.journal.events] == [(Heard, "blue", False)]


@pytest.mark.parametrize("at_the_kiosk", [False, True])
def test_with_just_the_trays_anothers_entry_moves_nothing_and_ones_tap_still_counts(table, new_phone, at_the_kiosk):
    set_levels(table.start("magicians", "blue", before=JUST_THE_TRAYS), green="marks")
    yellow, green = join(table, new_phone, "yellow", "green")
    before, prompt = board(green), green.page["prompt"]

    table.touch("row:green") if at_the_kiosk else yellow.tap("name:green")
    draft = table.host.journal.draft
    table.wait()
    assert board(green) == before and obeyed(table, "green") == set()
    green.send("mark:cell:blue:m1", prompt=prompt).look()

    assert (table.host.journal.draft, list(table.host.journal.notes.values())) == (draft, [["m1"]])


def test_a_correction_at_the_kiosk_is_no_phones(table, new_phone):
    join(table.start("magicians"), new_phone, "yellow", "green")
    table.touch("menu", "fix")
    assert obeyed(table, "yellow") == obeyed(table, "green") == set()


def test_a_guess_that_the_real_button_began_goes_on_on_the_players_phone(table, new_phone):
    yellow, green = join(table.start("magicians"), new_phone, "yellow", "green")
    yellow.tap("stone:pink", "yes"), green.tap("stone:blue", "no")
    table.press("yes")
    yellow.tap("cell:green:m1", "guess:cell:green:m1")
    assert table.host.prompt.who == "green"


def test_everyone_is_shown_the_first_answer_on_green_and_own_marks_can_read_it_again(table, new_phone):
    set_levels(table.start("magicians"), yellow="marks")
    yellow, green = join(table, new_phone, "yellow", "green")
    yellow.tap("stone:green", "ask:cat"), green.tap("yes")
    answer = table.window.screen.view.news
    assert "cat" in answer.lower() and all(answer in device.words for device in (yellow, green, table))

    yellow.tap("ask:hat"), green.tap("no"), green.tap("stone:blue")
    assert answer not in yellow.words and answer in yellow.tap("said").words


def test_why_agrees_with_a_tray_that_a_note_decides_and_an_impossible_note_is_pointed_at(table, new_phone):
    (yellow,) = join(table.start("magicians").touch("stone:green", "ask:take"), new_phone, "yellow")
    first, second, *others = table.game.header.magicians
    table.host._make(table.host.moves["ask:take"])
    table.host._make(Move((Heard(Seat.GREEN, (first, second), True),)))

    yellow.tap(f"cell:green:{first}", f"mark:cell:green:{first}")
    assert "By the answers and the cards that you took, Green has" in yellow.tap(f"cell:green:{second}").words

    yellow.tap(f"mark:cell:green:{second}")
    labels = [yellow.buttons[f"cell:green:{key}"][1]["aria-label"] for key in (first, second, *others)]
    assert sum("cannot be right" in label for label in labels) == 1


def wild_table(table, *cards, **levels):
    table.start("something-wild")
    set_levels(table.touch(table.host.prompt.sheet[0].key), **levels)
    for seat, card in zip(("yellow", "green") * 9, cards, strict=False):
        table.touch(f"add:{seat}", f"pick:{card}")
    return table


def test_the_next_player_can_play_while_a_turn_stays_open(table, new_phone):
    wild_table(table, "red-1", "red-2", "red-4", "red-5", "red-7", yellow="silent")
    yellow, green = join(table, new_phone, "yellow", "green")
    assert table.game.turn == "yellow" and "Play a card" in green.words and "add:green" not in yellow.look().buttons

    green.tap("add:green")
    assert obeyed(table, "yellow") == set()
    green.tap("pick:blue-9")

    assert "blue-9" in table.game.players[Seat.GREEN].table


def test_missed_score_is_on_the_phone_of_whoever_missed_it(table, new_phone):
    wild_table(table, "red-1", "blue-2", "red-2", "blue-5", "red-3").press("no")
    if table.game.turn == "yellow":
        table.press("yes")
    yellow, green = join(table, new_phone, "yellow", "green")
    assert "go-back" not in green.buttons

    yellow.tap("go-back", "missed:0").tap(table.host.prompt.sheet[0].key)

    assert len(table.game.players[Seat.YELLOW].powers) == 1


@pytest.mark.parametrize("emoji", ["👩‍👩‍👧", "🧙🏽‍♀️", "🇸🇪", "🏴\U000e0067\U000e0062\U000e007f", "a\u030a"])
def test_a_joined_emoji_stays_joined_and_is_one_letter(emoji):
    assert typed(f" Bo{emoji}\u202e\n{emoji}", 3) == f"Bo{emoji}"
