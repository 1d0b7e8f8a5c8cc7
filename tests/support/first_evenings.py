"""Owners of a new kiosk and a box of printed cards, who play a first game and touch the screen only when it asks.

They keep their own cards and turns, and know the kiosk only by what it shows.
"""

from collections import Counter
from itertools import combinations
from random import Random

from companion.demo_table.drawn_table import CardPiece
from companion.games.magicians.rules.box import ATTRIBUTES
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.places import Side
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards, Power
from tests.companion.games.something_wild.real_cards import FACES, can_score
from tests.support import printed_cards
from tests.support.teaching_table import CAST, Table, power_keys, rest

SIZE = (1280, 720)
PRINTED_POWERS = {
    "All 3s count as any number": Effect(PowerKind.ANY_NUMBER, NamedCards(number=3)),
    "Your red cards can be any colour": Effect(PowerKind.ANY_COLOUR, NamedCards(colour=Colour.RED)),
    "Play an extra card": Effect(PowerKind.EXTRA_PLAY),
    "Swap one of your cards with an opponent": Effect(PowerKind.SWAP),
    "Sevens are wild": Effect(PowerKind.WILD, NamedCards(number=7)),
    "Everyone passes a hand card to the left": Effect(PowerKind.HIDDEN),
    "Take a card in front of another player": Effect(PowerKind.MOVE, source=Side.OPPONENT, to=Side.OWN),
    "Blue cards count as any number": Effect(PowerKind.ANY_NUMBER, NamedCards(colour=Colour.BLUE)),
    "Your 8s can be any colour": Effect(PowerKind.ANY_COLOUR, NamedCards(number=8)),
    "Rob the bin!": Effect(PowerKind.MOVE, source=Side.DISCARD, to=Side.OWN),  # Its words give no kind away.
}


class FirstEvening:
    def __init__(self, visit, seed):
        """`visit` is a first evening with a camera."""
        self.visit, self.table, self.chance = visit, Table(visit, SIZE), Random(seed)

    @property
    def view(self):
        return self.visit.window.screen.view

    def set_up(self, game, seats, face, height):
        """From the language to the zones."""
        self.visit.touch("language:en", "yes", f"game:{game}", *(f"seat:{seat}" for seat in seats), "yes")
        self.lay("aim", face, 0.5, 0.5, height)
        rest(self.table.show().press("yes")).press("yes")
        self.table.scene.pieces.clear()

    def lay(self, key, face, across, down, height):
        centre = across * SIZE[0], down * SIZE[1]
        self.table.scene.pieces[key] = CardPiece(face, centre, height, self.chance.uniform(-5, 5))

    def let_it_look(self, frames=8):
        camera = self.visit.kiosk.camera
        frame = camera.feed.latest = self.table.scene.picture()
        for _frame in range(frames):
            camera.watcher.loop.step(frame)
            self.visit.wait(0.4)


class WildEvening(FirstEvening):
    """Two players, who score whenever they can, with the powers that name cards too."""

    CARD = 190

    def begin(self, layout):
        """Gives the touches up to the first turn."""
        self.layout, self.rows = layout, {"yellow": {}, "green": {}}
        self.deck = self.chance.sample(list(FACES), len(FACES))
        self.hands = {seat: [self.deck.pop() for _card in range(3)] for seat in self.rows}
        self.pile = self.chance.sample(list(zip(PRINTED_POWERS, (*Colour, *Colour), strict=True)), 10)
        self.collected, self.holder, self.turns = {seat: [] for seat in self.rows}, None, 0
        self.set_up("something-wild", (), printed_cards.number_card("red-5", layout), self.CARD)
        self.visit.press("yes")
        self.let_it_look()
        self._turn_up()
        assert "Lion, draw a card and play one" in self.visit.words
        return self.visit.inputs

    def play(self):
        """Gives the touches of the rest of the game."""
        before = self.visit.inputs
        while all(len(powers) < 3 for powers in self.collected.values()):
            self._turn(list(self.rows)[self.turns % 2])
            self.turns += 1
        assert self.view.winner == max(self.collected, key=lambda seat: len(self.collected[seat]))
        return self.visit.inputs - before

    def _turn(self, me):
        hand, row = self.hands[me], self.rows[me]
        hand.append(self.deck.pop())
        hand.remove(card := max(hand, key=lambda one: _company(one, (*row, *row, *hand))))
        row[card] = min(set(range(6)) - set(row.values()))
        face = printed_cards.number_card(card, self.layout)
        self.lay(card, face, 0.2 + 0.12 * row[card], 0.82 if me == "yellow" else 0.18, self.CARD)
        self.let_it_look()
        self._name(card)
        self.holder = me if FACES[card][0] == self.power.colour else self.holder
        if trio := self._trio(me):
            self._clear(me, trio)
            self.collected[me].append(self.power)
            if len(self.collected[me]) < 3:
                self._turn_up()
        elif len(row) > 5:
            self._clear(me, [min(row, key=lambda one: _company(one, row))])
        shown = {seat: sorted(one.cards) for seat, one in self.view.board.rows.items()}
        assert shown == {seat: sorted(cards) for seat, cards in self.rows.items()}, self.visit.words

    def _trio(self, me):
        effects = [power.effect for power in (self.power, *self.collected[me]) if self.holder == me]
        naming = [((one.kind, one.cards.number or one.cards.colour),) for one in effects if one.cards]
        trios = combinations(self.rows[me], 3)
        return next((trio for trio in trios if any(can_score(trio, one) for one in ((), *naming))), None)

    def _name(self, card):
        prompt = self.view.prompt
        if isinstance(prompt.picture, Card) and prompt.no:
            self.visit.press("yes" if prompt.picture == card else "no")
        if f"pick:{card}" in self.visit.page.targets:
            self.visit.touch(f"pick:{card}")

    def _clear(self, seat, cards):
        for card in cards:
            del self.rows[seat][card], self.table.scene.pieces[card]
            self.deck.insert(0, card)
        self.let_it_look()

    def _turn_up(self):
        words, colour = self.pile.pop()
        self.power, visit = Power(colour, PRINTED_POWERS[words]), self.visit
        self.lay("pile", printed_cards.worded_card(words, trim=printed_cards.INKS[colour]), 0.5, 0.5, self.CARD)
        self.let_it_look()
        while (top := self.view.board.piles[0].top) is None:
            offered = self.view.prompt.picture
            if "recolour" in visit.page.targets and offered.colour != colour:
                visit.touch("recolour")
            elif isinstance(offered, Power):
                visit.press("yes" if _same(offered, self.power) else "no")
            else:
                keys = (*power_keys(self.power), "reveal:new", "pick")
                visit.touch(next(key for key in keys if key in visit.page.targets))
        assert _same(top.power, self.power)


def _same(one, other):
    """Apart from their words."""
    return power_keys(one) == power_keys(other)


def _company(card, others):
    """How many of the others it could score with."""
    colour, number = FACES[card]
    faces = (FACES[other] for other in others if other != card)
    return sum(n == number or (c == colour and abs(n - number) < 3) for c, n in faces)


class MagicianEvening(FirstEvening):
    """Players who go through a whole box of 50 questions. They leave the die alone, and answer truthfully."""

    CARD = 330

    def begin(self, seats=(), describing=False):
        """Gives the touches up to the first turn. Unless they are `describing`, they skip who has what."""
        self.has = {}
        for about in (*ATTRIBUTES, *printed_cards.THINGS):
            among = self.has.get(about.partition(":")[0], list(CAST.magicians))  # Only a hat can be a blue one.
            self.has.setdefault(about, self.chance.sample(among, self.chance.randint(1, min(len(among), 7))))
        self.set_up("magicians", seats, printed_cards.worded_card("Har din magiker en hatt?"), self.CARD)
        rest(self.table.lay(list(CAST.magicians), columns=4, height=220).press("yes"))
        for attribute in ATTRIBUTES if describing else ():
            self.visit.touch(*(f"magician:{key}" for key in self.has[attribute])).press("yes")
        self.visit.touch("yes" if describing else "later").press("yes")
        self.known = {"take", *(ATTRIBUTES if describing else ())}
        self.table.scene.pieces.clear()
        self.let_it_look()
        assert self.view.turn == "yellow" and not self.view.drafting
        return self.visit.inputs

    def play(self):
        """Gives how often each number of touches was needed, by whether the card was about something new.

        The answer to the question is not counted, nor the stone, since they are needed with any box.
        """
        everyone, has = list(CAST.magicians), self.has
        deck = self.chance.sample(list(printed_cards.questions(self.chance)), 50)
        costs, known = {"new": Counter(), "known": Counter()}, self.known
        for about, face, _capitals in deck:
            self.visit.touch("stone:yellow")
            if self.table.scene.pieces.pop("question", None):
                self.let_it_look(4)
                self.visit.wait(5)  # The next player rolls and moves.
            self.lay("question", face, 0.74, 0.5, self.CARD)
            self.let_it_look()
            before = self.visit.inputs
            self._tell(about, has.get(about, ()))
            costs["known" if about in known else "new"][self.visit.inputs - before] += 1
            known.add(about)
            if about != "take":
                lit = {key.removeprefix("magician:") for key in self.view.prompt.lit if key.startswith("magician:")}
                assert (self.view.prompt.picture, lit) == (f"about:{about}", set(has[about])), self.visit.words
                self.visit.press("yes" if everyone[0] in has[about] else "no")
        return costs

    def _tell(self, about, have):
        visit = self.visit
        while self.view.drafting and "unsure" not in (keys := self.view.prompt.keys):
            picture = self.view.prompt.picture
            if "magician:m1" in keys and picture != f"about:{about}":
                visit.touch("about")
                visit.touch(f"about:{about}" if picture != "question" else f"about:{about.partition(':')[0]}")
            elif "magician:m1" in keys:
                visit.touch(*(f"magician:{key}" for key in have)).press("yes")
            elif sheet := {one.picture.removeprefix("about:"): one.key for one in self.view.prompt.sheet}:
                visit.touch(sheet.get(about, "ask:other"))
            else:
                visit.press("yes" if picture.removeprefix("about:") == about else "no")
