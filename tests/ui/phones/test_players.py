"""A phone belongs to a player, in whichever seat and game they sit."""

import errno
import shutil
from contextlib import closing

import pytest

from companion.core.seats import Seat
from companion.store import disk
from companion.store.records import write_record
from tests.support.families import MagicianFamily, WildFamily
from tests.support.phones import PhoneHands, say_yes, until
from ui.games.magicians.peek import PeekScreen
from ui.phones import devices

GUARD = ("guard:cat", "guard:hat", "guard:cat")
FOUR = ("yellow", "green", "blue", "red")


def home(visit):
    visit.window.stack.go_home()
    return visit


def resume(visit, game):
    home(visit).window.stack.resume(game)
    return visit


def name(visit, seat, name):
    visit.touch(f"name:{seat}", *["new-name"] * bool(visit.kiosk.store.family.members())).window.type(name)
    return visit.press("yes")


def start_as(visit, game, **names):
    home(visit).touch(f"game:{game}")
    for seat, typed in names.items():
        name(visit, seat, typed)
    return visit.press("yes", "yes")


def seat_of(phone):
    return phone.visit.kiosk.phones.admission.seat_of(phone.key)


def with_a_secret(visit, guarded=False):
    """Yellow notes a magician in a peek. Gives the game's id."""
    visit.peek("yellow").touch("cell:yellow:m2", *("guard", *GUARD, "yes") * guarded, "done")
    return visit.host.journal.id


def knows_the_secret(phone):
    return "You have" in phone.words


def test_a_phone_that_joined_one_game_must_be_let_in_to_another_of_the_same_colour(table, new_phone):
    first = with_a_secret(table.start("magicians"), guarded=True)
    phone = new_phone(home(table).start("magicians")).join("yellow")
    second = table.host.journal.id

    resume(table, first)
    assert "Which seat is yours? You have no seat in this game yet." in phone.words
    assert "You have" not in "".join(phone.heard).replace("You have no seat", "")

    assert knows_the_secret(phone.join("yellow").tap(*GUARD))
    assert seat_of(phone) == "yellow" and resume(table, second) and seat_of(phone) == "yellow"


def test_a_guard_is_asked_for_on_the_phone_once(new_table, new_phone):
    with_a_secret(table := new_table().start("magicians"), guarded=True)
    phone = new_phone(table).join("yellow")
    assert "Touch your three pictures" in phone.words and "peek:yellow" in table.page.targets

    assert "Not those" in phone.tap(*GUARD[:2], "guard:wand").words
    assert "You have" not in "".join(phone.heard)
    assert knows_the_secret(phone.tap(*GUARD)) and "peek:yellow" not in table.page.targets
    assert knows_the_secret(phone.connect(new_table()))


def test_three_wrong_guards_put_the_phone_out(table, new_phone):
    with_a_secret(table.start("magicians"), guarded=True)
    phone = new_phone(table).join("yellow").tap(*["guard:wand"] * 8)
    phone.line.tap("guard:wand", 0)
    until(table, lambda: table.wait() or phone.is_cut)
    assert "Those were not the three pictures" in phone.connect().words


def test_a_guard_in_an_earlier_game_is_asked_for_too(table, new_phone):
    first = with_a_secret(start_as(table, "magicians", yellow="Ada"), guarded=True)
    phone = new_phone(start_as(table, "magicians")).join("yellow")
    resume(table, first)
    assert "Touch your three pictures" in phone.words


def test_at_the_home_screen_the_kiosk_names_the_player_whose_phone_would_be_replaced(table, new_phone):
    old = new_phone(start_as(table, "magicians", yellow="Ada")).join("yellow")
    new = new_phone(home(table)).tap("seat:yellow").look()
    assert "Is that Ada’s phone?" in table.words and "Ada has a phone, which will lose the seat" in table.words
    say_yes(table)
    assert old.is_cut and "This is Ada’s phone." in new.words


def test_a_seat_that_is_not_in_the_game_is_refused(table, new_phone):
    phone = new_phone(table.start("magicians")).tap("seat:red").look()
    assert "Red is not in this game." in table.words
    table.wait(2)
    table.press("yes")
    assert "Nobody has that seat in this game." in phone.words
    assert table.kiosk.phones.admission.devices == {}


def test_a_phone_that_waits_for_a_seat_is_listed_and_does_not_get_a_player_who_joins(table, new_phone):
    phone = new_phone(table).join("red")
    table.start("magicians").touch("menu", "join", "seat:red").press("yes")
    assert seat_of(phone) is None
    assert "Not in this game" in table.touch("menu", "phones").words
    table.touch("take-back:1").press("yes")
    assert phone.is_cut


def test_a_key_that_was_taken_back_stays_dead_when_the_database_goes_back(new_table, new_phone):
    table = new_table().start("magicians")
    phone = new_phone(table).join("yellow").tap("own", "own:m2")
    backup = table.data / "by-hand.sqlite3"
    with closing(disk.open_to_read(table.data / "companion.sqlite3")) as sql:
        disk.copy_to_file(sql, backup)
    table.touch("menu", "phones", "take-back:yellow").press("yes")
    table.close()
    for file in [*table.data.glob("companion.sqlite3*"), *table.data.glob("spare.*"), table.data / "writes.txt"]:
        file.unlink()
    shutil.move(backup, table.data / "companion.sqlite3")

    table = new_table()

    assert table.host.journal.notes
    assert "The table has taken your place back." in phone.connect(table).words


def test_a_key_that_is_taken_back_on_a_full_disk_stays_dead(new_table, new_phone, monkeypatch):
    def full(*_what):
        raise OSError(errno.ENOSPC, "full")

    phone = new_phone(table := new_table().start("magicians")).join("yellow")
    monkeypatch.setattr(devices, "write_whole", full)
    table.touch("menu", "phones", "take-back:yellow").press("yes")
    assert "Which seat is yours?" in phone.connect(new_table()).words


def test_phones_follow_their_players_to_other_seats_and_to_no_other_player(table, new_phone):
    start_as(table, "magicians", yellow="Ada", green="Bo")
    ada, bo = (new_phone(table).join(seat) for seat in ("yellow", "green"))

    home(table).touch("game:something-wild", "name:yellow", "member:Bo", "name:green", "member:Ada").press("yes", "yes")
    assert (seat_of(ada), seat_of(bo)) == ("green", "yellow")

    start_as(table, "magicians", yellow="Cy")
    assert (seat_of(ada), seat_of(bo)) == (None, "green")
    assert "Cy" not in ada.words


def test_naming_a_seat_keeps_its_id_and_again_makes_new_players_of_the_unnamed(table, new_phone):
    def players():
        return table.kiosk.store.family.players_of(table.host.journal)

    new_phone(table.start("magicians")).join("yellow")
    first = players()
    table.window.stack.play_again(Seat.GREEN)
    again = players()
    start_as(table, "magicians", yellow="Ada")

    assert first["yellow"] == again["yellow"] == players()["yellow"] in table.kiosk.store.family.members()
    assert len({first["green"], again["green"], players()["green"]}) == 3


def test_an_unnamed_phone_follows_a_remembered_name_but_not_into_that_players_earlier_games(table, new_phone):
    earlier = with_a_secret(start_as(table, "magicians", yellow="Ada"))
    phone = new_phone(home(table)).join("yellow")
    start_as(table, "magicians")
    assert seat_of(phone) == "yellow"

    resume(table, earlier)
    assert seat_of(phone) is None
    assert knows_the_secret(phone.join("yellow"))


def test_a_default_name_is_in_each_readers_language_and_in_no_record(table, new_phone):
    table.start("something-wild").touch(table.host.prompt.sheet[0].key, "menu", "join", "seat:blue").press("yes")
    assert "Lejon" in new_phone(table, language="sv").join("green").words and "Lion" in table.words
    assert not any(animal in write_record(table.host.journal.record()) for animal in ("Lion", "Panda", "Elephant"))


def test_four_phones_that_ask_in_mid_game_all_show_and_a_peek_closes_first(table, new_phone):
    table.start("magicians", "blue", "red")
    phones = [new_phone(table) for _seat in FOUR]
    table.peek("yellow")
    for phone, seat in zip(phones, FOUR, strict=True):
        phone.tap(f"seat:{seat}")
    assert not table.window.stack.has_open(PeekScreen)

    for _refused in range(3):
        table.wait()
        table.press("no")
    say_yes(table)
    assert list(map(seat_of, phones)) == [None, None, None, "red"]


def test_a_phone_can_leave_its_seat(table, new_phone):
    phone = new_phone(table.start("magicians")).join("yellow").tap("languages")
    phone.line.tap("leave-seat", 0)
    until(table, lambda: table.wait() or phone.is_cut)
    assert "You have left your seat." in phone.connect().words and "peek:yellow" in table.page.targets


@pytest.mark.parametrize("damage", [b"", b'{"format": 2, "let_in": 7}', b"\xff"])
def test_a_damaged_list_of_phones_lets_nobody_in_and_is_told_of(new_table, new_phone, damage):
    phone = new_phone(table := new_table()).join("yellow")
    (table.data / devices.FILE).write_bytes(damage)
    table = new_table()
    assert "does not know this device any more" in phone.connect(table).words
    assert "list of phones could not be read" in table.touch("trouble").words


def test_a_family_of_four_plays_both_games_unnamed_and_then_named_and_joins_once(table, new_phone):
    phones = {seat: new_phone(table).join(seat) for seat in FOUR}
    keys = [phone.key for phone in phones.values()]

    def play(game, kind):
        assert table.host.ruleset.id == game and [seat_of(phone) for phone in phones.values()] == list(FOUR)
        kind(hands := PhoneHands(table, phones), seed=1).play()
        assert all("wins!" in phone.words for phone in phones.values()) and hands.at_the_kiosk == 0
        home(table)

    table.start("magicians", "blue", "red")
    play("magicians", MagicianFamily)
    table.start("something-wild")
    play("something-wild", WildFamily)
    start_as(table, "magicians", yellow="Ada", green="Bo", blue="Cy", red="Di")
    play("magicians", MagicianFamily)
    table.touch("game:something-wild")
    for seat, typed in zip(FOUR, ("Ada", "Bo", "Cy", "Di"), strict=True):
        table.touch(f"name:{seat}", f"member:{typed}")
    table.press("yes", "yes")
    play("something-wild", WildFamily)

    assert [phone.key for phone in phones.values()] == keys
    assert "This is Di’s phone." in phones["red"].words
