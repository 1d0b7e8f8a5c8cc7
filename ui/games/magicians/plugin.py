"""The magician game, as the kiosk's screens see it."""

from companion.games.magicians.art.icons import ICONS
from companion.games.magicians.demo.table import MagicianDemo
from ui.games.magicians.house_rules import MagicianHouseRules
from ui.games.magicians.phone import MagiciansPhone
from ui.games.magicians.pictures import Portrait, draw_portrait
from ui.games.magicians.screen import MagiciansScreen
from ui.games.magicians.teaching.teacher import MagicianTeacher
from ui.games.plugin import GameUI

UI = GameUI(
    screen=MagiciansScreen,
    teacher=MagicianTeacher,
    demo=MagicianDemo,
    icons=ICONS,
    drawers={Portrait: draw_portrait},
    phone=MagiciansPhone,
    house_rules=MagicianHouseRules,
)
