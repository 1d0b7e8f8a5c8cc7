"""Someone with no box and no camera, who plays on the demo table. Every roll and card goes through the readers."""

import random

from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.views.advice import best_guess
from ui.screens.demo_table import DemoTableScreen


class Newcomer:
    def __init__(self, visit, seed, looked=lambda: None):
        """`looked` is called whenever the screen may have changed."""
        self.visit, self.random, self.looked = visit, random.Random(seed), looked

    def play(self):
        self._let_the_camera_look()
        for _act in range(3000):
            if self.visit.game.winner:
                return self.visit.game.winner
            self._act()
            self.looked()
        raise AssertionError(f"the game does not end: {self.visit.words}")

    def _let_the_camera_look(self):
        kiosk = self.visit.kiosk
        for _frame in range(4):
            kiosk.camera.watcher.loop.step(kiosk.camera.table.read())
            self.visit.wait(0.35)

    def _act(self):
        visit, game, prompt = self.visit, self.visit.game, self.visit.host.prompt
        table = visit.kiosk.camera.table
        if table.whisper:
            visit.press("yes" if table.whisper.endswith("Yes.") else "no")
        elif table.actions and visit.host.journal.draft is None:
            keys = [action.key for action in table.actions]
            visit.touch("table", keys[0] if keys[0] in ("score", "roll") else self.random.choice(keys))
            self.looked()
            while isinstance(visit.window.screen, DemoTableScreen):
                self._let_the_camera_look()
        elif isinstance(game, Magicians) and game.step is TurnStep.PINK:
            seat, magician, _odds = best_guess(game.trays(game.player))
            visit.touch(f"cell:{seat}:{magician}")
        elif prompt.sheet or not (prompt.yes or prompt.no):
            visit.touch(next(iter([*(choice.key for choice in (*prompt.sheet, *prompt.choices)), *sorted(prompt.lit)])))
        else:
            visit.press(self.random.choice([side.key for side in (prompt.yes, prompt.no) if side]))
        self._let_the_camera_look()
