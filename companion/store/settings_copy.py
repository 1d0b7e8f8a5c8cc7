"""A copy of the settings file among the backups, to notice and to mend what the card does to the file itself."""

from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

from companion.files import write_whole
from companion.settings import FILE_NAME, MOST_BYTES, load_settings
from companion.settings.schema import Settings
from companion.store.backups import FOLDER
from companion.words import _

FORMER = "settings-before.toml"


def settings_text(data: Path) -> bytes:
    """Empty where the file is missing or cannot be read."""
    with suppress(OSError), (data / FILE_NAME).open("rb") as file:
        return file.read(MOST_BYTES + 1)
    return b""


def copy_settings(data: Path) -> None:
    """A file with a mistake in it is not copied."""
    if (text := settings_text(data)) and text != settings_text(data / FOLDER) and not load_settings(data)[1]:
        with suppress(OSError):
            (data / FOLDER).mkdir(exist_ok=True)
            write_whole(data / FOLDER / FILE_NAME, text)


class SettingsAtStart:
    """The settings file, held against its copy. What a missing or mistaken file lacks is taken from the copy."""

    def __init__(self, data: Path) -> None:
        copy = settings_text(data / FOLDER)
        former, faults = load_settings(data / FOLDER) if copy else (Settings(), [])
        has_copy = bool(copy) and not faults
        self._was_missing = has_copy and former != Settings() and not settings_text(data).strip(b"\0")
        if self._was_missing:
            with suppress(OSError):
                write_whole(data / FILE_NAME, copy)
        self.settings, mistakes = load_settings(data)
        if has_copy and (mistakes or self._was_missing):
            unset = [key for key in _differing(self.settings, former) if _is_unset(key, self.settings, former)]
            self.settings = replace(self.settings, **{key: getattr(former, key) for key in unset})
        self._changed = _differing(self.settings, former) if has_copy else []
        if self._changed:
            with suppress(OSError):
                write_whole(data / FOLDER / FORMER, copy)
        copy_settings(data)

    def notices(self) -> list[str]:
        """An edit cannot be told from damage that leaves a valid file, so every change is named."""
        if self._was_missing:
            return [_("{file} was missing or empty, and is put back from its copy in “backups”.", file=FILE_NAME)]
        if self._changed:
            message = _("{file} has changed since the last start: {keys}. The former file is {former}.")
            return [message.format(file=FILE_NAME, keys=", ".join(self._changed), former=f"{FOLDER}/{FORMER}")]
        return []


def _differing(one: Settings, other: Settings) -> list[str]:
    return [field.name for field in fields(Settings) if getattr(one, field.name) != getattr(other, field.name)]


def _is_unset(key: str, now: Settings, former: Settings) -> bool:
    """At its default, or a table of pins that has only lost some."""
    value = getattr(now, key)
    lost_pins = isinstance(value, dict) and value.items() < getattr(former, key).items()
    return lost_pins or key not in _differing(now, Settings())
