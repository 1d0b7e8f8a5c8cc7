"""Where each of the navigator's ways leads."""

from typing import Any

from msgspec.structs import replace

from calibration.games.catalog import BOX_KINDS
from companion.core.journal import Journal
from companion.core.seats import Seat
from ui.app.kiosk import Kiosk
from ui.app.new_game import NewGame
from ui.games.catalog import GAME_UIS
from ui.parts.client import GameClient
from ui.parts.store_jobs import StoreJobs
from ui.phones.link import Role
from ui.phones.screens import JoinNotifier, PhonesScreen
from ui.screens.boxes import BoxList
from ui.screens.demo_table import DemoTableScreen
from ui.screens.dialogs import Message
from ui.screens.doctor import DoctorScreen
from ui.screens.family import FamilyScreen
from ui.screens.game import GameContext
from ui.screens.grown_up_gate import GrownUpGate
from ui.screens.home import Home
from ui.screens.loading import after_loading
from ui.screens.navigator import Navigator
from ui.screens.past_games import BinScreen, PastGames
from ui.screens.settings import SettingsMenu
from ui.screens.table.setup import TableSetup
from ui.screens.teaching.overview import Overview
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.page import Action
from ui.toolkit.theme import PLAIN, GameTheme


class Routes(Navigator):
    """Makes each screen, and hands it the parts that it needs."""

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk.clock, kiosk.mailbox)
        self._kiosk, self._store, self._jobs = kiosk, kiosk.store, StoreJobs(kiosk.store)
        self._gate = GrownUpGate(self, lambda: kiosk.preferences.settings.grown_up_gate, kiosk.clock)
        self.new_game = NewGame(self, kiosk, self._teacher)
        kiosk.phones.announce = JoinNotifier(self, kiosk.phones).tick
        kiosk.phones.desk.is_open = lambda: self.has_open(BoxList, BoxScreen)
        self.open(Home(self, kiosk.store.games, kiosk.store.planned, kiosk.notices))

    def theme_of(self, game: str) -> GameTheme:
        return GAME_UIS[game].screen.theme or PLAIN

    def tell(self, message: str) -> None:
        self.open(Message(self, message))

    def say(self, text: str, asked: bool = False) -> None:
        self._kiosk.voice.say(text, asked)

    def notify(self, message: str) -> None:
        self._kiosk.notices.add(message)

    def seating(self, game: str, box: str | None = None) -> None:
        self.new_game.begin(game, box)

    def play(self, journal: Journal) -> None:
        after_loading(self, self._store.boxes.loading(journal.header.boxes), lambda _none: self._play(journal))

    def _play(self, journal: Journal) -> None:
        kiosk, store = self._kiosk, self._store
        self.go_home()
        if journal.id is None:
            store.planned.drop(journal.ruleset.id)
        context = GameContext(
            kiosk.play(journal), kiosk.camera, kiosk.notices, store.boxes, store.family, kiosk.leave_game, kiosk.voice
        )
        self.open(GAME_UIS[journal.ruleset.id].screen(self, context))

    def resume(self, game: int) -> None:
        after_loading(self, self._store.games.loading(game), self.play)

    def play_again(self, starter: Seat) -> None:
        assert self._kiosk.host is not None
        last = self._kiosk.host.journal
        players = last.game.header.players
        at = players.index(starter)
        header = last.game.header
        # An older game has stored its default names.
        typed = {seat: name for seat, name in header.names.items() if name != header.default_name(seat)}
        names = {seat: name for seat, name in header.names.items() if seat in typed or seat in last.options.members}
        header = replace(header, players=players[at:] + players[:at], names=names)
        self.play(Journal(last.ruleset, header, replace(last.options, unexplained=())))

    def demo_table(self, client: GameClient) -> None:
        assert self._kiosk.camera.table is not None
        self.open(DemoTableScreen(self, client, self._kiosk.camera.table))

    def past_games(self) -> None:
        self.open(PastGames(self, self._store.games, self._store.bin))

    def players(self) -> None:
        self.open(FamilyScreen(self, self._store.family, self._store.bin))

    def deleted(self) -> None:
        self.open(BinScreen(self, self._store.bin, self._jobs))

    def for_grown_ups(self, action: Action) -> None:
        self._gate.guard(action)

    def boxes(self) -> None:
        self.open(BoxList(self, self._store.boxes, self._jobs))

    def box(self, name: str, game: str) -> None:
        def show(_none: None) -> None:
            self.open(Overview(self._teacher(name, game), self._kiosk.notices, self._jobs, self._kiosk.saving.back_up))

        after_loading(self, self._store.boxes.loading([name]), show)

    def _teacher(self, name: str, game: str) -> Teacher[Any]:
        return GAME_UIS[game].teacher(self, BOX_KINDS[game](self._store, name), self._kiosk.camera)

    def table_setup(self, game: str | None = None) -> None:
        kiosk = self._kiosk
        self.open(
            TableSetup(self, kiosk.camera, kiosk.store.boxes, game, kiosk.host.game.header if kiosk.host else None)
        )

    def settings(self) -> None:
        kiosk = self._kiosk
        self.for_grown_ups(lambda: self.open(SettingsMenu(self, kiosk.preferences, kiosk.camera, self._jobs)))

    def phones(self, for_boxes: bool = False) -> None:
        self.open(PhonesScreen(self, self._kiosk.phones, Role.BOXES if for_boxes else Role.SEAT))

    def check_up(self) -> None:
        kiosk = self._kiosk
        self.open(DoctorScreen(self, kiosk.data, kiosk.preferences, kiosk.controls, kiosk.camera))
