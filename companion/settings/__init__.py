"""The owner's settings: one commented TOML file. A mistake in it costs that one setting and no more."""

import contextlib
import re
import tomllib
from pathlib import Path

import tomlkit

from companion.errors import BadInput
from companion.files import replacing
from companion.settings.repair import without_broken_lines
from companion.settings.schema import Settings, checked, folded, settings_of
from companion.text import decode_text
from companion.words import _

FILE_NAME = "settings.toml"
TEMPLATE = Path(__file__).with_name(FILE_NAME)
MOST_BYTES = 32_000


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
    text, mistakes = without_broken_lines(text)
    return settings_of(tomllib.loads(text), mistakes), [f"{FILE_NAME}: {mistake}" for mistake in mistakes]


def save_setting(data: Path, key: str, value: object) -> None:
    """Change one setting and keep the owner's comments. A line that is not TOML is kept as a comment."""
    text = without_broken_lines(_read(file := data / FILE_NAME) or TEMPLATE.read_text("utf-8"))[0]
    value, document = checked(key, value, settings_of(tomllib.loads(text), [])), tomlkit.parse(text)
    document[next((name for name in document if folded(name) == key), key)] = value
    try:
        _write(file, tomlkit.dumps(document))
    except OSError as error:
        raise BadInput(_("The setting could not be saved: {reason}.", reason=error.strerror)) from None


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
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as partial:
        partial.write_bytes(text.encode())
        partial.chmod(0o644)  # The kiosk must be able to read it, even if root has written it.
