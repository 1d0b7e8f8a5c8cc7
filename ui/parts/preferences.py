"""The settings while the kiosk runs."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.settings import load_settings, save_setting
from companion.words import set_language
from ui.parts.notices import Notices


class Preferences:
    """Loads the settings, and applies and saves each change."""

    def __init__(self, data: Path, notices: Notices) -> None:
        self._data, self._notices = data, notices
        set_language(load_settings(data)[0].language)  # First, so that mistakes are told in it.
        self.settings, self.mistakes = load_settings(data)
        self.listeners: list[Callable[[str], None]] = []  # Each is told the key that has changed.
        for mistake in self.mistakes:
            notices.add(mistake)

    def set(self, key: str, value: Any) -> None:
        """A setting applies at once, even if it cannot be saved."""
        self.settings = replace(self.settings, **{key: value})
        set_language(self.settings.language)
        try:
            save_setting(self._data, key, value)
        except BadInput as error:
            self._notices.add(str(error))
        for listener in self.listeners:
            listener(key)
