"""Our zip files, also after someone has unpacked one and zipped it again. Nothing here unpacks to the disk."""

import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from companion.errors import BadInput
from companion.store.names import loosely
from companion.text import decode_text
from companion.words import _

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, EOFError, KeyError, ValueError, RuntimeError)
_MARK_OF_A_PART = b"PK\x01\x02"
_HAS_PASSWORD, _NAME_IS_UTF8 = 0x1, 0x800

T = TypeVar("T")


class Parts:
    """The files in a zip, by their paths from the folder of its index, wherever that lies."""

    def __init__(self, path: Path, index: str, most_parts: int) -> None:
        """A file that is no zip has no index."""
        if path.exists() and not path.is_file():
            raise BadInput(_("It is not an ordinary file."))
        self._index, self._size = index, path.stat().st_size
        if not self._size:
            raise BadInput(_("It is empty."))
        with path.open("rb") as file:
            is_zip = file.read(2) == b"PK"  # `is_zipfile` would call one that is cut short no zip at all.
        self._archive = _opened(path, most_parts) if is_zip else None
        listed = self._archive.infolist() if self._archive else []
        self._exact = {_steps(_name_of(part)): part for part in listed if not part.filename.endswith("/")}
        self._loose = {_loosely(steps): part for steps, part in self._exact.items()}
        tops = sorted((steps[:-1] for steps in self._exact if _loosely(steps[-1:]) == (index,)), key=len)
        if len(tops) > 1 and len(tops[0]) == len(tops[1]):
            self.close()
            raise BadInput(_("It holds more than one {name}. Zip each folder by itself.", name=index))
        self.has_index, self._top = bool(tops), tops[0] if tops else ()

    def index(self, kind: type[T], most_bytes: int) -> T:
        return msgspec.json.decode(
            decode_text(self.read(self._index, most_bytes), or_windows=True), type=kind, strict=False
        )

    def size(self, name: str) -> int:
        """Unpacked. Raises `KeyError` for a part that is missing."""
        return self._part(name).file_size

    def read(self, name: str, most_bytes: int) -> bytes:
        with self.open(name) as file:
            return file.read(most_bytes + 1)

    def open(self, name: str) -> IO[bytes]:
        part = self._part(name)
        # zipfile unpacks the other methods without any limit.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.flag_bits & _HAS_PASSWORD:
            raise BadInput(_("It is locked, or packed in an unusual way. Zip it again as a plain zip file."))
        if not 0 <= part.header_offset < self._size:
            raise zipfile.BadZipFile(_("its list of parts is wrong"))
        assert self._archive is not None
        return self._archive.open(part)

    def close(self) -> None:
        if self._archive is not None:
            self._archive.close()

    def _part(self, name: str) -> zipfile.ZipInfo:
        steps = self._top + _steps(name)
        return self._exact.get(steps) or self._loose[_loosely(steps)]


def _opened(path: Path, most_parts: int) -> zipfile.ZipFile:
    """The parts are counted by their marks, since zipfile would read a list of millions before it could be asked."""
    with path.open("rb") as file:
        marks = sum(chunk.count(_MARK_OF_A_PART) for chunk in iter(lambda: file.read(2**20), b""))
    if marks > most_parts:
        raise BadInput(_("It holds too many files: the limit is {count}.", count=most_parts))
    return zipfile.ZipFile(path)


def _name_of(part: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so. With `metadata_encoding`, Windows' names would be refused."""
    if not part.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return part.filename.encode("cp437").decode()
    return part.filename


def _steps(name: str) -> tuple[str, ...]:
    return tuple(step for step in name.replace("\\", "/").split("/") if step not in ("", "."))


def _loosely(steps: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(loosely, steps))
