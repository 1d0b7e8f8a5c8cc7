"""Schedules the entering of what the camera has seen, so that the screen never waits long for it."""

from collections.abc import Callable
from functools import partial

from companion.core.game import Game
from companion.core.journal import Journal
from companion.core.prompt import Position
from companion.core.reconciler import Verdict
from companion.host.slow_verdicts import SlowVerdicts

Post = Callable[[Callable[[], None]], None]  # Has a function called on the host's thread, after a redraw.

_MOST_ENTRIES = 400  # By the camera in one go: more than the inbox holds. A reconciler that went round would stop here.
_SLICE = 0.005  # Seconds of entering, after which the screen is drawn before a backlog goes on.


class ReconcileScheduler:
    """Asks the reconciler for verdicts until one has no move. With `post`, it does so in slices."""

    def __init__(
        self,
        journal: Journal,
        position: Callable[[], Position[Game]],
        enter: Callable[[Verdict], None],
        settle: Callable[[Verdict | None], None],
        stopwatch: Callable[[], float],
    ) -> None:
        """`enter` gets each verdict that has a move, and `settle` the last, or None while that is being reached."""
        self._journal, self._position, self._enter, self._settle = journal, position, enter, settle
        self.post: Post | None = None
        self.stopwatch = stopwatch
        self._verdicts = SlowVerdicts(journal.ruleset.reconcile)
        self._behind = False  # The rest of a backlog has been posted, or will be once a slow verdict is reached.

    @property
    def pending(self) -> bool:
        return self._verdicts.pending

    def run(self, entered: int = 0, at_once: bool = False) -> None:
        """Enters all that the inbox explains, and then shows what it does not."""
        if self._behind:
            return
        journal, began, post = self._journal, self.stopwatch(), None if at_once else self.post
        verdict: Verdict | None = None
        for entry in range(entered, _MOST_ENTRIES):
            if journal.game.winner is not None:
                verdict = Verdict(journal.inbox)
                break
            later = None if post is None else partial(post, partial(self.catch_up, entry))
            if later is not None and entry > entered and self.stopwatch() > began + _SLICE:
                self._behind = True
                later()
                return
            if (verdict := self._verdicts.verdict(self._position(), journal.inbox, later)) is None:
                self._behind = True
                break
            journal.inbox = verdict.inbox
            if verdict.move is None:
                break
            self._enter(verdict)
        self._settle(verdict)

    def catch_up(self, entered: int = 0, at_once: bool = False) -> None:
        self._behind = False
        self.run(entered, at_once)
