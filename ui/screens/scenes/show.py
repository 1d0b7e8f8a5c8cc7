"""Decides which moment's scene is on the screen."""

import math
from collections.abc import Callable

from companion.core.moments import Moment, MomentKind
from companion.host.views import TableView

MOST = 3  # Of an act that holds several turns, only the last moments are shown.
HURRIED = 3.2  # Seconds for a scene that another waits behind: its motion, and a glance.
# Seconds on the screen. A guess stays while the table hands its cards over.
SECONDS = {MomentKind.RIGHT: 9, MomentKind.WRONG: 7, MomentKind.FIGURE: 3.5, MomentKind.WIN: math.inf}
USUAL = 5.0


class Show:
    """The moments that wait to be seen, each of them once. It only follows the game, and so holds nothing up."""

    def __init__(self, view: TableView, clock: Callable[[], float], begun: Callable[[Moment | None], None]) -> None:
        """`begun` is called with each moment as it comes on, and with None when the last has gone."""
        self._clock, self._begun = clock, begun
        self._seen = max((moment.id for moment in view.moments), default=0)
        self._waiting: list[Moment] = []
        self.began = -math.inf

    @property
    def moment(self) -> Moment | None:
        return self._waiting[0] if self._waiting else None

    def follow(self, view: TableView) -> None:
        """A scene that shares the screen with a sheet stays, or the sheet's buttons would move."""
        if new := [moment for moment in view.moments if moment.id > self._seen]:
            self._seen = max(moment.id for moment in new)
            self._play(new[-MOST:])
        elif self.moment is not None:
            seconds = HURRIED if self._waiting[1:] else SECONDS.get(self.moment.kind, USUAL)
            if view.can_redo or (self._waiting[-1].kind is MomentKind.WIN and view.winner is None):
                self._play([])
            elif self._clock() - self.began >= seconds and (self._waiting[1:] or not view.prompt.sheet):
                self.skip()

    def skip(self) -> None:
        self._play(self._waiting[1:])

    def _play(self, moments: list[Moment]) -> None:
        self._waiting, self.began = moments, self._clock() if moments else -math.inf
        self._begun(self.moment)
