"""Something Wild, as the kiosk's screens see it."""

from companion.games.something_wild.art.icons import ICONS
from companion.games.something_wild.demo.table import WildDemo
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.powers import Power
from ui.games.plugin import GameUI
from ui.games.something_wild.house_rules import WildHouseRules
from ui.games.something_wild.phone import WildPhone
from ui.games.something_wild.pictures import Photographed, draw_card, draw_photographed, draw_power
from ui.games.something_wild.screen import SomethingWildScreen
from ui.games.something_wild.teacher import WildTeacher

UI = GameUI(
    screen=SomethingWildScreen,
    teacher=WildTeacher,
    demo=WildDemo,
    icons=ICONS,
    drawers={Card: draw_card, Power: draw_power, Photographed: draw_photographed},
    phone=WildPhone,
    house_rules=WildHouseRules,
)
