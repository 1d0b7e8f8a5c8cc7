"""The scenes of Something Wild's big moments."""

from msgspec.structs import replace

from companion.core.moments import Handover, Moment, MomentKind
from companion.core.seats import Seat
from companion.games.something_wild.views.board import Board
from ui.screens.scenes.director import Director, Mood
from ui.screens.scenes.scene import FLIGHT, TALL, WIDE, Scene
from ui.toolkit.animation import Actor, Point

_MOST_MOVES = 3  # Of a power that lets the table move any cards. The rows show the rest.


class WildDirector(Director):
    """Stages figures, powers and scores."""

    def scene(self, moment: Moment, size: Point = WIDE) -> Scene:
        match moment.kind:
            case MomentKind.FIGURE:
                return self.figure(moment.handovers[0], size)
            case MomentKind.POWER:
                moves = tuple(replace(one, thing=self.picture(one.thing)) for one in moment.handovers)
                return self.power(moment.who, self.picture(moment.picture), moves, size)
            case MomentKind.SCORE:
                board: Board = self.view.board
                cards = [self.picture(handover.thing) for handover in moment.handovers[:-1]]
                powers = [one.power for one in board.rows[moment.who].powers]
                won = powers.index(moment.picture) + 1 if moment.picture in powers else len(powers)
                return self.score(moment.who, cards, self.picture(moment.picture), (won, board.powers_to_win))
        return super().scene(moment, size)

    def _place(self, scene: Scene, place: str, size: float, at: Point, mood: Mood = "calm", time: float = 0) -> None:
        if place in self.view.players:
            self.enter(scene, Seat(place), size, at, mood, time)
        else:
            scene.put(f"place:{place}", size * 0.85, at)

    def figure(self, handover: Handover, size: Point = WIDE) -> Scene:
        scene = Scene(size)
        if size == TALL:
            giver, taker, start, end, sizes = (90, 28), (90, 250), (90, 88), (90, 210), (54, 76, 76)
        else:
            giver, taker, start, end, sizes = (100, 116), (664, 112), (180, 124), (570, 124), (124, 160, 190)
        self._place(scene, handover.giver, sizes[0], giver)
        self._place(scene, handover.taker, sizes[1], taker, "glad", 1.1)
        scene.hand(self.picture(handover.thing), sizes[2], start, end, 0.1, 50 if size == TALL else 64)
        scene.rays(taker, sizes[1] * 1.7, 0.9, 1)
        scene.sparks(taker, sizes[1] * 0.62, 1.1)
        return scene

    def power(self, user: Seat, power: object, moves: tuple[Handover, ...], size: Point = WIDE) -> Scene:
        """The power flashes, and then its cards move. Its user stands by it, unless the moves show them."""
        scene, moves = Scene(size), () if size == TALL else moves[:_MOST_MOVES]
        if size == TALL:
            card, scale = (90, 104), 0.8
            self.enter(scene, user, 84, (90, 246), "glad", 0.5)
        elif moves:
            card, scale = (110, 104), 0.9
            scene.pop(self.character(user, "glad"), 76, (168, 186), 0.4).cheers(0.8)
            self._moves(scene, moves)
        else:
            card, scale = (490, 120), 1.1
            self.enter(scene, user, 144, (270, 116), "glad", 0.5)
        scene.actors.insert(0, Actor.popping(power, (130 * scale, 180 * scale), card, 0.1, 5).shakes(0.6))
        scene.pop("prop:bolt", 84 * scale, (card[0] - 66 * scale, card[1] + 56 * scale), 0.5, -8)
        scene.rays(card, 180 if size == TALL else 240 * scale, 0.2, 1.4)
        return scene

    def _moves(self, scene: Scene, moves: tuple[Handover, ...]) -> None:
        if len(moves) == 2 and (moves[0].giver, moves[0].taker) == (moves[1].taker, moves[1].giver):
            self._place(scene, moves[0].giver, 112, (300, 112))
            self._place(scene, moves[0].taker, 112, (706, 112))
            scene.hand(moves[0].thing, (74, 104), (370, 60), (636, 60), 0.8)
            scene.hand(moves[1].thing, (74, 104), (628, 176), (378, 176), 1.1)
            return
        for number, move in enumerate(moves):
            pitch = min(240 / len(moves), 150)
            y = 120 + pitch * (number - (len(moves) - 1) / 2)
            for place, x in ((move.giver, 300), (move.taker, 706)):
                self._place(scene, place, pitch - 34, (x, y - 14))
            scene.hand(move.thing, (pitch * 0.6, pitch * 0.85), (372, y - 8), (636, y - 8), 0.8 + number * 0.3)

    def score(self, scorer: Seat, cards: list[object], power: object, progress: tuple[int, int]) -> Scene:
        """The three cards come together, and the power goes to the scorer, whose stars say how many they have."""
        scene, (won, needed) = Scene(), progress
        for number, card in enumerate(cards, -1):
            actor = scene.pop(card, (92, 128), (140 + 92 * number, 134), 0.12 * (number + 1))
            actor.until(0.7).then(0.35, (140 + 70 * number, 128 + 10 * abs(number)), hop=20, turn=13 * number)
        scene.pop("prop:right", 56, (140, 44), 0.9)
        scene.rays((140, 122), 270, 0.7, 1.4)
        scene.hand(power, (104, 144), (284, 122), (556, 122), 1.1, 58)
        self.enter(scene, scorer, 140, (660, 132), "glad", 1.4 + FLIGHT)
        pitch = min(200 / needed, 52)
        for number in range(needed):
            place = (660 + pitch * (number - (needed - 1) / 2), 30)
            scene.put("prop:no-star", pitch, place)
            if number < won:
                (scene.pop if number == won - 1 else scene.put)("prop:star", pitch, place, 2.1 * (number == won - 1))
        return scene
