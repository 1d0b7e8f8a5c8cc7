"""Something Wild on the table: a row of cards before each player, and the power piles between them."""

from companion.core.table import Layout, LayoutPreset, TableSpec, Zone, ZoneKind, ZoneRect
from companion.games.something_wild.printed import PRINTING
from companion.games.something_wild.prompts.figures import PHOTO, figure_icons
from companion.games.something_wild.rules.game import PLAYERS, SETS
from companion.words import N_, ngettext

_TOP, _BOTTOM = 0.36, 0.64  # The piles lie between.
_PLAYERS: dict[int, tuple[ZoneRect, ...]] = {
    2: ((0, _BOTTOM, 1, 1), (0, 0, 1, _TOP)),
    3: ((0, _BOTTOM, 1, 1), (0, 0, 0.5, _TOP), (0.5, 0, 1, _TOP)),
    4: ((0, _BOTTOM, 0.5, 1), (0, 0, 0.5, _TOP), (0.5, 0, 1, _TOP), (0.5, _BOTTOM, 1, 1)),
}


def layout(players: int, piles: int) -> Layout:
    """One for more players or piles than a game has serves that game too."""
    rects = _PLAYERS[min(max(players, PLAYERS[0]), PLAYERS[-1])]
    rows = [Zone(ZoneKind.PLAYER, index, rect) for index, rect in enumerate(rects)]
    edges = [round(0.5 + 0.16 * (index - piles / 2), 3) for index in range(piles + 1)]
    heaps = [Zone(ZoneKind.PILE, index, (edges[index], _TOP, edges[index + 1], _BOTTOM)) for index in range(piles)]
    return Layout((*rows, *heaps))


def _presets(now: Layout) -> list[LayoutPreset]:
    piles = now.count(ZoneKind.PILE)
    presets = [
        LayoutPreset(
            f"layout:{count}",
            ngettext("{count} player", "{count} players", count),
            "family",
            layout(count, max(piles, 1)).zones,
        )
        for count in PLAYERS
    ]
    if piles:
        one_more = layout(now.count(ZoneKind.PLAYER), piles % SETS[-1] + 1)
        label = ngettext("{count} power pile", "{count} power piles", piles)
        presets.append(LayoutPreset("piles", label, "power", one_more.zones))
    return presets


TABLE = TableSpec(
    layout,
    _presets,
    {ZoneKind.PILE: (N_("Power pile"), "figure:0")},
    printing=PRINTING,
    pile_icons=figure_icons,
    figure_photo=PHOTO,
)
