"""Verdicts that take long to reach, as when a backlog can be explained in many ways."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from companion.core.game import Game
from companion.core.inbox import Inbox
from companion.core.prompt import Position
from companion.core.reconciler import Reconciler, Verdict
from companion.host.worker import if_short, in_background
from companion.words import current_language

AT_ONCE = 20  # Stories and steps. Searching as many takes a third of a redraw at most.


class SlowVerdicts:
    """Has a slow verdict reached on another thread."""

    def __init__(self, reconcile: Reconciler) -> None:
        self._reconcile = reconcile
        self._slow: tuple[Position[Game], Inbox, str, Future[Verdict]] | None = None

    @property
    def pending(self) -> bool:
        return self._slow is not None

    def verdict(self, position: Position[Game], inbox: Inbox, ready: Callable[[], None] | None) -> Verdict | None:
        """None if it has been handed over. `ready` is then called from that thread. With none, it is waited for."""
        reached, self._slow = self._reached(position, inbox), None
        if reached is not None and (reached.done() or ready is None):
            return reached.result()
        if ready is None:
            return self._reconcile(position, inbox)
        if verdict := if_short(partial(self._reconcile, position, inbox), AT_ONCE):
            return verdict
        fixed = replace(position, games=tuple(position.games), events=tuple(position.events))
        reaching = in_background(partial(self._reconcile, fixed, inbox))
        self._slow = fixed, inbox, current_language(), reaching
        reaching.add_done_callback(lambda _reached: ready())
        return None

    def _reached(self, position: Position[Game], inbox: Inbox) -> Future[Verdict] | None:
        """What was handed over, unless the game or the table has changed since."""
        if self._slow is None:
            return None
        then, seen, language, reaching = self._slow
        same_game = then.game is position.game and then == replace(position, games=then.games, events=then.events)
        # Equal things may yet differ in being hidden, or in their probabilities.
        same_table = seen.things is inbox.things and seen.log is inbox.log and seen == inbox
        same_table = same_table and (seen.resting, seen.paused) == (inbox.resting, inbox.paused)
        return reaching if same_game and same_table and language == current_language() else None
