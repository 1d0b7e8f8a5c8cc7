"""What it means that a pawn has come to rest on the board."""

from dataclasses import replace

from companion.core.arrivals import as_an_act
from companion.core.game import Event
from companion.core.inbox import Inbox, Observation, Status
from companion.core.prompt import Choice, Move, Position, Prompt, no, yes
from companion.core.reconciler import Verdict
from companion.core.seats import Seat, colour_word
from companion.core.sightings import PieceObservation, distance
from companion.games.magicians.prompts import landings, wording
from companion.games.magicians.prompts.drafts import Asking, Doubt, Guessing, Marking, Picking, Rolling
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Land, Pass, Roll, Sight, Skip
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.table import owners, stones
from companion.words import _

NUDGED = 0.7  # Of a pawn's width. One that moves less has only made room, or been set straight.
_CLEARLY = 9  # The odds of yellow to green, or green to yellow, at which a drawn card settles the stone.
_NO_STONE = 0.05  # Of the ground under a piece.
_SAME_STONE = 2.0  # Widths of a pawn.
_WITH_CARDS = (Stone.YELLOW, Stone.GREEN)


def mover(position: Position[Magicians], seen: Observation) -> Seat | None:
    """The player whose pawn has gone to another stone, if that is what was seen."""
    game, moved, at = position.game, seen.moved, landings.last_at(position)
    if moved is None or moved.stride < NUDGED:
        return None
    if moved.came_from is None and sum(stones.read(position, moved).shares.values()) < _NO_STONE:
        return None  # Something has been put down beside the path.
    last = position.events[at] if at is not None else None
    return owners.owner(position, moved, (game.player, *([last.player] if isinstance(last, Land) else ())))


def verdict(position: Position[Magicians], inbox: Inbox, seen: Observation, later: list[Observation]) -> Verdict | None:
    """None while it has to wait. `later` is what has been seen since."""
    game, seat, dropped = position.game, mover(position, seen), Verdict(inbox.with_status([seen], Status.DISMISSED))
    if seat is None or seen.moved is None or _goes_on(seen.moved, later):
        return dropped
    at = landings.last_at(position)
    if at is not None and position.games[at].turn == seat:
        return _again(position, inbox, seen, later, at) or dropped
    may_move = game.step in (TurnStep.START, TurnStep.ROLLED)
    if seat == game.turn and may_move:
        if game.step is TurnStep.START and not (owners.is_known(position, seat) or (later and later[0].roll)):
            return dropped  # The pawns are being set out.
        if not isinstance(position.draft, Rolling | Doubt | Picking | None):
            return None
        return _landed(position, inbox, seen, later, len(position.events))
    if game.step is TurnStep.ROLLED and position.draft is None:
        return dropped if later and mover(position, later[0]) == game.turn else _skipped(position, inbox, seen, later)
    if may_move or seat != game.opponents(game.player)[0]:
        return dropped
    if landings.stays_on_blue(position):  # The die was rolled out of sight.
        return Verdict(inbox, Move((Pass(game.player),)))
    return None


def _goes_on(moved: PieceObservation, later: list[Observation]) -> bool:
    """Whether the next thing seen was the same pawn, leaving that place."""
    step = later[0].moved if later else None
    is_same = step is not None and step.came_from is not None and distance(step.came_from, moved.place) < moved.width
    return step is not None and is_same and step.stride >= NUDGED


def _again(
    position: Position[Magicians], inbox: Inbox, seen: Observation, later: list[Observation], at: int
) -> Verdict | None:
    """The pawn was counted along, or came to rest after its card was drawn or its stone was touched."""
    old = position.events[at]
    assert isinstance(old, Land) and seen.moved is not None
    reading = stones.read(_before(position, at), seen.moved)
    is_open = at == len(position.events) - 1 and position.draft is None
    if old.sight is not None and is_open:
        source, reach = seen.moved.came_from, _SAME_STONE * seen.moved.width
        steps = [one.moved.place for one in inbox.things if one.moved and one.id < seen.id][-1:]
        is_plain = source is None or any(distance(source, place) < reach for place in (old.sight.at, *steps))
        is_emblem = not is_plain and bool(later and later[0].lifted)  # It has moved with its card.
        return None if is_emblem else _landed(position, inbox, seen, later, at, is_plain)
    if old.sight is not None and not old.implied:
        return None
    land = _land(old.player, seen.moved, reading, old.stone, old.implied)
    if old.implied and (stone := _with_a_card(reading)):
        land = _land(old.player, seen.moved, reading, stone)
    move = Move((land, *position.events[at + 1 :]), position.draft, at)
    if position.games[at].refusal(*move.events) or not isinstance(position.draft, Asking | Doubt | Marking | None):
        return None
    return Verdict(inbox.with_status([seen], Status.ENTERED), move, seen)


def _landed(
    position: Position[Magicians],
    inbox: Inbox,
    seen: Observation,
    later: list[Observation],
    at: int,
    is_plain: bool = True,
) -> Verdict:
    """Unless it `is_plain` that the pawn has moved, that is in doubt whatever the stone."""
    assert seen.moved is not None
    me, moved, done = position.games[at].player, seen.moved, inbox.with_status([seen], Status.ENTERED)
    reading = stones.read(_before(position, at), moved)
    draft = position.draft if isinstance(position.draft, Doubt | Picking) and reading.stone in _WITH_CARDS else None

    def on(stone: Stone, implied: bool = False) -> Move:
        return Move((_land(me, moved, reading, stone, implied),), draft, None if at == len(position.events) else at)

    after = next((one for one in later if one.card or one.roll or (one.lifted and one.lifted.sure)), None)
    if (reading.sure and is_plain) or (after and after.lifted and reading.stone is Stone.BLUE):
        return Verdict(done, on(reading.stone), seen)
    if after and after.card and after.card.sure and not after.card.again:
        stone = _with_a_card(reading)
        return Verdict(done, on(stone or Stone.YELLOW, implied=stone is None), seen)
    told = {stone: landings.teaching(position, on(stone)) for stone in Stone}
    question = Prompt(
        me,
        _("{name}, are you on {colour}?", name=position.game.name(me), colour=colour_word(reading.stone)),
        _("If not, touch your stone."),
        f"stone:{reading.stone}",
        yes(_("Yes"), told[reading.stone]),
        no(_("No"), as_an_act(position)),
        [Choice(f"stone:{one}", wording.stone_word(one), told[one], f"stone:{one}") for one in Stone],
    )
    inboxes = dict.fromkeys(question.moves, done) | {"no": inbox.with_status([seen], Status.DISMISSED)}
    return Verdict(inbox, question=question, inboxes=inboxes, about=seen)


def _before(position: Position[Magicians], at: int) -> Position[Magicians]:
    return replace(position, events=position.events[:at], games=position.games[: at + 1])


def _with_a_card(reading: stones.Reading) -> Stone | None:
    less, more = sorted(_WITH_CARDS, key=lambda stone: reading.shares[stone])
    return more if reading.stone is more and reading.shares[more] > _CLEARLY * reading.shares[less] else None


def _land(seat: Seat, moved: PieceObservation, reading: stones.Reading, stone: Stone, implied: bool = False) -> Land:
    if stone is not reading.stone and reading.shares[stone] < _NO_STONE:
        return Land(seat, stone, implied)  # The camera has looked at something else, so nothing is to be learnt.
    across, down = moved.place
    return Land(seat, stone, implied, Sight((round(across, 3), round(down, 3)), moved.colour, reading.colours[stone]))


def _skipped(position: Position[Magicians], inbox: Inbox, seen: Observation, later: list[Observation]) -> Verdict:
    """After the roll, another player's pawn has moved. The roll was probably theirs."""
    game, seat, at = position.game, mover(position, seen), landings.roll_at(position)
    assert seat is not None and at is not None and game.pips is not None
    me, others = game.player, game.opponents(game.player)
    skips: list[Event] = [Skip(one) for one in (me, *others[: others.index(seat)])]
    skip = Move((*skips, Roll(seat, game.pips)), keep=at)
    names, why = {"name": game.name(me), "other": game.name(seat)}, ""
    inboxes = {"no": inbox.with_status([seen], Status.DISMISSED)}
    if game.players[me].tokens:
        rolls = [one for one in inbox.things if one.roll and one.status is not Status.WAITING and one.id < seen.id]
        text, picture = _("{other}’s pawn has moved. Did {name} guess?", **names), "token"
        agreed, inboxes["yes"] = Move(draft=Guessing(), keep=at), inbox.with_status(rolls[-1:], Status.WAITING)
        choices = [Choice("skipped", _("Skipped"), skip, "skip")]
    elif any(one.card or one.roll for one in later):  # The table has played on, so it was.
        return Verdict(inbox, skip)
    else:
        text, picture, agreed, choices = _("{other}’s pawn has moved. Skip {name}?", **names), "skip", skip, []
        why = _("It was {name}’s turn.", name=game.name(me))
    question = Prompt(None, text, why, picture, yes(_("Yes"), agreed), no(_("No"), as_an_act(position)), choices)
    return Verdict(inbox, question=question, inboxes=inboxes, about=seen)
