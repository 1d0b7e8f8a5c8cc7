"""What the kiosk asks and says about the table. The game goes on whether or not anybody answers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from companion.core import story_filter
from companion.core.game import Event
from companion.core.inbox import Inbox
from companion.core.likelihood import RIVAL, Match
from companion.core.observations import UNREAD, Seats, TableAnswer, Thing
from companion.core.prompt import Choice, Lesson, Move, Position, Prompt, begin, no, yes
from companion.core.reconciler import Verdict
from companion.core.seats import Seat
from companion.core.stories import PLAINLY_GONE, Needs, StoryAct
from companion.core.story_filter import Beliefs
from companion.games.something_wild.prompts import card_play, power_reveal, turns, wording
from companion.games.something_wild.prompts.card_play import next_to_play
from companion.games.something_wild.prompts.drafts import Fixing, Naming, Picking, Revealing
from companion.games.something_wild.prompts.figures import box_of
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import Fix, Play, PowerPlace, Put, Turn
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.substitutions import lays
from companion.games.something_wild.table import remarks
from companion.games.something_wild.table.figure import WildStory
from companion.games.something_wild.table.model import WildModel
from companion.words import _, capital

CLOSE = 1.5  # A rival that costs less than this above the leader is right one time in five or more.


class Questions:
    """At most one thing is asked or said at a time: the first of those that `verdict` lists."""

    def __init__(self, model: WildModel, inbox: Inbox, beliefs: Beliefs[SomethingWild]) -> None:
        self._model, self._inbox, self._beliefs, self._position = model, inbox, beliefs, model.position
        self._story, self._evidence, self._game = beliefs.leader, beliefs.evidence, beliefs.leader.game
        matches, seats = self._matches(self._story), self._game.players
        self._rows = dict(zip(seats, matches, strict=False))
        self._piles = dict(zip(self._game.piles, matches[len(seats) :], strict=False))
        self._waiting = story_filter.waiting(self._position, self._story)
        self._stay, self._at = Move(draft=self._position.draft), len(self._position.events)

    def verdict(self) -> Verdict:
        kinds: Sequence[Callable[[], Verdict | None]]
        kinds = (
            self._power,
            self._card,
            self._differs,
            self._figure,
            self._foul,
            self._rivals,
            self._doubt,
            self._notice,
        )
        kinds = kinds if self._position.camera else (self._power, self._card, self._doubt)
        kinds = (self._differs,) if self._game.winner else kinds  # A win is entered, unless it was undone.
        verdict = next((verdict for kind in kinds if (verdict := kind())), Verdict(self._inbox))
        return replace(verdict, at_rest=not self._inbox.undone)

    def _matches(self, story: WildStory) -> list[Match]:
        return [self._evidence.match(place) for place in self._model.expected(story)[:-1]]

    def _ask(self, prompt: Prompt, answers: Mapping[str, TableAnswer], about: Thing | None = None) -> Verdict:
        """The game's own spots and menu stay within reach, so that the table can also go on by touch."""
        usual = turns.prompt(self._position)
        misread = [choice for choice in usual.choices if choice.key == "misread" and self._inbox.undone]
        prompt = replace(prompt, choices=[*prompt.choices, *misread], menu=usual.menu, spots=usual.spots)
        inbox = replace(self._inbox, about=about.id if about else None)
        inboxes = {key: inbox.told(one) for key, one in answers.items()}
        return Verdict(inbox, question=prompt, inboxes=inboxes)

    def without(self, thing: int) -> Move:
        """Takes back the last act, if it brought the thing, or else takes that out of its row."""
        acts, label = self._story.acts, self._story.paired.get(thing, ("",))[0]
        if acts and acts[-1].thing and acts[-1].thing.id == thing:
            return self._to(replace(self._story, acts=acts[:-1]))
        card = next(iter(self._game.unseen), "") if label == UNREAD else label
        rows = ((seat, one.table) for seat, one in self._game.players.items() if card in one.table)
        fixes = [Fix(seat, tuple(one for one in table if one != card)) for seat, table in rows]
        return self._to(self._story, *fixes[:1])

    def _say(self, notice: str, about: Thing | None = None) -> Verdict:
        return Verdict(replace(self._inbox, about=about.id if about else None), notice=notice)

    def _settled(self, *dismissed: Thing | None) -> TableAnswer:
        ids = tuple(thing.id for thing in dismissed if thing)
        return TableAnswer(self._at, dismissed=ids, seats=self._story.seats)

    def _to(self, story: WildStory, *more: Event) -> Move:
        move = story_filter.move_to(self._model, self._position, story, *more)
        return move if move.events or move.keep is not None else self._stay

    def _holder(self, card: Card, row: Seat) -> Seat:
        holders = (seat for seat, player in self._game.players.items() if card in player.table)
        return next(holders) if self._model.by_turn else row

    # What was not read, or not surely.

    def _power(self) -> Verdict | None:
        for pile, match in self._piles.items():
            if self._game.piles[pile] not in self._game.unseen_powers:
                continue
            thing = next((thing for thing, _label, _cost in match.pairs), None)
            is_due = pile in self._position.game.reveals_due
            if thing is not None and not self._model.knows_every_power(pile):
                seen = replace(self._position, seen=True, seen_label=thing.card.label if thing.card.sure else None)
                prompt = turns.prompt(replace(seen, draft=power_reveal.unknown(seen, pile, thing.card, None).draft))
                backs_out = prompt.no is not None and prompt.no.move == Move()
                return self._ask(prompt, {"no": self._settled(thing)} if backs_out else {}, thing)
            why = _("The camera cannot read the pile’s top card. If it is a power, pick it.") if thing else ""
            if is_due:
                return self._say(why or _("The next card is seen. It waits for the new power."), thing)
            pick = Choice("pick", _("Pick it"), begin(Revealing(pile, thing is not None)), "hand")
            prompt = Prompt(None, _("Turn up the next power"), why or _("Or pick it on the screen."), "power")
            return self._ask(replace(prompt, choices=[pick]), {}, thing)
        return None

    def _card(self) -> Verdict | None:
        """About the oldest stand-in that lies face up."""
        if not (card := next(iter(self._game.unseen), None)):
            return None
        seat = next(seat for seat, player in self._game.players.items() if card in player.table)
        pairs = self._rows[next(iter(self._rows)) if self._model.by_turn else seat].pairs
        thing = next((thing for thing, label, _cost in pairs if label == UNREAD), None)
        if card in self._position.game.unseen:
            text = (
                _("Which card is this?") if thing else _("{name}, which card did you play?", name=self._game.name(seat))
            )
            pick = yes(_("Pick"), begin(Naming(card)), "card")
            return self._ask(Prompt(seat, text, _("The camera cannot tell."), "unsure", pick), {}, thing)
        if thing and self._waiting and any(lays(event, card) for event in self._waiting[0].events):
            prompt = card_play.pick(self._position, Picking(teach=True, seat=None if self._model.by_turn else seat))
            return self._ask(prompt, {"no": self._settled(thing)}, thing)
        return None

    def _doubt(self) -> Verdict | None:
        """About the newest card or power whose other readings are not ruled out."""
        game, doubts = self._game, []
        close = [one for one in self._beliefs.stories if one.total < self._story.total + RIVAL]
        collected = {power.partition(":")[2] for player in game.players.values() for power in player.powers}
        for place, match in (*self._rows.items(), *self._piles.items()):
            for thing, label, cost in match.pairs if not self._waiting else ():
                costs = self._evidence.costs[thing.id]
                other = min((costs[one] for one in costs if one != label and one not in collected), default=RIVAL)
                rivalled = any(one.paired.get(thing.id, (label,))[0] != label for one in close)
                # Where the reader has been overruled, only the stories can tell how safely.
                if UNREAD not in (label, thing.label) and not thing.sure and (rivalled if cost else other < RIVAL):
                    doubts.append((place, thing, label))
        if not doubts:
            return None
        place, thing, label = max(doubts, key=lambda doubt: doubt[1].came)
        if isinstance(place, Seat):
            card, own = Card(label), (box.name for box in self._position.boxes_in_play if not box.demo)
            box, wrong = next(own, None), begin(Naming(card))
            prompt = Prompt(self._holder(card, place), capital(_("{card}?", card=card.spoken)), picture=card)
        else:
            box, wrong = box_of(self._position, place), begin(Revealing(place, True))
            prompt = Prompt(None, _("Is this the new power?"), picture=game.powers[game.piles[place] or ""])
        # It enters nothing, but is an act, so that Undo takes the lesson back.
        right = replace(self._stay, keep=self._at, lesson=Lesson(box, label, face=True)) if box else self._stay
        prompt = replace(prompt, why=_("The camera is not sure."), yes=yes(_("Yes"), right), no=no(_("No"), wrong))
        return self._ask(prompt, {"yes": TableAnswer(self._at, {thing.id: label})}, thing)

    # What no story explains.

    def _strays(self, matches: Mapping[Seat, Match] | Mapping[str, Match]) -> list[tuple[str, Thing]]:
        mismatch_looks, claimed = self._story.mismatch_looks, self._story.claimed
        strays = ((place, thing) for place, match in matches.items() for thing in match.strays)
        return [
            (place, one)
            for place, one in strays
            if one.id in mismatch_looks and not (one.leftover or one.id in claimed)
        ]

    def _differs(self) -> Verdict | None:
        game, story, shown, readings = self._game, self._story, self._position.game, self._evidence.readings
        come = [(Seat(seat), thing) for seat, thing in self._strays(self._rows) if not self._evidence.is_unread(thing)]
        tops = [(pile, thing) for pile, thing in self._strays(self._piles) if thing.sure and game.piles[pile]]
        reveals = [one for pile, top in tops if (one := self._model.powers[pile].get(top.label))]
        lost = [
            (self._holder(Card(label), seat), Card(label))
            for seat, match in self._rows.items()
            for label in match.missing
            if label != UNREAD
            and story.mismatch_looks.get((match.place.zones, label), 0) >= (1 if self._inbox.undone else PLAINLY_GONE)
        ]
        undone = self._inbox.undone and self._to(story) != self._stay
        if not (come or lost or reveals or undone):
            return None
        if (
            come
            and all(thing.card.stale for _seat, thing in come)
            and not any(one.table for one in game.players.values())
        ):
            return self._taking_up([thing for _seat, thing in come])
        rows = {seat: list(player.table) for seat, player in game.players.items()}
        for seat, card in lost:  # Cards go before any come, since one may have changed rows.
            rows[seat].remove(card)
        fixes: list[Event] = [Fix(seat, tuple(rows[seat])) for seat in dict(lost)]
        for seat, thing in come:
            rows[seat := next_to_play(game) if self._model.by_turn else seat].append(Card(readings(thing)[0]))
            fixes.append(Fix(seat, tuple(rows[seat])))
        fixes += [Put(reveal.power, PowerPlace.FACE_UP, reveal.card) for reveal in reveals]
        mend = None if game.refusal(*fixes) else self._to(story, *fixes)
        prompt = remarks.difference(shown, rows, bool(reveals) or game.piles != shown.piles, mend, self._stay)
        matches = self._matches(replace(story, game=shown))
        strays = [thing for match in matches for thing in match.strays]
        unseen = tuple((match.place.zones[0], one) for match in matches if match.place.zones for one in match.missing)
        answers = {"yes": self._settled(), "no": replace(self._settled(*strays), unseen=unseen)}
        return self._ask(prompt, answers, next((thing for _place, thing in (*come, *tops)), next(iter(strays), None)))

    def _taking_up(self, things: Sequence[Thing]) -> Verdict:
        """For cards that lay there before the game began. Zones run round the table, and who began has the most."""
        game, counts = self._position.game, Counter(thing.zone for thing in things)
        players = (game.player, *game.opponents(game.player))
        zones = sorted(zone for zone, _count in counts.most_common(len(players)))
        ways = [(*way[at:], *way[:at]) for way in (zones, zones[::-1]) for at in range(len(zones))]
        ways.sort(key=lambda way: [-counts[zone] for zone in way])
        seatings: list[Seats] = list(dict.fromkeys(tuple(sorted(zip(way, players, strict=False))) for way in ways))
        seats = self._story.seats if self._story.seats in seatings else seatings[0]
        rows = {seat: [Card(one.label) for one in things if (one.zone, seat) in seats] for seat in game.players}
        events = (
            *(Fix(seat, tuple(row)) for seat, row in rows.items() if row),
            Turn(min(players, key=lambda one: len(rows[one]))),
        )
        pile = next((pile for row in rows.values() for card in row for pile in game.on_offer(game.player, card)), None)
        mend = None if game.refusal(*events) else Move(events, None if pile is None else Fixing(figure=pile))
        text, why = _("Go on from the cards on the table?"), _("They lay there before the game began.")
        other = [Choice("seats", _("Other seats"), self._stay, "swap")] * (len(seatings) > 1)
        prompt = remarks.difference(game, rows, False, mend, self._stay)
        prompt = replace(prompt, who=None, text=text, why=why, picture="table", choices=other)
        next_seats = seatings[(seatings.index(seats) + 1) % len(seatings)]
        answers = {"yes": TableAnswer(self._at, seats=seats), "seats": TableAnswer(self._at, seats=next_seats)}
        return self._ask(prompt, answers | {"no": replace(self._settled(*things), seats=())})

    # Broken rules.

    def _last_plays(self) -> list[tuple[StoryAct, Play]]:
        """The latest first."""
        return [
            (act, event) for act in reversed(self._story.acts[-8:]) for event in act.events if isinstance(event, Play)
        ]

    def _foul(self) -> Verdict | None:
        """The screen follows the table, and says so until the next card is played."""
        for act, play in self._last_plays()[:1]:
            if len(act.events) > 1 and isinstance(act.events[0], Turn):
                prompt = remarks.foul(cast(SomethingWild, act.before), play)
                withdraw = no(_("Not played"), self.without(act.thing.id)) if act.thing else None
                prompt = replace(prompt, yes=yes(_("Play on"), self._stay), no=withdraw)
                return self._ask(prompt, {"yes": self._settled(), "no": self._settled(act.thing)}, act.thing)
        return None

    def _figure(self) -> Verdict | None:
        misplaced = self._model.figures.misplaced(self._story, self._evidence.table)
        if self._waiting or not (wrong := next((one for one in misplaced if one.taker), None)):
            return None
        play = next((play for _act, play in self._last_plays()[:2] if play.player == wrong.taker), None)
        prompt = remarks.figure_taken(self._position, wrong, play, self._stay)
        return self._ask(prompt, {"no": TableAnswer(self._at, dismissed=(wrong.piece.track,))})

    def _rivals(self) -> Verdict | None:
        """About the close rivals that explain as much, and differ in what matters."""
        story = self._story
        close = [one for one in self._beliefs.stories[1:] if one.total < story.total + CLOSE]
        close = [
            one
            for one in close
            if all(
                key in story.mismatch_looks or key in one.claimed for key in one.mismatch_looks if isinstance(key, int)
            )
        ]
        close = [one for one in close if _outcome(one.game) != _outcome(story.game) and _is_whole(self._position, one)]
        if not close or self._waiting:
            return None
        if (doubt := self._doubt()) is not None:
            return doubt
        prompt, keys = remarks.which(self._position, [story, *close], self._to)
        read = {thing for one in close for thing, pair in one.paired.items() if story.paired.get(thing) != pair}
        answers = {}
        for key, one in keys.items():  # With what the things are that the stories read differently.
            labels = {thing: label for thing, (label, _cost) in one.paired.items() if thing in read and label != UNREAD}
            answers[key] = TableAnswer(self._at, labels, seats=one.seats)
        return self._ask(prompt, answers)

    # What needs no answer.

    def _notice(self) -> Verdict | None:
        story, game = self._story, self._game
        lying = (thing for match in self._rows.values() for thing in match.strays if thing.id in story.mismatch_looks)
        if old := [thing for thing in lying if thing.sure and (thing.leftover or thing.id in story.claimed)]:
            cards = wording.some([Card(thing.label) for thing in old], 3)
            return self._say(capital(_("Take away {cards}.", cards=cards)), old[0])
        for seat, thing in self._strays(self._rows):
            return self._say(_("The camera cannot read a card at {name}’s place.", name=game.name(Seat(seat))), thing)
        for wrong in self._model.figures.misplaced(story, self._evidence.table):
            for since, (act, play) in enumerate(self._last_plays()[:2]):
                earned = cast(SomethingWild, act.before).figures[wrong.pile] != play.player == game.figures[wrong.pile]
                if earned and (since or self._inbox.paused or self._inbox.reminded == play.card):
                    notice = _("{name}, the figure is yours to take.", name=game.name(play.player))
                    return Verdict(replace(self._inbox, reminded=str(play.card)), notice=notice, reminding=True)
        return None


def _outcome(game: SomethingWild) -> object:
    rows = [sorted(card for card in one.table if card not in game.unseen) for one in game.players.values()]
    powers = [set(one.powers) for one in game.players.values()]
    return game.winner or (rows, powers, game.piles, game.figures, next_to_play(game))


def _is_whole(position: Position[SomethingWild], story: WildStory) -> bool:
    """Whether it needs no stand-in that would have to be asked about in turn."""
    return all(act.needs is not Needs.SEQUEL for act in story_filter.waiting(position, story))
