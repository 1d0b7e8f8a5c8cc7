"""Keeps a game's journal, its log and its stories in step: the leading story is entered, and touches prune the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, cast

from companion.core import association
from companion.core.game import Event, Game
from companion.core.likelihood import Evidence
from companion.core.observations import OUTSIDE, Log, LogEntry, Seats, Start, Table, TableAnswer, Thing
from companion.core.prompt import Move, Position
from companion.core.stories import PLAINLY_GONE, G, Mismatch, Model, Needs, Story, StoryAct, advanced

LAG = 10  # Entries that the log keeps at least: about two rounds, which is as far as any story falls behind.
MOST_ENTRIES = 300  # That it keeps while somebody's entry holds the game up: more than a whole game has.
REACH = 80  # Events that a story can retell. Few cards lie face up for longer.


class _Shown(NamedTuple):
    """The journal as the filter last left it. Any other change is a touch."""

    length: int
    last: Sequence[Event]
    undone: bool
    game: Game


@dataclass(frozen=True, slots=True)
class Beliefs(Generic[G]):
    """What the filter has made of a log. It is never stored, since the log gives it again."""

    stories: Sequence[Story[G]]  # The likeliest first.
    evidence: Evidence
    past: tuple[Start, ...] = ()  # For each entry of the log that has been taken in.
    shown: _Shown | None = None

    @property
    def leader(self) -> Story[G]:
        return self.stories[0]


def followed(
    model: Model[G], position: Position[G], log: Log, beliefs: Beliefs[G] | None, undone: bool
) -> tuple[Log, Beliefs[G]]:
    """Takes in what has been touched and seen since the last time."""
    length = _length(model, position)
    shown = _Shown(length, tuple(position.events[max(0, length - REACH) : length]), undone, position.game)
    if beliefs is None or beliefs.shown is None:
        beliefs = _taken_in(model, log, _begun(model, position, log, undone))
        touched = beliefs.leader.base + _agreed(position, beliefs.leader) < length
    else:
        touched = beliefs.shown[:2] != shown[:2] or undone > beliefs.shown.undone
    answers = (entry.answer for entry in log.entries[len(beliefs.past) :] if entry.answer)
    seats = next((answer.seats for answer in answers if answer.seats is not None), None)
    if touched or seats is not None:
        log = _pruned(model, position, log, beliefs, seats, undone and touched)
        beliefs = _begun(model, position, log, undone and touched)
    beliefs = replace(_taken_in(model, log, beliefs), shown=shown)
    return _folded(position, log, beliefs) if len(log.entries) > 2 * LAG else (log, beliefs)


def entered(
    model: Model[G], position: Position[G], beliefs: Beliefs[G], resting: bool
) -> tuple[Move, Thing | None, Beliefs[G]] | None:
    """The leading story's next act, or the revision that leads to it, with its card and the beliefs after it.

    A revision waits until the table rests or plays on, so that the screen does not flicker between stories.
    """
    leader, new = beliefs.leader, waiting(position, beliefs.leader)
    ready = new[:-1] if new and new[-1].needs is Needs.SEQUEL else new[:]
    while ready and ready[-1].needs is Needs.REST and not resting:
        ready.pop()
    if leader.base + _agreed(position, leader) < _length(model, position):
        if not (resting or (ready and ready[-1].thing and ready[-1].entry == beliefs.evidence.table.entries - 1)):
            return None
    elif not (ready := ready[:1]):
        return None
    told = replace(leader, acts=leader.acts[: len(leader.acts) - len(new) + len(ready)])
    events = [*position.events[: leader.base][-REACH:], *told.events]
    game, move = new[len(ready)].before if ready != new else leader.game, move_to(model, position, told)
    implied = bool(events) and model.is_implied(events[-1])
    shown = _Shown(
        leader.base + len(told.events) - implied, tuple(events[: len(events) - implied][-REACH:]), False, game
    )
    return move, ready[-1].thing if ready else None, replace(beliefs, shown=shown)


def move_to(model: Model[G], position: Position[G], story: Story[G], *more: Event) -> Move:
    """What makes the journal tell this story. Events that it has already are passed again, and so keep their ids."""
    events, shown = [*story.events, *more], position.events[story.base :]
    common = _common(events, shown)
    if common == len(events) == len(shown) - 1 and model.is_implied(shown[-1]):
        common += 1
    old = list(shown[common:])
    new = tuple(old.pop(old.index(event)) if event in old else event for event in events[common:])
    return Move(new, keep=None if common == len(shown) else story.base + common)


def waiting(position: Position[G], story: Story[G]) -> list[StoryAct]:
    """The acts of a story that the journal does not have."""
    agreed = _agreed(position, story)
    for at, act in enumerate(story.acts):
        if (agreed := agreed - len(act.events)) < 0:
            return list(story.acts[at:])
    return []


def _agreed(position: Position[G], story: Story[G]) -> int:
    return _common(story.events, position.events[story.base :])


def _common(one: Sequence[Event], other: Sequence[Event]) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a is not b and a != b)
    return next(unlike, min(len(one), len(other)))


def _length(model: Model[G], position: Position[G], most: int | None = None) -> int:
    length = len(position.events) if most is None else min(most, len(position.events))
    return length - bool(length and model.is_implied(position.events[length - 1]))


def _evidence(model: Model[G], before: Table, entry: LogEntry | None) -> Evidence:
    table = association.after(before, entry) if entry else before
    return Evidence(table, before, frozenset(entry.look.zones if entry and entry.look else ()), model.readings(table))


def _begun(model: Model[G], position: Position[G], log: Log, undone: bool) -> Beliefs[G]:
    """From the one story that the journal tells up to the start of the log."""
    length, evidence = _length(model, position, log.events), _evidence(model, log.start.table, None)
    base = max(0, length - REACH)
    acts = tuple(StoryAct((position.events[at],), position.games[at]) for at in range(base, length))
    story = Story(position.games[length], log.start.seats, base, acts, claimed=log.start.claimed)
    # What differs has been accepted, and needs no explaining, unless Undo has just made it differ.
    mismatch_looks: dict[Mismatch, int] = {}
    for match in map(evidence.match, () if undone else model.expected(story)):
        if match.place.noise.lasting:
            mismatch_looks |= {thing.id: 1 for thing in match.strays} | {
                (match.place.zones, one): PLAINLY_GONE - 1 for one in match.missing
            }
    return Beliefs(advanced(model, [replace(story, mismatch_looks=mismatch_looks)], evidence), evidence)


def _taken_in(model: Model[G], log: Log, beliefs: Beliefs[G]) -> Beliefs[G]:
    stories, evidence, past = beliefs.stories, beliefs.evidence, beliefs.past
    for entry in log.entries[len(past) :]:
        past += (Start(evidence.table, stories[0].seats, stories[0].claimed),)
        evidence = _evidence(model, evidence.table, entry)
        stories = advanced(model, stories, evidence)
    return Beliefs(stories, evidence, past, beliefs.shown)


def _pruned(
    model: Model[G], position: Position[G], log: Log, beliefs: Beliefs[G], seats: Seats | None, undone: bool
) -> Log:
    """A log that starts from what the screen now shows. What was waiting to be entered is looked at again after it."""
    leader, first, shown = beliefs.leader, len(beliefs.past), beliefs.shown
    story = replace(leader, game=position.game)
    start = Start(beliefs.evidence.table, leader.seats if seats is None else seats, leader.claimed)
    if undone:
        taken = {zone for place in model.expected(story) if place.labels for zone in place.zones}
        start = Start(start.table, tuple(one for one in start.seats if one[0] in taken))
        log = log.answered(TableAnswer(len(position.events), undo=True))
    elif seats is None and shown is not None:
        start = replace(start, seats=_borne_out(model, beliefs.evidence, story))
        answer = TableAnswer(
            shown.length, _by_touch(model, beliefs.evidence, replace(story, game=cast(G, shown.game)), story)
        )
        log, ahead = log.answered(answer), leader.base + len(leader.events) - shown.length
        for act in reversed(leader.acts):
            at = act.entry - log.start.table.entries
            if ahead <= 0 or at < 0 or (act.thing and act.thing.id in answer.labels):
                break
            then, ahead = beliefs.past[at], ahead - len(act.events)
            told = replace(association.after(then.table, LogEntry(answer=answer)), entries=then.table.entries)
            first, start = at, Start(told, start.seats, then.claimed)
    entries, table = log.entries[first:], start.table
    while entries and entries[0].answer:  # No story may run ahead of an answer.
        table, entries = association.after(table, entries[0]), entries[1:]
    return Log(replace(start, table=table), len(position.events), entries)


def _borne_out(model: Model[G], evidence: Evidence, story: Story[G]) -> Seats:
    """The seats, but for zones that a touch has left with mostly another's cards. Those are learnt anew."""
    matches = [evidence.match(place) for place in model.expected(story)]
    missing = {label for match in matches if match.place.noise.lasting for label in match.missing}
    wrong = [match for match in matches if sum(one.label in missing for one in match.strays) > len(match.pairs)]
    return tuple(one for one in story.seats if not any(one[0] in match.place.zones for match in wrong))


def _by_touch(model: Model[G], evidence: Evidence, before: Story[G], after: Story[G]) -> dict[int, str]:
    """A card that is entered by touch is the one that lies there unexplained, whatever the camera took that for."""
    labels: dict[int, str] = {}
    paired = {pair[0].id for place in model.expected(after) for pair in evidence.match(place).pairs}
    lying = (thing for zone, things in evidence.things.items() if zone != OUTSIDE for thing in things)
    elsewhere = {thing.label for thing in lying if thing.sure and thing.id not in paired}
    for old, new in zip(model.expected(before), model.expected(after), strict=False):
        match, added = evidence.match(new), Counter(new.labels if new.noise.lasting else ()) - Counter(old.labels)
        labels |= {thing.id: label for thing, label, cost in match.pairs if added[label] and (cost or not thing.sure)}
        strays = sorted(match.strays, key=lambda thing: (thing.sure, thing.id not in before.claimed))
        unfound = (label for label in match.missing if added[label] and label not in elsewhere)
        labels |= {thing.id: label for thing, label in zip(strays, unfound, strict=False)}
    return labels


def _folded(position: Position[G], log: Log, beliefs: Beliefs[G]) -> tuple[Log, Beliefs[G]]:
    """Without the entries and the acts that are too old to matter, so that no update costs more than an early one."""
    leader, cut = beliefs.leader, len(log.entries) - LAG
    start, agreed = beliefs.past[cut], leader.base + _agreed(position, leader)
    events = leader.base + sum(len(act.events) for act in leader.acts if act.entry < start.table.entries)
    if events > agreed and len(log.entries) < MOST_ENTRIES:
        return log, beliefs
    stories = []
    for story in beliefs.stories:
        base, acts, settled = story.base, story.acts, min(agreed - REACH, story.base + _agreed(position, story))
        while acts and base + len(acts[0].events) <= settled:
            base, acts = base + len(acts[0].events), acts[1:]
        stories.append(replace(story, base=base, acts=acts))
    return Log(start, min(events, agreed), log.entries[cut:]), replace(
        beliefs, stories=stories, past=beliefs.past[cut:]
    )
