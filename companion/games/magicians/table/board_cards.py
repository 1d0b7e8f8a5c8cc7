"""What it means that a card has left the board: a swap, a guess, or only a look at one's own magician."""

from companion.core.arrivals import as_an_act
from companion.core.inbox import Inbox, Observation, Status
from companion.core.prompt import Choice, Move, Position, Prompt, begin, no, yes
from companion.core.reconciler import Verdict
from companion.core.seats import Seat
from companion.core.sightings import Lift, LiftObservation, distance
from companion.games.magicians.prompts.drafts import Guessing
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Guess, Heard, Land, Pass, Roll, Swap, Take
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import _

_RECENT = 300  # Events in which a player's last swap is sought.


def verdict(position: Position[Magicians], inbox: Inbox, seen: Observation, later: list[Observation]) -> Verdict:
    game, lifted, dropped = position.game, seen.lifted, Verdict(inbox.with_status([seen], Status.DISMISSED))
    assert lifted is not None
    at = _turn_before(position)
    before = None if at is None else position.events[at]
    if not position.events or (position.draft is not None and game.step is not TurnStep.BLUE):
        return dropped  # The table is being set, or someone looks at their card to answer.
    if position.draft is not None:
        return Verdict(inbox)
    if not lifted.sure and later and later[0].lifted and later[0].lifted.sure:
        return dropped  # It has become plain.
    if game.step is TurnStep.BLUE:
        swap = Move((Swap(game.player, lifted.place if lifted.sure else None),))
        if lifted.sure and _may_be_of(position, game.player, lifted):
            return Verdict(inbox.with_status([seen], Status.ENTERED), swap, seen)
        return _swapped(position, inbox, seen, game.player, swap, Move((Pass(game.player),)))
    is_late = at is not None and position.games[at].step is TurnStep.BLUE and lifted.how is not Lift.UNSEEN
    if at is not None and is_late and isinstance(before, Pass) and _may_be_of(position, before.player, lifted):
        late = Move((Swap(before.player), *position.events[at + 1 :]), keep=at)  # The next player was quicker.
        return _swapped(position, inbox, seen, before.player, late, as_an_act(position))
    is_told = isinstance(before, Guess | Swap) and game.stone is None
    is_past = game.step is not TurnStep.PINK and any(one.lifted is None for one in later)
    if not lifted.sure or is_told or is_past or game.step is TurnStep.QUESTION:
        return dropped
    return _guessed(position, inbox, seen, at)


def _turn_before(position: Position[Magicians]) -> int | None:
    """Where the event is that ended the last turn, if this one has come no further than its stone."""
    for at in range(len(position.events) - 1, -1, -1):
        event = position.events[at]
        if not isinstance(event, Roll | Land | Heard) and position.games[at].step is not TurnStep.TAKES:
            is_this_turn = position.games[at + 1].step is TurnStep.QUESTION and not isinstance(event, Guess | Take)
            return None if is_this_turn else at
    return None


def _may_be_of(position: Position[Magicians], seat: Seat, lifted: LiftObservation) -> bool:
    """Each player's card is known to lie where they last swapped."""
    places = {one.player: one.at for one in position.events[-_RECENT:] if isinstance(one, Swap) and one.at}
    there = [one for one, place in places.items() if distance(place, lifted.place) < lifted.width / 2]
    return lifted.how is Lift.UNSEEN or seat in there or not (there or seat in places)


def _swapped(
    position: Position[Magicians], inbox: Inbox, seen: Observation, seat: Seat, swap: Move, none: Move
) -> Verdict:
    text, why = _("{name}, did you swap?", name=position.game.name(seat)), _("The camera could not tell.")
    question = Prompt(seat, text, why, "stone:blue", yes(_("Yes"), swap), no(_("No"), none))
    return _asked(inbox, seen, question)


def _guessed(position: Position[Magicians], inbox: Inbox, seen: Observation, at: int | None) -> Verdict:
    game, me, choices = position.game, position.game.player, []
    if game.step is TurnStep.PINK or (game.step is TurnStep.START and game.players[me].tokens):
        guess = begin(Guessing())
    elif game.step is TurnStep.START and at is not None and position.games[at].step is TurnStep.PINK:
        guess = Move(draft=Guessing(), keep=at)  # In the place of the token, or of nothing.
    else:  # The pawn was not seen to land.
        guess = Move((Land(me, Stone.PINK),), Guessing())
        choices.append(Choice("swap", _("Swap"), Move((Land(me, Stone.BLUE), Swap(me))), "swap"))
    sides = yes(_("Yes"), guess), no(_("No"), as_an_act(position))
    text, why = _("Was there a guess?"), _("A card has left the board.")
    return _asked(inbox, seen, Prompt(None, text, why, "guess", *sides, choices))


def _asked(inbox: Inbox, seen: Observation, question: Prompt) -> Verdict:
    """One answer will do for all that has been seen of the cards since."""
    same = []
    for one in inbox.waiting():
        if one.lifted is None:
            break
        same.append(one)
    inboxes = dict.fromkeys(question.moves, inbox.with_status([seen, *same], Status.ENTERED))
    return Verdict(inbox, question=question, inboxes=inboxes, about=seen)
