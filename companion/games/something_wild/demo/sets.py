"""Three demo sets. Their powers are our own, not those of any real set."""

import msgspec

from companion.core.box import Box
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import Colour
from companion.games.something_wild.rules.places import Side
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards, Power
from companion.words import N_


def _named(cards: int | str) -> NamedCards:
    return NamedCards(number=cards) if isinstance(cards, int) else NamedCards(colour=Colour(cards))


def _number(cards: int | str) -> Effect:
    return Effect(PowerKind.ANY_NUMBER, _named(cards))


def _colour(cards: int | str) -> Effect:
    return Effect(PowerKind.ANY_COLOUR, _named(cards))


_EXTRA, _SWAP = Effect(PowerKind.EXTRA_PLAY), Effect(PowerKind.SWAP)
_TAKE_BACK = Effect(PowerKind.MANUAL, text=N_("Take one of your cards back in hand"))
_GIVE = Effect(PowerKind.MOVE, source=Side.OWN, to=Side.OPPONENT)
_PASS_ON = Effect(PowerKind.HIDDEN, text=N_("Everyone passes a hand card on"))
_WILD = Effect(PowerKind.WILD, NamedCards(number=4))
_RESCUE = Effect(PowerKind.MANUAL, text=N_("Play the top discard"))

_EFFECTS = {
    "forest": (_number(2), _colour("red"), _EXTRA, _number(6), _colour("blue"),
               _SWAP, _number(8), _colour(5), _number("green"), _EXTRA),
    "sea": (_SWAP, _number(3), _colour("yellow"), _EXTRA, _number(7),
            _colour(4), _TAKE_BACK, _number("purple"), _SWAP, _colour("green")),
    "space": (_RESCUE, _EXTRA, _PASS_ON, _colour("purple"), _SWAP,
              _number(9), _colour(6), _GIVE, _number("blue"), _WILD),
}  # fmt: skip

SETS = {
    f"demo-{theme}": Contents(
        {
            f"power-{number}": Power(colour, effect)
            for number, (colour, effect) in enumerate(zip((*Colour, *Colour), effects, strict=True), 1)
        }
    )
    for theme, effects in _EFFECTS.items()
}
BOXES = tuple(Box(name, "something-wild", msgspec.to_builtins(held), demo=True) for name, held in SETS.items())
