"""The view of the thing that a question or a remark is about."""

import cv2

from companion.core.sightings import Subject
from companion.core.table import Zone, ZoneKind
from companion.host.host import Host
from companion.host.subjects import NOT_A_CARD
from companion.host.views import Plan, PlanZone, SubjectView
from companion.vision.pictures import encode
from companion.vision.readings import Picture

_LONGEST_SIDE = 480  # Pixels. No screen shows a crop larger.


class SubjectViews:
    """Makes them for one host, and encodes each crop once."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._last: tuple[Picture, bytes] | None = None

    def view(self) -> SubjectView | None:
        host, subject = self._host, self._host.subject
        if subject is None or (subject.crop is None and not subject.outline):
            self._last = None
            return None
        # A remark may stand beside a question of the camera's, and is then about another thing.
        asked = NOT_A_CARD in host.moves or (host.has_a_question and not host.worded_verdict().notice)
        return SubjectView(None if subject.crop is None else self._encoded(subject.crop), self._plan(subject), asked)

    def _encoded(self, crop: Picture) -> bytes:
        if self._last is None or self._last[0] is not crop:
            scale = min(_LONGEST_SIDE / max(crop.shape[:2]), 1)
            size = [max(round(side * scale), 1) for side in crop.shape[1::-1]]
            self._last = crop, encode(cv2.resize(crop, size, interpolation=cv2.INTER_AREA).astype(crop.dtype))
        return self._last[1]

    def _plan(self, subject: Subject) -> Plan | None:
        zones = tuple(PlanZone(zone.rect, self._icon(zone)) for zone in subject.zones)
        return Plan(zones, subject.outline) if subject.outline else None

    def _icon(self, zone: Zone) -> str:
        host, header = self._host, self._host.game.header
        if zone.kind is ZoneKind.DIE:  # Pips would pass for the roll that is asked about.
            return "die:blank"
        if zone.kind is ZoneKind.PLAYER and (seat := host.journal.inbox.seat_at(zone)) in header.players:
            return host.ruleset.views.badge(header, seat)
        return host.ruleset.table.name_of(zone, [host.position.boxes.get(name) for name in header.boxes])[1]
