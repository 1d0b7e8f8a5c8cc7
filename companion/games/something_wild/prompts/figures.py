"""The figures and the names by which players tell their sets apart."""

from collections.abc import Sequence

from companion.core.box import PORTRAIT, Box
from companion.core.prompt import Position
from companion.games.something_wild.rules.box import Toy
from companion.games.something_wild.rules.game import SomethingWild
from companion.words import N_, _

PHOTO = PORTRAIT + "figure"  # The label of the figure's photo in its box.
TITLES = {"demo-forest": N_("Forest"), "demo-sea": N_("Sea"), "demo-space": N_("Outer space")}


def icon_of(toy: Toy) -> str:
    return f"figure:{list(Toy).index(toy)}"


def figure_icons(boxes: Sequence[Box | None]) -> list[str]:
    """One for each set, and no two alike. A set that has chosen none, or one that is taken, gets a free one."""
    wanted = [box.contents.get("figure") if box else None for box in boxes]
    free = (toy for toy in Toy if toy not in wanted)
    return [
        icon_of(Toy(toy) if toy in tuple(Toy) and toy not in wanted[:at] else next(free))
        for at, toy in enumerate(wanted)
    ]


def box_of(position: Position[SomethingWild], pile: str) -> str | None:
    header = position.game.header
    return dict(zip(header.sets, header.boxes, strict=False)).get(pile)


def figure_of(position: Position[SomethingWild], pile: str) -> str:
    """Its icon. A screen that has the figure's photo shows that instead."""
    piles = list(position.game.piles)
    return figure_icons([position.boxes.get(box_of(position, one) or "") for one in piles])[piles.index(pile)]


def name_of(position: Position[SomethingWild], pile: str) -> str:
    """A record from elsewhere has only the set's id."""
    name = box_of(position, pile) or pile
    return _(TITLES[name]) if name in TITLES else name
