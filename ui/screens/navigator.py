"""How screens open each other without knowing each other."""

from abc import abstractmethod

from companion.core.journal import Journal
from companion.core.seats import Seat
from ui.parts.client import GameClient
from ui.toolkit.page import Action
from ui.toolkit.stack import BaseScreen, ScreenStack
from ui.toolkit.theme import GameTheme


class Navigator(ScreenStack):
    """The stack, with a way to each place in the kiosk. A screen makes only its own dialogs and steps, for `open`."""

    @abstractmethod
    def seating(self, game: str, box: str | None = None) -> None:
        """Who plays, for a new game."""

    @abstractmethod
    def play(self, journal: Journal) -> None:
        """Closes all else, and opens this game."""

    @abstractmethod
    def resume(self, game: int) -> None:
        """A stored game, by its id."""

    @abstractmethod
    def play_again(self, starter: Seat) -> None:
        """A new game with the same players in the same order, and the same boxes and house rules."""

    @abstractmethod
    def demo_table(self, client: GameClient) -> None:
        """The demo table, as the camera sees it."""

    @abstractmethod
    def past_games(self) -> None:
        """The stored games."""

    @abstractmethod
    def players(self) -> None:
        """The players whom the kiosk remembers."""

    @abstractmethod
    def deleted(self) -> None:
        """The games, boxes and players that can be brought back."""

    @abstractmethod
    def for_grown_ups(self, action: Action) -> None:
        """Does it at once, or behind the grown-up gate if that is on."""

    @abstractmethod
    def boxes(self) -> None:
        """The owner's boxes."""

    @abstractmethod
    def box(self, name: str, game: str) -> None:
        """One box, which is made if it is new."""

    @abstractmethod
    def table_setup(self, game: str | None = None) -> None:
        """Fitting the camera to the table. With no game, it asks which."""

    @abstractmethod
    def settings(self) -> None:
        """The everyday settings."""

    @abstractmethod
    def phones(self, for_boxes: bool = False) -> None:
        """The code that lets a phone in: to play, or to send photos and box files."""

    @abstractmethod
    def check_up(self) -> None:
        """The doctor's checks."""

    @abstractmethod
    def say(self, text: str, asked: bool = False) -> None:
        """Aloud, if speech is on or somebody has `asked` to hear it."""

    @abstractmethod
    def theme_of(self, game: str) -> GameTheme:
        """For a screen that shows a game, or leads into it."""


class Screen(BaseScreen):
    """A screen of the kiosk. All that it needs besides the navigator is handed to it too."""

    def __init__(self, nav: Navigator) -> None:
        self.nav = nav
