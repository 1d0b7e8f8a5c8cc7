"""Prompts for putting an answer or a guess right. Mistakes are normal."""

from dataclasses import replace
from typing import TypeVar

import msgspec

from companion.core.game import Event
from companion.core.prompt import Choice, Line, Move, Position, Prompt, back, begin, no, yes
from companion.core.revision import Revision, refit
from companion.errors import Refusal
from companion.games.magicians.prompts import extra_answers, later_entries, questions, wording
from companion.games.magicians.prompts.drafts import Asking, Clash, Correcting, Marking
from companion.games.magicians.rules.box import Question, contents_of
from companion.games.magicians.rules.events import Afresh, Answer, Guess, Heard, Reply, Unsure, speaker
from companion.games.magicians.rules.game import Magicians
from companion.words import _, capital

E = TypeVar("E", bound=Event)


def line(position: Position[Magicians], at: int) -> Line:
    told, draft = wording.line(position, at), position.draft
    if not isinstance(position.events[at], Reply | Guess):
        return told
    return replace(told, move=begin(Correcting(at, draft if isinstance(draft, Clash | Asking) else None)))


def history(position: Position[Magicians]) -> range:
    return range(len(position.events))


def clash(position: Position[Magicians], draft: Clash) -> Prompt:
    event, seat = draft.event, speaker(draft.event)
    game = extra_answers.game_then(position, draft.hearing)
    refusal = game.refusal(event)
    conflicts = (refusal.conflicts(for_screen=True) if refusal else None) or ()
    afresh = (Afresh(seat), event)
    choices = []
    if game is position.game and game.refusal(*afresh) is None:
        move = Move(afresh, draft.hearing.paused if draft.hearing else None)
        choices.append(Choice("afresh", _("Start afresh"), move, "afresh"))
    return Prompt(
        seat,
        _("Oops! No magician fits that, {name}", name=game.name(seat)),
        _("Touch the entry that was wrong, or answer again.")
        if conflicts
        else _("Look at the card, and answer again."),
        "warning",
        no=no(_("Again"), begin(extra_answers.asked_again(draft)), "back"),
        choices=choices,
        lines=[line(position, at) for at in conflicts],
    )


def correct(position: Position[Magicians], draft: Correcting) -> Prompt:
    game, old = position.game, position.events[draft.at]
    assert isinstance(old, Reply | Guess)
    if (new := draft.new) is not None:
        refitted, anyway = _refit(position, draft.at, new), _corrected(position, draft, new)
        return later_entries.upset(position, speaker(new), refitted, anyway, back(draft.interrupted))
    if isinstance(old, Guess):
        sheet = [
            Choice(
                f"magician:{key}",
                capital(wording.magician_name(position, key)),
                _corrected(position, draft, msgspec.structs.replace(old, magician=key)),
                f"magician:{key}",
            )
            for key in game.header.magicians
        ]
        text = _("Which magician did {name} guess?", name=game.name(old.player))
        return Prompt(old.player, text, wording.told(position, draft.at), no=back(draft.interrupted), sheet=sheet)
    return _correct_reply(position, draft, old)


def _correct_reply(position: Position[Magicians], draft: Correcting, old: Reply) -> Prompt:
    seat, then, question = speaker(old), position.games[draft.at], Question(old.yes_for, old.about)
    others = [other for other in then.opponents(old.player) if other != seat]

    def said(answer: bool) -> Move:
        if not isinstance(old, Unsure):
            return _corrected(position, draft, msgspec.structs.replace(old, yes=answer))
        return _corrected(position, draft, Answer(old.player, seat, old.yes_for, answer, old.about, old.card_label))

    if isinstance(old, Heard):
        without = _going_on(position, draft, Move(tuple(position.events[draft.at + 1 :]), keep=draft.at))
        neither = Choice("remove", _("Remove"), without, "trash")
    else:
        unsure = Unsure(old.player, seat, old.yes_for, old.about, old.card_label)
        neither = Choice("unsure", _("Not sure"), _corrected(position, draft, unsure), "unsure")
    whose = "player" if isinstance(old, Heard) else "target"
    hint = (
        _("Touch another row if someone else was asked.") if others else _("Answer for the magician that you had then.")
    )
    return Prompt(
        seat,
        wording.question_to(then.name(seat), question),
        hint,
        None,
        yes(_("Yes"), said(True)),
        no(_("No"), said(False)),
        [neither, Choice("card", _("Fix card"), begin(Marking(question, correcting=draft)), "pencil")],
        spots={
            f"row:{other}": _corrected(position, draft, msgspec.structs.replace(old, **{whose: other}))
            for other in others
        },
        lit=frozenset({f"row:{seat}", *(f"magician:{key}" for key in old.yes_for)}),
    )


def correct_card(position: Position[Magicians], draft: Marking, correcting: Correcting) -> Prompt:
    """The answer was true, but the box had the card wrong. The box learns; other games stay as they were."""
    at = next(at for at, event in enumerate(position.events) if _same_card(event, position.events[correcting.at]))
    old, question = position.events[at], draft.question
    assert isinstance(old, Reply)
    new = msgspec.structs.replace(old, yes_for=question.yes_for, about=question.about)
    card = contents_of(position).questions.get(old.card_label or "")
    unchanged = card is not None and set(card.yes_for) == set(old.yes_for)  # Else the box has been taught anew since.
    lesson = questions.lesson(position, old.card_label, question, False) if old.card_label and unchanged else None
    interrupted = correcting.interrupted
    if isinstance(interrupted, Clash):
        event, heard = _like(interrupted.event, old, new), interrupted.hearing
        if heard is not None and event is not interrupted.event:
            heard = msgspec.structs.replace(heard, question=question)
        interrupted = Clash(event, heard)
    elif interrupted is not None and old.card_label and interrupted.label == old.card_label:
        interrupted = msgspec.structs.replace(interrupted, question=question)
    done = _corrected(position, Correcting(at, interrupted), new)
    return questions.mark(position, draft, replace(done, lesson=lesson))


def _same_card(event: Event, other: Event) -> bool:
    if not isinstance(event, Reply) or not isinstance(other, Reply):
        return False
    return event is other or (event.card_label or "", event.yes_for) == (other.card_label, other.yes_for)


def _like(event: E, old: Event, new: Event) -> E:
    """`event`, with its card corrected if that is the one that `new` corrects."""
    if not isinstance(old, Reply) or not isinstance(new, Reply) or not _same_card(event, old):
        return event
    unchanged = (old.yes_for, old.about) == (new.yes_for, new.about)
    return event if unchanged else msgspec.structs.replace(event, yes_for=new.yes_for, about=new.about)


def _refit(position: Position[Magicians], at: int, new: Event) -> Revision:
    events = [_like(event, position.events[at], new) for event in position.events]
    return refit(replace(position, events=events), at, at + 1, [new], later_entries.mends)


def _corrected(position: Position[Magicians], draft: Correcting, new: Reply | Guess) -> Move:
    if new == position.events[draft.at]:
        return begin(draft.interrupted)
    try:
        refitted = _refit(position, draft.at, new)
    except Refusal:
        return Move((new,), keep=draft.at)  # For the host to refuse in its turn.
    if refitted.misfits and draft.new is None:
        return begin(Correcting(draft.at, draft.interrupted, new))
    return _going_on(position, draft, refitted.move)


def _going_on(position: Position[Magicians], draft: Correcting, move: Move) -> Move:
    """The correction, and then what it interrupted."""
    waiting = draft.interrupted
    if not isinstance(waiting, Clash):
        return replace(move, draft=waiting)
    if waiting.hearing is not None and waiting.hearing.at is not None:
        shifted = draft.at + len(move.events) != len(position.events)  # Then its place has to be picked anew.
        return replace(move, draft=msgspec.structs.replace(waiting.hearing, at=None) if shifted else waiting.hearing)
    if position.games[draft.at].refusal(*move.events, waiting.event) is None:
        paused = waiting.hearing.paused if waiting.hearing else None
        return replace(move, events=(*move.events, waiting.event), draft=paused)
    return replace(move, draft=waiting)
