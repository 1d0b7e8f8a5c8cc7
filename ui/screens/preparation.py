"""The steps between the seating and the first turn, for what this game needs and the kiosk lacks."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.game import Header
from companion.core.table import ONE_SPOT
from companion.store.boxes import Boxes
from companion.store.games import Games
from companion.store.planned_game import PlannedGame, PlannedGames
from ui.parts.camera import TableCamera
from ui.screens.navigator import Navigator
from ui.screens.table.setup import TableSetup
from ui.screens.teaching.teacher import Teacher
from ui.toolkit.page import Action

RECENT = 50  # Games to look back through: about a year of weekly evenings, and quick to list.


class Preparation:
    """Opens one step after another over the seating screen, to which Back leads from each.

    A step that is done is a fact of the box or the table, so whoever comes back goes on with the next.
    """

    def __init__(
        self,
        nav: Navigator,
        boxes: Boxes,
        games: Games,
        planned: PlannedGames,
        camera: TableCamera,
        teacher: Callable[[str, str], Teacher[Any]],
    ) -> None:
        """`teacher` makes one for a box's name and its game."""
        self._nav, self._camera, self._teacher = nav, camera, teacher
        self._boxes, self._games, self._planned = boxes, games, planned

    def keep(self, plan: PlannedGame) -> None:
        """A first game is remembered while it is set up, so that its owner can leave and come back."""
        if self._is_first_game(plan.header.boxes):
            self._planned.save(plan)

    def _is_first_game(self, boxes: Sequence[str]) -> bool:
        """Whether they are the owner's own, and none has been played with lately."""
        known = self._boxes.all()
        own = {name for name in boxes if name in known and not known[name].demo}
        return bool(own) and not any(own.intersection(game.header.boxes) for game in self._games.listed(RECENT))

    def run(self, header: Header, renamed: Callable[[str, str], None], done: Action) -> None:
        """`renamed` is told the old and the new name of a box that gets one on the way."""
        nav, seating = self._nav, self._nav.screen
        boxes = [self._boxes.get(name) for name in header.boxes]
        teachers = [self._teacher(box.name, header.game) for box in boxes if box.game and not box.demo]
        for teacher in teachers:
            teacher.box.on_rename = renamed

        def go_on() -> None:
            nav.back_to(seating)
            steps = (teacher.missing_step(len(boxes), go_on) for teacher in teachers)
            if step := next(filter(None, steps), None):
                nav.open(step)
            else:
                done()

        unset = self._camera.is_real and self._camera.sees and self._camera.layouts.load(header.game) is ONE_SPOT
        if unset and self._is_first_game(header.boxes):
            nav.open(TableSetup(nav, self._camera, self._boxes, header.game, header, then=go_on))
        else:
            go_on()
