"""Prompts for an answer outside the turn: who, what, and Yes or No. A forgotten one also has a when."""

from dataclasses import replace

import msgspec

from companion.core.prompt import INSERT, Choice, Draft, Line, Move, Position, Prompt, back, begin, no, yes
from companion.core.revision import refit
from companion.core.seats import Seat
from companion.games.magicians.prompts import later_entries, questions, wording
from companion.games.magicians.prompts.drafts import Asking, Clash, Guessing, Hearing, Paused, Picking
from companion.games.magicians.rules.box import Question
from companion.games.magicians.rules.events import Guess, Heard, Land, Roll
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import _


def menu(position: Position[Magicians]) -> list[Choice]:
    paused = position.draft if isinstance(position.draft, Paused) else None
    return [
        Choice("heard", _("Enter an answer"), begin(Hearing(paused=paused)), "question"),
        Choice(INSERT, _("A forgotten answer"), begin(Hearing(earlier=True, paused=paused)), "plus"),
    ]


def names(position: Position[Magicians]) -> dict[str, Move]:
    """A touch on a name begins that player's answer, unless it could be meant for the turn's question or guess."""
    game = position.game
    if position.draft is not None or game.step in (TurnStep.QUESTION, TurnStep.PINK):
        return {}
    return {f"name:{seat}": begin(Hearing(seat)) for seat in game.playing}


def asked_again(clash: Clash) -> Draft | None:
    event = clash.event
    if isinstance(event, Heard):
        return clash.hearing
    if isinstance(event, Guess):
        return Guessing(event.target, event.magician, event.player)
    return Asking(Question(event.yes_for, event.about), event.target, event.card_label, event.facing)


def game_then(position: Position[Magicians], draft: Hearing | None) -> Magicians:
    """The game as it stood when the answer was given."""
    return position.game if draft is None or draft.at is None else position.games[draft.at]


def prompt(position: Position[Magicians], draft: Hearing) -> Prompt:
    if draft.earlier and draft.at is None:
        return _when(position, draft)
    if draft.seat is None:
        return _who(position, draft)
    if draft.question is None:
        text = _("What was {name} asked?", name=position.game.name(draft.seat))
        sheet, lit = questions.sheet(position, teach=False), frozenset({f"row:{draft.seat}"})
        spots = _rows(position, draft)
        return Prompt(draft.seat, text, "", "question", no=back(draft.paused), sheet=sheet, spots=spots, lit=lit)
    if draft.yes is not None and draft.at is not None:
        refitted = refit(position, draft.at, draft.at, [_event(draft, draft.seat, draft.yes)], later_entries.mends)
        anyway, again = replace(refitted.move, draft=draft.paused), msgspec.structs.replace(draft, yes=None)
        return later_entries.upset(position, draft.seat, refitted, anyway, back(again))
    return _answer(position, draft, draft.seat, draft.question)


def _with(draft: Hearing, **changes: object) -> Move:
    return begin(msgspec.structs.replace(draft, **changes))


def _when(position: Position[Magicians], draft: Hearing) -> Prompt:
    """The newest first. A roll or a stone tells nothing, and a guess is one with its takes."""
    lines, after = [], len(position.events)
    for at in range(after - 1, -2, -1):
        if position.games[at + 1].step is not TurnStep.TAKES:
            after = at + 1
        if at >= 0 and (position.games[at].step is TurnStep.TAKES or isinstance(position.events[at], Roll | Land)):
            continue
        if draft.seat in (None, *position.games[after].playing):
            line = wording.line(position, at) if at >= 0 else Line(at, None, _("The game begins."))
            now = after == len(position.events)
            lines.append(replace(line, move=_with(draft, earlier=False) if now else _with(draft, at=after)))
    text, why = _("When was it said?"), _("Touch what came just before it.")
    return Prompt(None, text, why, "history", no=back(draft.paused), lines=lines)


def _seats(position: Position[Magicians], draft: Hearing) -> list[Seat]:
    return [seat for seat in position.game.playing if seat in game_then(position, draft).playing]


def _rows(position: Position[Magicians], draft: Hearing) -> dict[str, Move]:
    return {f"row:{seat}": _with(draft, seat=seat) for seat in _seats(position, draft) if seat != draft.seat}


def _who(position: Position[Magicians], draft: Hearing) -> Prompt:
    rows = _rows(position, draft)
    text, why = _("Who answered?"), _("Touch their row.")
    if (question := draft.question) is None:
        return Prompt(None, text, why, "question", no=back(draft.paused), spots=rows, lit=frozenset(rows))
    return Prompt(
        None,
        _("{topic}? Who answers?", topic=wording.topic(position, question.about, question.yes_for)),
        why,
        questions.picture_of(question),
        no=back(draft.paused),
        choices=[Choice("misread", _("Misread"), begin(Picking(teach=True)), "camera")] if position.seen else [],
        spots=rows | _own_buttons(position, draft),
        lit=frozenset({*rows, *(f"magician:{key}" for key in question.yes_for)}),
    )


def _answer(position: Position[Magicians], draft: Hearing, seat: Seat, question: Question) -> Prompt:
    choices = [Choice("back", _("Back"), _with(draft, question=None, label=None), "back")]
    if position.events:
        choices.append(Choice("earlier", _("Earlier"), _with(draft, earlier=True, at=None), "history"))
    text = wording.question_to(position.game.name(seat), question)
    return Prompt(
        seat,
        text if draft.at is None else _("Back then: {question}", question=text),
        "" if draft.at is None else _("Answer for the magician that you had then."),
        questions.picture_of(question),
        yes(_("Yes"), _said(position, draft, seat, True)),
        no(_("No"), _said(position, draft, seat, False)),
        choices,
        spots=_rows(position, draft) | _own_buttons(position, draft),
        lit=frozenset({f"row:{seat}", *(f"magician:{key}" for key in question.yes_for)}),
    )


def _own_buttons(position: Position[Magicians], draft: Hearing) -> dict[str, Move]:
    """None for an earlier answer, since each would have all that followed it refereed anew."""
    seats = _seats(position, draft) if draft.at is None else []
    return {f"{word}:{seat}": _said(position, draft, seat, word == "yes") for seat in seats for word in ("yes", "no")}


def _event(draft: Hearing, seat: Seat, answer: bool) -> Heard:
    assert draft.question is not None
    return Heard(seat, draft.question.yes_for, answer, draft.question.about, draft.label)


def _said(position: Position[Magicians], draft: Hearing, seat: Seat, answer: bool) -> Move:
    event, draft = _event(draft, seat, answer), msgspec.structs.replace(draft, seat=seat)
    if not questions.fits(game_then(position, draft), event):
        return begin(Clash(event, draft))
    if draft.at is None:
        return Move((event,), draft.paused)
    refitted = refit(position, draft.at, draft.at, [event], later_entries.mends)
    return _with(draft, yes=answer) if refitted.misfits else replace(refitted.move, draft=draft.paused)
