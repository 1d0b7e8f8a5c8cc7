"""Something Wild, taught in our own words."""

from companion.core.guide import Guide, Rule
from companion.core.prompt import Position
from companion.games.something_wild.prompts import power_use
from companion.games.something_wild.prompts.drafts import (
    Collecting,
    Explaining,
    Looking,
    Moving,
    Offering,
    Selecting,
    Swapping,
    Taking,
)
from companion.games.something_wild.prompts.scores import LEVELS, Level, level_of
from companion.games.something_wild.rules.events import Header, HouseRules
from companion.games.something_wild.rules.game import TABLE_LIMIT, SomethingWild, TurnStep
from companion.words import N_, _

RULES = {
    "reveal": Rule(
        None,
        N_("The face-up power"),
        N_("The top power of each pile lies face up. The next player who scores collects it."),
    ),
    "play": Rule(
        None,
        N_("Draw one, play one"),
        N_("Lay it face up in front of you. If it has the colour of the face-up power, you take the figure."),
    ),
    "figure": Rule(
        None,
        N_("The figure"),
        N_("You keep it until someone takes it. With several sets, you take one figure a turn."),
    ),
    "power": Rule(
        None,
        N_("Use a power"),
        N_("With the figure you may use the face-up power, or one that you have collected. You keep it afterwards."),
    ),
    "score": Rule(
        None,
        N_("Score three cards"),
        N_("Three of one number, or three in a row of one colour. Discard them and collect the face-up power."),
    ),
    "discard": Rule(
        None,
        N_("Five cards at most"),
        N_("At the end of your turn, discard what you have over five face-up cards."),
    ),
    "win": Rule(None, N_("How to win"), N_("Be the first to fill the places under your name with powers.")),
}
LEVEL_PAGES = {
    level.value: Rule(f"help:{level}", LEVELS[level][0], text)
    for level, text in {
        Level.SILENT: N_("The kiosk says nothing. You find your scores yourself."),
        Level.HINT: N_("It says that you can score. You find the three cards."),
        Level.SHOW: N_("It shows the three cards, and Yes takes them. Good for children."),
    }.items()
}


def checklist(header: Header) -> list[tuple[object, str]]:
    rules, one = header.rules or HouseRules(), len(header.sets) == 1
    piles = (
        _("Lay the powers face down in a pile, with the figure beside it.")
        if one
        else _("Lay each set’s powers face down in its own pile, with its figure beside it.")
    )
    return [
        ("card", _("Shuffle all the cards with numbers.")),
        ("hand", _("Deal {cards} to each of the {count} players.", cards=3 if one else 5, count=len(header.players))),
        ("figure:0", piles),
        ("trophy", _("Powers needed to win: {count}.", count=rules.powers_to_win)),
        (
            f"avatar:{header.players[0]}",
            _("The youngest starts. Here that is {name}.", name=header.name(header.players[0])),
        ),
    ]


def moment(position: Position[SomethingWild]) -> str:
    game, draft = position.game, position.draft
    if game.winner or game.reveals_due:
        return "win" if game.winner else "reveal"
    if isinstance(draft, Taking):
        return "figure"
    if isinstance(draft, Explaining | Looking | Moving | Swapping):
        return "power"
    if game.step is TurnStep.PLAY:
        return "play"
    told = bool(game.scores) and draft is None and level_of(position, game.player) is not Level.SILENT
    if told or isinstance(draft, Offering | Selecting | Collecting):
        return "score"
    if len(game.table) > TABLE_LIMIT:
        return "discard"
    return "power" if power_use.that_move_cards(game) else "score"


GUIDE = Guide(checklist, RULES, moment, levels=LEVEL_PAGES)
