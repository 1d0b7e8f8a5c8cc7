"""The owner's settings: one commented TOML file. A mistake in it costs that one setting and no more."""

import contextlib
import os
import re
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from companion.core.seats import Seat
from companion.errors import BadInput
from companion.text import decode_text
from companion.words import N_, _

FORMAT = 1
FILE_NAME = "settings.toml"
TEMPLATE = Path(__file__).with_name(FILE_NAME)
MOST_BYTES = 32_000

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


def load_settings(data: Path) -> tuple[Settings, list[str]]:
    """The settings, and a message for each mistake in them. Writes the file if it is missing. Never raises."""
    file = data / FILE_NAME
    try:
        text = _read(file)
    except BadInput as error:
        return Settings(), [f"{FILE_NAME}: {error}"]
    if text is None:
        with contextlib.suppress(OSError):  # The defaults need no file, and the store reports a bad disk.
            _write(file, TEMPLATE.read_text("utf-8"))
        return Settings(), []
    text, mistakes = _without_broken_lines(text)
    values: dict[str, Any] = {}
    for key, value in _entries(tomllib.loads(text), "", mistakes):
        try:
            values[key] = _pins(key, value, values, mistakes) if key in WIRING else _checked(key, value)
        except BadInput as error:
            mistakes.append(str(error))
    values.pop("format", None)
    if "buttons" not in values:  # The usual pins, unless the owner has put a lamp there.
        lamps = values.get("lamps", {}).values()
        values["buttons"] = {name: pin for name, pin in Settings().buttons.items() if pin not in lamps}
    return Settings(**values), [f"{FILE_NAME}: {mistake}" for mistake in mistakes]


def save_setting(data: Path, key: str, value: object) -> None:
    """Change one setting and keep the owner's comments. A line that is not TOML is kept as a comment."""
    if key in WIRING:
        mistakes: list[str] = []
        others = {kind: getattr(load_settings(data)[0], kind) for kind in WIRING if kind != key}
        value = _pins(key, value, others, mistakes)
        if mistakes:
            raise BadInput(mistakes[0])
    else:
        value = _checked(key, value)
    file = data / FILE_NAME
    document = tomlkit.parse(_without_broken_lines(_read(file) or TEMPLATE.read_text("utf-8"))[0])
    document[next((name for name in document if _plain(name) == key), key)] = value
    try:
        _write(file, tomlkit.dumps(document))
    except OSError as error:
        raise BadInput(_("The setting could not be saved: {reason}.", reason=error.strerror)) from None


def _plain(word: str) -> str:
    return word.strip().lower()


def _whole(value: object, allowed: range | tuple[int, ...]) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
        value = int(value)
    return int(value) if isinstance(value, int | float) and not isinstance(value, bool) and value in allowed else None


def _language(value: object) -> str | None:
    return _plain(value) if isinstance(value, str) and _plain(value) in LANGUAGES else None


def _network(value: object) -> str | None:
    return _plain(value) if isinstance(value, str) and _plain(value) in NETWORKS else None


def _camera(value: object) -> str | None:
    if (number := _whole(value, range(256))) is not None:
        return str(number)
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        return None
    return _plain(value) if _plain(value) in CAMERA_WORDS else value


def _switch(value: object) -> bool | None:
    return {"true": True, "false": False}.get(_plain(str(value))) if isinstance(value, bool | str) else None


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
        if (key := _plain(name)) in seen:
            mistakes.append(_("{key} is set twice. The first one counts.", key=prefix + key))
        else:
            seen.add(key)
            yield key, value


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _as_meant(line: str) -> str:
    """Mend the slips that have only one reading: odd spaces, curly quotes, a closing semicolon and True for true."""
    words = "".join(sign if sign.isprintable() else " " for sign in line).strip()
    if _is_toml(words):
        return words
    words = re.sub("[“”„«»]", '"', re.sub("[‘’‚`´]", "'", words)).rstrip("; ")
    return re.sub(r"(?i)=\s*(true|false)\b", lambda found: found[0].lower(), words)


def _without_broken_lines(text: str) -> tuple[str, list[str]]:
    """Valid TOML, in which each line that was not has become a comment; and a message for each such line."""
    if _is_toml(text):
        return text, []
    kept, mistakes = [], []
    sound = ""  # The lines so far that set something.
    lost_heading = False  # The lines below a broken heading must not fall under the one before it.
    for number, line in enumerate(text.split("\n"), 1):
        words = _as_meant(line)
        is_heading = words.startswith("[")
        if not words or words.startswith("#"):
            kept.append(words)
        elif (is_heading or not lost_heading) and _is_toml(f"{sound}{words}\n"):
            kept.append(words)
            sound += f"{words}\n"
            lost_heading = False
        else:
            kept.append(f"# {words}")
            key = words.partition("=")[0].strip()[:40]
            if lost_heading and not is_heading:
                complaint = N_("Line {line} ({key}) is skipped, since the heading above it is.")
            elif _is_toml(words):
                complaint = N_("Line {line} ({key}) is skipped, since that is already set.")
            else:
                complaint = N_('Line {line} ({key}) is skipped. Write like this: language = "en", or sounds = true.')
            mistakes.append(_(complaint, line=number, key=key))
            lost_heading |= is_heading
    return "\n".join(kept), mistakes


def _read(file: Path) -> str | None:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadInput(_("The settings could not be read: {reason}.", reason=error.strerror)) from None
    if len(data) > MOST_BYTES:
        raise BadInput(_("The settings file is larger than {size} kB.", size=MOST_BYTES // 1000))
    return re.sub(r"\r\n?", "\n", decode_text(data, or_windows=True))


def _write(file: Path, text: str) -> None:
    """After a power cut there is the old file or the new one, whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fchmod(handle, 0o644)  # The kiosk must be able to read it, even if root has written it.
            os.fsync(handle)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
