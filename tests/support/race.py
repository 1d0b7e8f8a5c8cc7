"""A third game, which the product has never heard of: the first to twelve points wins.

A turn is a roll, which scores its pips, or a star card, which scores five. The moon card is secret.
"""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from unittest.mock import patch

from msgspec import Struct

from calibration.games.catalog import BOX_KINDS
from calibration.teaching.own_box import OwnBox
from companion.art import pieces
from companion.art.cards import STARS, CardArt, back, scenery
from companion.art.icons import IconSet
from companion.art.palette import BLUE, CREAM, RED
from companion.core.arrivals import in_order
from companion.core.box import Box, BoxSpec
from companion.core.game import FORMAT, Event, Game, Header
from companion.core.guide import Guide, Rule
from companion.core.prompt import Choice, Draft, Line, Prompt, enter
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation
from companion.core.snapshots import BACK
from companion.core.table import Layout, TableSpec, Zone, ZoneKind
from companion.core.views import GameViews
from companion.demo_table.game import DemoAction, DemoGame
from companion.demo_table.table_top import DIE
from companion.games.catalog import DEMO_BOXES, GAMES, register
from ui.games.catalog import GAME_UIS
from ui.games.plugin import GameUI
from ui.screens.game import GameScreen
from ui.screens.teaching.capture import CaptureOne
from ui.screens.teaching.teacher import Teacher, TeachingStep

GOAL = 12
ZONES = Zone(ZoneKind.DIE, 0, (0.55, 0.25, 0.9, 0.8)), Zone(ZoneKind.QUESTION, 0, (0.08, 0.15, 0.44, 0.85))


class Points(Event, frozen=True):
    player: Seat
    points: int


class Contents(Struct, frozen=True):
    bonuses: dict[str, int] = {}


class Board(Struct, frozen=True):
    points: dict[Seat, int]


@dataclass(frozen=True)
class Race(Game):
    header: Header
    points: dict
    turn: Seat | None
    winner: Seat | None = None

    def is_out(self, seat):
        return False

    def _after(self, event):
        self.check_turn(event.player)
        points = {**self.points, event.player: self.points[event.player] + event.points}
        if points[event.player] >= GOAL:
            return replace(self, points=points, turn=None, winner=event.player)
        return replace(self, points=points, turn=self.opponents(event.player)[0])

    def summary(self, view=None, notes=None):
        return {"turn": self.turn, "winner": self.winner, "points": self.points}


def prompt(position):
    game = position.game
    if game.winner:
        return Prompt(game.winner, f"{game.name(game.winner)} is home")
    sheet = [Choice(f"die:{pips}", "", enter(Points(game.turn, pips)), f"die:{pips}") for pips in range(1, 7)]
    return Prompt(game.turn, f"{game.name(game.turn)}, race on", sheet=sheet)


def see(position, sighting):
    match sighting:
        case DieObservation(pips, sure=True, stale=False):
            return enter(Points(position.game.turn, pips))
        case CardObservation(label, sure=True, stale=False, again=False):
            return enter(Points(position.game.turn, position.boxes_in_play[0].contents["bonuses"][label]))
    return None


RULESET = Ruleset(
    id="race",
    title="Race",
    players=range(2, 4),
    levels={"plain": ("Plain", "bulb")},
    default_level="plain",
    boxes=range(1, 2),
    box=BoxSpec(Contents, "bonuses"),
    demo_boxes=(Box("demo-race", "race", {"bonuses": {"star": 5, "moon": 9}}, demo=True),),
    demo_titles={"demo-race": "Race"},
    header=Header,
    events=Points,
    drafts=Draft,
    start=lambda header: Race(header, dict.fromkeys(header.players, 0), header.players[0]),
    new_header=lambda boxes, **fields: Header(format=FORMAT, game="race", boxes=(boxes[0].name,), **fields),
    prompt=prompt,
    forced=lambda position: None,
    table=TableSpec(
        lambda players, boxes: Layout(ZONES),
        zone_names={ZoneKind.QUESTION: ("Bonus", "card")},
        die=True,
        secret_faces=lambda header: ["moon"],
    ),
    reconcile=partial(in_order, see),
    views=GameViews(lambda position, prompt: Board(position.game.points)),
    guide=Guide(lambda header: [("die:1", "Find a die.")], {"win": Rule("trophy", "Goal", "Twelve.")}, lambda _: "win"),
    news=lambda position: "",
    history=lambda position: range(len(position.events)),
    line=lambda position, at: Line(at, position.events[at].player, f"+{position.events[at].points}"),
    report=lambda game, summary: [f"{seat}: {points}" for seat, points in summary["points"].items()],
)


def face(pen, chance, ground, outline):
    scenery(pen, chance, STARS, ground)
    pen.at(scale=0.4).fill(outline, CREAM)


class RaceBox(OwnBox[Contents]):
    ruleset, stem = RULESET, "bonus"

    @staticmethod
    def card_art(box):
        star, moon = partial(face, ground=RED, outline=STARS[0]), partial(face, ground=BLUE, outline=STARS[1])
        return CardArt({"star": star}, {BACK: partial(back, motifs=STARS, emblem=pieces.trophy), "moon": moon})


class RaceTeacher(Teacher[RaceBox]):
    def steps(self):
        return [TeachingStep("star", "The star", "card", "", self.filming(partial(CaptureOne, label="star")))]

    def caption_of(self, meaning):
        return f"+{meaning}"

    def drawing(self, label):
        return "card"


class RaceDemo(DemoGame[Race]):
    def deal(self):
        self.box = self.game.header.boxes[0]

    def follow(self):
        self.top.roll(None)

    def actions(self):
        rolls = [DemoAction(f"roll:{n}", "", f"die:{n}", partial(self.top.roll, n, 2 * DIE)) for n in (3, 4, 6)]
        return rolls + [DemoAction(label, label, "card", partial(self.draw, label)) for label in ("star", "moon")]

    def draw(self, label):
        self.top.draw_question(self.faces.of(self.box, label), on_top=False)


class RaceScreen(GameScreen[Board]):
    def draw_status(self, page, rect):
        page.text(rect, " – ".join(map(str, self.board.points.values())))

    def draw_table(self, page, rect):
        self.draw_sheet(page, rect)


@contextmanager
def plugged_in():
    """An entry in each of the three catalogs is all that it takes."""
    ui = GameUI(screen=RaceScreen, teacher=RaceTeacher, demo=RaceDemo, icons=IconSet({"game:race": pieces.trophy}))
    with patch.dict(GAMES), patch.dict(DEMO_BOXES), patch.dict(BOX_KINDS, race=RaceBox), patch.dict(GAME_UIS, race=ui):
        register(RULESET)
        yield
