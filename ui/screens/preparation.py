"""The steps between the seating and the first turn, for what this game needs and the kiosk lacks."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.game import Header
from companion.core.table import ONE_SPOT
from companion.store import Store
from companion.store.layouts import load_layout
from ui.parts.camera import TableCamera
from ui.screens.navigator import Navigator
from ui.screens.table.setup import TableSetup
from ui.screens.teaching.teacher import Teacher
from ui.toolkit.page import Action

RECENT = 50  # Games to look back through: about a year of weekly evenings, and quick to list.


def is_first_game(store: Store, boxes: Sequence[str]) -> bool:
    """Whether they are the owner's own, and none has been played with lately."""
    known = store.boxes.all()
    own = {name for name in boxes if name in known and not known[name].demo}
    return bool(own) and not any(own.intersection(game.header.boxes) for game in store.games.listed(RECENT))


class Preparation:
    """Opens one step after another over the seating screen, to which Back leads from each.

    A step that is done is a fact of the box or the table, so whoever comes back goes on with the next.
    """

    def __init__(
        self, nav: Navigator, store: Store, camera: TableCamera, teacher: Callable[[str, str], Teacher[Any]]
    ) -> None:
        """`teacher` makes one for a box's name and its game."""
        self._nav, self._store, self._camera, self._teacher = nav, store, camera, teacher

    def run(self, header: Header, renamed: Callable[[str, str], None], done: Action) -> None:
        """`renamed` is told the old and the new name of a box that gets one on the way."""
        nav, store, seating = self._nav, self._store, self._nav.screen
        boxes = [store.boxes.get(name) for name in header.boxes]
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

        unset = self._camera.is_real and self._camera.sees and load_layout(store, header.game) is ONE_SPOT
        if unset and is_first_game(store, header.boxes):
            nav.open(TableSetup(nav, self._camera, store, header.game, header, then=go_on))
        else:
            go_on()
