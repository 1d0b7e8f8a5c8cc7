"""The pictures to pick from when the owner says what a power does, in play or while teaching."""

from typing import NamedTuple

from companion.games.something_wild.rules.cards import NUMBERS, Colour
from companion.games.something_wild.rules.places import WAYS, Side
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards, Power
from companion.words import _

NAMED = (*(NamedCards(number=number) for number in NUMBERS), *(NamedCards(colour=colour) for colour in Colour))


class Option(NamedTuple):
    """One answer to a question about a power."""

    key: str
    label: str
    power: Power


def kinds(colour: Colour) -> list[Option]:
    """An example of each kind. A `manual` power is there twice, since only one that changes what scores is trusted."""
    examples = [
        Effect(kind, NamedCards(number=5) if kind.does.names_cards else None, scores=not kind.does.trusts_score)
        if not kind.does.takes_way
        else Effect(kind, source=Side.OPPONENT, to=Side.OWN)
        for kind in PowerKind
    ]
    options = [Option(f"kind:{one.kind}", _(one.kind.does.name), Power(colour, one)) for one in examples]
    return [*options, Option("kind:scoring", _("Another way to score"), Power(colour, Effect(PowerKind.MANUAL)))]


def variants(colour: Colour, kind: PowerKind, text: str = "") -> list[Option]:
    """The powers of a kind that names cards or a way. Other kinds have none."""
    if kind.does.takes_way:
        moves = {way: Power(colour, Effect(kind, text=text, source=way.source, to=way.to)) for way in WAYS}
        return [Option(f"way:{way.source}:{way.to}", way.spoken, power) for way, power in moves.items()]
    return [
        Option(f"cards:{cards.number or cards.colour}", cards.spoken, Power(colour, Effect(kind, cards, text)))
        for cards in (NAMED if kind.does.names_cards else ())
    ]


def which_variant(kind: PowerKind) -> str:
    return _("Where does the card go?") if kind.does.takes_way else _("Which cards does it name?")
