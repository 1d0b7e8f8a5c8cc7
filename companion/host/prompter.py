"""The one open prompt, with what is said beside it, and its wording in each language."""

import logging
from collections.abc import Callable
from dataclasses import replace
from secrets import randbits

from companion.core.game import Game
from companion.core.inbox import Observation
from companion.core.journal import Journal
from companion.core.prompt import Move, Position, Prompt
from companion.core.reconciler import Verdict
from companion.errors import Refusal
from companion.host.changes import Change
from companion.host.slow_prompts import SlowPrompts
from companion.host.subjects import with_not_a_card
from companion.words import _, current_language

log = logging.getLogger(__name__)


class Prompter:
    """Makes the prompt, and gives it a new id whenever an answer would mean something else."""

    def __init__(
        self,
        journal: Journal,
        position: Callable[[], Position[Game]],
        clock: Callable[[], float],
        tell: Callable[[Change], None],
    ) -> None:
        self._journal, self._position, self._clock, self._tell = journal, position, clock, tell
        # Ids start anywhere, so that a command from before a restart, or for another game, fits no prompt.
        self.id = randbits(48)
        self.verdict = Verdict(journal.inbox)  # With a question only while that is being put.
        self.refusal: Refusal | None = None
        self.mentioned = ""
        self._said: object = None  # What was last asked or said at rest. It stays while the table moves.
        self._refused = Move()
        self._slow = SlowPrompts(journal.ruleset.prompt)
        self._ask()

    @property
    def has_a_question(self) -> bool:
        return self.verdict.question is not None or self.verdict.doubting

    @property
    def about(self) -> Observation | None:
        """The thing on the table that is asked or said something about."""
        verdict = self.verdict
        asked = verdict.inbox.find(verdict.inbox.asking) if verdict.doubting else None
        return asked or (verdict.about if self.has_a_question or verdict.notice else None)

    def renew(self) -> None:
        """After the game has changed."""
        self.id, self.verdict, self.mentioned = self.id + 1, Verdict(self._journal.inbox), ""
        self._ask()

    def refresh(self) -> None:
        """After the language, the options or the camera have changed."""
        moves, self.verdict = self.moves, self.worded_verdict()
        self._ask()
        self.id += self.moves != moves  # In other words it is still the same prompt.

    def refuse(self, move: Move, refusal: Refusal) -> None:
        self.refusal, self._refused = refusal, move
        self._tell(Change.REFUSED)

    def show(self, verdict: Verdict) -> None:
        old, prompt, moves, about = self.verdict, self.prompt, self.moves, self.about
        words = verdict.notice, verdict.question and (verdict.question.text, verdict.question.why)
        if verdict.at_rest and not verdict.inbox.resting and words != self._said:
            verdict = replace(verdict, question=None, inboxes={}, notice="")
        else:
            self._said = words
        self.verdict = verdict
        is_about_another = (about and (about.id, about.card)) != (self.about and (self.about.id, self.about.card))
        if is_about_another:
            self._set_prompt()
        if verdict.question != old.question:
            self._set_prompt()
            # A button that comes or goes must not void the press that is on its way to another.
            if (prompt.text, prompt.yes, prompt.no) != (self.prompt.text, self.prompt.yes, self.prompt.no) or any(
                moves.get(key, move) != move for key, move in self.moves.items()
            ):
                self.id, self.shown_at, self.refusal = self.id + 1, self._clock(), None
            self._tell(Change.ASKED)
        elif verdict.notice != old.notice or is_about_another:
            self._tell(Change.HELD)

    def work_in_background(self, post: Callable[[Callable[[], None]], None]) -> None:
        self._slow.advanced = lambda: post(self._advanced)

    def _advanced(self) -> None:
        moves = self.moves
        self._set_prompt()
        if self.moves != moves:
            self.id, self.shown_at = self.id + 1, self._clock()
        self._tell(Change.HELD if self.moves == moves else Change.ASKED)

    def _ask(self) -> None:
        self._set_prompt()
        self.shown_at, self.refusal = self._clock(), None

    def _set_prompt(self) -> None:
        try:
            self.prompt: Prompt = self._offering(self.verdict.question or self._slow.prompt(self._position()))
        except Exception:
            # A draft that its prompt cannot cope with must not lock the table out of the game.
            if self._journal.draft is None:
                raise
            log.exception("A draft was dropped")
            self._journal.draft = None
            self.prompt = self._journal.ruleset.prompt(self._position())
        self.moves: dict[str, Move] = self.prompt.moves
        self._language: str = current_language()

    def _offering(self, prompt: Prompt) -> Prompt:
        seen = self.about if self.has_a_question else None
        if seen is None or seen.card is None or seen.card.sure:
            return prompt
        draft = None if self.verdict.doubting else self._journal.draft
        return with_not_a_card(prompt, self._position(), draft, self.verdict.without)

    # In the current language, which may be a phone's.

    def worded_verdict(self) -> Verdict:
        verdict = self.verdict
        if self._language == current_language() or not (verdict.question or verdict.notice):
            return verdict
        worded = self._journal.ruleset.reconcile(self._position(), verdict.inbox)
        return worded if verdict.question else replace(worded, question=None)

    def worded_prompt(self) -> Prompt:
        if self._language == current_language():
            return self.prompt
        return self._offering(self.worded_verdict().question or self._slow.prompt(self._position()))

    def worded_notice(self) -> str:
        """What is said beside the prompt."""
        return self.worded_verdict().notice or (self.mentioned and _(self.mentioned))

    def worded_refusal(self) -> Refusal | None:
        if self.refusal is None:
            return None
        move = self._refused
        return self._journal.games[-1 if move.keep is None else move.keep].refusal(*move.events) or self.refusal
