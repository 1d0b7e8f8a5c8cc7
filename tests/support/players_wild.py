"""Simulated players of Something Wild."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from companion.core.game import Event
from companion.core.seats import Seat
from companion.core.snapshots import BACK
from companion.core.table import ZoneKind
from companion.demo_table.scene import CardPiece
from companion.games.something_wild import scores
from companion.games.something_wild.cards import DECK, Card
from companion.games.something_wild.drafts import Taking
from companion.games.something_wild.events import CardMove, Discard, End, Place, Play, Reveal, Score, Use
from companion.games.something_wild.power_kinds import PowerKind
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild
from companion.games.something_wild.scoring import scores as makes_a_score
from companion.vision.readings import Picture, Point
from tests.support.players import Players

Piece = tuple[str, Card]  # Its set, and the card.


class WildPlayers(Players):
    def play(self, faces: Mapping[str, Mapping[str, Picture]]) -> None:
        """A whole game. `faces` has each set's cards by label."""
        header, chance = self._game.header, self.chance
        self._faces = faces
        self._deck = [(pile, card) for pile in header.sets for card in DECK]
        chance.shuffle(self._deck)
        self._hands = {seat: [self._deck.pop() for _card in range(1 + 2 * len(faces))] for seat in header.players}
        self._rows: dict[Seat, list[Piece]] = {seat: [] for seat in header.players}
        first = chance.randrange(4)
        self._zones = {seat: (first + at) % 4 for at, seat in enumerate(header.players)}
        for pile in header.sets:
            self._show_pile(pile, BACK)
        self.wait(4)
        for pile in header.sets:
            self._reveal(pile)
        seat = header.players[0]
        while self._game.winner is None:
            touches = self.tally.counts["touches"]
            plain = self._turn(seat)
            if self._game.winner is None and chance.random() < 0.2:
                self._fidget()
            free = self.tally.counts["touches"] == touches
            self.tally.counts.update({"turns": 1, "free turns": free, "plain turns": plain})
            self.tally.counts["free plain turns"] += plain and free
            seat = self._game.opponents(seat)[0]

    def essence(self, event: Event) -> Event | None:
        match event:
            case Play():
                return Play(event.player, event.card)
            case Score() if len(self._game.piles) > 1 and self._wins(event.player):
                return Score(event.player, tuple(sorted(event.cards)))
            case Score() | Discard():
                return replace(event, cards=tuple(sorted(event.cards)))
            case Use(moves=moves) if moves:  # Two powers with one effect are as good as each other.
                return Use(event.player, "", tuple(sorted(moves, key=lambda move: move.card + move.to)))
            case Reveal():
                return Reveal(event.power)
        return None if isinstance(event, End | Use) else event

    @property
    def _game(self) -> SomethingWild:
        assert isinstance(self.host.game, SomethingWild)
        return self.host.game

    def _wins(self, seat: Seat) -> bool:
        return sum(isinstance(key, tuple) and key[:2] == ("won", seat) for key in self.top.scene.pieces) >= 2

    def _turn(self, me: Seat) -> bool:
        """True for a plain turn: one with no power and no figure to choose."""
        hand, row = self._hands[me], self._rows[me]
        hand.append(self._deck.pop())
        piece = self._best(me)
        plain = len(self._game.on_offer(me, piece[1])) < 2
        self._play(me, piece, plain)
        if self._game.turn == me:
            plain &= not self._use_power(me)
        game = self._game
        if game.turn == me and game.scores and self.chance.random() < 0.95:
            plain &= not game.scores[0].powers
            self._score(me, game.scores[0].cards)
        if self._game.winner is None and len(row) > TABLE_LIMIT:
            gone = self.chance.sample(row, len(row) - TABLE_LIMIT)
            for one in gone:
                self.done("a discard", [Discard(me, (one[1],))], partial(self._take, me, [one]))
        return plain

    def _best(self, me: Seat) -> Piece:
        row = [card for _pile, card in self._rows[me]]

        def worth(piece: Piece) -> float:
            scoring = any(makes_a_score((a, b, piece[1])) for at, a in enumerate(row) for b in row[:at])
            return 3 * scoring + any(makes_a_score((card, piece[1])) for card in row) + self.chance.random()

        piece = max(self._hands[me], key=worth)
        self._hands[me].remove(piece)
        return piece

    def _play(self, me: Seat, piece: Piece, plain: bool) -> None:
        figures = self._game.figures
        if plain:
            self.done("a card", [Play(me, piece[1])], partial(self._lay, me, piece))
        else:
            journal, start = self.host.journal, len(self.host.journal.events)

            def misread() -> bool:
                other = isinstance(journal.draft, Taking) and journal.draft.card != piece[1]
                return other or any(map(self.essence, journal.events[start:]))

            self.watch("a card", partial(self._lay, me, piece), lambda: False, misread)
            if self.host.journal.draft != Taking(piece[1]):
                self.touch(lambda move: move.draft == Taking(piece[1]), "a card")
            self.touch(lambda move: Play(me, piece[1]) in map(self.essence, move.events))
        for index, (pile, holder) in enumerate(self._game.figures.items()):
            if holder != figures[pile]:
                self.top.stand(pile, self.top.point(ZoneKind.PLAYER, self._zones[me], 0.9 - 0.08 * index, 0.75))

    def _use_power(self, me: Seat) -> bool:
        game, place = self._game, Place.of(me)
        powers = {game.powers[power].effect.kind: power for power in game.usable}
        if game.scores or self.chance.random() < 0.4:
            return False
        if PowerKind.EXTRA_PLAY in powers:
            self._hands[me].append(self._deck.pop())
            piece = self._best(me)
            use = Use(me, powers[PowerKind.EXTRA_PLAY], (CardMove(piece[1], Place.HAND, place),))
            self.done("an extra card", [use], partial(self._lay, me, piece))
            return True
        if PowerKind.SWAP in powers:
            other = self.chance.choice([seat for seat in game.opponents(me) if self._rows[seat]])
            mine, theirs = self.chance.choice(self._rows[me]), self.chance.choice(self._rows[other])
            if mine[1] == theirs[1]:
                return False
            moves = CardMove(mine[1], place, Place.of(other)), CardMove(theirs[1], Place.of(other), place)
            self.done("a swap", [Use(me, powers[PowerKind.SWAP], moves)], partial(self._swap, me, mine, other, theirs))
            return True
        return False

    def _score(self, me: Seat, cards: Sequence[Card]) -> None:
        game, left = self._game, list(self._rows[me])
        pile = self.chance.choice(scores.open_piles(game))
        pieces = [left.pop([card for _pile, card in left].index(card)) for card in cards]
        label = (game.piles[pile] or "").partition(":")[2]
        count = len(game.players[me].powers)

        def collect() -> None:
            self._take(me, pieces)
            self.wait(self.chance.choice((0, 2)))
            self.reach(self._pile(pile), partial(self._show_pile, pile, BACK))

        self.done("a score", scores.score_events(game, cards, pile)[-1:], collect)
        spot = self.top.point(ZoneKind.PLAYER, self._zones[me], 0.15 + 0.14 * count, 0.76)
        self.top.lay(("won", me, count), self._faces[pile][label], spot)
        if self._game.winner is None:
            self._reveal(pile)

    def _reveal(self, pile: str) -> None:
        game = self._game
        power = self.chance.choice([key for key in game.header.sets[pile].powers if key not in game.revealed])
        turn_up = partial(self._show_pile, pile, power.partition(":")[2])
        self.done("a power", [Reveal(power)], partial(self.reach, self._pile(pile), turn_up))

    def _fidget(self) -> None:
        """Someone tidies their cards, nudges one, or rests a hand on them."""
        seat = self.chance.choice(list(self._rows))
        if not self._rows[seat]:
            return
        zone, piece = self._zones[seat], self.chance.choice(self._rows[seat])
        move = self.chance.choice((partial(self.top.tidy, zone), partial(self.top.nudge, (zone, piece)), lambda: None))
        draft = self.host.journal.draft
        self.done("fidgeting", [], partial(self.reach, self._place(seat, piece), move, 0.6))
        if self.host.journal.draft != draft:
            self.touch(lambda move: not move.events and move.draft is None, "fidgeting")

    def _lay(self, me: Seat, piece: Piece) -> None:
        self._rows[me].append(piece)
        self._show_row(me)
        key = (self._zones[me], piece)
        laid = self.top.scene.pieces.pop(key)
        self.reach(laid.centre, lambda: self.top.scene.pieces.update({key: laid}))

    def _take(self, me: Seat, pieces: Sequence[Piece]) -> None:
        to = self._place(me, pieces[0])
        for piece in pieces:
            self._rows[me].remove(piece)
            self._deck.insert(self.chance.randrange(len(self._deck) // 2), piece)
        self.reach(to, partial(self._show_row, me, tidy=self.chance.random() < 0.3))

    def _swap(self, me: Seat, mine: Piece, other: Seat, theirs: Piece) -> None:
        here, there = self._place(me, mine), self._place(other, theirs)
        self._rows[me].remove(mine)
        self.reach(here, partial(self._show_row, me))
        self._rows[other][self._rows[other].index(theirs)] = mine
        self.reach(there, partial(self._show_row, other))
        self._lay(me, theirs)

    def _place(self, seat: Seat, piece: Piece) -> Point:
        laid = self.top.scene.pieces[self._zones[seat], piece]
        assert isinstance(laid, CardPiece)
        return laid.centre

    def _pile(self, pile: str) -> Point:
        return self.top.point(ZoneKind.PILE, list(self._faces).index(pile))

    def _show_row(self, seat: Seat, tidy: bool = False) -> None:
        faces: dict[Hashable, Picture] = {piece: self._faces[piece[0]][piece[1]] for piece in self._rows[seat]}
        self.top.set_row(self._zones[seat], faces)
        if tidy:
            self.top.tidy(self._zones[seat])

    def _show_pile(self, pile: str, top: str) -> None:
        labels = dict.fromkeys((BACK, top))
        self.top.set_stack(ZoneKind.PILE, list(self._faces).index(pile), [self._faces[pile][label] for label in labels])
