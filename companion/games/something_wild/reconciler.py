"""Something Wild's reconciler: it enters the turns that explain the rows and the piles, or asks about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from companion.core.arrivals import forgettable, in_order, it_waits
from companion.core.game import Event
from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Choice, Draft, Move, Position, begin
from companion.core.reconciler import Verdict
from companion.core.table import ZoneKind
from companion.games.something_wild import disagreeing, prompts, rules, wording, zones
from companion.games.something_wild.assuming import assumption
from companion.games.something_wild.bearing_out import borne_out
from companion.games.something_wild.cards import Card
from companion.games.something_wild.differences import Arrival, Differences
from companion.games.something_wild.drafts import (
    Carrying,
    Collecting,
    Declined,
    Describing,
    Doubt,
    Fixing,
    Offering,
    Picking,
    Revealing,
    Swapping,
    Whose,
)
from companion.games.something_wild.events import Discard, End, Play, Turn
from companion.games.something_wild.explaining import Explanation, explanations
from companion.games.something_wild.pairing import Pairing, entered
from companion.games.something_wild.piles import Piles
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild
from companion.games.something_wild.seeing import IDLE, see
from companion.games.something_wild.steps import Needs, Standing, Step
from companion.games.something_wild.whole_sets import without_untaught_twins
from companion.words import _, capital

_GIVE_WAY = IDLE | Swapping | Carrying | Collecting  # Drafts for what can also be done on the table.
_AT_EASE = Declined | Offering | None  # Nobody is in the middle of an entry.
_UNASKED = Needs.NOTHING, Needs.REST
_IN_DOUBT = Needs.CONFIRMING, Needs.NAMING


def reconcile(position: Position[SomethingWild], inbox: Inbox) -> Verdict:
    game, doubting = position.game, _is_doubt(position.draft)
    inbox = without_untaught_twins(position, inbox)
    verdict = in_order(see, position, inbox, doubting, overtaking=bool(game.reveals_due) or game.discard_is_due)
    if verdict.move is None and verdict.notice:
        verdict = forgettable(verdict, position, prompts.prompt(position))
    elif verdict.move is None and any(zone.kind in (ZoneKind.PLAYER, ZoneKind.PILE) for zone in inbox.zones):
        verdict = _Table(position, verdict.inbox).verdict()
    return replace(verdict, doubting=doubting)


def _is_doubt(draft: Draft | None) -> bool:
    return isinstance(draft, Doubt | Whose) or (isinstance(draft, Picking | Revealing | Describing) and draft.teach)


class _Table:
    """One comparison of the rows and the piles with the game."""

    def __init__(self, position: Position[SomethingWild], inbox: Inbox) -> None:
        self._position, self._game = position, position.game
        self._rows = rows = Pairing(position, inbox)
        self._piles = piles = Piles(position, rows.inbox)
        has_rows = any(zone.kind is ZoneKind.PLAYER for zone in inbox.zones)
        self._unseen = rows.unseen if has_rows else ()
        self._inbox = replace(piles.inbox, compared=inbox.compared or not self._unseen)
        # What the game had before the camera looked is missing. What was entered by touch since is only unseen.
        self._absent = () if self._inbox.compared else self._unseen
        unsighted = (*rows.covered, *rows.unseen)
        self._found = Differences(rows.arrivals, rows.departures, piles.tops, piles.lifted, unsighted)
        self._stale = Counter(one.seat for one in rows.arrivals if one.seen and one.seen.shown.stale and one.counts)
        begun = any(player.table for game in position.games for player in game.players.values())
        self._taking_up = bool(self._stale) and not begun

    def verdict(self) -> Verdict:
        draft, found, asked = self._position.draft, self._found, self._inbox.find(self._inbox.asking)
        if asked and not asked.lies and isinstance(draft, Doubt | Picking | Revealing) and not self._is_needed(asked):
            return Verdict(replace(self._inbox, asking=None), Move())  # The question goes with its card.
        if (self._game.reveals_due or isinstance(draft, Revealing)) and (verdict := self._turned_up()):
            return verdict
        if not isinstance(draft, _GIVE_WAY) or (self._game.reveals_due and self._taking_up):
            return self._waiting()
        if not (found.arrivals or found.departures or found.tops or found.lifted or self._absent):
            return self._agreed()
        if max(self._stale.values(), default=0) > 1:  # In which order they were played, nobody can say.
            return self._differs(Explanation(len(self._position.events), (), Standing(self._game, found), 0), 0)
        return self._explained(self._ways)

    @cached_property
    def _ways(self) -> list[Explanation]:
        return borne_out(self._position, explanations(self._position, self._found, self._unseen))

    def _is_needed(self, gone: Seen) -> bool:
        """Whether a card that has left was played all the same, and then scored or discarded."""
        best = self._ways[0]
        tops = [step.top.seen for step in best.steps if step.top and step.top.seen]
        return any(seen.id == gone.id for seen in (*_seen_in(best.steps), *tops))

    def _turned_up(self) -> Verdict | None:
        # A doubtful power that has been collected since comes before the one that lies there now.
        gone = [top for top in self._found.tops if top.seen and not (top.named or top.lies)]
        collected = [top for top in gone if top.seen and self._is_needed(top.seen)][:1]
        for top in collected or sorted((top for top in self._found.tops if top not in gone), key=lambda t: not t.named):
            seen = top.seen
            if seen is None or (seen.id == self._inbox.asking and seen.fate is Fate.DOUBTED):
                continue
            if self._inbox.undone and seen.fate is Fate.ENTERED:
                return None
            if (asked := self._inbox.find(self._inbox.asking)) and asked.zone != seen.zone:
                if asked.shown.label is not None or top.reveal is None:
                    continue  # One question at a time. What may be a pile's back holds up no power that is known.
                self._inbox = self._inbox.fated([asked], Fate.WAITING)
            if top.reveal is not None and top.pile in self._game.reveals_due and seen.counts_as is not None:
                return self._entering([Step((top.reveal,), top=top)])
            if isinstance(move := see(self._position, seen.shown), Move):
                if top.reveal is not None and move.events:
                    return Verdict(self._after([Step(move.events, top=top)]), move, seen)
                return Verdict(replace(self._inbox.fated([seen], Fate.DOUBTED), asking=seen.id), move, seen)
        return None

    def _explained(self, ways: list[Explanation]) -> Verdict:
        best, inbox = ways[0], self._without_passed_cards(ways)
        self._inbox = inbox
        agreed = next((at for at, step in enumerate(best.steps) if any(_at(way, at) != step for way in ways)), None)
        agreed = len(best.steps) if agreed is None else agreed
        plain = next((at for at, step in enumerate(best.steps) if step.needs not in _UNASKED), len(best.steps))
        steps, first = best.steps[: min(agreed, plain)], _at(best, 0)
        revises = best.keep < len(self._position.events)
        if inbox.undone or self._taking_up:
            return self._differs(best, agreed)
        # Once the next card is laid, nothing before it is half done.
        gone_on = bool(_seen_in(best.steps[0 if revises else 1 :]))
        patient = revises or (first is not None and first.needs is Needs.REST)
        if patient and not (gone_on or inbox.resting):
            return Verdict(inbox)
        if revises and not steps and self._only_ends_turn(best.keep):
            return self._differs(best, agreed)
        if revises or steps:
            if asked := next((seen for seen in _seen_in(best.steps) if seen.id == inbox.asking), None):
                self._inbox = replace(inbox.fated([asked], Fate.WAITING), asking=None)  # It is asked about again.
            return self._entering(steps, best.keep) if revises else self._entering(steps[:1])
        if first is not None and first.needs in _IN_DOUBT:
            return self._doubted(first)
        rivals = list(dict.fromkeys(step for way in ways if (step := _at(way, 0)) and step.needs in _UNASKED))
        if len(rivals) > 1 and isinstance(self._position.draft, _AT_EASE):
            question, keys = disagreeing.which(self._position, rivals)
            return Verdict(inbox, question=question, inboxes={key: self._after([step]) for key, step in keys.items()})
        if len(rivals) == 1 and not any(step and step.needs is Needs.YES for step in (_at(way, 0) for way in ways)):
            return self._entering(rivals)
        return self._differs(best, agreed)

    def _only_ends_turn(self, keep: int) -> bool:
        """Taking no more than that back would change nothing, since the turn would end again by itself."""
        return all(isinstance(event, End) for event in self._position.events[keep:])

    def _without_passed_cards(self, ways: list[Explanation]) -> Inbox:
        """A card that came and went, and that no explanation needs once the turn has moved on, was never played."""
        end, rest = ways[0].end
        if not ways[0].complete or end.winner is not None:
            return self._inbox
        used = [card for way in ways for step in way.steps for card, _seat in step.cards]
        gone = [one for one in self._found.arrivals if one.left is not None and one not in used]
        open_yet = [one for one in rest.arrivals if one.seat == next_to_play(end)]
        passed = (one.seen for one in gone if one.seen and not (one in open_yet or self._may_count(one)))
        return self._inbox.fated(passed, Fate.DISMISSED)

    def _may_count(self, gone: Arrival) -> bool:
        """Whether a card that came and went out of turn may have left by the rules. The next card tells."""
        if gone.seat is None or gone.card is None or gone.left is None or gone.moved:
            return False
        if any(seen.came >= gone.left for seen in self._inbox.within(ZoneKind.PLAYER)):
            return False
        game, seat = self._game, gone.seat
        plays = [(Turn(seat), Play(seat, gone.card, pile)) for pile in game.on_offer(seat, gone.card) or [None]]
        by_power = any(not game.refusal(*play) and game.after(*play).usable_by(Handling.FREE) for play in plays)
        return len(game.players[seat].table) >= TABLE_LIMIT or (by_power and seat != next_to_play(game))

    def _entering(self, steps: Sequence[Step], keep: int | None = None) -> Verdict:
        causes = [one.seen for step in steps for one in (*(card for card, _seat in step.cards), step.top) if one]
        cause = next((seen for seen in causes if seen is not None), None)
        return Verdict(self._after(steps, keep), Move(_events(steps), keep=keep), cause)

    def _after(self, steps: Sequence[Step], keep: int | None = None) -> Inbox:
        """The inbox once these steps are entered."""
        inbox, at = self._inbox, len(self._position.events) if keep is None else keep
        for step in steps:
            at += len(step.events)
            for arrival, seat in step.cards:
                if arrival.seen is not None and arrival.card is not None:
                    inbox = inbox.changed(entered(arrival.seen, (seat, arrival.card), at))
            if (top := step.top) and top.seen and top.reveal:
                inbox = inbox.changed(replace(top.seen, fate=Fate.ENTERED, counts_as=top.reveal.power))
        used = {seen.zone for seen in inbox.within(ZoneKind.PLAYER) if seen.fate is Fate.ENTERED and seen.at >= at - 1}
        learnt = {zone: seat for zone, seat in self._rows.guessed.items() if zone in used}
        return replace(inbox, seats=inbox.seats | learnt)

    def _doubted(self, step: Step) -> Verdict:
        """The card is asked about, once. A power is asked about when it is due."""
        arrival, seat = step.cards[0] if step.cards else (None, None)
        if arrival is None or arrival.seen is None or self._inbox.asking is not None:
            return self._waiting()
        whose = seat if zones.tells_seats(self._game, self._inbox) else None
        draft = Picking(teach=True, seat=whose) if arrival.card is None else Doubt(arrival.card, whose)
        inbox = replace(self._inbox.fated([arrival.seen], Fate.DOUBTED), asking=arrival.seen.id)
        return Verdict(inbox, begin(draft), arrival.seen)

    def _differs(self, best: Explanation, agreed: int) -> Verdict:
        """Yes enters all that can be entered without another question."""
        position, found, inbox = self._position, self._found, self._inbox
        if not (_lying(found) or found.departures or self._absent):
            return self._agreed()
        if not isinstance(position.draft, _AT_EASE) or not position.camera:
            return self._waiting()
        known = next((at for at, step in enumerate(best.steps) if step.needs in _IN_DOUBT), len(best.steps))
        steps = best.steps[: min(known, max(agreed, 1))]
        mend = self._mend(best, steps)
        if mend is None and known == 0 < len(best.steps):
            return self._waiting() if inbox.undone else self._doubted(best.steps[0])
        prompt = disagreeing.taking_up(position, found, best, mend) if self._taking_up else None
        prompt = prompt or disagreeing.differs(position, found, self._absent, best, mend)
        inboxes = {"yes": self._after(steps, best.keep), "no": self._overruled()}
        if len(steps) == len(best.steps):
            inboxes["yes"] = replace(inboxes["yes"], seats=inbox.seats | self._rows.guessed)
        if len(self._rows.guessed) > 1:
            other = Choice("seats", _("Other seats"), begin(position.draft), "swap")
            prompt, inboxes["seats"] = replace(prompt, choices=[other]), replace(inbox, seating=inbox.seating + 1)
        about = next((one.seen for one in found.arrivals if one.seen), None)
        return Verdict(inbox, question=prompt, inboxes=inboxes, at_rest=not inbox.undone, about=about)

    def _mend(self, best: Explanation, steps: Sequence[Step]) -> Move | None:
        """None where the table cannot be right, as when a card lies there twice."""
        game, events, draft = self._game, _events(steps), None
        if len(steps) == len(best.steps) and best.end.game.winner is None:
            events += tuple(disagreeing.fixes(best.end, self._absent))
        if self._taking_up and not steps:
            events += (Turn(min((game.player, *game.opponents(game.player)), key=self._stale.__getitem__)),)
            # The camera does not follow the figure.
            cards = [one.card for one in self._found.arrivals if one.card]
            pile = next((pile for card in cards for pile in game.on_offer(game.player, card)), None)
            draft = None if pile is None else Fixing(figure=pile)
        keep = best.keep if best.keep < len(self._position.events) else None
        if (not events and self._only_ends_turn(best.keep)) or self._position.games[best.keep].refusal(*events):
            return None
        return Move(events, draft, keep)

    def _overruled(self) -> Inbox:
        """The inbox once the table has said that the screen is right."""
        found = self._found
        seen = [one.seen for one in found.arrivals if one.seen] + [top.seen for top in found.tops if top.seen]
        gone = {(one.seat, one.card) for one in found.departures}
        seen += [one for one in self._inbox.things if not one.lies and (one.seat, one.counts_as) in gone]
        return replace(self._inbox.fated(seen, Fate.DISMISSED), compared=True, paused=self._inbox.tick)

    def _waiting(self) -> Verdict:
        found = self._found
        if new := [one.seen for one in found.arrivals if one.seen and one.seen.id != self._inbox.asking]:
            return Verdict(self._inbox, notice=it_waits(new[0].shown))
        if found.departures and self._inbox.resting:
            cards = wording.spoken(one.card for one in found.departures)
            return Verdict(self._inbox, notice=_("The camera cannot see {cards}.", cards=cards))
        return self._agreed()

    def _agreed(self) -> Verdict:
        """Nothing is to be entered or asked. The table may still be behind what was entered by touch."""
        notice, game, found = "", self._game, self._found
        if not (self._inbox.resting and self._position.camera) or isinstance(self._position.draft, Fixing):
            return Verdict(self._inbox)
        # In an open turn, the player's covered cards may have left.
        covered = [held for held in self._rows.covered if held[0] == game.player and game.step is not rules.Step.PLAY]
        if self._rows.leftovers:
            notice = capital(_("Take away {cards}.", cards=_some(self._rows.leftovers)))
        elif unsighted := self._unseen or covered:
            notice = _("The camera cannot see {cards}.", cards=_some([card for _seat, card in unsighted]))
        elif any(one.left is None and one.seen and one.seen.id != self._inbox.asking for one in found.arrivals):
            notice = _("The camera sees a card that it cannot read.")
        elif gone := next((one for one in found.arrivals if self._may_count(one)), None):
            return self._came_and_went(gone)
        elif game.discard_is_due and (seen := next((one.seen for one in found.arrivals if one.seen), None)):
            notice = it_waits(seen.shown)
        elif self._piles.unread.intersection(game.reveals_due):
            notice = _("The camera cannot read the pile’s top card. If it is a power, pick it.")
        elif any(top.named and top.lies for top in found.tops) and not game.reveals_due:
            notice = _("Another power lies face up.")
        elif any(power in found.lifted for power in game.piles.values()):
            notice = _("The face-up power has left its pile.")
        return Verdict(self._inbox, notice=notice or assumption(self._position, self._rows))

    def _came_and_went(self, gone: Arrival) -> Verdict:
        """It needs no answer: the next card tells whether it counts."""
        game, seat, card = self._game, gone.seat, gone.card
        assert seat is not None and card is not None and gone.seen is not None
        step = Step((Turn(seat), Play(seat, card), Discard(seat, (card,))), cards=((gone, seat),))
        if game.refusal(*step.events) or not isinstance(self._position.draft, _AT_EASE):
            return Verdict(self._inbox, notice=_("A card came and went at {name}’s place.", name=game.name(seat)))
        question = disagreeing.discarded(self._position, seat, card, Move(step.events))
        dismissed = replace(self._inbox.fated([gone.seen], Fate.DISMISSED), paused=self._inbox.tick)
        inboxes = {"yes": self._after([step]), "no": dismissed}
        return Verdict(self._inbox, question=question, inboxes=inboxes, at_rest=True, about=gone.seen)


def _at(way: Explanation, at: int) -> Step | None:
    return way.steps[at] if at < len(way.steps) else None


def _seen_in(steps: Sequence[Step]) -> list[Seen]:
    """The cards that they bring to the rows, and that are not entered yet."""
    return [card.seen for step in steps for card, _seat in step.cards if card.seen is not None]


def _events(steps: Sequence[Step]) -> tuple[Event, ...]:
    return tuple(event for step in steps for event in step.events)


def _lying(found: Differences) -> bool:
    return any(one.counts for one in found.arrivals) or any(top.reveal and top.lies for top in found.tops)


def _some(cards: Sequence[Card]) -> str:
    return wording.spoken(cards) if len(cards) < 4 else _("{count} cards", count=len(cards))
