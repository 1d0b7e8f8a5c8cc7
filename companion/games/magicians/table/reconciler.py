"""The magician game's reconciler. Rolls and cards are taken in their order, each when the turn has come to it."""

from dataclasses import replace

from companion.core.arrivals import as_an_act, forgettable, in_order, it_waits
from companion.core.inbox import Inbox, Observation, Status
from companion.core.prompt import Choice, Position, Prompt, enter, no, yes
from companion.core.reconciler import Verdict
from companion.core.table import ZoneKind
from companion.games.magicians.prompts import landings, printed_questions, questions, turns
from companion.games.magicians.prompts.drafts import Asking, Doubt, Marking, Picking, Rolling, Second
from companion.games.magicians.rules.box import contents_of
from companion.games.magicians.rules.events import Skip
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.table import board_cards, pawn_moves
from companion.games.magicians.table.rolls_and_cards import is_turned, see
from companion.words import _


def reconcile(position: Position[Magicians], inbox: Inbox) -> Verdict:
    inbox = _without_nudges(inbox)
    while True:
        first, verdict = inbox.waiting()[:1], _first(position, inbox)
        if verdict.move is not None or verdict.inbox.waiting()[:1] == first:
            break
        inbox = verdict.inbox
    if verdict.move is not None or not (waiting := verdict.inbox.waiting()):
        return verdict
    prompt = turns.prompt(position)
    if verdict.question is not None:
        return replace(verdict, question=replace(verdict.question, menu=prompt.menu))
    if position.game.header.has_turns:
        verdict, prompt = _catching_up(position, verdict, prompt, waiting)
    return forgettable(verdict, position, prompt)


def _first(position: Position[Magicians], inbox: Inbox) -> Verdict:
    """What becomes of the oldest thing that waits."""
    if waiting := inbox.waiting():
        held = Verdict(inbox, notice=it_waits(waiting[0].sighting))
        if verdict := _by_the_board(position, inbox, waiting[0], waiting[1:]):
            return held if verdict.move and inbox.undone else verdict
        if _may_have_guessed(position, inbox, waiting[0]) or _is_second_copy(position, inbox, waiting[0]):
            return held
    return in_order(see, position, inbox, _is_doubt(position))


def _by_the_board(
    position: Position[Magicians], inbox: Inbox, first: Observation, later: list[Observation]
) -> Verdict | None:
    game = position.game
    if not game.header.has_turns:
        return Verdict(inbox.with_status([first], Status.DISMISSED)) if first.kind is ZoneKind.BOARD else None
    if first.moved:
        return pawn_moves.verdict(position, inbox, first, later)
    pawn = next((one for one in later if one.kind is not ZoneKind.BOARD or pawn_moves.mover(position, one)), None)
    is_own = pawn is not None and pawn_moves.mover(position, pawn) == game.turn
    is_moving = is_own and game.step is TurnStep.ROLLED
    if pawn is not None and is_moving and first.lifted and first.lifted.sure:  # One hand has done both.
        return pawn_moves.verdict(position, inbox, pawn, [first, *later[later.index(pawn) + 1 :]])
    if (
        is_own and first.lifted and not first.lifted.sure and game.step is TurnStep.BLUE
    ):  # It was only counted past blue.
        return Verdict(inbox.with_status([first], Status.DISMISSED))
    if first.lifted:
        return board_cards.verdict(position, inbox, first, later)
    if first.roll and is_moving and position.draft is None:  # The die was rolled again before the pawn moved.
        return Verdict(inbox.with_status([first], Status.ENTERED), turns.rolled(position, first.roll.pips), first)
    return None


def _without_nudges(inbox: Inbox) -> Inbox:
    """No turn has three cards, so one that shifted between two others, with no roll, was only nudged."""
    if not any(zone.kind is ZoneKind.DIE for zone in inbox.zones):
        return inbox
    things = inbox.within(ZoneKind.DIE, ZoneKind.QUESTION)
    threes = zip(things, things[1:], things[2:], strict=False)
    between = (one for before, one, after in threes if before.card and after.card and not after.card.again)
    return inbox.with_status(
        (one for one in between if one.status is Status.WAITING and one.card and one.card.again), Status.DISMISSED
    )


def _may_have_guessed(position: Position[Magicians], inbox: Inbox, first: Observation) -> bool:
    """A roll from before a turn began is not taken for that turn's if a token could have been spent instead."""
    game = position.game
    if (
        game.turn is None
        or position.draft is not None
        or game.step is not TurnStep.START
        or not game.players[game.player].tokens
    ):
        return False
    pawn_tells = any(pawn_moves.mover(position, one) for one in inbox.waiting())
    return first.roll is not None and first.at < len(position.events) and not pawn_tells


def _is_second_copy(position: Position[Magicians], inbox: Inbox, first: Observation) -> bool:
    """In a spot, the card that is being asked may be shown again. On the pile, one like it has been drawn."""
    draft, card = position.draft, first.card
    if card is not None and is_turned(draft, printed_questions.as_in_box(position, card)):
        return False
    drawn = card is not None and first.kind is ZoneKind.QUESTION and not (card.again or card.stale)
    return drawn and (isinstance(draft, Asking) or (isinstance(draft, Doubt) and first.id != inbox.asking))


def _is_doubt(position: Position[Magicians]) -> bool:
    match position.draft:
        case Doubt() | Second() | Rolling(seen=int()) | Picking(teach=True) | Marking(teach=True):
            return True
    return False


def _catching_up(
    position: Position[Magicians], verdict: Verdict, prompt: Prompt, waiting: list[Observation]
) -> tuple[Verdict, Prompt]:
    """The table has gone on. The prompt still asks for what is missing, and gains the other ways to explain it.

    They are put first, since buttons are laid out from the last, and those that are there must stay in their places.
    """
    game, draft, first = position.game, position.draft, waiting[0]
    choices = list(prompt.choices)
    inboxes = {}
    if (
        game.step is TurnStep.ROLLED and draft is None and landings.sees_board(position)
    ):  # The pawn was not seen to move.
        prompt = replace(
            prompt, text=_("{name} rolled {pips}. Which stone?", name=game.name(game.player), pips=game.pips)
        )
    if isinstance(draft, Asking):
        # An answer that nobody remembers tells as little as "not sure".
        choices = [replace(one, label=_("Missed")) if one.key == "unsure" else one for one in choices]
    if isinstance(draft, Asking | Doubt) and first.card is not None:
        choices.insert(0, Choice("taken-back", _("Taken back"), as_an_act(position), "undo"))
    elif draft is None and first.roll is not None:
        if game.step is TurnStep.QUESTION and (asked := _whose_card(position, verdict.inbox, waiting)):
            return replace(verdict, notice="", inboxes=asked[1]), replace(asked[0], choices=choices, menu=prompt.menu)
        if game.step is TurnStep.QUESTION:
            choices.insert(0, Choice("missed", _("Missed"), enter(Skip(game.player)), "unsure"))
        if landings.roll_at(position) is not None:
            key, label = (
                ("roll-counts", _("My roll")) if game.step is TurnStep.START else ("rolled-again", _("Rolled again"))
            )
            roll = Choice(key, label, turns.seen_rolled(position, first.roll), f"die:{first.roll.pips}")
            choices.insert(0, roll)
            inboxes[key] = verdict.inbox.with_status([first], Status.ENTERED)
    return replace(verdict, inboxes=inboxes), replace(prompt, choices=choices)


def _whose_card(
    position: Position[Magicians], inbox: Inbox, waiting: list[Observation]
) -> tuple[Prompt, dict[str, Inbox]] | None:
    """A card is due, and a roll came before it. Either the die was only toyed with, or a question went unseen."""
    game, card = position.game, waiting[1].card if len(waiting) > 1 else None
    if card is None:
        return None
    question = contents_of(position).questions.get(card.label or "")
    me, other = game.player, game.opponents(game.player)[0]
    roll = waiting[0].roll
    again = landings.roll_at(position) is not None
    prompt = Prompt(
        me,
        _("{name}, is the new card yours?", name=game.name(me)),
        _("The die has moved. No if it is {name}’s card.", name=game.name(other)),
        questions.picture_of(question) if question else "question",
        yes(_("Yes"), turns.seen_rolled(position, roll) if roll and again else as_an_act(position)),
        no(_("No"), enter(Skip(me))),
    )
    return prompt, {"yes": inbox.with_status(waiting[:1], Status.DISMISSED)}
