"""The pages in Chromium. With PHONE_SCREENSHOTS set to a folder, each page that is checked is kept there."""

import zipfile

import pytest

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.catalog import GAMES
from companion.games.magicians.events import Answer
from tests.support.browser import TV, BrowserPhone, start_chromium
from tests.support.families import MagicianFamily, WildFamily
from tests.support.phones import LOOPBACK, photo_of_the_magicians, port_of, set_levels, until
from tests.support.teaching_table import rest
from tests.ui.print_tour import QUESTION
from tests.ui.subject_tour import ShownTable, wild_table
from tests.ui.tour import NAMES


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def scan(chromium):
    phones = []

    def open_page(visit, *arguments):
        phones.append(BrowserPhone(chromium, visit, *arguments))
        return phones[-1]

    yield open_page
    errors = [line["message"] for line in chromium.get_log("browser") if line["source"] != "network"]
    for phone in phones:
        phone.close()
    assert errors == []


class Hands:
    """Each player makes their own moves: on their phone, or at the kiosk if they have none."""

    def __init__(self, visit, phones, tv):
        self.visit, self.phones, self.tv, self.host = visit, phones, tv, visit.host
        self.seen, self.taps = set(), 0

    def do(self, key):
        kind, _colon, rest = key.partition(":")
        prompt, turn = self.host.prompt, self.host.game.turn
        seat = rest if kind == "add" else prompt.who if kind in ("yes", "no") else turn
        if seat not in self.phones:
            self.visit.do(key)
            return
        if kind == "add" and seat != turn and turn in self.phones:
            self.phones[turn].tap("yes")
        phone, moment = self.phones[seat], f"{self.host.ruleset.id}-{kind}-{type(self.host.journal.draft).__name__}"
        if moment not in self.seen:
            self.seen.add(moment)
            phone.check(moment)
        phone.tap(key, f"guess:{key}") if kind == "cell" else phone.tap(key)
        self.taps += 1


def test_two_phones_the_kiosk_and_a_tv_play_a_whole_game_of_magicians(table, scan):
    table.start("magicians", "blue")
    set_levels(table, yellow="marks", green="advice")
    phones = {seat: scan(table).check("door").join(seat) for seat in ("yellow", "green")}
    hands = Hands(table, phones, scan(table, "tv", TV).check("door-tv").join())
    family = MagicianFamily(hands, seed=1)
    phones["green"].tap("own").check("own").tap(f"own:{family.board('green')}")

    for _turn in range(12):
        family.turn()
    hands.tv.check("magicians-midway-tv")

    family.play()

    winner = table.game.name(table.game.winner)
    for name, device in (*phones.items(), ("tv", hands.tv)):
        device.sees(f"{winner} wins!").check(f"magicians-won-{name}")
    assert hands.taps > table.inputs / 2


def test_two_phones_the_kiosk_and_a_tv_play_a_whole_game_of_something_wild(table, scan):
    table.start("something-wild", "blue")
    phones = {seat: scan(table).join(seat) for seat in ("yellow", "green")}
    hands = Hands(table, phones, scan(table, "tv", TV).join())
    family = WildFamily(hands, seed=1)
    while not (collector := next((seat for seat in phones if table.game.players[seat].powers), None)):
        family.turn()
    phones[collector].check("something-wild-own-power")
    hands.tv.check("something-wild-midway-tv")

    family.play()

    for device in (*phones.values(), hands.tv):
        device.sees(f"{table.game.name(table.game.winner)} wins!").check("something-wild-won")
    assert hands.taps > table.inputs / 2


def test_a_player_notes_asks_why_and_holds_their_magician(table, scan):
    table.start("magicians", "blue")
    green = scan(table).tap("seat:green").check("knocking").tap("withdraw").join("green").tap("own", "own:m2")
    name = table.window.screen.board.magicians["m2"].name
    assert not green.run("return document.querySelector('.secret').offsetWidth")

    green.press("[data-hold]").check("holding")
    assert green.run("return document.querySelector('.secret').innerText") == f"You have {name}"
    green.lift()
    assert not green.run("return document.querySelector('.secret').offsetWidth")
    assert ("DisclosureTriangle", "My magician") in green.spoken()

    table.touch("stone:yellow", "ask:cat")
    truth = "m2" in table.host.journal.draft.question.yes_for
    green.sees("Your answer is Yes" if truth else "Your answer is No").check("asked").tap("yes" if truth else "no")
    gone = next(key for key in table.game.header.magicians if key not in table.game.trays()["green"])
    green.tap(f"cell:green:{gone}").sees("Green does not have").check("why")
    green.tap("languages").check("languages").tap("language:sv").sees("Grön").check("swedish")


@pytest.mark.parametrize(("game", "players"), [("magicians", 6), ("something-wild", 4)])
def test_the_fullest_table_fits_in_swedish(table, scan, game, players):
    ruleset = GAMES[game]
    names = dict(zip(tuple(Seat)[:players], NAMES, strict=False))
    header = ruleset.new_header(ruleset.demo_boxes[: ruleset.boxes[-1]], players=tuple(names), names=names)
    table.window.stack.play(Journal(ruleset, header))
    if game == "magicians":
        set_levels(table.touch("stone:green", "ask:potion"), yellow="advice")
    else:
        family = WildFamily(table, seed=2)
        for _turn in range(20):
            family.turn()

    scan(table).join("yellow").tap("languages", "language:sv").check(f"{game}-fullest")
    scan(table, "tv", TV).join().check(f"{game}-fullest-tv")


def test_a_double_tap_counts_once(table, scan):
    table.start("magicians")
    set_levels(table, yellow="marks")
    yellow = scan(table).join("yellow").tap("mark:cell:green:m1")

    yellow.devtools("Input.dispatchMouseEvent", type="mousePressed", **yellow.point)
    yellow.lift().run("send({key: 'mark:cell:green:m2', prompt: page.prompt})")

    until(table, lambda: yellow.has('[data-tap="unmark:cell:green:m2"]'))
    assert list(table.host.journal.notes.values()) == [["m1", "m2"]]
    yellow.check("marks")


def test_a_phone_comes_back_after_a_reload_sleep_lost_wifi_and_a_restart(new_table, scan):
    table = new_table().start("magicians")
    green = scan(table).join("green").tap("own", "own:m2", "languages", "language:nb")
    assert green.run("return document.cookie") == ""

    green.driver.refresh()
    until(table, lambda: green.has("html[lang=nb] [data-hold]"))
    green.tap("languages", "language:en")

    green.devtools("Page.setWebLifecycleState", state="frozen")
    table.touch("stone:blue")
    green.devtools("Page.setWebLifecycleState", state="active")
    green.devtools("Emulation.setFocusEmulationEnabled", enabled=True)
    green.sees("Yellow, will you swap?")

    green.devtools("Network.enable")
    network = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
    green.devtools("Network.emulateNetworkConditions", offline=True, **network)
    green.sees("Looking for the kiosk").check("offline")
    table.press("no")
    green.devtools("Network.emulateNetworkConditions", offline=False, **network)
    green.sees("Your turn")

    green.visit = table = new_table((LOOPBACK[0], port_of(table)))
    green.tap("stone:yellow", "ask:cat")
    table.press("yes")
    assert isinstance(table.host.journal.events[-1], Answer)
    assert green.has("[data-hold]")


def test_a_name_that_is_typed_on_a_phone_stays_text(table, scan):
    name = "<img src=x>"
    yellow = scan(table.start("magicians")).join("yellow")
    table.touch("menu", "join")

    yellow.tap("seat:blue", "name").check("typing").driver.switch_to.active_element.send_keys(f"{name}\n")
    yellow.sees(f"{name} plays after whom?").tap("yes").sees(name)

    assert table.game.name(Seat.BLUE) == name
    assert not yellow.has("img[src=x]")


def test_an_owner_with_no_camera_teaches_portraits_and_fetches_the_box(table, scan, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    (folder / "cast.jpg").write_bytes(photo_of_the_magicians())
    table.touch("boxes", "phone")
    phone = scan(table, "boxes").join()
    table.touch("yes", "yes", "game:magicians", "magicians")

    phone.driver.find_element("css selector", "[data-send$=photo]").send_keys(str(folder / "cast.jpg"))
    phone.sees("The photo has arrived")
    assert "yes" in rest(table).page.targets
    table.press("yes")

    phone.sees("Our box.tcbox").check("boxes")
    phone.downloads_to(folder).press("a[download]").lift()
    until(table, (folder / "Our box.tcbox").exists)
    with zipfile.ZipFile(folder / "Our box.tcbox") as file:
        assert file.read("box.json").count(b'"portrait:m') == 8


def test_a_question_about_a_card_shows_it_with_the_boxs_photos_on_a_phone_and_a_tv(table, scan):
    seen = wild_table(table, 4)
    phone, tv = scan(table).join("yellow"), scan(table, "tv", TV).join()
    seen.doubt(ZoneKind.PLAYER, 0, "purple-6", "purple-9")
    for name, device in (("phone", phone), ("tv", tv)):
        device.sees("Purple 6?").check(f"subject-{name}")
        assert device.has(".subject .crop") and device.has(".subject .plan") and device.has(".card.photo")
    phone.tap("no").check("subject-which-card").tap("not-a-card").check("photos")
    assert not phone.has(".crop")


def test_a_doubtful_question_card_fits_beside_six_trays(table, scan):
    seen = ShownTable(table.start("magicians", "blue", "red", "purple", "orange").touch("stone:yellow"))
    phone, tv = scan(table).join("yellow"), scan(table, "tv", TV).join()
    seen.doubt(ZoneKind.QUESTION, 0, None, "hat", text=QUESTION)
    tv.sees(QUESTION).check("subject-magicians-tv")
    assert phone.sees("Not a card").tap("ask:other").check("subject-magicians").has(".subject .crop")
