"""Random touches, presses and changes under the camera. It prefers what it has tried least, so as to get everywhere."""

import random
from collections import Counter

from companion.games.something_wild.rules.cards import DECK
from tests.support.teaching_table import CAST, QUESTIONS, Table, suit
from ui.screens.game import GameScreen
from ui.screens.work import finish_work

FAMILIES = ("cell", "pick", "key", "entry", "card", "ask", "reveal", "magician", "icon", "member", "about", "cards")
RARE = ("camera:", "language:", "delete")


class Monkey:
    def __init__(self, visit, seed):
        self.visit, self.random = visit, random.Random(seed)
        self.table = Table(visit)
        self.tried, self.screens = Counter(), set()

    def step(self):
        visit, luck = self.visit, self.random.random()
        self.screens.add(type(visit.window.screen))
        visit.wait(self.random.choice((0.05, 0.6, 0.6, 0.6, 0.6, 3)))
        if luck < 0.04:
            self._change_the_table()
        elif luck < 0.1:
            visit.press_now(self.random.choice(("yes", "no", "undo")))
        elif luck < 0.16:
            visit.window.finger_down(self._anywhere())
            for _move in range(2):
                visit.wait(self.random.choice((0, 0.5, 1.5)))
                visit.window.finger_moved(self._anywhere())
                assert visit.page
            visit.window.finger_up(self._anywhere())
        else:
            self._touch_something()
        finish_work()
        visit.window.tick()

    def _anywhere(self):
        area = self.visit.page.area
        return self.random.uniform(0, area.w), self.random.uniform(0, area.h)

    def _touch_something(self):
        screen, groups = self.visit.window.screen, {}
        for key, target in self.visit.page.targets.items():
            if target.rect is not None:
                kind = key.partition(":")[0]
                groups.setdefault((type(screen), kind if kind in FAMILIES else key), []).append(target)
        assert groups, f"nothing to touch on {screen}"

        def weight(group):
            key = group[1]
            if isinstance(screen, GameScreen):
                return 0.15 if key in ("menu", "undo", "redo", "rule", "trouble") else 3 if key == "yes" else 1
            return (0.1 if key.startswith(RARE) else 3 if key == "yes" else 1) / (1 + self.tried[group]) ** 2

        (group,) = self.random.choices(list(groups), [weight(group) for group in groups])
        self.tried[group] += 1
        point = self.random.choice(groups[group]).rect.centre
        self.visit.window.finger_down(point)
        self.visit.window.finger_up(point)

    def _change_the_table(self):
        kiosk, pick = self.visit.kiosk, self.random.choice
        if kiosk.camera.table is not None:
            if kiosk.camera.table.actions:
                pick(kiosk.camera.table.actions).do()
            for _frame in range(4):
                self.visit.wait(0.3)
                kiosk.camera.watcher.loop.step(kiosk.camera.table.read())
        elif kiosk.camera.feed is not None:
            kiosk.camera.feed.trouble = None
            cards = pick(([], [pick(DECK)], [pick(list(QUESTIONS))], ["p1"], suit("red"), list(CAST.magicians)))
            self.table.scene.pieces.clear()
            if not cards:
                self.table.die(self.random.randint(1, 6), 0.25, 0.5)
            self.table.lay(cards) if cards else self.table.show()
            for _frame in range(3):
                self.visit.wait(0.3)
                kiosk.camera.watcher.loop.step(kiosk.camera.feed.latest)

    def go_home(self):
        """Shows that this is no dead end."""
        visit = self.visit
        for _step in range(30):
            screen, targets = visit.window.screen, visit.page.targets
            if screen is visit.window.stack.home:
                return
            if isinstance(screen, GameScreen):
                assert visit.game.winner or visit.host.moves
                visit.touch("menu", "home")
            else:
                visit.touch(
                    next(key for key in ("back", "undo", "no", "yes", "done") if key in targets and targets[key].rect)
                )
            finish_work()
        raise AssertionError(f"no way home from {visit.window.screen}")
