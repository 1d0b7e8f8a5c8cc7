"""Plays Something Wild with real hands and piles, by brute force from the rules. It shares no code with the product."""

import random
from functools import cache
from itertools import combinations, product

COLOURS = ("green", "blue", "purple", "red", "yellow")
SEATS = ("yellow", "green", "blue", "red", "purple", "orange")
FACES = {f"{colour}-{number}": (colour, number) for colour in COLOURS for number in range(1, 10)}
SETS = {
    tuple(zip(colours, [number] * 3, strict=True)) for colours in product(COLOURS, repeat=3) for number in range(1, 10)
}
RUNS = {
    tuple((colour, number) for number in numbers)
    for colour in COLOURS
    for numbers in product(range(1, 10), repeat=3)
    if sorted(numbers) == list(range(min(numbers), min(numbers) + 3))
}
SCORING = SETS | RUNS
KINDS = ("any-number", "any-colour", "wild", "extra-play", "swap", "move", "move", "hidden", "manual")
WAYS = [
    way
    for way in product(("own", "opponent", "hand", "discard"), repeat=2)
    if way not in (("own", "own"), ("discard", "discard"))
]


def can_score(trio, effects):
    """Tries everything that each card may count as."""
    return not SCORING.isdisjoint(product(*[counts_as(card, effects) for card in trio]))


@cache
def counts_as(card, effects):
    colour, number = FACES[card]
    kinds = [kind for kind, named in effects if named in (colour, number)]
    colours = COLOURS if "any-colour" in kinds or "wild" in kinds else [colour]
    return list(product(colours, range(1, 10) if "any-number" in kinds or "wild" in kinds else [number]))


class Table:
    def __init__(self, seed, sets, players, rules=None):
        self.chance = chance = random.Random(seed)
        self.rules = {"powers": True, "several_powers": False, "powers_to_win": 3} | (rules or {})
        self.seats = chance.sample(SEATS, players)
        self.stacks = {pile: [f"{pile}{n}" for n in range(10)] for pile in "abcdef"[:sets]}
        self.powers = {power: self.any_power() for stack in self.stacks.values() for power in stack}
        self.listed = {power for power in self.powers if chance.random() < 0.8}
        self.icons = chance.choice([[], [], [chance.randint(1, 9)]])
        self.draw = chance.sample(list(FACES) * sets, 45 * sets)
        self.discards = []
        self.hands = {seat: [self.draw.pop() for _ in range(3 if sets == 1 else 5)] for seat in self.seats}
        self.tables = {seat: [] for seat in self.seats}
        self.collected = {seat: [] for seat in self.seats}
        self.face_up, self.figures = dict.fromkeys(self.stacks), dict.fromkeys(self.stacks)
        self.turn, self.winner, self.used = self.seats[0], None, []
        self.open = False  # Between the turn's card and its score or discard.
        self.header = {"format": 1, "game": "something-wild", "players": self.seats, "figure_numbers": self.icons}
        self.header["sets"] = {
            pile: {"powers": {power: self.powers[power] for power in stack if power in self.listed}}
            for pile, stack in self.stacks.items()
        }
        if rules:
            self.header["rules"] = rules

    def any_power(self):
        kind = self.chance.choice(KINDS)
        named = self.chance.choice([{"colour": self.chance.choice(COLOURS)}, {"number": self.chance.randint(1, 9)}])
        more = {
            **{naming: {"cards": named} for naming in ("any-number", "any-colour", "wild")},
            "move": dict(zip(("from", "to"), self.chance.choice(WAYS), strict=True)),
            "hidden": {"text": "Pass a card on"},
            "manual": {"text": "Juggle", **self.chance.choice([{}, {"scores": False}])},
        }.get(kind, {})
        return {"colour": self.chance.choice(COLOURS), "effect": {"kind": kind, **more}}

    def kind(self, power):
        return self.powers[power]["effect"]["kind"]

    def wild(self, powers):
        effects = [self.powers[power]["effect"] for power in powers]
        return tuple((effect["kind"], *effect["cards"].values()) for effect in effects if "cards" in effect)

    def usable(self):
        if not self.open or not self.rules["powers"] or (self.used and not self.rules["several_powers"]):
            return []
        can_swap = self.tables[self.turn] and self.with_cards()
        return [
            power
            for power in (*self.face_up.values(), *self.collected[self.turn])
            if power and self.figures[power[0]] == self.turn and power not in self.used
            if can_swap or self.kind(power) != "swap"
            if self.kind(power) != "move" or self.ends(power)
        ]

    def ends(self, power):
        """From where and to where a `move` power can take a card now."""
        effect = self.powers[power]["effect"]
        sides = {seat: "own" if seat == self.turn else "opponent" for seat in self.seats}
        sides |= {"hand": "hand", "discard": "discard"}
        return [
            (source, to)
            for source, to in product(sides, repeat=2)
            if (sides[source], sides[to]) == (effect["from"], effect["to"])
            if source not in self.seats or (self.tables[source] and source != to)
        ]

    def face_up_uses(self):
        """Each power with the moves that it could make now, of those that bring no unseen card."""
        me = self.turn
        for power in self.usable():
            if self.kind(power) == "swap":
                for other in self.with_cards():
                    for mine, theirs in product(self.tables[me], self.tables[other]):
                        yield power, frozenset({(mine, me, other), (theirs, other, me)})
            elif self.kind(power) == "move":
                for source, to in self.ends(power):
                    yield from ((power, frozenset({(card, source, to)})) for card in self.tables.get(source, ()))
            elif self.kind(power) != "extra-play":
                yield power, frozenset()

    def scores_after_a_move(self):
        effects, found = self.wild(self.used + self.usable()) if self.rules["several_powers"] else (), set()
        for _power, moves in self.face_up_uses():
            mine = self.tables[self.turn] + [card for card, _source, to in moves if to == self.turn]
            for card in [card for card, source, _to in moves if source == self.turn]:
                mine.remove(card)
            found |= {trio for trio in combinations(sorted(mine), 3) if can_score(trio, effects)}
        return found - self.scores()

    def with_cards(self):
        return [seat for seat in self.seats if seat != self.turn and self.tables[seat]]

    def scores(self):
        if not self.open:
            return set()
        at_hand = self.wild(self.used + self.usable())
        choices = [at_hand] if self.rules["several_powers"] or not at_hand else [(effect,) for effect in at_hand]
        trios = set(combinations(sorted(self.tables[self.turn]), 3))
        return {trio for trio in trios if any(can_score(trio, effects) for effects in choices)}

    def may_score(self, trio):
        effects = [self.powers[power]["effect"] for power in self.used]
        trusted = any(effect["kind"] == "manual" and "scores" not in effect for effect in effects)
        return trusted or can_score(trio, self.wild(self.used))

    def events(self):
        """Each event of a whole game, with the table standing as it does after that event."""
        for pile in self.chance.sample(list(self.stacks), len(self.stacks)):
            yield from self.reveal(pile)
        while self.winner is None:
            yield from self.a_turn()

    def reveal(self, pile):
        if stack := self.stacks[pile]:
            power = self.face_up[pile] = stack.pop(self.chance.randrange(len(stack)))
            described = {} if power in self.listed else {"card": {**self.powers[power], "set": pile}}
            yield {"event": "reveal", "power": power, **described}

    def a_turn(self):
        me, table = self.turn, self.tables[self.turn]
        yield self.play()
        while self.usable() and self.chance.random() < 0.6:
            yield self.use(self.chance.choice(self.usable()))
        trios = [trio for trio in combinations(table, 3) if self.may_score(trio)]
        if trios and self.chance.random() < 0.9:
            yield from self.score(self.chance.choice(trios))
            if self.winner:
                return
        while len(table) > 5:
            cards = self.chance.sample(table, self.chance.randint(1, len(table) - 5))
            self.clear(cards)
            yield {"event": "discard", "player": me, "cards": cards}
        self.turn, self.open, self.used = self.seats[(self.seats.index(me) + 1) % len(self.seats)], False, []
        yield {"event": "end", "player": me}

    def from_hand(self):
        """Draws, then picks a card that goes well with those on the table, so that games are short."""
        if not self.draw:
            self.draw, self.discards = self.chance.sample(self.discards, len(self.discards)), []
        hand, table = self.hands[self.turn], [FACES[card] for card in self.tables[self.turn]]
        hand.append(self.draw.pop())
        card = max(hand, key=lambda card: sum(c == FACES[card][0] or n == FACES[card][1] for c, n in table))
        hand.remove(card)
        self.tables[self.turn].append(card)
        return card

    def play(self):
        card, self.open = self.from_hand(), True
        colour, number = FACES[card]
        offered = [
            pile
            for pile, power in self.face_up.items()
            if self.figures[pile] != self.turn
            if number in self.icons or (power and self.powers[power]["colour"] == colour)
        ]
        event = {"event": "play", "player": self.turn, "card": card}
        if offered:
            figure = self.chance.choice(offered)
            self.figures[figure] = self.turn
            if len(offered) > 1 or self.chance.random() < 0.3:
                event["figure"] = figure
        return event

    def use(self, power):
        me, moves = self.turn, []
        self.used.append(power)
        if self.kind(power) == "extra-play":
            moves = [(self.from_hand(), "hand", me)]
        elif self.kind(power) == "swap":
            other = self.chance.choice(self.with_cards())
            moves = [
                (self.chance.choice(self.tables[a]), a, b) for a, b in self.chance.sample([(me, other), (other, me)], 2)
            ]
        elif self.kind(power) == "move":
            source, to = self.chance.choice(self.ends(power))
            if source in self.seats:
                moves = [(self.chance.choice(self.tables[source]), source, to)]
            else:
                heap = (source == "discard" and self.discards) or self.draw or self.discards
                moves = [(heap.pop(), source, to)]
                self.tables.get(to, self.discards).append(moves[0][0])
        elif self.kind(power) == "manual" and self.with_cards():
            other = self.chance.choice(self.with_cards())
            moves = [
                (self.chance.choice(self.tables[other]), other, self.chance.choice([*self.seats, "hand", "discard"]))
            ]
        for card, source, to in moves:
            if source in self.seats:
                self.tables[source].remove(card)
                self.tables.get(to, self.discards).append(card)
        listed = {"moves": [{"card": card, "from": source, "to": to} for card, source, to in moves]} if moves else {}
        return {"event": "power", "player": me, "power": power, **listed}

    def score(self, trio):
        me, pile = self.turn, self.chance.choice([pile for pile, power in self.face_up.items() if power])
        self.clear(trio)
        self.collected[me].append(self.face_up[pile])
        self.face_up[pile] = None
        if len(self.collected[me]) == self.rules["powers_to_win"]:
            self.turn, self.winner = None, me
        yield {"event": "score", "player": me, "cards": list(trio), **({"set": pile} if len(self.stacks) > 1 else {})}
        if self.winner is None:
            yield from self.reveal(pile)

    def clear(self, cards):
        self.open = False
        for card in cards:
            self.tables[self.turn].remove(card)
            self.discards.append(card)
