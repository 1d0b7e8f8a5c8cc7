"""Visits every screen at its fullest: the most players, with the longest names. It goes by keys, in any language."""

from companion.core.box import Box
from companion.core.seats import Seat
from companion.core.serialization import to_plain
from companion.core.sightings import CardObservation, DieObservation, Lift
from companion.demo_table.drawn_table import DrawnTable
from companion.games.magicians.rules.box import ATTRIBUTES, Contents, Magician
from companion.games.something_wild.demo.sets import SETS
from companion.store.loading import Loading
from tests.support.board_tables import BoardTable
from tests.support.commands import show
from tests.support.families import MagicianFamily, WildFamily
from tests.ui.coming_back_tour import coming_back
from tests.ui.unruly_tour import differing
from ui.screens.loading import after_loading

NAMES = ("Wilhelmina W", "Maximiliam Æ", "Åsa-Mæhlum Ø", "Gunn Mowäöld", "Mormor Emma", "Rosmarie Åhm")
MORE_SETS = ("Mormors sommarlåda", "Vinterlådan", "Hyttespillet")


def _seated(visit, game, count):
    visit.touch(f"game:{game}")
    for seat, name in zip(tuple(Seat)[:count], NAMES, strict=False):
        if f"name:{seat}" not in visit.page.targets:
            visit.touch(f"seat:{seat}")
        visit.touch(f"name:{seat}")
        if "new-name" in visit.page.targets:
            visit.touch("new-name")
        visit.window.type(name)
        visit.window.type("\n")
    return visit


def _around(new_visit):
    visit = new_visit()
    yield "home", visit
    yield "no-games", visit.touch("games")
    yield "no-players", visit.touch("undo", "family")
    yield "settings", visit.touch("undo", "settings")
    yield "doctor", visit.touch("doctor")
    yield "button-test", visit.touch("button-test")
    yield "seating", _seated(visit.touch("back", "undo", "undo"), "magicians", 6)
    yield "checklist", visit.touch("yes")
    yield "names", visit.touch("no", "name:red")
    yield "keyboard", visit.touch("new-name")
    yield "which-box", visit.touch("no", "box")
    yield "home-with-a-game", visit.touch("undo", "yes", "yes", "menu", "home")
    yield "games", visit.touch("games")
    yield "delete", visit.touch("delete:game:0")
    yield "players", visit.touch("no", "undo", "family")
    visit.touch("undo", "yes").kiosk.notices.add(NAMES[0])
    yield "trouble", visit.touch("stone:pink", "undo")
    yield "message", visit.touch("trouble")


def _rules(visit):
    visit.touch("rule")
    for number, _rule in enumerate(visit.host.journal.ruleset.guide.rules):
        yield f"rule-{number}", visit.touch("rule+")
    visit.touch("yes")


def _magicians(new_visit):
    visit = _seated(new_visit(), "magicians", 6).touch("yes", "yes")
    yield "start", visit
    yield from _rules(visit)
    yield "die", visit.touch("die")
    yield "two-stones", visit.touch("die:2")
    yield "which-question", visit.touch("stone:green")
    yield "marking", visit.touch("ask:other", "magician:m1")
    yield "about", visit.touch("about")
    yield "about-colour", visit.touch("about:potion", "about")
    yield "who-is-asked", visit.touch("about:potion:orange", "yes")
    yield "who-said-it", visit.touch("yes")
    yield "take", visit.touch("row:green", "ask:take")
    yield "pink", visit.touch("row:red", "stone:pink")
    yield "which-magician", visit.touch("row:red")
    yield "guess", visit.touch("magician:m2")
    yield "after-a-right-guess", visit.touch("yes")
    yield "blue", visit.touch("stone:blue")
    yield "question", visit.touch("no", "stone:yellow", "ask:cat", "row:green")
    yield "clash", visit.touch("no")
    yield "correct", visit.touch(visit.host.prompt.lines[0].key)
    yield "why", visit.touch("no", "cell:blue:m1")
    yield "menu", visit.touch("yes", "menu")
    yield "menu-group", visit.touch("group:mend")
    yield "history", visit.touch("undo", "history")
    yield "levels", visit.touch("undo", "levels", "level:yellow:advice")
    yield "resting", visit.touch("undo", "resting", "resting:odds")
    yield "odds", visit.touch("undo", "undo")
    yield "fix", visit.touch("menu", "fix", "tokens+:purple")
    yield "skip", visit.touch("yes", "menu", "skip")
    yield "skip-takes", visit.touch("yes", "row:red", "row:blue")
    yield "leave", visit.touch("yes", "menu", "leave")
    show(visit.touch("row:blue").host, DieObservation(3, sure=False))
    yield "unsure-die", visit
    show(visit.touch("undo").host, CardObservation("glasses", sure=False))
    yield "unsure-card", visit
    yield "new-card", visit.touch("no")
    visit.touch("menu", "home", "game:magicians", "yes", "yes")
    MagicianFamily(visit, seed=1).play()
    yield "won", visit
    yield "review", visit.touch("review", "on-ten", "on-ten", "on-ten")
    yield "agree", visit.touch("row:green")


def _board(new_visit):
    visit = _seated(new_visit(camera="0"), "magicians", 3).touch("yes", "yes")
    table = BoardTable(visit.host)
    table.roll()
    yield "move", visit
    table.move(Seat.YELLOW, "salmon")
    yield "which-stone", visit
    visit.touch("yes")
    table.lift(Seat.BLUE)
    yield "a-guess", visit
    visit.touch("no", "yes")
    table.roll().move(Seat.GREEN, "blue")
    yield "blue", visit
    table.lift(Seat.GREEN, Lift.SHIFTED)
    yield "swapped", visit
    visit.touch("no")
    table.roll().move(Seat.BLUE, "blue")
    yield "blue-before-a-token", visit
    table.roll().move(Seat.GREEN, "pink")
    yield "token-spent", visit
    visit.touch("skipped", "no")
    table.roll().move(Seat.YELLOW, "green")
    yield "skipped", visit
    visit.touch("no")
    table.roll(5)
    yield "waits", visit


def _catching_up(new_visit):
    visit = _seated(new_visit(), "magicians", 6).touch("yes", "yes", "stone:yellow", "ask:cat", "row:green", "yes")
    yield "who", visit.touch("stone:blue", "no", "menu", "heard")
    yield "what", visit.touch("row:green")
    yield "answer", visit.touch("ask:potion")
    yield "correct", visit.touch("yes", "menu", "history", "entry:4")
    yield "when", visit.touch("yes", "menu", "history", "insert")
    yield "then", visit.touch("entry:-1", "row:green", "ask:cat")
    yield "upset", visit.touch("no")


def _just_the_trays(new_visit):
    visit = _seated(new_visit(), "magicians", 6)
    yield "house-rules", visit.touch("house-rules", "turns:False")
    yield "checklist", visit.touch("yes", "yes")
    yield "start", visit.touch("yes")
    yield "who-takes", visit.touch("take")
    yield "who-swapped", visit.touch("row:red", "row:green", "swap")
    yield "guess", visit.touch("row:blue", "guess")
    yield "who-guesses", visit.touch("cell:green:m2")
    yield "after-a-right-guess", visit.touch("row:red", "yes")
    show(visit.host, CardObservation("potion"))
    yield "who-answers", visit
    yield "fix", visit.touch("no", "menu", "fix")
    visit = _seated(new_visit(camera="demo", seed=1), "magicians", 2).touch("house-rules", "turns:False", "yes")
    yield "with-a-camera", visit.touch("yes", "yes")
    yield "demo-table", visit.touch("table")


def _joining(new_visit):
    for game, players in (("magicians", 5), ("something-wild", 3)):
        visit = _seated(new_visit(), game, players).touch("yes", "yes")
        yield f"{game}-who", visit.touch("menu", "join")
        visit.touch("seat:orange", "name").window.type(NAMES[-1])
        visit.window.type("\n")
        yield f"{game}-where", visit
        yield f"{game}-joined", visit.touch("row:yellow")
    yield (
        "which-power",
        visit.touch("reveal:a:power-1", "menu", "fix", "powers", "put:a:power-2", "to:orange", "powers"),
    )
    yield "where-power", visit.touch("put:a:power-2")
    yield "powers-fixed", visit.touch("to:face-down", "powers", "put:a:power-3", "to:face-up")
    yield "history", visit.touch("yes", "menu", "history")


def _ordering(new_visit):
    visit = _seated(new_visit(), "magicians", 6).touch("yes", "yes", "stone:pink", "yes", "menu", "order")
    yield "whose-turn", visit
    yield "who-next", visit.touch("row:yellow")
    yield "so-far", visit.touch("row:green", "row:blue", "row:red", "row:purple")
    yield "mended", visit.touch("no")
    yield "history", visit.touch("menu", "history")


def colourful_box(visit, attributes):
    """A box in which each of the first `attributes` comes in three colours."""
    colours = ("orange", "purple", "yellow", "brown", "black", "white", "green")
    cast = {
        f"m{number + 1}": Magician(
            has=tuple(f"{one}:{colours[(at + number % 3) % 7]}" for at, one in enumerate(ATTRIBUTES[:attributes]))
        )
        for number in range(8)
    }
    visit.kiosk.store.boxes.save(Box(MORE_SETS[0], "magicians", to_plain(Contents(cast))))
    return visit


def _many_questions(new_visit):
    for attributes, players in ((3, 6), (11, 2), (11, 6)):
        visit = _seated(colourful_box(new_visit(), attributes), "magicians", players)
        yield f"{attributes}-{players}", visit.touch("yes", "yes", "stone:yellow")


def _play(visit, cards):
    for card in cards.split():
        visit.touch(next(key for key in visit.page.targets if key.startswith("add:")), f"pick:{card}")
    return visit


def _something_wild(new_visit):
    visit = _seated(new_visit(), "something-wild", 4)
    yield "seating", visit
    yield "house-rules", visit.touch("house-rules")
    yield "sets", visit.touch("yes", "box", "box:demo-space", "box:demo-forest")
    yield "checklist", visit.touch("undo", "yes")
    yield "which-power", visit.touch("yes")
    yield "power-colour", visit.touch("reveal:new")
    yield "power-kind", visit.touch("colour:purple")
    yield "power-cards", visit.touch("kind:any-colour")
    yield "power-manual", visit.touch("no", "kind:manual")
    yield "play", visit.touch("no", "no", "no", "reveal:a:power-5")
    yield from _rules(visit)
    yield "which-card", visit.touch("yes")
    yield "refusal", _play(visit.touch("no"), "red-1 red-1")
    yield "why-not", visit.touch("no", "pile:a")
    yield (
        "may-use",
        _play(visit.touch("yes"), "red-9 blue-9 purple-9 blue-1 red-3 blue-3 purple-3 yellow-1").touch("no"),
    )
    yield "swap", visit.touch("power:a:power-5", "card:yellow:0")
    yield "missed", _play(visit.touch("no"), "red-5").touch("go-back")
    yield "after-a-score", visit.touch("missed:0", "reveal:a:power-1")
    yield "powers", visit.touch("row:yellow")
    yield "manual", _play(visit.touch("no"), "green-5").touch("power:a:power-1")
    yield "manual-where", visit.touch("card:green:0")
    show(visit.touch("no", "no").host, CardObservation("purple-7", sure=False))
    yield "unsure-card", visit
    yield "fix", visit.touch("undo", "menu", "fix")
    yield "fix-figure", visit.touch("pile:a")
    visit.touch("no")
    for card in ("green-1", "green-2", "green-3", "green-8"):
        visit.touch("add:blue", f"pick:{card}")
    yield "score", visit.touch("yes")
    yield "select", visit.touch("card:blue:0")
    yield "discard", visit.touch("no", "no")
    yield "history", visit.touch("menu", "history")
    yield "levels", visit.touch("undo", "levels", "level:blue:hint")
    yield "hint", visit.touch("undo", "undo", "undo")
    visit.touch("menu", "home", "game:something-wild", "level:blue", "level:show", "yes", "yes")
    WildFamily(visit, seed=1).play()
    yield "won", visit


def _many_sets(new_visit):
    for count in (3, 6):
        visit = new_visit()
        _seated(visit, "something-wild", 4).touch("box", "box:demo-sea", "box:demo-space")
        for name, contents in list(zip(MORE_SETS, SETS.values(), strict=True))[: count - 3]:
            visit.kiosk.store.boxes.save(Box(name, "something-wild", to_plain(contents) | {"figure": "king"}))
            visit.window.stack.redraw()
            visit.touch(f"box:{name}")
        family = WildFamily(visit.touch("undo", "yes", "yes"), seed=2)
        for _turn in range(19):
            family.turn()
        yield f"{count}", visit
        visit.touch("menu", "fix")
        for pile in visit.game.piles:
            visit.touch(f"pile:{pile}", "holder:yellow")
        yield f"{count}-which-power", visit.touch("powers")
        visit.touch("no")
        yield f"{count}-all-figures", visit.touch("row:green", "yes")


def _demo_table(new_visit):
    for game in ("magicians", "something-wild"):
        visit = _seated(new_visit(camera="demo", seed=1), game, 4).touch("yes", "yes")
        yield game, visit
        yield f"{game}-table", visit.touch("table")
    yield "hand", visit.touch("no", "pick", "reveal:a:power-1", "table")


def _recording(new_visit):
    visit = new_visit(camera="0").touch("settings")
    yield "warning", visit.touch("recording")
    yield "on", visit.press("yes")
    yield "settings", visit.press("yes")
    yield "home", visit.touch("undo")
    _seated(visit, "magicians", 2).touch("yes", "yes")
    for _frame in range(3):
        visit.kiosk.camera.watcher.loop.step(DrawnTable(size=(320, 180)).picture())
        visit.wait(0.3)
    yield "to-a-stick", visit.touch("menu", "settings", "recording", "recording:save")


def _opening(new_visit):
    visit = new_visit()
    after_loading(visit.window.stack, Loading(lambda _progress: None, True), lambda _none: None)
    yield "a-long-game", visit


def _differing(new_visit):
    return differing(lambda game, count: _seated(new_visit(), game, count).touch("yes", "yes"))


def _coming_back(new_visit):
    visit = new_visit()
    return coming_back(visit, lambda game, count: _seated(visit, game, count).touch("yes", "yes"), MORE_SETS[0])


# Each takes `new_visit`, which starts on an empty data folder, and yields a name and a visit for each screen.
PARTS = (
    _around,
    _magicians,
    _board,
    _catching_up,
    _just_the_trays,
    _joining,
    _ordering,
    _many_questions,
    _something_wild,
    _many_sets,
    _demo_table,
    _differing,
    _coming_back,
    _recording,
    _opening,
)
