"""The magician game on the table: a die, and a place for the question cards."""

from msgspec.structs import replace

from companion.core.table import Layout, LayoutPreset, TableSpec, Zone, ZoneKind
from companion.games.magicians.printed import PRINTING
from companion.words import N_, _

_ZONES = (Zone(ZoneKind.DIE, 0, (0.08, 0.25, 0.42, 0.8)), Zone(ZoneKind.QUESTION, 0, (0.56, 0.15, 0.92, 0.85)))


def _mirrored(zone: Zone) -> Zone:
    left, top, right, bottom = zone.rect
    return replace(zone, rect=(1 - right, top, 1 - left, bottom))


def _presets(_now: Layout) -> list[LayoutPreset]:
    return [
        LayoutPreset("layout:left", _("Die on the left"), "die:5", _ZONES),
        LayoutPreset("layout:right", _("Die on the right"), "die:5", tuple(map(_mirrored, _ZONES))),
    ]


TABLE = TableSpec(
    layout=lambda _players, _boxes: Layout(_ZONES),
    presets=_presets,
    zone_names={ZoneKind.QUESTION: (N_("Question card"), "question")},
    die=True,
    printed_words=True,
    aiming_text=N_("Lay a question card in the middle"),
    secret_faces=lambda header: header.magicians,
    printing=PRINTING,
)
