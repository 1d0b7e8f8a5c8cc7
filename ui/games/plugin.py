"""What a game gives the kiosk's screens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.art.icons import IconSet
from companion.demo_table.game import DemoGame
from ui.phones.board import PhoneBoard
from ui.screens.game import GameScreen
from ui.screens.house_rules import HouseRulesEditor
from ui.screens.teaching.teacher import Teacher
from ui.toolkit.pictures import Drawer


@dataclass(frozen=True, kw_only=True)
class GameUI:
    """A game's screen, its teaching steps, its demo table and its pictures."""

    screen: type[GameScreen[Any]]
    teacher: type[Teacher[Any]]
    demo: type[DemoGame[Any]]
    icons: IconSet  # With `game:` and its id among them.
    drawers: Mapping[type, Drawer] = field(default_factory=dict)  # For the pictures that are values of its own.
    phone: type[PhoneBoard[Any]] = PhoneBoard
    house_rules: type[HouseRulesEditor] | None = None
