"""An owner at a simulated table, with two boxes that the product has never seen."""

from functools import cache
from random import Random
from unittest.mock import patch

import cv2
import numpy as np

from calibration.demo_cards import card_face
from companion.core.box import Box
from companion.core.serialization import to_plain
from companion.demo_table.drawn_table import CardPiece, DiePiece, DrawnTable
from companion.games.magicians.rules import box as magicians
from companion.games.something_wild.rules import box as wild
from companion.games.something_wild.rules.cards import Colour
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards, Power
from ui.screens.teaching.teacher import Teacher
from ui.screens.work import finish_work

SIZE, CARD = (960, 540), 124
EFFECTS = (
    *(Effect(PowerKind.ANY_NUMBER, NamedCards(number=number)) for number in (3, 7, 9)),
    Effect(PowerKind.SWAP),
    Effect(PowerKind.ANY_COLOUR, NamedCards(colour=Colour.RED)),
    Effect(PowerKind.ANY_NUMBER, NamedCards(colour=Colour.BLUE)),
    Effect(PowerKind.EXTRA_PLAY),
    *(Effect(PowerKind.ANY_COLOUR, NamedCards(number=number)) for number in (2, 8)),
    Effect(PowerKind.MANUAL, text="Pass", scores=False),
)
POWERS = {f"p{at}": Power(colour, EFFECTS[at]) for at, colour in enumerate((*Colour, *Colour))}
ZOO = Box("Zoo", "something-wild", to_plain(wild.Contents(POWERS)))

_HAS = ("hat cat wand", "hat cat book", "hat wand star", "hat book", "cat wand book", "cat star", "wand", "book star")
CAST = magicians.Contents({f"m{at + 1}": magicians.Magician("", tuple(has.split())) for at, has in enumerate(_HAS)})
QUESTIONS = {about: CAST.question_about(about) for about in ("hat", "cat", "wand", "book", "star")}
QUESTIONS["take"] = magicians.Question(take=True)
TOWER = Box("Tower", "magicians", to_plain(magicians.Contents(CAST.magicians, QUESTIONS)))


@cache
def face(label):
    box = TOWER if label in (*CAST.magicians, *QUESTIONS) else ZOO
    drawn = np.asarray(card_face(box, label, 240))
    return np.ascontiguousarray(np.where(drawn[..., 3:] > 250, drawn[..., 2::-1], 255), np.uint8)


def suit(colour):
    return [f"{colour}-{number}" for number in range(1, 10)]


def spread(labels, columns=5, size=SIZE, height=CARD, seed=0):
    """In rows, a little askew."""
    chance, rows = Random(seed), -(-len(labels) // columns)
    for at, label in enumerate(labels):
        x = size[0] / 2 + (at % columns - (min(columns, len(labels)) - 1) / 2) * height * 0.98
        y = size[1] / 2 + (at // columns - (rows - 1) / 2) * height * 1.25
        centre = (x + chance.uniform(-0.04, 0.04) * height, y + chance.uniform(-0.06, 0.06) * height)
        yield CardPiece(face(label), centre, height, chance.uniform(-5, 5))


def leaning(picture, lean=(-0.45, 0)):
    """Through a camera that leans by so many radians about each of its axes."""
    height, width = picture.shape[:2]
    lens = np.array([[0.8 * width, 0, width / 2], [0, 0.8 * width, height / 2], [0, 0, 1]])
    turn = cv2.Rodrigues(np.array([*lean, 0.0]))[0]
    onto = lens @ np.column_stack([turn[:, 0], turn[:, 1], (0, 0, 1)]) @ np.linalg.inv(lens)
    return cv2.warpPerspective(picture, onto, (width, height), borderMode=cv2.BORDER_REFLECT)


class Table:
    """Hands the kiosk its frames, as the camera's thread would."""

    def __init__(self, visit, size=SIZE):
        self.visit, self.scene = visit, DrawnTable(size=size)
        self.lens = lambda picture: picture

    def lay(self, labels, **how):
        self.scene.pieces = dict(enumerate(spread(labels, size=self.scene.size, **how)))
        return self.show()

    def card(self, key, label, across, down, height=CARD):
        width, depth = self.scene.size
        self.scene.pieces[key] = CardPiece(face(label), (across * width, down * depth), height, 3)
        return self

    def die(self, pips, across, down):
        width, depth = self.scene.size
        self.scene.pieces["die"] = DiePiece(pips, (across * width, down * depth), 28, 3, pips)
        return self

    def show(self):
        self.visit.kiosk.camera.feed.latest = self.lens(self.scene.picture())
        return rest(self.visit)


def rest(visit):
    """Until the screen has read what lies still on the table, or done whatever else it had begun."""
    for _moment in range(3):
        visit.wait()
        finish_work()
    visit.wait()
    return visit


def without_print():
    """Each card is told by touch. A reading would come from another thread, and race the fingers."""
    return patch.object(Teacher, "read", lambda *_arguments: None)


def power_keys(power):
    effect, cards = power.effect, power.effect.cards
    keys = [f"colour:{power.colour}", "kind:scoring" if effect.trusts_score else f"kind:{effect.kind}"]
    keys += [f"way:{effect.source}:{effect.to}"] if effect.way else []
    return keys + ([f"cards:{cards.number or cards.colour}"] if cards else [])


def marks(about):
    return [f"magician:{key}" for key in QUESTIONS[about].yes_for]


def new_box(visit, game):
    return visit.touch("boxes", "yes", f"game:{game}")


def numbered_box(visit):
    """A new magician box, whose eight have been laid in a row."""
    new_box(visit, "magicians").touch("magicians")
    return visit.touch(*["numbers"] * ("numbers" in visit.page.targets), "yes", "later")
