"""The magician game, taught in our own words."""

from companion.core.guide import Guide, Rule
from companion.core.prompt import Position
from companion.games.magicians.prompts.drafts import Asking, Clash, Correcting, Guessing, Hearing, Swapping, Taking
from companion.games.magicians.rules.events import Header
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.views.helper import LEVELS, Level
from companion.words import N_, _

RULES = {
    "roll": Rule(
        None,
        N_("Roll and move"),
        N_("Walk that many stones, left or right, all the same way. Or spend a token on a guess instead of rolling."),
    ),
    "draw": Rule(
        None,
        N_("Draw a question card"),
        N_("A yellow stone gives you one card. A green stone gives you two, one after the other."),
    ),
    "ask": Rule(
        None,
        N_("Ask one player"),
        N_("They look at their hidden magician and tell the truth. Markers that cannot be right go out."),
    ),
    "face": Rule(
        ("question", "again", "family"),
        N_("Turn the card to them"),
        N_("Lay the card so that the one you ask can read it. The kiosk soon learns to see who is asked."),
    ),
    "take": Rule(
        None,
        N_("Take a card"),
        N_("Draw it from someone’s hand without looking. Only you see it. Now you know one that they have not hidden!"),
    ),
    "pink": Rule(
        None,
        N_("Guess, or take a token"),
        N_("A token lets you guess in a later turn, instead of rolling."),
    ),
    "guess": Rule(
        None,
        N_("A guess"),
        N_("Right: you win that card and take one from every hand. Wrong: that player takes a card from you."),
    ),
    "blue": Rule(
        None,
        N_("Swap your magician"),
        N_("Pick it up and lay down any of yours, maybe the same one. The others must start guessing again."),
    ),
    "peek": Rule(
        None,
        N_("Your own tray"),
        N_("Touch the eye by your name. The others look away. Touch a card that you took, or your own, to note it."),
    ),
    "clash": Rule(
        ("warning", "pencil"),
        N_("When nothing fits"),
        N_("Someone gave a wrong answer. That happens! Change it, or start that tray afresh and play on."),
    ),
    "trays": Rule(
        ("question", "take", "swap", "guess"),
        N_("Just the trays"),
        N_("With this house rule the kiosk follows no turns. Tell it only the answers, takes, swaps and guesses."),
    ),
    "win": Rule(
        None,
        N_("How to win"),
        N_("Find out which magician the others have hidden. Whoever loses all eight cards is out. The last one wins."),
    ),
}
LEVEL_PAGES = {
    level.value: Rule(f"level:{level}", LEVELS[level][0], text)
    for level, text in {
        Level.MARKS: N_("You take markers away yourself, as on the plastic tray."),
        Level.MARKERS: N_("Markers that cannot be right go out by themselves. Good for children."),
        Level.ODDS: N_("Each marker also shows how likely it is."),
        Level.ADVICE: N_("The odds, and also whom to ask and what to guess."),
    }.items()
}
_BY_STEP = {TurnStep.QUESTION: "draw", TurnStep.PINK: "pink", TurnStep.BLUE: "blue", TurnStep.TAKES: "guess"}


def checklist(header: Header) -> list[tuple[object, str]]:
    cards: list[tuple[object, str]] = [
        ("hand", _("Each of the {count} players takes the 8 magicians of their colour.", count=len(header.players))),
        ("eye-shut", _("Hide one face down on the board. Keep 7 in your hand.")),
    ]
    if not header.has_turns:
        return [
            *cards,
            ("question", _("Shuffle the question cards.")),
            ("marker", _("Tell the kiosk only the answers, takes, swaps and guesses.")),
        ]
    return [
        *cards,
        ("stone:yellow", _("Put your pawn on a yellow corner stone.")),
        ("question", _("Shuffle the question cards. Put the tokens in the bag.")),
        *[("again", _("Turn each question card to face the one you ask."))] * (len(header.players) > 2),
        ("die:5", _("The youngest starts. Here that is {name}.", name=header.name(header.players[0]))),
    ]


def moment(position: Position[Magicians]) -> str:
    match position.draft:
        case Asking(question=question):
            return "take" if question.take else "ask"
        case Hearing():
            return "ask"
        case Taking():
            return "take"
        case Swapping():
            return "blue"
        case Guessing():
            return "guess"
        case Clash() | Correcting():
            return "clash"
    game = position.game
    return "win" if game.winner else _BY_STEP.get(game.step, "roll" if game.header.has_turns else "trays")


def tips(position: Position[Magicians]) -> tuple[str, ...]:
    game = position.game
    can_turn = isinstance(position.draft, Asking) and position.draft.facing is not None and len(game.playing) > 2
    return ("face",) * can_turn + ("peek",) * any(player.tray.takes for player in game.players.values())


GUIDE = Guide(checklist, RULES, moment, tips, LEVEL_PAGES)
