"""The prompt for a question that has been drawn: who is asked, and what they answer. Who it is, is never assumed."""

from dataclasses import replace

import msgspec

from companion.core.prompt import Choice, Move, Position, Prompt, begin, enter, no, yes
from companion.core.seats import Seat
from companion.games.magicians.prompts import card_direction, questions, wording
from companion.games.magicians.prompts.drafts import Asking, Picking, Said
from companion.games.magicians.rules.events import Answer, Take, Unsure
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def target_of(position: Position[Magicians], draft: Asking) -> Seat | None:
    opponents = position.game.opponents(position.game.player)
    if len(opponents) == 1:
        return opponents[0]
    return draft.target or (None if draft.said else card_direction.faced(position, draft.facing))


def prompt(position: Position[Magicians], draft: Asking) -> Prompt:
    """Yes and No are always the answer, and a row is always who is asked. They may come in either order."""
    game, question, target = position.game, draft.question, target_of(position, draft)
    if question.take:
        return _take(position, draft)
    me, opponents = game.player, game.opponents(game.player)

    def said(seat: Seat | None, word: Said) -> Move:
        if seat is None:
            return begin(msgspec.structs.replace(draft, said=word))
        if word == "unsure":
            return replace(enter(Unsure(me, seat, question.yes_for, question.about, draft.label)), by=seat)
        answer = Answer(me, seat, question.yes_for, word == "yes", question.about, draft.label, draft.facing)
        return questions.answered(game, answer)

    def asked(seat: Seat) -> Move:
        return said(seat, draft.said) if draft.said else begin(msgspec.structs.replace(draft, target=seat))

    rows = {f"row:{seat}": replace(asked(seat), by=None) for seat in opponents if seat != target}
    own: tuple[Said, ...] = ("yes", "no")
    text, hint = _words(position, draft, target)
    return Prompt(
        target or me,
        text,
        f"{questions.count_of(game)} {hint}".strip(),
        questions.picture_of(question),
        yes(_("Yes"), said(target, "yes")),
        no(_("No"), said(target, "no")),
        [Choice("unsure", _("Not sure"), said(target, "unsure"), "unsure")],
        menu=[Choice("misread", _("Another question card"), begin(Picking(teach=position.seen)), "question")],
        spots=rows | {f"{word}:{seat}": said(seat, word) for seat in opponents for word in own},
        lit=frozenset({*([f"row:{target}"] if target else rows), *(f"magician:{key}" for key in question.yes_for)}),
    )


def _words(position: Position[Magicians], draft: Asking, target: Seat | None) -> tuple[str, str]:
    game, question = position.game, draft.question
    if target is not None:
        hint = _("Touch another row to ask someone else.") if len(game.playing) > 2 else ""
        return wording.question_to(game.name(target), question), hint
    if draft.said:
        word = {"yes": _("Yes"), "no": _("No"), "unsure": _("Not sure")}[draft.said]
        return _("Who said “{answer}”? Touch their row", answer=word), ""
    topic = wording.topic(position, question.about, question.yes_for) if question.about else _("One of these")
    return _("{topic}? Who answers?", topic=topic), question.text or _("Touch their row.")


def _take(position: Position[Magicians], draft: Asking) -> Prompt:
    game, me, faced = position.game, position.game.player, card_direction.faced(position, draft.facing)
    rows = {f"row:{seat}": enter(Take(me, seat)) for seat in game.opponents(me)}
    if faced is not None and faced in game.with_hands:
        text = _("{name}, take a card from {other}", name=game.name(me), other=game.name(faced))
        done, lit = yes(_("Done"), rows[f"row:{faced}"]), frozenset({f"row:{faced}"})
        return Prompt(me, text, _("From someone else? Touch their row."), "take", done, spots=rows, lit=lit)
    lit = frozenset(f"row:{seat}" for seat in game.with_hands)
    text = _("{name}, take a card. From whom?", name=game.name(me))
    return Prompt(me, text, _("Touch their row."), "take", spots=rows, lit=lit)
