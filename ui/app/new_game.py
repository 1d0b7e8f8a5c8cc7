"""The way from a game's tile, or from the first start, to the seating screen."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.ruleset import Ruleset
from companion.games.catalog import GAMES
from ui.app.kiosk import Kiosk
from ui.games.catalog import GAME_UIS
from ui.screens.navigator import Navigator
from ui.screens.preparation import Preparation
from ui.screens.seating import SeatingScreen, new_box
from ui.screens.teaching.teacher import Teacher
from ui.screens.welcome import BoxOrDemo, Welcome


class NewGame:
    """Asks for the box or the demo where the kiosk has no box, and takes up a game whose setting up was left."""

    def __init__(self, nav: Navigator, kiosk: Kiosk, teacher: Callable[[str, str], Teacher[Any]]) -> None:
        self._nav, self._kiosk, self._store = nav, kiosk, kiosk.store
        self._preparation = Preparation(
            nav, kiosk.store.boxes, kiosk.store.games, kiosk.store.planned, kiosk.camera, teacher
        )
        self.demos: set[str] = set()  # The games whose demo was chosen. Next time, the box may be on the table.

    def greet(self) -> None:
        """At a start with no game to resume."""
        store = self._store
        if plan := store.planned.load():
            self.begin(plan.header.game)
        elif not store.games.listed(1) and all(box.demo for box in store.boxes.all().values()):
            self._nav.open(Welcome(self._nav, self._kiosk.preferences, lambda: self._ask(list(GAMES.values()))))

    def begin(self, game: str, box: str | None = None) -> None:
        store, plan = self._store, self._store.planned.load()
        if plan and (plan.header.game != game or box not in (None, *plan.header.boxes)):
            plan = None
        owned = any(one.game in (game, None) and not one.demo for one in store.boxes.all().values())
        if box is None and not owned and game not in self.demos:
            self._ask([GAMES[game]])
            return
        rules = GAME_UIS[game].house_rules
        phones, box = self._kiosk.phones.admission.players_at, None if plan else box
        recent = store.games.listed(20)
        seating = SeatingScreen(
            self._nav, store.boxes, store.family, recent, GAMES[game], rules, self._preparation, phones, box, plan
        )
        self._nav.open(seating)
        if plan and plan.seated:
            seating.go_on()

    def _ask(self, games: Sequence[Ruleset]) -> None:
        self._nav.open(BoxOrDemo(self._nav, self._kiosk.preferences, self._kiosk.voice, games, self._chosen))

    def _chosen(self, ruleset: Ruleset, demo: bool) -> None:
        self._nav.go_home()
        if demo:
            self.demos.add(ruleset.id)
        self.begin(ruleset.id, None if demo else new_box(self._store.boxes, ruleset.id))
