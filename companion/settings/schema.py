"""The settings that there are, their defaults, and the check of each one's value."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.core.seats import Seat
from companion.errors import BadInput
from companion.words import N_, _

FORMAT = 1
LANGUAGES = ("en", "sv", "nb")
ROTATIONS = (0, 90, 180, 270)
CAMERA_WORDS = ("auto", "pi", "demo", "none")
NETWORKS = ("off", "wifi", "hotspot")
PINS = range(2, 28)  # 0 and 1 belong to the memory chip of an add-on board.
BUTTON_NAMES = ("yes", "no", "undo", "next", *(f"{answer}:{seat}" for seat in Seat for answer in ("yes", "no")))
WIRING = ("buttons", "lamps")


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings that apply, with defaults for those that are missing or wrong."""

    language: str = "en"
    camera: str = "auto"
    rotation: int = 0
    speech: bool = False
    sounds: bool = True
    dim_minutes: int = 5  # 0 is never.
    buttons: Mapping[str, int] = field(default_factory=lambda: {"yes": 17, "no": 27, "undo": 22, "next": 26})
    lamps: Mapping[str, int] = field(default_factory=dict)
    large_text: bool = False
    less_motion: bool = False
    phones: str = "off"
    grown_up_gate: bool = False


def settings_of(table: Mapping[str, object], mistakes: list[str]) -> Settings:
    """A wrong entry is left out, and told of in `mistakes`."""
    values: dict[str, Any] = {}
    for key, value in _entries(table, "", mistakes):
        try:
            values[key] = _pins(key, value, values, mistakes) if key in WIRING else _checked(key, value)
        except BadInput as error:
            mistakes.append(str(error))
    values.pop("format", None)
    if "buttons" not in values:  # The usual pins, unless the owner has put a lamp there.
        lamps = values.get("lamps", {}).values()
        values["buttons"] = {name: pin for name, pin in Settings().buttons.items() if pin not in lamps}
    return Settings(**values)


def checked(key: str, value: object, settings: Settings) -> object:
    """One new value, as it is stored. Raises `BadInput` if it is wrong, or takes a pin that is in use."""
    if key not in WIRING:
        return _checked(key, value)
    mistakes: list[str] = []
    pins = _pins(key, value, {kind: getattr(settings, kind) for kind in WIRING if kind != key}, mistakes)
    if mistakes:
        raise BadInput(mistakes[0])
    return pins


def folded(word: str) -> str:
    return word.strip().lower()


def _whole(value: object, allowed: range | tuple[int, ...]) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
        value = int(value)
    return int(value) if isinstance(value, int | float) and not isinstance(value, bool) and value in allowed else None


def _language(value: object) -> str | None:
    return folded(value) if isinstance(value, str) and folded(value) in LANGUAGES else None


def _network(value: object) -> str | None:
    return folded(value) if isinstance(value, str) and folded(value) in NETWORKS else None


def _camera(value: object) -> str | None:
    if (number := _whole(value, range(256))) is not None:
        return str(number)
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        return None
    return folded(value) if folded(value) in CAMERA_WORDS else value


def _switch(value: object) -> bool | None:
    return {"true": True, "false": False}.get(folded(str(value))) if isinstance(value, bool | str) else None


# For each key: its value made plain, or None if it is wrong; and what to say then.
_KEYS: dict[str, tuple[Callable[[object], object], str]] = {
    "format": (
        lambda value: _whole(value, (FORMAT,)),
        N_("{key} is not 1, so the file may be from a newer version. The settings that this version knows apply."),
    ),
    "language": (_language, N_('{key} must be "en", "sv" or "nb".')),
    "camera": (_camera, N_('{key} must be "auto", "pi", "demo", "none", a number or a path.')),
    "rotation": (lambda value: _whole(value, ROTATIONS), N_("{key} must be 0, 90, 180 or 270.")),
    "speech": (_switch, N_("{key} must be true or false.")),
    "sounds": (_switch, N_("{key} must be true or false.")),
    "large_text": (_switch, N_("{key} must be true or false.")),
    "less_motion": (_switch, N_("{key} must be true or false.")),
    "grown_up_gate": (_switch, N_("{key} must be true or false.")),
    "phones": (_network, N_('{key} must be "off", "wifi" or "hotspot".')),
    "dim_minutes": (lambda value: _whole(value, range(1441)), N_("{key} must be a whole number from 0 to 1440.")),
}


def _checked(key: str, value: object) -> object:
    if key not in _KEYS:
        raise BadInput(_("There is no setting called {key}.", key=key))
    read, complaint = _KEYS[key]
    if (plain := read(value)) is None:
        raise BadInput(_(complaint, key=key))
    return plain


def _pins(kind: str, table: object, others: Mapping[str, Any], mistakes: list[str]) -> dict[str, int]:
    if not isinstance(table, Mapping):
        raise BadInput(_("{key} must be a heading, [{key}], with a line for each pin below it.", key=kind))
    taken = {pin: f"{other}.{name}" for other in WIRING for name, pin in others.get(other, {}).items()}
    pins = {}
    for name, value in _entries(table, f"{kind}.", mistakes):
        key, pin = f"{kind}.{name}", _whole(value, PINS)
        if name in _KEYS:
            mistakes.append(_("{key} must stand above the first [heading].", key=name))
        elif name not in BUTTON_NAMES:
            mistakes.append(
                _('{key} is not yes, no, undo, next, or the button of a seat such as "yes:green".', key=key)
            )
        elif pin is None:
            mistakes.append(_("{key} must be a GPIO number from 2 to 27.", key=key))
        elif pin in taken:
            mistakes.append(_("{key} cannot have pin {pin}, since {other} has it.", key=key, pin=pin, other=taken[pin]))
        else:
            pins[name], taken[pin] = pin, key
    return pins


def _entries(table: Mapping[str, object], prefix: str, mistakes: list[str]) -> Iterator[tuple[str, object]]:
    """Keys in any letter case. Of two that differ in no more, the first counts."""
    seen = set()
    for name, value in table.items():
        if (key := folded(name)) in seen:
            mistakes.append(_("{key} is set twice. The first one counts.", key=prefix + key))
        else:
            seen.add(key)
            yield key, value
