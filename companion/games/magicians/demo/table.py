"""The magician game on the demo table."""

from companion.core.seats import Seat
from companion.core.table import ZoneKind
from companion.demo_table.game import DemoAction, DemoGame
from companion.demo_table.table_top import DIE
from companion.games.magicians.demo import contents as demo
from companion.games.magicians.prompts import asked_player, questions
from companion.games.magicians.prompts.drafts import Asking, Guessing, Hearing
from companion.games.magicians.rules.box import Question, Stone, contents_of
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import _


class MagicianDemo(DemoGame[Magicians]):
    """A die, a deck of questions, and a hidden magician for each player."""

    def deal(self) -> None:
        self._box = next(iter(self.game.header.boxes), "")
        self._deck: list[str] = []
        self._secrets: dict[Seat, str] = {}
        self._rolled: int | None = None

    def follow(self) -> None:
        if self.position.draft is None:
            self.top.set_stack(ZoneKind.QUESTION, 0, [])
            if self.game.pips != self._rolled:
                self._rolled = None
                self.top.roll(None)
        for seat, tray in self.game.trays().items():
            if self._secrets.get(seat) not in tray:
                self._secrets[seat] = self.chance.choices(list(tray), list(tray.values()))[0]

    def actions(self) -> list[DemoAction]:
        game, position = self.game, self.position
        if position.draft is not None:
            return []
        actions = []
        if game.step is TurnStep.START and game.header.has_turns:
            actions.append(DemoAction("roll", _("Roll the die"), "die:5", self._roll))
        may_land = game.step is TurnStep.ROLLED and not {Stone.YELLOW, Stone.GREEN}.isdisjoint(game.in_reach)
        due = (
            not game.header.has_turns
            or game.step is TurnStep.QUESTION
            or may_land
            or questions.green_after_all(position)
        )
        if due and self._cards():
            actions.append(DemoAction("draw", _("Draw a question card"), "question", self._draw))
        return actions

    def whisper(self) -> str:
        match self.position.draft:
            case Asking(question) as draft if not question.take and (
                asked := asked_player.target_of(self.position, draft)
            ):
                target, yes = asked, self._secrets.get(asked) in question.yes_for
            case Hearing(Seat() as target, Question() as question, earlier=False):
                yes = self._secrets.get(target) in question.yes_for
            case Guessing(Seat() as target, str(magician)):
                yes = self._secrets.get(target) == magician
            case _:
                return ""
        name = self.game.name(target)
        return (
            _("{name}’s hidden magician says Yes.", name=name)
            if yes
            else _("{name}’s hidden magician says No.", name=name)
        )

    def _cards(self) -> list[str]:
        known = contents_of(self.position).questions
        labels = demo.DECK if self._box == demo.BOXES[0].name else self.faces.labels(self._box)
        return [label for label in labels if label in known]

    def _roll(self) -> None:
        self._rolled = self.chance.randint(1, 6)
        self.top.roll(self._rolled, 2 * DIE)  # Large enough to be seen on a small screen.

    def _draw(self) -> None:
        if not self._deck:
            self._deck = self._cards()
            self.chance.shuffle(self._deck)
        if (face := self.faces.of(self._box, self._deck.pop())) is not None:
            self.top.draw_question(face, on_top=False)
