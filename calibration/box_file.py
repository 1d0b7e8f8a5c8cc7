"""A box as one file, to carry to another kiosk: a zip of `box.json` and the taught pictures."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from calibration.box_checks import check_box
from companion.core.box import Box
from companion.errors import BadInput
from companion.store import Store
from companion.store.boxes import check_name, numbered
from companion.store.files import replacing
from companion.vision.pictures import decode
from companion.words import _

SUFFIX = ".tcbox"
KIND = "table-companion-box"
FORMAT = 1
INDEX = "box.json"

MEGABYTE = 2**20
MOST_BYTES = 128 * MEGABYTE  # Of the file, and of all in it when unpacked.
MOST_INDEX_BYTES = MEGABYTE
MOST_PICTURES = 2_000
MOST_PIXELS = 600_000_000  # Of all the pictures together. `decode` has the limit for one.

Pictures = list[tuple[str, bytes]]


class _Stamp(Struct):
    kind: str
    format: int


class _Picture(Struct):
    label: str
    file: str


class _Index(_Stamp):
    name: str
    game: str | None
    contents: dict[str, Any]
    pictures: list[_Picture]


def export_box(store: Store, name: str, path: Path) -> None:
    write_box(*box_to_export(store, name), path)


def box_to_export(store: Store, name: str) -> tuple[Box, Pictures]:
    box = store.boxes.get(name)
    if box.demo:
        raise BadInput(_("“{name}” is a demo box, which every kiosk has already.", name=name))
    return box, _pictures_of(store, name)


def write_box(box: Box, pictures: Pictures, path: Path) -> None:
    """The file is whole and on the disk when this returns, or else `path` is as it was."""
    data = _packed(box, pictures)
    try:
        _unpacked(data)
    except BadInput as error:
        raise BadInput(_("“{name}” cannot be exported. {cause}", name=box.name, cause=error)) from None
    try:
        if path.exists() and not path.is_file():
            raise BadInput(_("{file} is not an ordinary file.", file=path))
        if path.exists() and not _may_replace(path):
            raise BadInput(_("{file} is there already, and is not a box file. Use another name.", file=path))
        with replacing(path) as partial:
            partial.write_bytes(data)
    except (OSError, ValueError) as error:
        raise BadInput(_("Cannot write {file}: {cause}.", file=path, cause=_cause(error))) from None


def import_box(store: Store, path: Path, name: str | None = None) -> Box:
    if name is not None:
        check_name(name)
    return keep_box(store, *read_box(path), name)


def read_box(path: Path) -> tuple[Box, Pictures]:
    """Checks all of the file."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(_("It is not an ordinary file."))
        _check_size(path.stat().st_size)
        return _unpacked(path.read_bytes())
    except (OSError, ValueError) as error:
        raise BadInput(_("Cannot read {file}: {cause}.", file=path, cause=_cause(error))) from None
    except BadInput as error:
        raise BadInput(_("{file} cannot be imported. {cause}", file=path, cause=error)) from None


def keep_box(store: Store, box: Box, pictures: Pictures, name: str | None = None) -> Box:
    """All or nothing. No box is overwritten: a taken name gets a number, unless this very box is there already."""
    wanted = name or box.name
    with store.database.writing():
        for own in store.boxes.all().values():
            named_so = own.name == wanted or own.name.rstrip("0123456789") == numbered(wanted, "")
            if named_so and own == replace(box, name=own.name) and _pictures_of(store, own.name) == pictures:
                return own
        box = replace(box, name=store.boxes.free_name(wanted))
        store.boxes.save(box, pictures)
    return box


def _may_replace(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(64)  # A zip begins with the name of its first part.
    return path.suffix.lower() == SUFFIX or not start or (start.startswith(b"PK") and INDEX.encode() in start)


def _pictures_of(store: Store, name: str) -> Pictures:
    return [(taught.label, taught.data) for taught in store.boxes.pictures(name)]


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def _packed(box: Box, pictures: Pictures) -> bytes:
    listed = [_Picture(label, f"pictures/{number:04}.jpg") for number, (label, _data) in enumerate(pictures, 1)]
    index = msgspec.json.encode(_Index(KIND, FORMAT, box.name, box.game, box.contents, listed))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # ZipInfo's own fixed date: a Pi's clock may stand before 1980, which a zip cannot hold.
        archive.writestr(zipfile.ZipInfo(INDEX), msgspec.json.format(index), zipfile.ZIP_DEFLATED)
        for picture, (_label, data) in zip(listed, pictures, strict=True):
            archive.writestr(zipfile.ZipInfo(picture.file), data)
    return buffer.getvalue()


def _unpacked(data: bytes) -> tuple[Box, Pictures]:
    """Nothing is unpacked to the disk, so the names in the zip can lead nowhere."""
    _check_size(len(data))
    if not data.startswith(b"PK"):
        raise BadInput(_("It is not a box file.") if data else _("It is empty."))
    # Counted by their marks, since zipfile would read a list of millions before it could be asked.
    _check_count(data.count(b"PK\x01\x02") // 2)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _index_of(archive)
            _check_count(len(index.pictures))
            members = [archive.getinfo(picture.file) for picture in index.pictures]
            _check_size(sum(member.file_size for member in members))
            pictures = [(one.label, _read(archive, at)) for one, at in zip(index.pictures, members, strict=True)]
    except KeyError:
        raise BadInput(_("It is damaged: a picture is missing.")) from None
    except (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, EOFError, ValueError, RuntimeError) as error:
        raise BadInput(_("It is damaged: {cause}.", cause=str(error)[:200] or _("it ends too soon"))) from None
    box = Box(index.name, index.game, index.contents)
    check_box(box)
    _check_pictures(pictures)
    return box, pictures


def _index_of(archive: zipfile.ZipFile) -> _Index:
    if INDEX not in archive.namelist():
        raise BadInput(_("It is not a box file."))
    member = archive.getinfo(INDEX)
    if member.file_size > MOST_INDEX_BYTES:
        raise BadInput(_("Its list of cards is too large: the limit is 1 MB."))
    text = _read(archive, member).removeprefix(b"\xef\xbb\xbf")
    try:
        stamp = msgspec.json.decode(text, type=_Stamp)
    except msgspec.ValidationError:
        raise BadInput(_("It is not a box file.")) from None
    if stamp.kind != KIND or stamp.format < 1:
        raise BadInput(_("It is not a box file."))
    if stamp.format > FORMAT:
        raise BadInput(_("It comes from a newer version. Upgrade to open it."))
    return msgspec.json.decode(text, type=_Index)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # zipfile unpacks the other methods without any limit.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise BadInput(_("It is locked, or packed in a way that box files are not."))
    if not 0 <= member.header_offset < MOST_BYTES:
        raise zipfile.BadZipFile(_("its list of parts is wrong"))
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadInput(_("It is too large: the limit is {count} MB, packed or unpacked.", count=MOST_BYTES // MEGABYTE))


def _check_count(count: int) -> None:
    if count > MOST_PICTURES:
        raise BadInput(_("It holds too many pictures: the limit is {count}.", count=MOST_PICTURES))


def _check_pictures(pictures: Pictures) -> None:
    pixels = 0
    for label, data in pictures:
        check_name(label)
        try:
            height, width = decode(data).shape[:2]
        except BadInput as error:
            raise BadInput(_("Its card “{label}” cannot be used. {cause}", label=label, cause=error)) from None
        pixels += height * width
        if pixels > MOST_PIXELS:
            limit = MOST_PIXELS // 1_000_000
            raise BadInput(_("Its pictures are too large: the limit is {count} million pixels in all.", count=limit))
