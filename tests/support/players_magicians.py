"""Simulated players of the magician game. They know its rules for themselves, and read the cards from the box."""

from collections import deque
from dataclasses import dataclass, replace

from companion.core.table import ZoneKind
from companion.games.magicians.demo.contents import DECK
from tests.support.players import HASTE, Players, Stuck

_MOST_TURNS = 400
_MOVING = 3.0  # Seconds to move a pawn and pass the die, on top of all else.


@dataclass
class Said:
    """Something that the camera cannot see, so that it has to be told to the kiosk."""

    seat: str
    kind: str  # "answer", "take", "pink", "blue" or "guess".
    keys: tuple = ()
    label: str | None = None
    stone: str | None = None
    rolls: int = 0  # How many the game had had by then.


def _picture(label):
    return "take" if label == "take" else f"about:{label}"


def _taken(mistakes, start):
    """Whether one of them begins like this. It is then mended."""
    mistake = next((one for one in mistakes if one[: len(start)] == start), None)
    if mistake is not None:
        mistakes.remove(mistake)
    return mistake is not None


class MagicianPlayers(Players):
    def play(self, box):
        self._box, contents = box.name, box.contents
        self._questions, self._path, self._deck = contents["questions"], contents["path"], []
        cast = list(contents["magicians"])
        self.hands = {seat: self.chance.sample(cast, 8) for seat in self.seats}
        self._secrets = {seat: hand.pop() for seat, hand in self.hands.items()}
        self._suspects = {seat: set(cast) for seat in self.seats}
        self._cast, self._pawns, self.tokens = cast, dict.fromkeys(self.seats, 0), dict.fromkeys(self.seats, 0)
        self.rolls, self.answers, self.untold = [], [], deque()
        self._takes, self._taken_back = [], []  # Since they last looked, each with who it was.
        self._misrolled = {}  # By a roll's number, what the die showed for a good while before it.
        self._told = 0  # The rolls that the kiosk has gone past.
        self.table.wait(2)
        for _count in range(_MOST_TURNS):
            touches = self.tally.counts["mending touches"]
            self._play_turn(self.turn)
            self.ahead = 0 if self.winner else max(self.ahead - 1, 0)
            self.table.wait(HASTE) if self.ahead else self._look()
            mended = self.tally.counts["mending touches"] > touches
            self.tally.counts.update({"turns": 1, "free turns": not mended, "mends": mended})
            if self.winner:
                return
        raise Stuck("nobody wins")

    # At the table.

    def _play_turn(self, me):
        following = self.after(me)
        if self.tokens[me] and min(map(len, self._others(me).values())) <= 2:
            self.tokens[me] -= 1
            self._guess(me, "guess")
        else:
            self._roll_and_move(me)
        self.turn = self.after(me) if me in self.seats else following

    def _roll_and_move(self, me):
        deed = self.misdeed(["take back", "run ahead", "one movement", "forget an answer", "out of turn", "knock"])
        if deed == "out of turn":  # The wrong player rolls, and is stopped.
            self.table.roll(wrong := self.chance.randint(1, 6))
            self.table.wait(seconds := self.chance.choice((2, 5)))
            self._misrolled |= {len(self.rolls): wrong} if seconds > 2 else {}
        self.table.roll(pips := self.chance.randint(1, 6))
        self.rolls.append((me, pips))
        if deed != "one movement":
            self.table.wait(_MOVING)
        ways = [(self._pawns[me] + way * pips) % len(self._path) for way in (1, -1)]
        self._pawns[me] = max(ways, key=lambda at: (self._path[at] == "pink", self.chance.random()))
        stone = self._path[self._pawns[me]]
        for _card in range({"yellow": 1, "green": 2}.get(stone, 0)):
            self._draw(me, stone, deed)
            deed = None
        if stone == "pink" and min(map(len, self._others(me).values())) <= 4:
            self._guess(me, "pink")
        elif stone == "pink":
            self.tokens[me] += 1
            self._say(Said(me, "pink", ("yes",), stone=stone))
        elif stone == "blue":
            swaps = bool(self.hands[me]) and self.chance.random() < 0.3
            if swaps:
                self.hands[me].append(self._secrets[me])
                self._lay_magician(me)
            self._say(Said(me, "blue", ("yes" if swaps else "no",), stone=stone))
        if stone in ("pink", "blue"):
            self.table.wait(_MOVING)

    def _say(self, said):
        self.untold.append(replace(said, rolls=len(self.rolls)))

    def _others(self, me):
        return {seat: self._suspects[seat] for seat in self.seats if seat != me}

    def _draw(self, me, stone, deed):
        self._deck = self._deck or self.chance.sample(DECK, len(DECK))
        label, on_top = self._deck.pop(), self.chance.random() < 0.5
        if deed == "take back":
            wrong = self.chance.choice([one for one in DECK if one not in (label, "take")])
            self.table.draw((self._box, wrong), on_top)
            self._taken_back.append((me, wrong))
            self.table.wait(2)
        self.table.draw((self._box, label), on_top and deed != "take back")
        self.table.wait(2)
        if deed == "knock" and label != "take":
            self.table.knock(ZoneKind.QUESTION, 0)
            self.table.wait(1)
        if label == "take":
            targets = [seat for seat in self._others(me) if self.hands[seat]]
            if targets:
                self._lose_a_card(target := self.chance.choice(targets))
            if len(targets) > 1:  # With nobody to choose, the card says it all.
                self._say(Said(me, "take", (f"row:{target}",), label, stone))
            else:
                self._takes.append((me, label))
        else:
            target, named = self.chance.choice(list(self._others(me))), set(self._questions[label]["yes_for"])
            yes = self._secrets[target] in named
            self._suspects[target] &= named if yes else set(self._cast) - named
            self.answers.append((me, target, label, yes))
            keys = () if deed == "forget an answer" else (f"{'yes' if yes else 'no'}:{target}",)
            self._say(Said(me, "answer", keys, label, stone))
            self.ahead = max(self.ahead, 2 * (deed == "forget an answer"))
        if not self.ahead:
            self._tell()
            if not self.untold and "forget" not in self.screen.view.prompt.keys:  # Nothing waits, so they are entered.
                self._takes = []

    def _guess(self, me, kind):
        target = min(self._others(me), key=lambda seat: len(self._suspects[seat]))
        magician = self.chance.choice(sorted(self._suspects[target]))
        right = magician == self._secrets[target]
        keys = (*["yes"] * (kind == "guess"), f"cell:{target}:{magician}", "yes" if right else "no")
        self._say(Said(me, kind, keys, stone="pink"))
        self.table.wait(_MOVING)
        if right:
            for seat in self._others(me):
                self._lose_a_card(seat) if self.hands[seat] else None
            self._lay_magician(target) if self.hands[target] else self._goes_out(target)
        else:
            self._suspects[target].discard(magician)
            self._lose_a_card(me) if self.hands[me] else self._goes_out(me)

    def _lose_a_card(self, seat):
        self.hands[seat].remove(self.chance.choice(self.hands[seat]))

    def _lay_magician(self, seat):
        self.hands[seat].remove(secret := self.chance.choice(self.hands[seat]))
        self._secrets[seat], self._suspects[seat] = secret, set(self._cast)

    def _goes_out(self, seat):
        self.seats.remove(seat)
        self.tokens[seat] = 0
        self.winner = self.seats[0] if len(self.seats) == 1 else None

    # At the screen.

    def _look(self):
        self.rest()
        self._tell()
        if self.untold:
            raise Stuck(f"{self.untold[0]} at: {self.screen.view.prompt.text}")
        self._takes, self._taken_back, self._misrolled, self._told = [], [], {}, len(self.rolls)

    def _tell(self):
        """They tell it all that it has not been told, as far as it asks."""
        for _touch in range(40):
            view = self.screen.view
            if view.winner or not (self._clear_doubt(view) or (self.untold and self._tell_next(view, self.untold[0]))):
                return

    def _clear_doubt(self, view):
        prompt, said = view.prompt, self.untold[0] if self.untold else None
        label = said.label if said is not None else None
        unsaid = [*self._taken_back, *self._takes]
        due = {_picture(label), *(_picture(what) for seat, what in unsaid if seat == view.turn)}
        if "did you roll" in prompt.text:
            self._name_the_roll(prompt.who, int(prompt.picture[-1]))
        elif "rolled-again" in prompt.keys and self._misrolled.pop(self._roll_of(view.turn), None):
            self.mend("rolled-again")
        elif prompt.text.endswith("is the new card yours?") and self._misrolled.pop(self._roll_of(view.turn), None):
            self.mend("yes")
        elif (
            "taken-back" in prompt.keys and prompt.picture != _picture(label) and _taken(self._taken_back, (view.turn,))
        ):
            self.mend("taken-back")
        elif prompt.text.startswith("Is the card"):
            self.mend("yes" if prompt.picture in due else "no")
        elif prompt.text.startswith("A new card"):
            is_theirs = label and (said.seat == view.turn or not self._takes)
            self.mend(f"ask:{label}" if is_theirs else "ask:take" if self._takes else "no")
        elif prompt.text.endswith("is this your second card?"):
            self.mend("yes" if said is not None and said.seat == prompt.who else "no")
        elif "roll-counts" in prompt.keys and not (
            said is not None and said.kind == "guess" and said.seat == view.turn
        ):
            self.mend("roll-counts")
        else:
            return False
        return True

    def _roll_of(self, me):
        """The number in `rolls` of the one that the kiosk has come to."""
        end = self.untold[0].rolls if self.untold else len(self.rolls)
        return next((at for at in range(self._told, end) if self.rolls[at][0] == me), None)

    def _name_the_roll(self, me, asked):
        at = self._roll_of(me)
        pips = asked if at is None else self.rolls[at][1]
        self.mend("yes") if asked in (pips, self._misrolled.get(at)) else self.mend("no", f"die:{pips}")

    def _told_next(self):
        said = self.untold.popleft()
        self._told = said.rolls
        return said

    def _tell_next(self, view, said):
        prompt, keys = view.prompt, set(view.prompt.keys)
        if view.turn != said.seat:
            return False
        if said.kind == "guess" or prompt.picture == f"stone:{said.kind}":
            self.screen.touch(*self._told_next().keys)
        elif prompt.picture == _picture(said.label):
            self.screen.touch(*said.keys) if said.keys else self.mend("unsure")
            if self.screen.view.prompt.text.startswith("Who said"):
                self.mend(next(key for key in self.screen.view.prompt.lit if key.startswith("row:")))
            self._told_next()
        elif said.label is None or "pick" not in keys:
            stone = f"stone:{said.stone}"
            if stone not in keys:
                return False
            self.screen.touch(stone) if said.label is None else self.mend(stone)
        else:
            self.mend("pick", f"ask:{said.label}")
        return True
