"""The settings while the kiosk runs."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.settings import load_settings, save_setting
from companion.store.settings_copy import SettingsAtStart, copy_settings
from companion.words import set_language
from ui.parts.notices import Notices


class Preferences:
    """Loads the settings, and applies and saves each change."""

    def __init__(self, data: Path, notices: Notices) -> None:
        self._data, self._notices = data, notices
        self.listeners: list[Callable[[str], None]] = []  # Each is told the key that has changed.
        self._load()

    def reload(self) -> None:
        """After the file has been replaced."""
        before = self.settings
        self._load()
        for key in (field.name for field in fields(before)):
            if getattr(before, key) != getattr(self.settings, key):
                for listener in self.listeners:
                    listener(key)

    def _load(self) -> None:
        found = SettingsAtStart(self._data)
        self.settings = found.settings
        set_language(self.settings.language)  # First, so that mistakes are told in it.
        self.mistakes = load_settings(self._data)[1]
        for message in self.mistakes + found.notices():
            self._notices.add(message)

    def set(self, key: str, value: Any) -> None:
        """A setting applies at once, even if it cannot be saved."""
        self.settings = replace(self.settings, **{key: value})
        set_language(self.settings.language)
        try:
            save_setting(self._data, key, value)
            copy_settings(self._data)
        except BadInput as error:
            self._notices.add(str(error))
        for listener in self.listeners:
            listener(key)
