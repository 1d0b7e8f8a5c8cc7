"""Simulated players of Something Wild. They know its rules for themselves, and read the powers from the box."""

from collections import Counter, defaultdict
from itertools import combinations, product

from companion.core.snapshots import BACK
from companion.core.table import ZoneKind
from tests.support.players import HASTE, Players, Stuck

COLOURS = ("green", "blue", "purple", "red", "yellow")
_MOST_TURNS = 150
COVERED = 0.1  # The share of turns throughout which a card is covered.
FIGURE_MOVED = 0.75  # The share of tables at which the figure is moved, and in view.


def _parts(piece):
    colour, number = piece[1].split("-")
    return colour, int(number)


def makes_a_score(pieces, effect=None):
    def may_be(colour, number):
        named = effect is not None and effect.get("cards") in ({"colour": colour}, {"number": number})
        kind = effect["kind"] if named else None
        numbers = range(1, 10) if kind in ("any-number", "wild") else [number]
        return set(COLOURS if kind in ("any-colour", "wild") else [colour]), numbers

    colours, numbers = zip(*(may_be(*_parts(piece)) for piece in pieces), strict=True)
    one_colour = bool(set.intersection(*colours))
    return any(
        len(set(some)) == 1 or (one_colour and len(set(some)) == 3 and max(some) - min(some) == 2)
        for some in product(*numbers)
    )


class WildPlayers(Players):
    def play(self, boxes):
        """A whole game. A card is its box's name and its label, and so is a power."""
        chance, self.sets = self.chance, [box.name for box in boxes]
        self.meanings = {(box.name, key): power for box in boxes for key, power in box.contents["powers"].items()}
        self._deck = [(box, f"{colour}-{n}") for box in self.sets for colour in COLOURS for n in range(1, 10)]
        chance.shuffle(self._deck)
        self._hands = {seat: [self._deck.pop() for _card in range(1 + 2 * len(boxes))] for seat in self.seats}
        self.rows, self.powers = {seat: [] for seat in self.seats}, {seat: [] for seat in self.seats}
        self._piles = {box: chance.sample([one for one in self.meanings if one[0] == box], 10) for box in self.sets}
        self.face_up, self.figures = dict.fromkeys(self.sets), dict.fromkeys(self.sets)
        first = chance.randrange(4)
        self._zones = {seat: (first + at) % 4 for at, seat in enumerate(self.seats)}
        self._played = {seat: [] for seat in self.seats}
        self._early = None  # A card that was laid out of turn, and counts when the turn comes.
        self._stands = dict.fromkeys(self.sets) if chance.random() < FIGURE_MOVED else None  # Before whom, really.
        self._fouls = []  # For each turn, whether it was played out of turn or before a discard that was due.
        self._misplaced = False  # A card or a figure has come to the wrong player, and is still to be put back.
        for index, box in enumerate(self.sets):
            self.table.pile(index, (box, BACK))
        self.table.wait(2)
        for box in self.sets:
            self._turn_up(box)
        self._look()
        for count in range(_MOST_TURNS):
            touches = self.tally.counts["touches"]
            lying = [(self._zones[seat], piece) for seat, row in self.rows.items() for piece in row]
            if covered := lying and chance.random() < COVERED and chance.choice(lying):
                self.table.cover(*covered)
            self._play_turn(first_round=count < len(self.seats))
            self.ahead = 0 if self.winner else max(self.ahead - 1, 0)
            self.table.wait(HASTE) if self.ahead or (self._early and not self.winner) else self._look()
            if covered:
                self.table.cover(covered[0], None)
            self.tally.counts.update({"turns": 1, "free turns": self.tally.counts["touches"] == touches})
            if self.winner:
                return
        raise Stuck("nobody wins")

    @property
    def break_a_rule(self):
        """Now, or in the turn before this one."""
        return self._misplaced or any(self._fouls[-2:])

    @property
    def forget_a_figure(self):
        return self._stands not in (None, self.figures)

    def is_unshown(self, view, label):
        """Whether the screen lacks this card or power, which lies face up."""
        tops = [pile.top.id.partition(":")[2] for pile in view.board.piles if pile.top]
        powers = Counter(power[1] for power in self.face_up.values() if power) - Counter(tops)
        return label in powers or any(label in self._missing(view, seat) for seat in self.seats)

    # At the table.

    def _play_turn(self, first_round):
        me, deed = self.turn, None
        self._fouls.append(self._early is not None or len(self.rows[self.seats[self.seats.index(me) - 1]]) > 5)
        if self._early is not None:
            piece, self._early = self._early, None
        else:
            piece = self._best(me)
            deed = self.misdeed(self._misdeeds(me, piece, first_round))
            self._fouls[-1] |= deed == "out of turn"
            if deed == "out of turn" and self.chance.random() < 0.5:
                self._hands[me].append(piece)
                me = self.after(me)
                piece = self._best(me)
            elif deed == "out of turn":
                self._early = self._best(self.after(me))
                self._lay(self.after(me), self._early)
                self.rest() if self.chance.random() < 0.5 else self.pause()
            elif deed == "take back":
                self._lay(me, wrong := self._hands[me][0])
                self.table.wait(self.chance.choice((1, 2, 4)))
                self._remove(me, [wrong])
                self.table.wait(self.chance.choice((0, 1, 2)))
            self.rows[me].append(piece) if deed == "one movement" else self._lay(me, piece)
        self.turn = self.after(me)
        self._played[me].append(piece[1])
        offered = [box for box, power in self.face_up.items() if self._takes(piece, power) and self.figures[box] != me]
        if offered:
            self.figures[box := self.chance.choice(offered)] = me
            if deed != "forget the figure":
                self.table.wait(0 if deed == "one movement" else self.chance.choice((0, 1)))
                self._carry(box, me)
        if deed != "one movement":
            self.pause()
        if deed == "take the figure":
            self._take_wrongly(me)
        self._finish_turn(me, piece, deed)

    def _misdeeds(self, me, piece, first_round):
        """The zones get their seats from the order of the first round, so it is played in turn."""
        row = self.rows[me]
        deeds = ["take back", "run ahead", "knock", *["out of turn"] * (not first_round)]
        deeds += ["one movement"] * 3 * any(makes_a_score((*two, piece)) for two in combinations(row, 2))
        if self._stands is not None and me not in (*self.figures.values(), *self._stands.values()):
            earned = any(self._takes(piece, power) for power in self.face_up.values())
            deeds.append("forget the figure" if earned else "take the figure")
        return deeds + ["forget a discard"] * 3 * (len(row) >= 5)

    def _carry(self, box, seat):
        if self._stands is not None and self._stands[box] != seat:
            self.table.figure(self.sets.index(box), self._zones.get(self._stands[box]), self._zones.get(seat))
            self._stands[box] = seat

    def _take_wrongly(self, me):
        box, self._misplaced = self.chance.choice(self.sets), not any(one == me for one in self.figures.values())
        if self._misplaced:
            self._carry(box, me)
            self.rest()
            self.tally.counts["figures taken wrongly"] += 1
            self.tally.counts["of those refereed"] += "figure" in self.screen.view.prompt.text.partition("?")[0]
            self._carry(box, self.figures[box])
            self.table.wait(HASTE)
        self._misplaced = False

    def _finish_turn(self, me, piece, deed):
        row = self.rows[me]
        effects = [self.meanings[power]["effect"] for power in self._usable(me)]
        if deed == "one movement":
            trio = next((*two, piece) for two in combinations(row[:-1], 2) if makes_a_score((*two, piece)))
        elif (trio := self._trio(me, effects)) is None and effects and self.chance.random() < 0.6:
            trio = self._trio(me, []) if self._use(me, self.chance.choice(effects)) else None
        if trio is not None and (deed == "one movement" or self.chance.random() < 0.95):
            self._score(me, trio)
        while len(row) > 5 and deed != "forget a discard" and not self.winner:
            self._discard(me, [self.chance.choice(row)])
            self.pause()
        if deed == "knock" and not self.winner:
            self._knock()

    def _takes(self, piece, power):
        return power is not None and self.meanings[power]["colour"] == _parts(piece)[0]

    def _usable(self, me):
        return [power for power in (*self.face_up.values(), *self.powers[me]) if power and self.figures[power[0]] == me]

    def _trio(self, me, effects):
        ways = product([None, *effects], combinations(self.rows[me], 3))
        return next((trio for effect, trio in ways if makes_a_score(trio, effect)), None)

    def _best(self, me):
        hand, row = self._hands[me], self.rows[me]
        hand += [self._deck.pop()] if self._deck else []  # Six players can hold every card.

        def worth(piece):
            scoring = any(makes_a_score((*two, piece)) for two in combinations(row, 2))
            return 3 * scoring + any(_parts(one)[1] == _parts(piece)[1] for one in row) + self.chance.random()

        hand.remove(piece := max(hand, key=worth))
        return piece

    def _use(self, me, effect):
        row, others = self.rows[me], [seat for seat in self.seats if seat != me and self.rows[seat]]
        other = self.chance.choice(others) if others else None
        mine = self.chance.choice(row)
        theirs = other and self.chance.choice(self.rows[other])
        if effect["kind"] == "extra-play" and self._early is None:
            self._lay(me, extra := self._best(me))
            self._played[me].append(extra[1])
        elif effect["kind"] == "swap" and other and theirs != self._early and mine[1] != theirs[1]:
            self._remove(me, [mine])
            self._remove(other, [theirs])
            self._lay(other, mine)
            self.table.wait(self.chance.choice((0, 1, 2)))
            self._lay(me, theirs)
        elif effect["kind"] == "move" and other:
            self._remove(me, [mine])
            self._lay(other, mine)
        elif effect["kind"] == "manual" and "back in hand" in effect["text"]:
            self._remove(me, [mine])
            self._hands[me].append(mine)
        else:
            return False
        self.pause()
        return True

    def _score(self, me, trio):
        box = self.chance.choice([box for box, power in self.face_up.items() if power])
        self._discard(me, trio)
        self.table.wait(self.chance.choice((0, 1, 2)))
        self.powers[me].append(self.face_up[box])
        self.face_up[box] = None
        self.table.pile(self.sets.index(box), (box, BACK))
        if len(self.powers[me]) == 3:
            self.winner = me
        elif self._piles[box]:
            self.table.wait(self.chance.choice((0, 1, 2)))
            self._turn_up(box)

    def _turn_up(self, box):
        self.face_up[box] = self._piles[box].pop()
        self.table.pile(self.sets.index(box), self.face_up[box])
        self.pause()

    def _knock(self):
        """A sleeve sweeps over a row. Half the time it takes a card along to the next, and that is put back later."""
        seat = self.chance.choice(self.seats)
        self.table.knock(ZoneKind.PLAYER, self._zones[seat])
        if self.rows[seat] and self.chance.random() < 0.5:
            piece, other = self.chance.choice(self.rows[seat]), self.after(seat)
            self._remove(seat, [piece])
            self._lay(other, piece)
            self._misplaced = True
            self.pause() if self.ahead else self.rest()
            self._remove(other, [piece])
            self._lay(seat, piece)
            self._misplaced = False

    def _lay(self, seat, piece):
        self.rows[seat].append(piece)
        self.table.row(self._zones[seat], list(self.rows[seat]))

    def _remove(self, seat, pieces):
        self.rows[seat][:] = [one for one in self.rows[seat] if one not in pieces]
        self.table.row(self._zones[seat], list(self.rows[seat]))

    def _discard(self, seat, pieces):
        self._remove(seat, pieces)
        self.table.discard(self.chance.choice(pieces))
        for piece in pieces:
            self._deck.insert(self.chance.randrange(len(self._deck) // 2 + 1), piece)

    # At the screen.

    def _look(self):
        """They touch only a screen that is wrong: first to answer what it asks about the table, and then to fix it."""
        self.rest()
        touches = self.tally.counts["mending touches"]
        for _question in range(12):
            if not (differences(self, view := self.screen.view) and (keys := self._answer(view))):
                break
            self.mend(*keys)
            self.table.wait(0)
        self._played = {seat: [] for seat in self.seats}
        if not self.screen.view.winner:
            self._put_right()
        self.tally.counts["mends"] += self.tally.counts["mending touches"] > touches

    def _labels(self, seat):
        return [label for _box, label in self.rows[seat]]

    def _missing(self, view, seat):
        """Their cards that the screen does not show."""
        return list(Counter(self._labels(seat)) - Counter(view.board.rows[seat].cards))

    def _unshown(self, view, seat):
        """With those that they have played and cleared away since they last looked."""
        return [label for label in self._played[seat] if label not in view.board.rows[seat].cards]

    def _answer(self, view):
        prompt, text = view.prompt, view.prompt.text
        piles = {pile.id: box for pile, box in zip(view.board.piles, self.sets, strict=True)}
        offered = {key: piles[key.partition(":")[2]] for key in prompt.keys if key.partition(":")[2] in piles}
        if text == "Is the table right?":
            misread = prompt.picture not in {label for row in self.rows.values() for _box, label in row}
            missed = prompt.who and prompt.picture in self._labels(prompt.who) and " has lost " in prompt.why
            return ["no"] if (misread and " too." in prompt.why) or missed else ["yes"]
        if text.startswith("Is it ") and text.endswith("turn?"):
            return ["yes" if prompt.who == self.turn else "no"]
        if text.startswith("Does "):
            return ["yes" if prompt.picture in self._labels(prompt.who) else "no"]
        if text.endswith("did you score?"):
            return ["yes" if len(self.powers[prompt.who]) > len(view.board.rows[prompt.who].powers) else "no"]
        if text == "Put the table right" or (view.refusal and "no" in prompt.keys):
            return ["no"]
        if text == "Is this the new power?":
            return ["yes" if self._is_new_power(view, prompt.picture) else "no"]
        if prompt.why == "The camera is not sure.":
            return ["yes" if prompt.picture in self._labels(prompt.who) + self._played[prompt.who] else "no"]
        if text.endswith(("Which card is this?", "which card did you play?")) and prompt.yes:
            return ["yes"]
        if text == "Which card is this?":
            cards = self._unshown(view, prompt.who) + self._missing(view, prompt.who)
            return [f"pick:{card}" for card in cards[:1]] or ["no"]
        if text.endswith("did you take the figure?"):
            return ["yes" if prompt.who in self.figures.values() else "no"]
        if text.endswith("which figure do you take?"):
            keys = [key for key in offered if key.startswith("figure:")]
            held = [key for key in keys if self.figures[offered[key]] == prompt.who]
            return (held + ["no"] * ("no" in prompt.keys) + keys)[:1]
        if text.endswith("which power do you collect?"):
            held = [
                f"collect:{pile}:{label}"
                for pile in piles
                for box, label in self.powers[prompt.who]
                if piles[pile] == box
            ]
            return [key for key in held if key in prompt.keys][-1:]
        if text.startswith("Turn up the next power"):
            return self._power_keys(view)
        return []

    def _unshown_powers(self, view):
        shown = {card.id for row in view.board.rows.values() for card in row.powers}
        shown |= {pile.top.id for pile in view.board.piles if pile.top}
        ids = {box: pile.id for pile, box in zip(view.board.piles, self.sets, strict=True) if pile.top is None}
        seen = [*(power for held in self.powers.values() for power in held), *filter(None, self.face_up.values())]
        return {f"{ids[box]}:{label}": (box, label) for box, label in seen if box in ids} | dict.fromkeys(shown)

    def _is_new_power(self, view, picture):
        powers = [
            self.meanings[power] for power in (*self._unshown_powers(view).values(), *self.face_up.values()) if power
        ]
        return any((one["colour"], one["effect"]["kind"]) == (picture.colour, picture.effect.kind) for one in powers)

    def _power_keys(self, view):
        if "pick" in view.prompt.keys:
            return ["pick"]
        keys = [f"reveal:{key}" for key, power in self._unshown_powers(view).items() if power]
        if view.drafting and not keys:  # They have said No to the power that the screen shows.
            piles = zip(view.board.piles, self.face_up.values(), strict=True)
            keys = [key for pile, top in piles if top and (key := f"reveal:{pile.id}:{top[1]}") in view.prompt.keys]
            return keys[:1] or ["no"]
        return keys[:1]

    def _put_right(self):
        """By hand, whatever still differs."""
        if not (wrong := differences(self, self.screen.view)):
            return
        if "winner" in wrong:
            raise Stuck(f"{wrong} at: {self.screen.view.prompt.text}")
        self.mend("fix")
        self._put_powers_right()
        for seat in self.seats:
            while extra := Counter(cards := self.screen.view.board.rows[seat].cards) - Counter(
                label for _box, label in self.rows[seat]
            ):
                self.mend(f"card:{seat}:{cards.index(next(iter(extra)))}")
        for seat in self.seats:
            for card in self._missing(self.screen.view, seat):
                self.mend(f"add:{seat}", f"pick:{card}")
        for pile, box in zip(self.screen.view.board.piles, self.sets, strict=True):
            if pile.holder != self.figures[box]:
                self.mend(f"pile:{pile.id}", f"holder:{self.figures[box] or 'nobody'}")
        self.mend(*[f"row:{self.turn}"] * ("turn" in wrong), "yes")

    def _put_powers_right(self):
        board = self.screen.view.board
        ids = {box: pile.id for pile, box in zip(board.piles, self.sets, strict=True)}
        shown = {card.id: seat for seat, row in board.rows.items() for card in row.powers}
        shown |= {pile.top.id: "face-up" for pile in board.piles if pile.top}
        places = [*((seat, one) for seat, held in self.powers.items() for one in held)]
        places += [("face-up", one) for one in self.face_up.values() if one]
        real = {f"{ids[box]}:{label}": place for place, (box, label) in places}
        for power, place in (dict.fromkeys(shown, "face-down") | real).items():
            if shown.get(power) != place:
                self.mend("powers", f"put:{power}", f"to:{place}")


def differences(players, view):
    """The ways in which a view differs from the players' own game, each with the words that would name it."""
    board, name = view.board, lambda seat: view.players[seat].name
    if view.winner:
        return {} if view.winner == players.winner else {"winner": set()}
    piles, wrong = dict(zip(players.sets, board.piles, strict=True)), defaultdict(set)

    def power(one):
        return one and f"{piles[one[0]].id}:{one[1]}"

    for seat, row in board.rows.items():
        real, shown = Counter(label for _box, label in players.rows[seat]), Counter(row.cards)
        for card in (real - shown) + (shown - real):
            wrong["cards"] |= {name(seat), card.replace("-", " ")}
        if {*map(power, players.powers[seat])} != {card.id for card in row.powers}:
            wrong["powers"] |= {name(seat), "power"}
    for box, pile in piles.items():
        if power(players.face_up[box]) != (pile.top and pile.top.id):
            wrong["powers"] |= {"power"}
        if players.figures[box] != pile.holder:
            wrong["figure"] |= {"figure", *map(name, filter(None, (players.figures[box], pile.holder)))}
    turn = view.turn if board.phase == "play" else players.after(view.turn)
    if players.winner:
        wrong["winner"] |= {name(players.winner)}
    elif players.turn != turn:
        wrong["turn"] |= {name(players.turn), name(turn)}
    return dict(wrong)
