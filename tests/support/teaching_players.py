"""Two players who lay real pieces under the camera, and touch the kiosk only when it asks them to."""

from random import Random

from companion.games.magicians.prompts import drafts as magician_drafts
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.game import TurnStep
from companion.games.something_wild.prompts import card_play
from companion.games.something_wild.rules.cards import DECK
from companion.games.something_wild.rules.power_kinds import PowerKind
from tests.support.teaching_table import POWERS, QUESTIONS, marks, power_keys


class Players:
    def __init__(self, table, seed):
        self.table, self.visit, self.chance = table, table.visit, Random(seed)
        self.turns = 0
        self.lessons = []  # The touches that each unknown card cost.
        table.scene.pieces.clear()
        self.let_it_look()

    @property
    def game(self):
        return self.visit.game

    @property
    def draft(self):
        return self.visit.host.journal.draft

    def let_it_look(self):
        frame = self.visit.kiosk.camera.feed.latest = self.table.scene.picture()
        for _frame in range(10):
            self.visit.kiosk.camera.watcher.loop.step(frame)
            self.visit.wait(0.4)
        assert self.visit.host.refusal is None

    def teach(self, *keys):
        self.visit.touch(*keys)
        self.lessons.append(len(keys))

    def play(self):
        while self.game.winner is None:
            self.turn()
            self.turns += 1
            assert self.turns < 150, "the game does not end"
        return self


class WildPlayers(Players):
    def __init__(self, table, seed):
        super().__init__(table, seed)
        self.deck, self.pile = self.chance.sample(DECK, 45), self.chance.sample(list(POWERS), 10)
        self.hands = {seat: [self.deck.pop() for _card in range(3)] for seat in self.game.playing}
        self.rows = {seat: {} for seat in self.game.playing}

    def turn(self):
        if self.game.reveals_due:
            self._turn_up(self.pile.pop())
        me = card_play.next_to_play(self.game)
        hand, row = self.hands[me], self.rows[me]
        hand.append(self.deck.pop())
        hand.remove(card := max(hand, key=lambda one: sum(_go_together(one, other) for other in (*row, *row, *hand))))
        row[card] = min(set(range(6)) - set(row.values()))
        self.table.card(card, card, 0.2 + 0.12 * row[card], 0.82 if me == self.game.playing[0] else 0.18)
        self.let_it_look()
        self._name(card)
        assert sorted(self.game.players[me].table) == sorted(row), self.visit.words
        if self.game.turn == me and self.game.scores:
            self._take(me, self.game.scores[0].cards)
        elif len(row) > 5:
            self._take(me, [min(row, key=lambda one: sum(_go_together(one, other) for other in row))])

    def _name(self, card):
        host = self.visit.host
        if host.has_a_question and host.prompt.picture in DECK:
            self.visit.press("yes" if host.prompt.picture == card else "no")
        if host.asks == "Which card is this?":
            self.teach(f"pick:{card}")

    def _take(self, seat, cards):
        for card in cards:
            del self.rows[seat][card], self.table.scene.pieces[card]
            self.deck.insert(0, card)
        self.let_it_look()
        assert sorted(self.game.players[seat].table) == sorted(self.rows[seat])

    def _turn_up(self, label):
        power = POWERS[label]
        self.table.card("pile", label, 0.5, 0.5)
        self.let_it_look()
        if self.visit.host.asks == "Is this the new power?":
            self.visit.press("yes" if self.visit.host.prompt.picture == power else "no")
        if self.game.reveals_due or self.draft:
            another = ["reveal:new"] * ("reveal:new" in self.visit.page.targets)
            self.teach(*another, *power_keys(power), *["yes"] * (power.effect.kind is PowerKind.MANUAL))
        shown = self.game.powers[self.game.piles["a"]]
        assert (shown.colour, shown.effect.kind, shown.effect.cards) == (
            power.colour,
            power.effect.kind,
            power.effect.cards,
        )


def _go_together(one, other):
    return one != other and (
        one.number == other.number or (one.colour is other.colour and abs(one.number - other.number) < 3)
    )


class MagicianPlayers(Players):
    def __init__(self, table, seed):
        super().__init__(table, seed)
        self.deck, self.secrets = [], {}

    def turn(self):
        me, trays = self.game.player, self.game.trays()
        (other,) = self.game.opponents(me)
        if self.secrets.get(other) not in trays[other]:
            self.secrets[other] = self.chance.choice(sorted(trays[other]))
        ripe = max(trays[other].values()) >= 0.5
        if ripe and self.game.players[me].tokens:
            self.visit.press("yes")
            self._guess(other)
            return
        self._roll(self.chance.randint(1, 6))
        liking = (Stone.PINK, Stone.GREEN, Stone.YELLOW) if ripe else (Stone.GREEN, Stone.YELLOW, Stone.PINK)
        stone = next(one for two in [self.chance.sample(list(Stone), 2)] for one in liking if one in two)
        if stone is Stone.PINK:
            self.visit.touch("stone:pink")
            self._guess(other) if ripe else self.visit.press("yes")
        for _card in range({Stone.YELLOW: 1, Stone.GREEN: 2}.get(stone, 0)):
            self._ask(other)

    def _roll(self, pips):
        self.table.scene.pieces.clear()
        self.table.die(pips, 0.15 + 0.05 * (self.turns % 5), self.chance.uniform(0.35, 0.7))
        self.let_it_look()
        if isinstance(self.draft, magician_drafts.Rolling):
            self.visit.press("yes") if self.draft.seen == pips else self.visit.press("no").touch(f"die:{pips}")
        assert (self.game.step, self.game.pips) == (TurnStep.ROLLED, pips)

    def _guess(self, other):
        tray = self.game.trays()[other]
        magician = max(tray, key=tray.get)
        self.visit.touch(f"cell:{other}:{magician}").press("yes" if magician == self.secrets[other] else "no")

    def _ask(self, other):
        self.deck = self.deck or self.chance.sample(list(QUESTIONS), len(QUESTIONS))
        question = QUESTIONS[label := self.deck.pop()]
        if self.table.scene.pieces.pop("question", None):
            self.let_it_look()
        self.table.card("question", label, 0.74, 0.5, 200)
        self.let_it_look()
        if isinstance(self.draft, magician_drafts.Doubt):
            meant = self.visit.host.prompt.picture == ("take" if question.take else f"about:{label}")
            self.visit.press("yes" if meant else "no")
        if isinstance(self.draft, magician_drafts.Picking):
            self.teach(f"ask:{label}", *([] if question.take else [*marks(label), "yes"]))
        if not question.take:
            assert self.draft.question == question
            self.visit.press("yes" if self.secrets[other] in question.yes_for else "no")
