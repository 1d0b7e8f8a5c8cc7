"""Plays the magician game with real hidden cards, from the rule sheet. It shares no code with the product."""

import random

SEATS = ("yellow", "green", "blue", "red", "purple", "orange")
CAST = [f"m{number}" for number in range(1, 9)]
STONES = ("yellow", "green", "pink", "blue")


class Table:
    """`lines` is the record so far, and `truths[n]` is how the table really stood after line n + 1."""

    def __init__(self, seed, players, stones=(3, 3, 3, 2), insight=0.3, false_notes=0.0, mishaps=0.0, asides=0.0):
        self.chance = random.Random(seed)
        self.stones, self.insight, self.false_notes, self.mishaps = stones, insight, false_notes, mishaps
        self.asides = asides
        self.seats = self.chance.sample(SEATS, players)
        self.hands = {seat: self.chance.sample(CAST, 8) for seat in self.seats}
        self.boards = {seat: self.hands[seat].pop() for seat in self.seats}
        self.tokens = dict.fromkeys(self.seats, 0)
        self.left = list(self.seats)
        self.turn = self.seats[0]
        self.lines, self.truths = [], []
        self.write(format=1, game="magicians", players=self.seats, magicians=CAST)

    def play(self, turns=1000):
        for _ in range(turns):
            if self.turn is None:
                break
            self.a_mishap() if self.chance.random() < self.mishaps else self.a_turn()
        return self

    def write(self, **line):
        self.lines.append(line)
        self.truths.append(self.truth())

    def truth(self):
        return {
            "turn": self.turn,
            "winner": None if self.turn else self.left[0],
            "players": {
                seat: {"hand": len(self.hands[seat]), "tokens": self.tokens[seat], "out": seat not in self.left}
                for seat in self.seats
            },
            "boards": {seat: card for seat, card in self.boards.items() if card},
        }

    def an_aside(self):
        """Now and then anyone who has a board card says something of it, outside the turn."""
        if self.asides and self.chance.random() < self.asides:
            seat = self.chance.choice([seat for seat in self.left if self.boards[seat]])
            yes_for = self.chance.sample(CAST, self.chance.randint(1, 6))
            self.write(event="heard", player=seat, yes_for=yes_for, yes=self.boards[seat] in yes_for)

    def join(self):
        seat = self.chance.choice([seat for seat in SEATS if seat not in self.seats])
        after = self.chance.choice([None, *self.seats])
        at = self.seats.index(after) + 1 if after else len(self.seats)
        self.seats = [*self.seats[:at], seat, *self.seats[at:]]
        self.left = [one for one in self.seats if one in (*self.left, seat)]
        self.hands[seat], self.tokens[seat] = self.chance.sample(CAST, 8), 0
        self.boards[seat] = self.hands[seat].pop()
        self.write(event="join", player=seat, **({"after": after} if after else {}))
        return self

    def others(self):
        return [seat for seat in self.left if seat != self.turn]

    def a_turn(self):
        me = self.turn
        self.an_aside()
        if self.tokens[me] and self.chance.random() < 0.4:
            self.tokens[me] -= 1
            self.guess()
        else:
            if self.chance.random() < 0.5:
                self.write(event="roll", player=me, pips=self.chance.randint(1, 6))
            (stone,) = self.chance.choices(STONES, self.stones)
            self.write(event="land", player=me, stone=stone)
            self.an_aside()
            self.on_stone(stone)
        self.end_turn()

    def on_stone(self, stone):
        me, whim = self.turn, self.chance.random()
        if stone in ("yellow", "green"):
            for _ in range(1 if stone == "yellow" else 2):
                self.question()
        elif stone == "pink" and whim < 0.6:
            self.guess()
        elif stone == "pink" and whim < 0.9 and sum(self.tokens.values()) < 25:
            self.tokens[me] += 1
            self.write(event="token", player=me)
        elif stone == "blue" and whim < 0.8:
            self.swap(me)
            self.write(event="swap", player=me)
        else:
            self.write(event="pass", player=me)

    def question(self):
        if self.chance.random() > 0.2:
            target, yes_for = self.chance.choice(self.others()), self.chance.sample(CAST, self.chance.randint(1, 6))
            self.write(
                event="answer", player=self.turn, target=target, yes_for=yes_for, yes=self.boards[target] in yes_for
            )
        elif with_hands := [seat for seat in self.others() if self.hands[seat]]:
            self.take(self.turn, self.chance.choice(with_hands))
        else:
            self.write(event="pass", player=self.turn)

    def guess(self):
        me, target = self.turn, self.chance.choice(self.others())
        named = self.boards[target] if self.chance.random() < self.insight else self.chance.choice(CAST)
        right = named == self.boards[target]
        if right:
            self.boards[target] = None
        self.write(event="guess", player=me, target=target, magician=named, right=right)
        if not right:
            self.take(target, me)
            return
        for seat in self.chance.sample(self.others(), len(self.others())):
            if self.hands[seat]:
                self.an_aside()
                self.take(me, seat)
        if self.hands[target]:
            self.boards[target] = self.blind(target)
        else:
            self.put_out(target)

    def take(self, taker, loser):
        if self.hands[loser]:
            card = self.blind(loser)
        else:
            card = self.boards[loser]
            self.put_out(loser)
        if self.chance.random() < self.false_notes:
            card = self.chance.choice([*CAST, "nobody"])
        self.write(event="take", player=taker, target=loser, **({"card": card} if self.chance.random() < 0.75 else {}))

    def a_mishap(self):
        me, other = self.turn, self.chance.choice(self.others())
        match self.chance.choice(["skip", "skip", "lose", "find", "afresh", "leave"]):
            case "skip":
                swapped, lost = self.chance.random() < 0.5, [other][: len(self.hands[other])]
                if swapped:
                    self.swap(me)
                if lost:
                    self.blind(other)
                self.write(event="skip", player=me, swapped=swapped, lost=lost)
                self.end_turn()
            case "lose" if self.hands[other]:
                self.blind(other)
                self.write(event="fix", player=other, hand=len(self.hands[other]), tokens=self.tokens[other])
            case "find" if missing := self.taken_unseen(other):
                self.hands[other].append(self.chance.choice(missing))
                self.write(event="fix", player=other, hand=len(self.hands[other]), tokens=self.tokens[other])
            case "afresh":
                self.write(event="afresh", player=other)
            case "leave" if len(self.left) > 2:
                self.put_out(other)
                self.write(event="leave", player=other)

    def taken_unseen(self, seat):
        won = [line["magician"] for line in self.lines if line.get("right") and line["target"] == seat]
        return [card for card in CAST if card not in (*won, *self.hands[seat], self.boards[seat])]

    def blind(self, seat):
        return self.hands[seat].pop(self.chance.randrange(len(self.hands[seat])))

    def swap(self, seat):
        self.hands[seat].append(self.boards[seat])
        self.boards[seat] = self.blind(seat)

    def put_out(self, seat):
        self.left.remove(seat)
        self.hands[seat], self.boards[seat], self.tokens[seat] = [], None, 0

    def end_turn(self):
        """A turn ends with its last event, so that line's truth is the one after it."""
        at = self.seats.index(self.turn)
        following = [seat for seat in self.seats[at + 1 :] + self.seats[: at + 1] if seat in self.left]
        self.turn = following[0] if len(following) > 1 else None
        self.truths[-1] = self.truth()


class FreeTable(Table):
    """A table that keeps just the trays: anyone asks, takes, swaps or guesses, in any order."""

    def write(self, **line):
        if line.get("event") != "pass":
            super().write(**line | ({} if "event" in line else {"rules": {"turns": False}}))

    def truth(self):
        return super().truth() | {"turn": None}

    def a_turn(self):
        self.turn, whim = self.chance.choice(self.left), self.chance.random()
        self.an_aside()
        if whim < 0.6:
            self.question()
        elif whim < 0.85:
            self.guess()
        else:
            self.swap(self.turn)
            self.write(event="swap", player=self.turn)
        self.end_turn()
