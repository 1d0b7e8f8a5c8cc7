"""Whole magician games on a filmed board. The players keep their own game, and know the kiosk only by its screen.

Only the board goes through the camera. Rolls and question cards reach the follower as sure readings.
"""

from random import Random

import numpy as np

from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.snapshots import TrackedCard, TrackedDie, ZoneSnapshot, new_id
from companion.core.table import Layout, Zone, ZoneKind
from companion.games.catalog import GAMES
from companion.games.magicians.rules.events import Land, Swap
from companion.host.follower import Follower
from companion.host.host import Host
from companion.tracking.area import Area
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import MotionDetector
from companion.tracking.readers import Readers
from companion.tracking.zone_tracker import ZoneTracker
from tests.support.drawn_boards import SIZE, Board
from tests.support.players import Clock, Screen, Stuck, Tally
from tests.support.table_light import SKINS, Hand, Light

FRAME = 1 / 3  # Seconds.
DIE, QUESTION = Zone(ZoneKind.DIE, 0, (0.8, 0.6, 1, 1)), Zone(ZoneKind.QUESTION, 0, (0.8, 0, 1, 0.6))
LAMPS = (1, 1, 1), (0.62, 0.85, 1), (0.75, 0.92, 1), (1, 0.95, 0.82), (0.5, 0.52, 0.55), (0.88, 1, 0.88)  # B, G, R.
_CORNERS, _FACE = np.array([(0, 0), (60, 0), (60, 90), (0, 90)], np.float32), np.zeros((18, 12, 3), np.uint8)
_MOST_TURNS = 150


class FilmedBoard:
    """The board under a lamp, a camera and the kiosk's tracker."""

    def __init__(self, host, board, chance):
        self.board, self._clock, self._chance = board, host.clock, chance
        self._light, self._lamp = Light(chance, SIZE), chance.choice(LAMPS)
        self._zone, self._motion = Zone(ZoneKind.BOARD, 0, board.frame), MotionDetector()
        self._tracker = ZoneTracker(Area(self._zone), (135, 240), Readers(None), host.clock.now, pieces=True)
        self._follower = Follower(host, Layout((DIE, QUESTION, self._zone)), {})
        self._seen = {DIE: ZoneSnapshot(), QUESTION: ZoneSnapshot()}
        self.redraw()

    def redraw(self):
        self._scene = (self.board.picture() * np.array(self._lamp, np.float32)).astype(np.uint8)

    def next_turn(self):
        self._light.drift()
        if self._chance.random() < 0.03:
            self._lamp = self._chance.choice(LAMPS)
            self.redraw()

    def roll(self, pips):
        self._seen[DIE] = ZoneSnapshot(die=TrackedDie(new_id(), pips, True, (0, 0), settled=True))

    def draw(self, label):
        self._seen[QUESTION] = ZoneSnapshot((TrackedCard(new_id(), label, True, None, _CORNERS, _FACE, settled=True),))

    def reach(self, seat, place):
        """One frame with that player's hand there. The table may have changed under it."""
        way = 1j ** list(Seat).index(seat) * (1 + 0.4j * (list(Seat).index(seat) // 4))
        shoulder, shake = self.board.centre + 430 * way, complex(self._chance.gauss(0, 2), self._chance.gauss(0, 2))
        self.redraw()
        tip = place + shake
        self._film(Hand((tip.real, tip.imag), (shoulder.real, shoulder.imag), SKINS[list(Seat).index(seat) % 4]))

    def wait(self, seconds):
        """A table that has come to rest is filmed no more, to save time."""
        for count in range(round(seconds / FRAME)):
            self._film(None, held=count > 2)

    def _film(self, hand, held=False):
        self._clock.now = now = self._clock.now + FRAME
        self.frame = self.frame if held else self._light.frame(self._scene, hand)
        small, motion = self._motion.step(self.frame, now)
        self._tracker.mark_motion(motion, now)
        self._tracker.step(StraightenedFrame(self.frame, small, None), [self._tracker], now)
        self._follower.update({**self._seen, self._zone: self._tracker.snapshot}, now)


class BoardPlayers:
    """They touch the screen for what no camera can see, and otherwise only when it asks or is wrong."""

    def __init__(self, host, table, chance, tally):
        self._host, self.table, self.chance, self.tally = host, table, chance, tally
        self.screen, self.board, self.count = Screen(host, tally), table.board, tally.counts
        self.seats, contents = list(self.screen.view.players), GAMES["magicians"].demo_boxes[0].contents
        self._questions, self._cast = contents["questions"], list(contents["magicians"])
        self.hands = {seat: chance.sample(self._cast, 8) for seat in self.seats}  # The first lies on the board.
        self.places, self.tokens = dict.fromkeys(self.seats, 0), dict.fromkeys(self.seats, 0)
        self._on_blue = None  # The last player, until the kiosk has gone past their blue stone.
        self._swapped = {}  # Whether each did, when last on blue.

    def play(self, turns=_MOST_TURNS):
        self.table.wait(2)
        me = self.seats[0]
        for _turn in range(turns):
            order = self.seats[self.seats.index(me) + 1 :] + self.seats
            self.table.next_turn()
            self._turn(me)
            self.count["turns"] += 1
            if len(self.seats) == 1:
                self.count["finished"] += self.screen.view.winner == self.seats[0]
                return
            me = next(seat for seat in order if seat in self.seats)

    @property
    def _text(self):
        return self.screen.view.prompt.text

    def _slip(self, kind, more=""):
        self.count[kind] += 1
        self.tally.slips.append(f"turn {self.count['turns']}: {kind} {more}: {self._text} {self.screen.view.waiting}")

    def _turn(self, me):
        if self.tokens[me] and self._on_blue is None and self.chance.random() < 0.7:
            self._clear_doubts()
            self.tokens[me] -= 1
            self.screen.touch("yes")
            self._guess(me)
            return
        self.table.roll(pips := self.chance.randint(1, 6))
        self.table.wait(1)
        self._clear_doubts()
        self._judge_swap()
        stone = self._move(me, pips)
        self._land(me, stone)

    def _move(self, me, pips):
        """In one go, or counted along with the pawn in the hand, or let go of on each stone as a small child does."""
        path, manner = self.board.path, self.chance.choices(("at once", "counted", "let go of"), (5, 4, 1))[0]
        is_pink = {way: path[(self.places[me] + way * pips) % len(path)][0] == "pink" for way in (1, -1)}
        way = max(is_pink, key=lambda way: 0.4 * is_pink[way] + self.chance.random())
        self.table.reach(me, self.board.pawns[me])
        for step in range(pips, 0, -1):
            self.places[me] = (self.places[me] + way) % len(path)
            if step == 1 or manner != "at once":
                self.board.put(me, self.places[me])
                self.table.reach(me, self.board.pawns[me])
            if step > 1 and manner == "let go of":
                self.table.wait(1)
        self.table.wait(2)
        return path[self.places[me]][0]

    def _land(self, me, stone):
        self.count["landings"] += 1
        # The landing may be waiting behind a question about an earlier player's card.
        while ("did you swap" in self._text and self.screen.view.prompt.who != me) or "a guess?" in self._text:
            self._answer_a_doubt()
        touches, is_asking = self.count["touches"], "are you on" in self._text
        shown = None if is_asking else self.screen.view.board.stone
        if shown not in (None, stone):
            self._slip("wrong while sure", f"{stone} as {shown}")
            self.screen.touch(f"stone:{stone}")
        elif shown is None and (stone in ("pink", "blue") or not (is_asking or "Move" in self._text)):
            self._clear_doubts(stone)  # On yellow and green they just draw their card.
            if self.screen.view.board.stone is None:
                self._slip("not seen", stone)
                self.screen.touch(f"stone:{stone}")
        elif shown is None:
            self._slip("left to the card", stone)
        free = self.count["touches"] == touches
        for _card in range({"yellow": 1, "green": 2}.get(stone, 0)):
            free &= self._ask(me)
        if stone == "pink":
            self._pink(me)
        elif stone == "blue":
            self._blue(me)
        land = next(event for event in reversed(self._host.journal.events) if isinstance(event, Land))
        if (land.player, land.stone) != (me, stone):
            self._slip("wrong while sure", f"{stone} as {land.stone}")
            raise Stuck(f"{land} for {me} on {stone}")
        self.count["right with no touch"] += free

    def _clear_doubts(self, stone=None):
        while self._host.has_a_question and self._text.endswith("?"):
            self._answer_a_doubt(stone)

    def _answer_a_doubt(self, stone=None):
        if "did you swap" in self._text:
            swapped = self._swapped.get(self.screen.view.prompt.who, False)
            self._slip("asked about a swap" if swapped else "asked with no swap")
            self.screen.touch("yes" if swapped else "no")
        elif "are you on" in self._text and stone:
            self._slip("asked about a stone", stone)
            self.screen.touch(f"stone:{stone}")
        elif "no" in self.screen.view.prompt.keys:
            self._slip("asked needlessly")
            self.screen.touch("no")
        else:
            raise Stuck(self._text)

    def _ask(self, me):
        """False if the stone took a touch after all."""
        label, target = self.chance.choice([one for one in self._questions if one != "take"]), self._other(me)
        self.table.draw(label)
        self.table.wait(1)
        if is_asked := "second card?" in self._text:
            self._slip("asked about a second card")
            self.screen.touch("yes")
        self._clear_doubts()
        if self.chance.random() < 0.15:  # They have forgotten who their magician is.
            self._lift(target)
        self.screen.touch(f"{'yes' if self.hands[target][0] in self._questions[label]['yes_for'] else 'no'}:{target}")
        return not is_asked

    def _other(self, me):
        return self.chance.choice([seat for seat in self.seats if seat != me])

    def _lift(self, seat, seconds=1.4, face_up=False):
        """With no `seconds`, the other hand lays a card as the first is taken."""
        self.table.reach(seat, self.board.homes[seat])
        if seconds:
            self.board.lay(seat, True) if face_up else self.board.cards.pop(seat)
            self.table.reach(seat, self.board.homes[seat])
            self.table.wait(seconds)
            self.table.reach(seat, self.board.homes[seat])
        self.board.lay(seat)
        self.table.reach(seat, self.board.homes[seat])
        self.table.wait(1.4)

    def _pink(self, me):
        self._clear_doubts()
        if self.chance.random() < 0.8:
            self._guess(me)
        else:
            self.tokens[me] += 1
            self.screen.touch("yes")

    def _blue(self, me):
        self._on_blue, self._swapped[me] = me, self.chance.random() < 0.45
        if self._swapped[me]:
            self.chance.shuffle(self.hands[me])
            self._lift(me, self.chance.choice((0, 1, 1.4, 2, 3)))
        self.table.wait(1)
        self._clear_doubts()

    def _judge_swap(self):
        if self._on_blue is not None:
            seat, swapped, self._on_blue = self._on_blue, self._swapped[self._on_blue], None
            last = next(one for one in reversed(self._host.journal.events) if one.player == seat)
            self.count["blue stones"] += 1
            self.count["swaps"] += swapped
            if swapped != isinstance(last, Swap):
                self._slip("swap missed" if swapped else "swap invented")
                raise Stuck("the trays differ")

    def _guess(self, me):
        """They guess better than anyone could, to keep the game short."""
        target = self._other(me)
        hand = self.hands[target]
        magician = hand[0] if self.chance.random() < 0.75 else self.chance.choice(self._cast)
        self.screen.touch(f"cell:{target}:{magician}", "yes" if (right := magician == hand[0]) else "no")
        for seat in [seat for seat in self.seats if seat != me and len(self.hands[seat]) > 1] if right else [me]:
            self.hands[seat].pop()
        if right:
            hand.pop(0)
            self._lift(target, face_up=True)
        for seat in [seat for seat in self.seats if not self.hands[seat]]:
            self.seats.remove(seat)
            del self.board.cards[seat], self.board.pawns[seat]
            self.table.reach(seat, self.board.homes[seat])
            self.table.wait(1.4)


def filmed_game(store, number, turns=_MOST_TURNS):
    """The game's number decides its board, its light, its three to six players and all chance."""
    ruleset, chance, tally = GAMES["magicians"], Random(number), Tally()
    demo, seats = ruleset.demo_boxes[0], tuple(Seat)[: 3 + number % 4]
    box = Box(f"Box {number}", demo.game, {key: demo.contents[key] for key in ("magicians", "questions")})
    store.boxes.save(box)
    host = Host(store, Journal(ruleset, ruleset.new_header([box], players=seats)), Clock())
    host.refresh(camera=True)
    table = FilmedBoard(host, Board(Random(f"board {number}"), seats), Random(f"light {number}"))
    try:
        BoardPlayers(host, table, chance, tally).play(turns)
    except Stuck as stuck:
        tally.slips.append(f"STUCK in turn {tally.counts['turns']}: {stuck}")
    return tally
