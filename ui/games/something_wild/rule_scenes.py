"""The rules of Something Wild, acted out by the players at the table."""

from collections.abc import Callable

from companion.core.guide import Rule
from companion.core.moments import Handover
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, Power
from ui.games.something_wild.scenes import WildDirector
from ui.screens.scenes.scene import Scene

_POWER = Power(Colour.RED, Effect(PowerKind.EXTRA_PLAY))
_CARD = 100, 140


class WildGuide(WildDirector):
    """The director, with a scene for each rule."""

    def rule(self, key: str, rule: Rule) -> Scene:
        me, other = self.pair
        scenes: dict[str, Callable[[], Scene]] = {
            "reveal": self._reveal,
            "play": self._play,
            "figure": lambda: self.figure(Handover("figure:0", other, me)),
            "power": self._power,
            "score": self._score,
            "discard": self._discard,
            "win": self._goal,
        }
        return scenes[key]() if key in scenes else super().rule(key, rule)

    def _reveal(self) -> Scene:
        scene = Scene()
        for number in range(3):
            scene.put("card:back", (170, 170), (330 - 6 * number, 134 - 5 * number))
        scene.turn_over("card:back", _POWER, (170, 170), (312, 118), 0.9).then(0.3, scale=1)
        scene.put("prop:pointer", 74, (200, 200)).then(0.8, (244, 180)).then(0.6, (200, 200))
        scene.put("figure:0", 150, (510, 130))
        return scene

    def _play(self) -> Scene:
        scene = Scene()
        scene.put("card:back", 104, (50, 124))
        self.enter(scene, self.pair[0], 110, (262, 120), "glad", 3.4)
        scene.hand("card:back", 56, (96, 124), (204, 124), 0.2, 38)
        scene.arrow((324, 124), (394, 124), 1.5, 38)
        scene.pop(Card("red-5"), _CARD, (290, 124), 1.4).then(0.7, (452, 124), hop=20)
        scene.put(_POWER, _CARD, (574, 124)).cheers(2.6)
        scene.pop("prop:right", 48, (513, 48), 2.6)
        scene.put("figure:0", 120, (706, 130)).cheers(3.2, 30)
        scene.rays((706, 126), 190, 3.1, 1)
        return scene

    def _power(self) -> Scene:
        scene = self.power(self.pair[0], _POWER, ())
        scene.pop("figure:0", 130, (110, 130))
        return scene

    def _score(self) -> Scene:
        scene = Scene()
        for x, cards, time in ((200, "red-4 blue-4 green-4", 0), (580, "blue-1 blue-2 blue-3", 1.8)):
            for number, card in enumerate(cards.split(), -1):
                scene.pop(Card(card), _CARD, (x + 108 * number, 146), time + 0.3 * (number + 1)).cheers(time + 1.1)
            scene.pop("prop:right", 60, (x, 38), time + 1.1)
        return scene

    def _discard(self) -> Scene:
        scene = Scene()
        for number, card in enumerate(("red-2", "blue-7", "green-4", "purple-1", "red-8")):
            scene.pop(Card(card), (72, 100), (48 + 78 * number, 124), number * 0.2)
        scene.put("place:discard", 110, (716, 124))
        scene.hand(Card("yellow-9"), (72, 100), (430, 124), (650, 124), 1.4)
        return scene

    def _goal(self) -> Scene:
        scene, needed = Scene(), min(self.view.board.powers_to_win, 5)
        self.enter(scene, self.pair[0], 130, (90, 120), "glad", 0.6 * needed + 0.5)
        pitch = min(330 / needed, 108)
        for number, colour in zip(range(needed), Colour, strict=False):
            place = (345 + pitch * (number - (needed - 1) / 2), 124)
            scene.pop(Power(colour, Effect(PowerKind.EXTRA_PLAY)), (pitch - 8, 140), place, 0.3 + 0.6 * number)
        scene.arrow((520, 124), (606, 124), 0.6 * needed)
        scene.pop("trophy", 140, (690, 124), 0.6 * needed + 0.5)
        scene.rays((690, 120), 220, 0.6 * needed + 0.4, 1)
        return scene
