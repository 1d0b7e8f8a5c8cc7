"""Simulated families with real, hidden cards, who do what the kiosk asks of them and count their inputs.

`hands` has `host`, and `do(key)` for one touch or press. With a camera, readings go straight to the host.
"""

import random
from collections import defaultdict
from itertools import combinations

from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.demo import contents as demo
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.game import TurnStep
from companion.games.something_wild.rules import scoring
from companion.games.something_wild.rules.cards import DECK
from companion.games.something_wild.rules.power_kinds import PowerKind
from tests.support.commands import show


class Family:
    def __init__(self, hands, seed):
        self.hands, self.random = hands, random.Random(seed)
        self.inputs = 0
        self.costs = defaultdict(list)  # Inputs, by what they were spent on.

    @property
    def host(self):
        return self.hands.host

    @property
    def game(self):
        return self.host.game

    def do(self, *keys):
        for key in keys:
            self.hands.do(key)
            self.inputs += 1
            assert self.host.refusal is None, self.host.refusal
            assert self.inputs < 5000, "the game does not end"

    def play(self):
        while self.game.winner is None:
            self.turn()
        return self


class MagicianFamily(Family):
    """They ask an opponent at random, and do not turn the card to them."""

    def __init__(self, hands, seed, camera=False, seat_buttons=False, patience=0):
        """For the first `patience` turns nobody guesses or takes a card, to make the game long."""
        super().__init__(hands, seed)
        self.camera, self.seat_buttons, self.patience = camera, seat_buttons, patience
        self.lost = defaultdict(list)  # The hand cards taken from each, in order.
        self.cards = {seat: self.random.sample(self.game.header.magicians, 8) for seat in self.game.playing}
        self.pawns = dict.fromkeys(self.cards, 0)

    @property
    def eager(self):
        return len(self.costs["turn"]) >= self.patience

    def board(self, seat):
        return self.cards[seat][0]

    def turn(self):
        me, before = self.game.player, self.inputs
        if self.eager and self.game.players[me].tokens and self._best_guess()[0] >= 0.5:
            self.do("yes")
            self._guess()
        else:
            self._move(me)
        self.costs["turn"].append(self.inputs - before)
        assert self.game.turn != me
        for seat, tray in self.game.trays().items():
            assert self.board(seat) in tray
            assert self.game.players[seat].hand == len(self.cards[seat]) - 1

    def _move(self, me):
        pips, path = self.random.randint(1, 6), demo.CONTENTS.path
        self.pawns[me] = (self.pawns[me] + self.random.choice((pips, -pips))) % len(path)
        stone = path[self.pawns[me]]
        if self.camera:
            show(self.host, DieObservation(pips))
        if self.game.stone is None and not (self.camera and stone in (Stone.YELLOW, Stone.GREEN)):
            prompt = self.host.prompt
            sides = [side.key for side in (prompt.yes, prompt.no) if side and side.picture == f"stone:{stone}"]
            self.do(sides[0] if sides else f"stone:{stone}")
        if stone is Stone.PINK and not self.eager:
            self.do("no")
        elif stone is Stone.PINK:
            self._guess() if self._best_guess()[0] >= 0.5 or not self.game.bag else self.do("yes")
        elif stone is Stone.BLUE:
            swap = max(self.game.trays()[me].values()) >= 0.5
            if swap:
                self.random.shuffle(self.cards[me])
            self.do("yes" if swap else "no")
        else:
            for _card in range(1 + (stone is Stone.GREEN)):
                self._question(me)

    def _question(self, me):
        label, before = self.random.choice([card for card in demo.DECK if self.eager or card != "take"]), self.inputs
        if self.camera:
            show(self.host, CardObservation(label))
        else:
            self.do(f"ask:{label}")
        if label == "take":
            if holders := [seat for seat in self.game.opponents(me) if len(self.cards[seat]) > 1]:
                target = self.random.choice(holders)
                self._lose_a_hand_card(target)
                if len(holders) > 1:
                    self.do(f"row:{target}")
            return
        target = self.random.choice(self.game.opponents(me))
        answer = "yes" if self.board(target) in demo.CONTENTS.questions[label].yes_for else "no"
        if self.seat_buttons:
            self.do(f"{answer}:{target}")
        else:
            self.do(*([] if self.host.prompt.who == target else [f"row:{target}"]), answer)
        self.costs["question"].append(self.inputs - before)

    def _best_guess(self):
        trays, seats = self.game.trays(), self.game.opponents(self.game.player)
        return max((odds, seat, magician) for seat in seats for magician, odds in trays[seat].items())

    def _guess(self):
        me, (_odds, target, magician) = self.game.player, self._best_guess()
        opponents, right = self.game.opponents(me), self.board(target) == magician
        self.do(f"cell:{target}:{magician}", "yes" if right else "no")
        assert self.game.step is TurnStep.START
        if not right:
            self._lose_a_hand_card(me) if len(self.cards[me]) > 1 else self.cards[me].clear()
            return
        for seat in opponents:
            if len(self.cards[seat]) > 1:
                self._lose_a_hand_card(seat)
        self.cards[target] = self.random.sample(self.cards[target][1:], len(self.cards[target]) - 1)

    def _lose_a_hand_card(self, seat):
        self.lost[seat].append(self.cards[seat].pop(self.random.randrange(1, len(self.cards[seat]))))


class WildFamily(Family):
    """They enter everything by touch, take every score that is shown, and use a power now and then."""

    def __init__(self, hands, seed):
        super().__init__(hands, seed)
        game = self.game
        self.piles = {pile: self.random.sample(list(held.powers), 10) for pile, held in game.header.sets.items()}
        self.held = {seat: [] for seat in game.playing}
        self.deck, self.me = [], game.player
        for seat in game.playing:
            for _card in range(3 if len(self.piles) == 1 else 5):
                self._draw(seat)
        self._reveal()

    def _draw(self, seat):
        if not self.deck:
            self.deck = list(DECK * len(self.piles))
            for other, player in self.game.players.items():
                for card in (*player.table, *self.held[other]):
                    self.deck.remove(card)
            self.random.shuffle(self.deck)
        self.held[seat].append(self.deck.pop())

    def _reveal(self):
        while self.game.winner is None and self.game.reveals_due:
            power = self.game.powers[self.piles[self.game.reveals_due[0]].pop()]
            self.do(next(choice.key for choice in self.host.prompt.sheet if choice.picture == power))

    def _best_card(self, me):
        table = self.game.players[me].table

        def promise(card):
            return sum(
                scoring.scores([card, *rest]) * 9**count for count in (1, 2) for rest in combinations(table, count)
            )

        card = max(self.held[me], key=promise)
        self.held[me].remove(card)
        return card

    def turn(self):
        me, before, kind = self.me, self.inputs, "plain turn"
        self._draw(me)
        self.do(f"add:{me}", f"pick:{self._best_card(me)}")
        if any(choice.key.startswith("figure:") for choice in self.host.prompt.sheet):
            self.do(self.host.prompt.sheet[0].key)
        if self.game.turn == me and not self.game.scores and self.host.prompt.no:  # A swap or a move would score.
            kind = "other turn"
            self.do("yes")
            if not self.game.scores:
                self.do(min(self.host.prompt.lit))
        if self.game.turn == me and not self.game.scores and self.random.random() < 0.5 and self._use_a_power(me):
            kind = "other turn"
        if self.game.turn == me and self.game.scores:
            kind = "turn with a score" if kind == "plain turn" else kind
            self.do("yes")
            if any(choice.key.startswith("pile:") for choice in self.host.prompt.sheet):
                self.do(self.random.choice(self.host.prompt.sheet).key)
            self._reveal()
        while self.game.turn == me and len(self.game.table) > 5:
            kind = "other turn"
            self.do(f"card:{me}:0")
        self.costs[kind].append(self.inputs - before)
        self.me = self.game.opponents(me)[0]

    def _use_a_power(self, me):
        game = self.game
        offered = [choice.key for choice in self.host.prompt.choices if choice.key.startswith("power:")]
        if not offered:
            return False
        kind = game.powers[offered[0].removeprefix("power:")].effect.kind
        self.do(offered[0])
        if kind is PowerKind.EXTRA_PLAY:
            self.do(f"pick:{self._best_card(me)}")
            self._draw(me)
        elif kind is PowerKind.SWAP:
            self.do(f"card:{me}:0")
            self.do(min(self.host.prompt.lit))
        elif kind is PowerKind.MOVE:
            while self.game.turn == me and not self.game.used:
                self.do(min(self.host.prompt.lit))
        elif kind is PowerKind.HIDDEN:
            self.do("yes")
        else:
            self.do(f"card:{me}:0", "discard", "yes")
        return True
