"""The way out of the host."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.core.ending import Ending, ending_of
from companion.core.moments import moments_of
from companion.core.seats import Seat
from companion.core.views import Explanation, LineView, ReplayStep
from companion.host.host import Change, Host
from companion.host.subject_views import SubjectViews
from companion.host.views import PromptView, SeatView, TableView, players_of
from companion.words import current_language, in_language


class Viewer:
    """Makes the views of one host's game, each in the language that is asked for, or else in the kiosk's."""

    def __init__(self, host: Host) -> None:
        self._host, self._views = host, host.ruleset.views
        self._tables: dict[str, TableView] = {}  # By language, until the game changes.
        self._subjects = SubjectViews(host)
        host.listeners.insert(0, self._forget)  # First, since the other listeners ask for views.

    def table(self, language: str | None = None) -> TableView:
        with _speaking(language) as spoken:
            if spoken not in self._tables:
                self._tables[spoken] = self._table(spoken)
            return self._tables[spoken]

    def seat(self, seat: Seat, language: str | None = None, held: str | None = None) -> SeatView:
        """`held` is the spot under the player's finger. Raises `Refusal` for a seat that nobody has."""
        host, secrets = self._host, self._views.secrets
        with _speaking(language):
            notes = host.notes_of(seat)
            return SeatView(
                seat, self.table(), secrets(host.position, notes, held) if secrets else None, host.rights(seat)
            )

    def history(self) -> Sequence[int]:
        """Where the events are that the history lists, the oldest first."""
        return self._host.ruleset.history(self._host.position)

    def lines(self, entries: Sequence[int], language: str | None = None) -> list[LineView]:
        """Those entries of the history, in words."""
        position, line = self._host.position, self._host.ruleset.line
        with _speaking(language):
            return [LineView.of(line(position, at)) for at in entries]

    def explain(self, spot: str, language: str | None = None) -> Explanation | None:
        with _speaking(language):
            return self._views.explain(self._host.position, spot) if self._views.explain else None

    def replay(self, step: int, seat: Seat | None = None, language: str | None = None) -> ReplayStep | None:
        """An earlier moment, as the table saw it or as one seat did."""
        host, replay = self._host, self._views.replay
        with _speaking(language):
            return replay(host.position, step, host.notes_of(seat) if seat else None) if replay else None

    def ending(self, language: str | None = None) -> Ending | None:
        """How the game went, once it is won."""
        position, story = self._host.position, self._views.story
        if story is None or position.game.winner is None:
            return None
        with _speaking(language):
            return ending_of(position, story, self._host.ruleset.line)

    def _forget(self, change: Change) -> None:
        if change is not Change.NOTED:
            self._tables.clear()

    def _table(self, language: str) -> TableView:
        host = self._host
        ruleset, position, prompt = host.ruleset, host.position, host.prompter.worded_prompt()
        game, refusal = position.game, host.prompter.worded_refusal()
        return TableView(
            game=ruleset.id,
            language=language,
            players=players_of(ruleset, position),
            boxes=game.header.boxes,
            demo=any(box.name in game.header.boxes for box in ruleset.demo_boxes),
            turn=game.turn,
            winner=game.winner,
            board=self._views.board(position, prompt),
            prompt=PromptView.of(prompt, host.prompt_id),
            refusal=refusal.message if refusal else "",
            subject=self._subjects.view(),
            waiting=host.prompter.worded_notice(),
            news=ruleset.news(position),
            moments=() if host.can_redo else moments_of(position, host.journal.ids, self._views.moments),
            rules=(ruleset.guide.moment(position), *ruleset.guide.tips(position)),
            options=position.options,
            drafting=position.draft is not None,
            can_undo=host.journal.can_undo,
            can_redo=host.can_redo,
        )


@contextmanager
def _speaking(language: str | None) -> Iterator[str]:
    with in_language(language or current_language()):
        yield current_language()
