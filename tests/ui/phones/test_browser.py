"""The pages in Chromium. With PHONE_SCREENSHOTS set to a folder, each page that is checked is kept there."""

import os
import re
import zipfile

import pytest

from companion.core.journal import Journal
from companion.core.prompt import Move
from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.games.catalog import GAMES
from companion.games.magicians.rules.events import Answer, Fix
from tests.support.browser import ON_ITS_SIDE, TABLET, TV, ChromiumPhone, WebKitPhone, start_chromium
from tests.support.families import MagicianFamily, WildFamily
from tests.support.phones import LOOPBACK, PhoneHands, photo_of_the_magicians, port_of, request, set_levels, until
from tests.support.teaching_table import rest
from tests.ui.print_tour import QUESTION
from tests.ui.subject_tour import ShownTable, wild_table
from tests.ui.tour import NAMES
from ui.phones.server.files import STATIC

IN_WEBKIT = os.environ.get("PHONE_BROWSER") == "webkit"  # For the tests that scripts/check-browsers picks.
BY_THE_SCRIPT = pytest.mark.skipif("PHONE_BROWSER" not in os.environ, reason="slow: scripts/check-browsers plays it")


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as driver:
        yield driver
        if driver._websocket_connection:  # Or Selenium waits ten seconds for its reader to notice the end.
            driver._websocket_connection.response_wait_timeout = 0


@pytest.fixture
def scan(request):
    phones, chromium = [], None if IN_WEBKIT else request.getfixturevalue("chromium")

    def open_page(visit, *arguments):
        phones.append(WebKitPhone(visit, *arguments) if IN_WEBKIT else ChromiumPhone(chromium, visit, *arguments))
        return phones[-1]

    yield open_page
    log = [] if IN_WEBKIT else chromium.get_log("browser")
    for phone in phones:
        phone.close()
    assert [line["message"] for line in log if line["source"] != "network"] == []


class Hands(PhoneHands):
    """They look at each kind of page before they first tap it."""

    def __init__(self, visit, phones, tv):
        super().__init__(visit, phones)
        self.tv, self.seen = tv, set()

    def tap(self, phone, *keys):
        moment = f"{self.host.ruleset.id}-{keys[0].partition(':')[0]}-{type(self.host.journal.draft).__name__}"
        if moment not in self.seen:
            self.seen.add(moment)
            phone.check(moment)
        phone.tap(*keys)


@BY_THE_SCRIPT
def test_two_phones_the_kiosk_and_a_tv_play_a_whole_game_of_magicians(table, scan):
    table.start("magicians", "blue")
    set_levels(table, yellow="marks", green="advice")
    phones = {seat: scan(table).check("role").join(seat) for seat in ("yellow", "green")}
    hands = Hands(table, phones, scan(table, "tv", TV).check("role-tv").join())
    family = MagicianFamily(hands, seed=1)
    phones["green"].tap("own").check("own").tap(f"own:{family.board('green')}")

    for _turn in range(12):
        family.turn()
    hands.tv.check("magicians-midway-tv")

    family.play()

    winner = table.game.name(table.game.winner)
    for name, device in (*phones.items(), ("tv", hands.tv)):
        device.sees(f"{winner} wins!").check(f"magicians-won-{name}")
    assert hands.on_phones > hands.at_the_kiosk


@BY_THE_SCRIPT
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
    assert hands.on_phones > hands.at_the_kiosk


def test_a_player_notes_asks_why_and_holds_their_magician(table, scan):
    table.start("magicians", "blue")
    green = scan(table).tap("seat:green").check("joining").tap("withdraw").join("green").tap("own", "own:m2")
    name = table.window.screen.board.magicians["m2"].name
    assert not green.run("return document.querySelector('.secret').offsetWidth")

    green.press("[data-hold]").check("holding")
    assert green.run("return document.querySelector('.secret').innerText") == f"You have {name}"
    green.lift()
    assert not green.run("return document.querySelector('.secret').offsetWidth")
    assert ("DisclosureTriangle", "My magician") in green.spoken()

    table.touch("stone:yellow", "ask:cat", "row:green")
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
        table.host._make(Move((Fix(Seat.GREEN, 7, 9),)))
        set_levels(table.touch("stone:green", "ask:potion"), yellow="advice")
    else:
        family = WildFamily(table, seed=2)
        for _turn in range(20):
            family.turn()

    phone = scan(table).join("yellow").tap("languages", "language:sv").check(f"{game}-fullest")
    phone.resize(ON_ITS_SIDE).check(f"{game}-fullest-side").resize(TABLET).check(f"{game}-fullest-tablet")
    scan(table, "tv", TV).join().check(f"{game}-fullest-tv").resize(TABLET).check(f"{game}-fullest-tv-tablet")


@pytest.mark.parametrize("sets", [2, 6])
def test_several_sets_fit_with_the_names_of_who_has_the_figures(table, scan, sets):
    ruleset = GAMES["something-wild"]
    header = ruleset.new_header((ruleset.demo_boxes * 6)[:sets], players=(Seat.BLUE, Seat.YELLOW))
    table.window.stack.play(Journal(ruleset, header))
    family = WildFamily(table, seed=2)
    while "blue" not in table.game.figures.values():
        family.turn()

    scan(table).join("yellow").check(f"sets-{sets}").resize(ON_ITS_SIDE).check(f"sets-{sets}-side")
    scan(table, "tv", TV).join().check(f"sets-{sets}-tv").resize(TABLET).check(f"sets-{sets}-tv-tablet")


def test_the_styles_use_no_function_that_an_old_tv_lacks(table):
    assert not re.findall(
        rb"\b(?:min|max|clamp)\(|:is\(|:where\(|:has\(|anywhere", request(table, "GET", "/phone.css").body
    )


def test_the_browsers_back_closes_a_panel_and_the_screen_stays_on(table, scan):
    yellow = scan(table.start("magicians")).join("yellow").tap("own", "close")
    until(table, lambda: yellow.run("return history.state === null"))
    yellow.tap("cell:green:m1")
    table.wait()

    yellow.run("history.back()")

    until(table, lambda: yellow.has("main.board"))
    until(
        table,
        lambda: yellow.run("const video = document.getElementById('awake'); return !video.paused && video.videoWidth"),
    )


def test_a_touch_on_a_banner_only_puts_it_away(table, scan):
    set_levels(table.start("magicians"), green="marks")
    green = scan(table).join("green").tap("own", "own:m5")
    table.touch("stone:pink", "cell:green:m1").press("no")
    until(table, lambda: green.has(".moment"))
    green.run("document.querySelector('main').scrollTop = 180")  # A tray lies under it.
    green.run("document.querySelector('.moments > div').style.cssText = 'animation: none; visibility: visible'")
    green.run("window.sent = []; send = (tap) => sent.push(tap)")

    green.point = green._aim(".moment")[0] - 40, 130  # Not between two cards.
    green.mouse(down=True)
    green.lift()

    beneath = "return !!document.elementFromPoint(...arguments).closest('[data-tap]')"
    assert green.run(beneath, *green.point) and green.run("return sent") == []


def test_a_page_that_hears_nothing_hides_its_secrets_and_one_that_never_did_says_so(table, scan):
    assert int(re.search(r"PATIENCE_MS = (\d+)", (STATIC / "phone.js").read_text())[1]) < 10_000
    green = scan(table.start("magicians")).join("green").tap("own", "own:m2").press("[data-hold]").sees("You have")
    green.run("const wait = setTimeout; setTimeout = (job, ms) => wait(job, ms / 20)")
    green.run("fetch = () => new Promise(() => null)")  # As behind a wall.
    table.touch("stone:blue")  # It ends the request that was on its way.

    assert green.sees("Looking for the kiosk").check("offline").words == "Looking for the kiosk… Is the Wi-Fi on?"

    green.lift().devtools("Network.enable")
    green.devtools("Network.setBlockedURLs", urls=["*/seat/*"])
    green.driver.refresh()
    green.sees("Table Companion Looking for the kiosk").check("never-reached")


def test_a_guard_and_the_reason_for_being_out_fit_a_phone(table, scan):
    table.start("magicians").peek("green").touch("guard", "guard:cat", "guard:hat", "guard:star", "yes", "done")
    green = scan(table).join("green").tap("guard:cat").check("guard").tap("guard:hat", "guard:star")
    green.tap("languages").check("leaving").tap("leave-seat").sees("You have left your seat.").check("left")


def test_a_double_tap_counts_once(table, scan):
    table.start("magicians")
    set_levels(table, yellow="marks")
    yellow = scan(table).join("yellow").tap("mark:cell:green:m1")

    yellow.mouse(down=True)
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
    green.sees("Looking for the kiosk")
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
    table.touch("menu", "join", "seat:blue")

    yellow.tap("name").check("typing").driver.switch_to.active_element.send_keys(f"{name}\n")
    yellow.sees(f"{name} plays after whom?")
    table.press("yes")
    yellow.sees(name)

    assert table.game.name(Seat.BLUE) == name
    assert not yellow.has("img[src=x]")


def test_an_owner_with_no_camera_teaches_portraits_and_fetches_the_box(table, scan, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    (folder / "cast.jpg").write_bytes(photo_of_the_magicians())
    table.touch("boxes", "phone")
    phone = scan(table, "boxes").join()
    table.touch("yes", "yes", "game:magicians", "magicians")

    assert phone.has("[data-send$=photo][capture]") and "may warn" in phone.sees("Our box.tcbox").words
    phone.driver.find_element("css selector", "[data-send$=photo]:not([capture])").send_keys(str(folder / "cast.jpg"))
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
