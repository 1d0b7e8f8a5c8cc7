"""The screens' end of a game."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.core.seats import Seat
from companion.host.commands import Command, SetOptions
from companion.host.host import Host
from companion.host.viewer import Viewer
from companion.host.views import TableView


class GameClient:
    """All that a screen has of the host: views to draw, and a way to send commands."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.ruleset, self.viewer = host.ruleset, Viewer(host)
        self.has_phone: Callable[[Seat], bool] = lambda seat: False  # Such a seat has no peek at the kiosk.

    @property
    def view(self) -> TableView:
        return self.viewer.table()

    @property
    def shown_at(self) -> float:
        """When the prompt was put."""
        return self._host.shown_at

    def send(self, command: Command, began: float | None = None) -> bool:
        return self._host.submit(command, began)

    def set_options(self, **changes: Any) -> None:
        view = self.view
        self.send(SetOptions(replace(view.options, **changes), seat=None, prompt=view.prompt.id))
