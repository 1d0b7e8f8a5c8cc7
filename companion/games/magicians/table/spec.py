"""The magician game on the table: its board, a die, and a place for the question cards."""

from msgspec.structs import replace

from companion.core.table import Layout, LayoutPreset, TableSpec, Zone, ZoneKind
from companion.games.magicians.printed import PRINTING
from companion.words import N_, _

_ZONES = (Zone(ZoneKind.DIE, 0, (0.08, 0.25, 0.42, 0.8)), Zone(ZoneKind.QUESTION, 0, (0.56, 0.15, 0.92, 0.85)))
_WITH_BOARD = (
    Zone(ZoneKind.BOARD, 0, (0, 0, 0.57, 1)),
    Zone(ZoneKind.QUESTION, 0, (0.58, 0.02, 0.98, 0.6)),
    Zone(ZoneKind.DIE, 0, (0.58, 0.62, 0.98, 0.98)),
)


def _mirrored(zone: Zone) -> Zone:
    left, top, right, bottom = zone.rect
    return replace(zone, rect=(1 - right, top, 1 - left, bottom))


def _presets(_now: Layout) -> list[LayoutPreset]:
    return [
        LayoutPreset("layout:board-left", _("Board on the left"), "path", _WITH_BOARD),
        LayoutPreset("layout:board-right", _("Board on the right"), "path", tuple(map(_mirrored, _WITH_BOARD))),
        LayoutPreset("layout:left", _("No board, die left"), "die:5", _ZONES),
        LayoutPreset("layout:right", _("No board, die right"), "die:5", tuple(map(_mirrored, _ZONES))),
    ]


TABLE = TableSpec(
    layout=lambda _players, _boxes: Layout(_ZONES),
    set_up=Layout(_WITH_BOARD),
    presets=_presets,
    zone_names={ZoneKind.QUESTION: (N_("Question card"), "question"), ZoneKind.BOARD: (N_("Board"), "path")},
    die=True,
    printed_words=True,
    aiming_text=N_("Lay a question card in the middle"),
    secret_faces=lambda header: header.magicians,
    printing=PRINTING,
)
