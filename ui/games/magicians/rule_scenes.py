"""The magician game's rules, acted out by the players at the table."""

from collections.abc import Callable

from companion.core.guide import Rule
from companion.core.moments import Handover
from ui.games.magicians.scenes import MagicianDirector
from ui.screens.scenes.scene import Scene

_PATH = ("yellow", "blue", "green", "yellow", "pink", "green")


class MagicianGuide(MagicianDirector):
    """The director, with a scene for each rule of a turn."""

    def rule(self, key: str, rule: Rule) -> Scene:
        scenes: dict[str, Callable[[], Scene]] = {
            "roll": self._roll,
            "draw": self._draw,
            "ask": self._ask,
            "take": self._take,
            "pink": self._pink,
            "guess": self._guess,
            "blue": self._swap,
            "peek": self._peek,
            "win": self._goal,
        }
        return scenes[key]() if key in scenes else super().rule(key, rule)

    def _portrait(self, number: int) -> object:
        return self.picture(f"magician:{list(self.view.board.magicians)[number]}")

    def _roll(self) -> Scene:
        scene = Scene()
        for number, pips in enumerate((5, 2, 6)):
            die = scene.put(f"die:{pips}", 100, (50 + 14 * number, 120), 0.3 * number)
            die.then(0.3, (64 + 14 * number, 120), hop=50 - 14 * number, turn=90).then(0, alpha=0)
        scene.put("die:3", 100, (92, 120), 0.9).then(0.2, scale=1.2).then(0.2, scale=1)
        for number, colour in enumerate(_PATH):
            scene.put(f"stone:{colour}", 82, (240 + 96 * number, 186))
        pawn = scene.put(self.character(self.pair[0], "calm"), 104, (336, 100)).until(1.5)
        for step in (1, 2, 3):
            pawn.then(0.6, (336 + 96 * step, 100), hop=44)
            if step < 3:
                scene.pop(f"die:{step}", 34, (336 + 96 * step, 120), 1.9 + 0.6 * step)
        scene.pop("die:3", 34, (690, 70), 3.3)
        return scene

    def _draw(self) -> Scene:
        scene = Scene()
        for y, colour, things, time in ((60, "yellow", ("cat",), 0), (180, "green", ("hat", "wand"), 1.5)):
            scene.pop(f"stone:{colour}", 100, (190, y), time)
            scene.arrow((260, y), (390, y), time + 0.3)
            for number, thing in enumerate(things):
                scene.pop("prop:speech", 112, (470 + 124 * number, y + 4), time + 0.8 + number * 0.6)
                scene.pop(f"about:{thing}", 64, (470 + 124 * number, y - 5), time + 0.9 + number * 0.6)
        return scene

    def _ask(self) -> Scene:
        scene, (me, other) = Scene(), self.pair
        self.enter(scene, me, 110, (76, 150))
        self.enter(scene, other, 110, (704, 150))
        scene.pop("prop:speech", 104, (164, 58), 0.2)
        scene.pop("about:cat", 60, (164, 50), 0.3)
        scene.pop("prop:right", 76, (640, 52), 1.4)
        for number, magician in enumerate(list(self.view.board.magicians.values())[:4]):
            x, fits = 270 + 88 * number, magician.says_yes("cat") if magician.has else number % 2 == 0
            scene.put(self._portrait(number), (80, 96), (x, 104)).until(2.2).then(0.4, alpha=1 if fits else 0.35)
            marker = scene.put(self.view.players[other].badge, 50, (x, 190))
            if fits:
                marker.cheers(3)
            else:
                marker.until(2.2).then(0.5, scale=0, turn=120)
        return scene

    def _take(self) -> Scene:
        scene, (me, other) = Scene(), self.pair
        self.enter(scene, other, 140, (100, 120))
        self.enter(scene, me, 140, (670, 120), "glad", 1.6)
        scene.hand(self.back(other), 120, (190, 120), (580, 120), 0.5, 54)
        return scene

    def _pink(self) -> Scene:
        scene = Scene()
        scene.pop("stone:pink", 120, (390, 120))
        scene.arrow((320, 120), (210, 120), 0.5)
        scene.pop(self._portrait(0), (110, 132), (130, 120), 0.9)
        scene.pop("place:guess", 56, (176, 64), 1.1)
        scene.arrow((460, 120), (570, 120), 1.7)
        scene.pop("token", 110, (650, 120), 2.1)
        return scene

    def _guess(self) -> Scene:
        me, other = self.pair
        return self.right(me, other, self._portrait(0), (Handover(self.back(other), other, me),))

    def _swap(self) -> Scene:
        scene, me = Scene(), self.pair[0]
        self.enter(scene, me, 140, (130, 120))
        scene.pop("stone:blue", 110, (660, 120))
        scene.hand(self.back(me), 92, (570, 62), (230, 62), 0.5)
        scene.hand(self.back(me), 92, (230, 178), (570, 178), 1.7)
        return scene

    def _peek(self) -> Scene:
        scene, (me, other) = Scene(), self.pair
        self.enter(scene, me, 130, (110, 120))
        scene.put("place:eye", 84, (250, 110)).until(0.9).then(0.15, scale=0.85).then(0.15, scale=1)
        scene.put("prop:pointer", 70, (320, 204)).then(0.9, (266, 160))
        scene.turn_over(self.back(other), self._portrait(2), (110, 132), (420, 116), 2)
        self.enter(scene, other, 130, (660, 120), "blind", 1.3)
        return scene

    def _goal(self) -> Scene:
        scene, (me, other) = Scene(), self.pair
        self.enter(scene, other, 120, (90, 130))
        face = scene.turn_over(self.back(other), self._portrait(0), (110, 132), (230, 124), 1.7)
        face.then(0.3, scale=1)
        scene.pop("place:guess", 70, (330, 170), 0.2).then(0.6, (210, 150)).then(0.5, (280, 70))
        self.enter(scene, me, 140, (520, 130), "glad", 2.3)
        scene.pop("trophy", 130, (680, 130), 2.5)
        scene.rays((680, 126), 220, 2.4, 1)
        return scene
