"""What a game draws of itself on a phone and on a TV."""

from pathlib import Path
from typing import Generic, TypeVar

from companion.core.seats import Seat
from companion.host.views import ChoiceView, TableView
from companion.store.boxes import Boxes
from companion.words import _
from ui.phones.client import Guard, PhoneClient
from ui.phones.markup import Child, Node, WebPage, element, flags, seat_style

B = TypeVar("B")


class PhoneBoard(Generic[B]):
    """A game's board, of type `B`. As it is, it shows the players, and a button for each spot."""

    style: Path | None = None  # The game's own style sheet.
    guard = Guard({}, 0)  # What a player's secrets may be guarded with.

    def __init__(self, page: WebPage, client: PhoneClient, pictures: dict[object, object]) -> None:
        """`pictures` are what `own_pictures` gave."""
        self.page, self.client, self.view, self.pictures = page, client, client.view, pictures
        self.board: B = client.view.board

    @classmethod
    def own_pictures(cls, view: TableView, boxes: Boxes) -> dict[object, object]:
        """What the boxes have for the pictures that prompts name."""
        return {}

    def picture(self, picture: object) -> object:
        if isinstance(picture, tuple):
            return tuple(map(self.picture, picture))
        return self.pictures.get(picture, picture)

    def name_of(self, choice: ChoiceView) -> str:
        """What a screen reader calls a choice that is only a picture."""
        return choice.key.rpartition(":")[2]

    def draw(self) -> list[Child]:
        prompt = self.view.prompt
        buttons = (prompt.yes, prompt.no, *prompt.choices, *prompt.menu)
        taken = {one.key for one in buttons if one}
        spots = [key for key in prompt.keys if key not in taken and not key.startswith(("row:", "yes:", "no:"))]
        return [
            *(self.row(seat) for seat in self.seats()),
            *(self.page.button(key, key, None, self.client.choose(key)) for key in spots),
        ]

    def draw_opened(self, what: str) -> list[Child] | None:
        """What lies over the board after a tap on it. None closes it."""
        return None

    def draw_choices(self) -> list[Child]:
        """More buttons beside the question, for spots that may be far down the page."""
        return []

    def draw_secret(self) -> Node | None:
        """Beside the question."""
        return None

    def true_answer(self) -> bool | None:
        """To the question that is put to this seat, if its notes tell."""
        return None

    def seats(self) -> list[Seat]:
        """In playing order, from this one."""
        seats = list(self.view.players)
        at = seats.index(self.client.seat) if self.client.seat else 0
        return seats[at:] + seats[:at]

    def row(self, seat: Seat, *body: Child, counts: Child = None, key: str = "") -> Node:
        """A player's panel. Its head answers the prompt with `key`, or else with the row's own."""
        player, key = self.view.players[seat], key or f"row:{seat}"
        lit = f"row:{seat}" in self.view.prompt.lit
        head = self.page.touchable(
            key,
            self.client.choose(key),
            "head",
            self.page.image(player.badge),
            element("strong", "name", player.name),
            element("span", "counts", _("Out")) if player.out else counts,
        )
        classes = flags("row", lit=lit, out=player.out, turn=seat == self.view.turn, mine=seat == self.client.seat)
        style = seat_style(player.colour)
        return element("section", classes, head, *body, style=style, aria_label=player.name, data_id=seat)
