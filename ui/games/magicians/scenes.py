"""The scenes of the magician game's big moments."""

from companion.core.moments import Handover, Moment, MomentKind
from companion.core.seats import Seat
from ui.screens.scenes.director import Director, Mood
from ui.screens.scenes.scene import FLIGHT, WIDE, Label, Scene
from ui.toolkit.animation import Point
from ui.toolkit.page import Rect

CARD = 110, 132


class MagicianDirector(Director):
    """Stages guesses, with the box's own portraits."""

    def character(self, seat: Seat, mood: Mood) -> object:
        return f"character:{mood}:{seat}:{self.view.players[seat].colour}"

    def back(self, seat: Seat) -> str:
        return f"back:{seat}:{self.view.players[seat].colour}"

    def scene(self, moment: Moment, size: Point = WIDE) -> Scene:
        if moment.other is None:
            return super().scene(moment, size)
        portrait = self.picture(moment.picture)
        if moment.kind is MomentKind.RIGHT:
            return self.right(moment.who, moment.other, portrait, moment.handovers[1:])
        return self.wrong(moment.who, moment.other, portrait)

    def right(self, guesser: Seat, target: Seat, portrait: object, takes: tuple[Handover, ...]) -> Scene:
        """The magician turns over and goes to the guesser, and after it a card from each hand."""
        scene, others = Scene(), [take for take in takes if take.giver != target]
        x, taker, reach = (66, 430, 92) if others else (120, 630, 100)
        own = [take for take in takes if take.giver == target]
        start, end = (x + 66, 80 if own else 112), (taker - reach, 96 if own else 112)
        self.enter(scene, target, 116, (x, 124), "sad", 0.7)
        self.enter(scene, guesser, 160, (taker, 118), "glad", 1.3)
        scene.arrow(start, end, 0.9, 54)
        rest = scene.resting(start, end, 54)
        face = scene.turn_over(self.back(target), portrait, CARD, (start[0] + 44, 104), 0.35)
        face.until(1).then(FLIGHT, rest, hop=12, scale=1, turn=4)
        scene.pop("prop:right", 50, (rest[0] - 50, rest[1] - 52), 1.7)
        for take in own:
            scene.hand(take.thing, 60, (x + 70, 198), (taker - reach + 4, 182), 1.5, 34)
        for number, take in enumerate(others):
            pitch, seat = min(240 / len(others), 112), Seat(take.giver)
            y = 120 + pitch * (number - (len(others) - 1) / 2)
            if len(others) < 3:
                self.enter(scene, seat, 76, (722, y - 12))
            else:
                scene.put(self.character(seat, "calm"), 56, (676, y))
                scene.labels.append(Label(Rect(704, y - 20, 76, 40), self.name(seat)))
            giver, tip = (676 if len(others) < 3 else 646, y), (taker + reach, 120 + (y - 120) * 0.55)
            scene.hand(take.thing, min(pitch - 12, 60), giver, tip, 1.5 + number * 0.15, 32)
        scene.rays((taker, 118), 270, 1.1)
        scene.sparks((taker, 112), 96, 1.4)
        return scene

    def wrong(self, guesser: Seat, target: Seat, portrait: object) -> Scene:
        """The guess is crossed out, and a card goes from the guesser."""
        scene = Scene()
        self.enter(scene, guesser, 150, (100, 130), "sad", 0.7)
        self.enter(scene, target, 150, (680, 130), "glad", 1.9)
        scene.pop("prop:thought", 146, (226, 72))
        scene.pop(portrait, (88, 106), (239, 69), 0.1).shakes(0.6)
        scene.pop("prop:wrong", 64, (292, 100), 0.6)
        scene.hand(self.back(guesser), 116, (190, 176), (590, 176), 1.1, 54)
        return scene

    def out(self, seat: Seat) -> Scene:
        scene = super().out(seat)
        for number in (-1, 0, 1):
            place = (90 + 26 * number, 130 + 5 * abs(number))
            scene.put(self.back(seat), 84, place, turn=16 * number).then(0.7, (place[0], 50), alpha=0)
        scene.pop("card:none", 104, (90, 126), 0.6)
        return scene
