"""Makes the scenes that every game has. A game's own director adds the rest."""

from collections.abc import Callable
from typing import Literal

from companion.core.guide import Rule
from companion.core.moments import Moment, MomentKind
from companion.core.seats import Seat
from companion.host.views import TableView
from ui.screens.scenes.scene import TALL, WIDE, Label, Scene
from ui.toolkit.animation import Actor, Point
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER

Mood = Literal["calm", "glad", "sad", "blind"]


class Director:
    """Stages moments and rules with the players of one table."""

    def __init__(self, view: TableView, picture: Callable[[object], object]) -> None:
        """`picture` gives what the screen shows for one of the view's pictures, such as the owner's photo."""
        self.view, self.picture = view, picture

    def character(self, seat: Seat, mood: Mood) -> object:
        return self.view.players[seat].badge

    def enter(self, scene: Scene, seat: Seat, size: float, place: Point, mood: Mood = "calm", time: float = 0) -> Actor:
        """A player with their name, who is calm until `time`."""
        width = min(max(size * 1.3, 110), scene.size[0])
        scene.labels.append(Label(Rect(place[0] - width / 2, place[1] + size / 2 + 2, width, 28), self.name(seat)))
        if time:
            scene.put(self.character(seat, "calm"), size, place).until(time).then(0, alpha=0)
        actor = scene.put(self.character(seat, mood), size, place, time)
        return {"glad": actor.cheers, "sad": actor.shakes}.get(mood, actor.until)(time)

    def name(self, seat: Seat) -> str:
        return self.view.players[seat].name

    def draw(self, page: Page, rect: Rect, moment: Moment, began: float) -> None:
        """Under its headline. A low room has the headline at the side, and a narrow one has none."""
        narrow, won = rect.w < 2 * TALL[0], moment.kind is MomentKind.WIN
        if narrow:
            page.panel(rect.inset(3, 2))
            rect = rect.inset(3, 4)
        elif rect.h < WIDE[1]:
            title, rect = rect.cut_left(rect.w * 0.3)
            page.text(title.inset(6), moment.title, 38, AMBER, bold=True)
        else:
            title, rect = rect.inset(6, 0).cut_top(64 if won else 52)
            page.text(title, moment.title, 54 if won else 44, AMBER, bold=True)
            text, rect = rect.cut_top(30)
            page.text(text, moment.text, 18 if won else 22, bold=not won)
        self.scene(moment, TALL if narrow else WIDE).draw(page, rect, began)

    def scene(self, moment: Moment, size: Point = WIDE) -> Scene:
        return self.out(moment.who) if moment.kind is MomentKind.OUT else self.win(moment.who)

    def out(self, seat: Seat) -> Scene:
        scene = Scene()
        scene.pop("prop:door", 200, (620, 112), 0.2)
        scene.arrow((360, 130), (530, 130), 0.8, 60)
        self.enter(scene, seat, 170, (250, 110), "sad", 0.5)
        return scene

    def win(self, winner: Seat) -> Scene:
        scene = Scene()
        scene.put("prop:podium", 190, (390, 212))
        hero = scene.pop(self.character(winner, "glad"), 150, (390, 116))
        crown = scene.pop("prop:crown", 76, (398, 22), 0.4, 12).then(0.3, (398, 34))
        for actor in (hero, crown):
            actor.cheers(1.3, 12).cheers(2.4, 12)
        scene.pop("trophy", 104, (524, 184), 0.7, 6).cheers(2)
        others = [seat for seat in self.view.players if seat != winner]
        for number, (seat, x) in enumerate(zip(others, (236, 640, 144, 726, 52), strict=False)):
            scene.pop(self.character(seat, "calm"), 78, (x, 198), 0.9 + number * 0.12).cheers(1.7 + number * 0.2, 10)
        scene.rays((390, 120), 300, 0.1, 3.5)
        scene.confetti(0.5)
        return scene

    def rule(self, key: str, rule: Rule) -> Scene:
        """Unless the game acts it out, its pictures come one after the other."""
        scene, pictures = Scene(), rule.picture if isinstance(rule.picture, tuple) else (rule.picture,)
        pitch = min(740 / len(pictures), 170)
        for number, picture in enumerate(pictures):
            scene.pop(picture, pitch * 0.85, (390 + pitch * (number - (len(pictures) - 1) / 2), 120), number * 0.35)
        return scene

    @property
    def pair(self) -> tuple[Seat, Seat]:
        """Whose turn it is and the next player, to act out a rule."""
        seats = list(self.view.players)
        at = seats.index(self.view.turn or seats[0])
        return seats[at], seats[(at + 1) % len(seats)]
