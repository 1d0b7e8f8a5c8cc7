"""Prompts for putting the magician game right. Mistakes are normal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import msgspec

from companion.core.game import Event
from companion.core.prompt import Choice, Line, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.refit import Refit, refit
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.magicians import questions, wording
from companion.games.magicians.box import Question, contents_of
from companion.games.magicians.drafts import Asking, Clash, Correcting, Fixing, Guessing, Leaving, Marking, Skipping
from companion.games.magicians.events import Afresh, Answer, Fix, Guess, Leave, Skip, Turn, Unsure
from companion.games.magicians.rules import Magicians
from companion.games.magicians.trays import MAGICIANS
from companion.words import _, capital

E = TypeVar("E", bound=Event)


def menu() -> list[Choice]:
    return [
        Choice("fix", _("Fix the table"), begin(Fixing()), "fix"),
        Choice("skip", _("Skip this turn"), begin(Skipping()), "skip"),
        Choice("leave", _("A player leaves"), begin(Leaving()), "leave"),
    ]


def line(position: Position[Magicians], at: int) -> Line:
    event, draft = position.events[at], position.draft
    if isinstance(event, Answer | Unsure | Guess):
        interrupted = draft if isinstance(draft, Clash | Asking) else None
        return Line(at, event.target, wording.told(position, at), begin(Correcting(at, interrupted)))
    return Line(at, getattr(event, "player", None), wording.told(position, at))


def history(position: Position[Magicians]) -> list[Line]:
    return [line(position, at) for at in range(len(position.events))]


def clash(position: Position[Magicians], draft: Clash) -> Prompt:
    game, event = position.game, draft.event
    refusal = game.refusal(event)
    conflicts = refusal.conflicts if refusal and refusal.conflicts else ()
    again = (
        Asking(Question(event.yes_for, event.about), event.target, event.card_label)
        if isinstance(event, Answer)
        else Guessing(event.target, event.magician)
    )
    afresh = (Afresh(event.target), event)
    choices = [] if game.refusal(*afresh) else [Choice("afresh", _("Start afresh"), enter(*afresh), "afresh")]
    return Prompt(
        event.target,
        _("Oops! No magician fits that, {name}", name=game.name(event.target)),
        _("Touch the entry that was wrong, or answer again.")
        if conflicts
        else _("Look at the card, and answer again."),
        "warning",
        no=no(_("Again"), begin(again), "back"),
        choices=choices,
        lines=[line(position, at) for at in conflicts],
    )


def correct(position: Position[Magicians], draft: Correcting) -> Prompt:
    game, old = position.game, position.events[draft.at]
    assert isinstance(old, Answer | Unsure | Guess)
    if draft.new is not None:
        return _upset(position, draft, draft.new)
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
    question, asked = Question(old.yes_for, old.about), (old.player, old.target, old.yes_for)
    unsure = _corrected(position, draft, Unsure(*asked, old.about, old.card_label))
    others = [seat for seat in position.games[draft.at].opponents(old.player) if seat != old.target]
    hint = (
        _("Touch another row if someone else was asked.") if others else _("Answer for the magician that you had then.")
    )
    return Prompt(
        old.target,
        wording.question_to(game.name(old.target), question),
        hint,
        None,
        yes(_("Yes"), _corrected(position, draft, Answer(*asked, True, old.about, old.card_label))),
        no(_("No"), _corrected(position, draft, Answer(*asked, False, old.about, old.card_label))),
        [
            Choice("unsure", _("Not sure"), unsure, "unsure"),
            Choice("card", _("Fix card"), begin(Marking(question, correcting=draft)), "pencil"),
        ],
        spots={
            f"row:{seat}": _corrected(position, draft, msgspec.structs.replace(old, target=seat)) for seat in others
        },
        lit=frozenset({f"row:{old.target}", *(f"magician:{key}" for key in old.yes_for)}),
    )


def correct_card(position: Position[Magicians], draft: Marking, correcting: Correcting) -> Prompt:
    """The answer was true, but the box had the card wrong. The box learns; other games stay as they were."""
    at = next(at for at, event in enumerate(position.events) if _same_card(event, position.events[correcting.at]))
    old, question = position.events[at], draft.question
    assert isinstance(old, Answer | Unsure)
    new = msgspec.structs.replace(old, yes_for=question.yes_for, about=question.about)
    card = contents_of(position).questions.get(old.card_label or "")
    unchanged = card is not None and set(card.yes_for) == set(old.yes_for)  # Else the box has been taught anew since.
    lesson = questions.lesson(position, old.card_label, question, False) if old.card_label and unchanged else None
    interrupted = correcting.interrupted
    if isinstance(interrupted, Clash):
        interrupted = Clash(_like(interrupted.event, old, new))
    elif interrupted is not None and old.card_label and interrupted.label == old.card_label:
        interrupted = msgspec.structs.replace(interrupted, question=question)
    done = _corrected(position, Correcting(at, interrupted), new)
    return questions.mark(position, draft, replace(done, lesson=lesson))


def _same_card(event: Event, other: Event) -> bool:
    if not isinstance(event, Answer | Unsure) or not isinstance(other, Answer | Unsure):
        return False
    return event is other or (event.card_label or "", event.yes_for) == (other.card_label, other.yes_for)


def _like(event: E, old: Event, new: Event) -> E:
    """`event`, with its card corrected if that is the one that `new` corrects."""
    if not isinstance(old, Answer | Unsure) or not isinstance(new, Answer | Unsure) or not _same_card(event, old):
        return event
    unchanged = (old.yes_for, old.about) == (new.yes_for, new.about)
    return event if unchanged else msgspec.structs.replace(event, yes_for=new.yes_for, about=new.about)


def _refit(position: Position[Magicians], at: int, new: Event) -> Refit:
    events = [_like(event, position.events[at], new) for event in position.events]
    return refit(replace(position, events=events), at, at + 1, [new], _mends)


def _mends(game: Magicians, event: Event) -> Iterator[tuple[Event, ...]]:
    if isinstance(event, Answer):
        yield (Unsure(event.player, event.target, event.yes_for, event.about, event.card_label),)
    elif isinstance(event, Guess):  # Its cards have changed hands, so it stands.
        yield Afresh(event.target), event


def _corrected(position: Position[Magicians], draft: Correcting, new: Answer | Unsure | Guess) -> Move:
    if new == position.events[draft.at]:
        return begin(draft.interrupted)
    try:
        refitted = _refit(position, draft.at, new)
    except Refusal:
        return Move((new,), keep=draft.at)  # For the host to refuse in its turn.
    if refitted.misfits and draft.new is None:
        return begin(Correcting(draft.at, draft.interrupted, new))
    move, interrupted = refitted.move, draft.interrupted
    if isinstance(interrupted, Clash) and position.games[draft.at].refusal(*move.events, interrupted.event) is None:
        return replace(move, events=(*move.events, interrupted.event))
    return replace(move, draft=interrupted)


def _upset(position: Position[Magicians], draft: Correcting, new: Answer | Unsure | Guess) -> Prompt:
    misfits = _refit(position, draft.at, new).misfits
    return Prompt(
        new.target,
        _("Then this no longer fits. Change anyway?"),
        _("Such an answer becomes “not sure”. At such a guess, the tray starts afresh."),
        "warning",
        yes(_("Change"), _corrected(position, draft, new)),
        back(draft.interrupted),
        lines=[replace(line(position, at), move=None) for at in misfits],
    )


def skip(position: Position[Magicians], draft: Skipping) -> Prompt:
    game = position.game
    me = game.player
    if draft.swapped is None:
        return Prompt(
            me,
            _("Did {name} swap in that turn?", name=game.name(me)),
            _("Skipping a turn that nobody entered."),
            "swap",
            yes(_("Yes"), begin(Skipping(True))),
            no(_("No"), begin(Skipping(False))),
        )

    def one_more(seat: Seat) -> Move:
        full = draft.lost.count(seat) >= min(2, game.players[seat].hand)
        lost = tuple(other for other in draft.lost if other != seat) if full else (*draft.lost, seat)
        return begin(Skipping(draft.swapped, lost))

    done = enter(Skip(me, draft.swapped, draft.lost))
    return Prompt(
        me,
        _("Did anyone lose a card in it?"),
        " ".join(_("{name} lost a card.", name=game.name(seat)) for seat in draft.lost) or _("Touch their row."),
        "take",
        yes(_("Done"), done) if draft.lost else None,
        back(Skipping(draft.swapped)) if draft.lost else no(_("Nobody"), done),
        spots={f"row:{seat}": one_more(seat) for seat in game.playing},
        lit=frozenset(f"row:{seat}" for seat in draft.lost),
    )


def fix(position: Position[Magicians]) -> Prompt:
    game, spots = position.game, {}
    last = position.events[-1] if position.events else None
    for seat in game.playing:
        player = game.players[seat]
        # One entry for all the touches on a row, so that a card down and up again costs the tray nothing.
        keep = len(position.events) - 1 if isinstance(last, Fix) and last.player == seat else None
        for key, hand, tokens in (
            ("hand+", player.hand + 1, player.tokens),
            ("hand-", player.hand - 1, player.tokens),
            ("tokens+", player.hand, player.tokens + 1),
            ("tokens-", player.hand, player.tokens - 1),
        ):
            if 0 <= hand < MAGICIANS and tokens >= 0:
                spots[f"{key}:{seat}"] = Move((Fix(seat, hand, tokens),), Fixing(), keep)
        spots[f"row:{seat}"] = Move((Turn(seat),), Fixing())
        spots[f"afresh:{seat}"] = Move((Afresh(seat),), Fixing())
    why = _("Set hands and tokens. Touch a name to give that player the turn.")
    return Prompt(game.turn, _("Fix the table"), why, "fix", yes(_("Done"), begin(None)), spots=spots)


def leave(position: Position[Magicians]) -> Prompt:
    spots = {f"row:{seat}": enter(Leave(seat)) for seat in position.game.playing}
    return Prompt(
        None, _("Who is leaving?"), _("Touch their row."), "leave", no=back(), spots=spots, lit=frozenset(spots)
    )
