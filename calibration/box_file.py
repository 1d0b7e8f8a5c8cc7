"""A box as one file, to carry to another kiosk: a zip of `box.json` and the taught pictures."""

import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from calibration.box_checks import check_box
from companion.core.box import Box
from companion.errors import BadInput
from companion.files import check_replaceable, replacing
from companion.games.catalog import card_sections
from companion.store import Store
from companion.store.boxes import check_name, numbered
from companion.store.faults import cause_of
from companion.store.loading import Progress
from companion.store.names import as_known
from companion.store.zips import ZIP_FAULTS, Parts
from companion.vision.pictures import stored_pixels
from companion.words import _

SUFFIX = ".tcbox"
KIND = "table-companion-box"
FORMAT = 1
INDEX = "box.json"

MEGABYTE = 2**20
MOST_BYTES = 128 * MEGABYTE  # Of the file, and of all in it when unpacked.
MOST_INDEX_BYTES = MEGABYTE
MOST_PICTURES = 2_000
MOST_PARTS = 2 * MOST_PICTURES + 100  # A Mac adds a part of its own for each file and folder.
MOST_PIXELS = 600_000_000  # Of all the pictures together. `decode` has the limit for one.

Pictures = list[tuple[str, bytes]]


class _Kind(Struct):
    kind: str


class _Stamp(_Kind):
    format: int


class _Picture(Struct):
    label: str
    file: str


class _Index(_Stamp):
    name: str
    game: str | None
    contents: dict[str, Any]
    pictures: list[_Picture]


def export_box(store: Store, name: str, path: Path, progress: Progress = float) -> None:
    """The file is whole, on the disk and read back when this returns, or else `path` is as it was."""
    box = store.boxes.get(name)
    if box.demo:
        raise BadInput(_("“{name}” is a demo box, which every kiosk has already.", name=name))
    try:
        check_replaceable(path, SUFFIX, INDEX)
        with replacing(path) as partial:
            _pack(box, _pictures_of(store, box.name), partial)
            try:
                _unpacked(partial, progress)
            except BadInput as error:
                raise BadInput(_("“{name}” cannot be exported. {cause}", name=box.name, cause=error)) from None
    except (OSError, ValueError) as error:
        raise BadInput(_("Cannot write {file}: {cause}.", file=path, cause=cause_of(error, in_store=False))) from None


def import_box(store: Store, path: Path, name: str | None = None, progress: Progress = float) -> Box:
    """Checks all of the file first."""
    if name is not None:
        check_name(name)
    try:
        box, pictures = _unpacked(path, progress)
    except (OSError, ValueError) as error:
        raise BadInput(_("Cannot read {file}: {cause}.", file=path, cause=cause_of(error, in_store=False))) from None
    except BadInput as error:
        raise BadInput(_("{file} cannot be imported. {cause}", file=path, cause=error)) from None
    return _keep(store, box, pictures, name)


def _keep(store: Store, box: Box, pictures: Pictures, name: str | None) -> Box:
    """All or nothing. No box is overwritten: a taken name gets a number, unless this very box is there already.

    One that was deleted gets back the name that its games know it by.
    """

    def is_named_so(known: str) -> bool:
        return known == wanted or known.rstrip("0123456789") == numbered(wanted, "")

    def is_this_box(key: str, own: Box) -> bool:
        return is_named_so(own.name) and own == replace(box, name=own.name) and _pictures_of(store, key) == pictures

    with store.database.writing():
        former = store.boxes.former_names(box, pictures)
        wanted = as_known(name or box.name, {*store.boxes.all(), *former})
        for key, own in store.boxes.all().items():
            if is_this_box(key, own):
                return own
        for key, own in store.boxes.binned().items():
            if is_this_box(key, own):
                store.boxes.delete(key)
        box = replace(box, name=next(filter(is_named_so, reversed(former)), None) or store.boxes.free_name(wanted))
        store.boxes.save(box, pictures)
    return box


def _pictures_of(store: Store, name: str) -> Pictures:
    return [(taught.label, taught.data) for taught in store.boxes.pictures(name)]


def _pack(box: Box, pictures: Pictures, path: Path) -> None:
    listed = [_Picture(label, f"pictures/{number:04}.jpg") for number, (label, _data) in enumerate(pictures, 1)]
    index = msgspec.json.encode(_Index(KIND, FORMAT, box.name, box.game, box.contents, listed))
    with zipfile.ZipFile(path, "w") as archive:
        # ZipInfo's own fixed date: a Pi's clock may stand before 1980, which a zip cannot hold.
        archive.writestr(zipfile.ZipInfo(INDEX), msgspec.json.format(index), zipfile.ZIP_DEFLATED)
        for picture, (_label, data) in zip(listed, pictures, strict=True):
            archive.writestr(zipfile.ZipInfo(picture.file), data)


def _unpacked(path: Path, progress: Progress) -> tuple[Box, Pictures]:
    _check_size(path.stat().st_size)
    try:
        with closing(Parts(path, INDEX, MOST_PARTS)) as parts:
            index = _index_of(parts)
            _check_count(len(index.pictures))
            _check_size(sum(parts.size(picture.file) for picture in index.pictures))
            pictures = [(one.label, parts.read(one.file, parts.size(one.file))) for one in index.pictures]
    except KeyError:
        raise BadInput(_("It is damaged: a picture is missing.")) from None
    except ZIP_FAULTS as error:
        raise BadInput(_("It is damaged: {cause}.", cause=str(error)[:200] or _("it ends too soon"))) from None
    box = Box(index.name, index.game, index.contents)
    check_box(box)
    pictures = _spelt_alike(box, pictures)
    _check_pictures(pictures, progress)
    return box, pictures


def _spelt_alike(box: Box, pictures: Pictures) -> Pictures:
    """A picture belongs to the card whose label looks like its own."""
    known = {label for section in card_sections() for label in box.contents.get(section, ())}
    return [(as_known(label, known), data) for label, data in pictures]


def _index_of(parts: Parts) -> _Index:
    if not parts.has_index:
        raise BadInput(_("It is not a box file."))
    if parts.size(INDEX) > MOST_INDEX_BYTES:
        raise BadInput(_("Its list of cards is too large: the limit is 1 MB."))
    try:
        is_ours = parts.index(_Kind, MOST_INDEX_BYTES).kind == KIND
    except msgspec.ValidationError:
        is_ours = False
    if not is_ours or (version := parts.index(_Stamp, MOST_INDEX_BYTES).format) < 1:
        raise BadInput(_("It is not a box file."))
    if version > FORMAT:
        raise BadInput(_("It comes from a newer version. Upgrade to open it."))
    return parts.index(_Index, MOST_INDEX_BYTES)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadInput(_("It is too large: the limit is {count} MB, packed or unpacked.", count=MOST_BYTES // MEGABYTE))


def _check_count(count: int) -> None:
    if count > MOST_PICTURES:
        raise BadInput(_("It holds too many pictures: the limit is {count}.", count=MOST_PICTURES))


def _check_pictures(pictures: Pictures, progress: Progress) -> None:
    pixels = 0
    for done, (label, data) in enumerate(pictures):
        progress(done / len(pictures))
        check_name(label)
        try:
            pixels += stored_pixels(data)
        except BadInput as error:
            raise BadInput(_("Its card “{label}” cannot be used. {cause}", label=label, cause=error)) from None
        if pixels > MOST_PIXELS:
            limit = MOST_PIXELS // 1_000_000
            raise BadInput(_("Its pictures are too large: the limit is {count} million pixels in all.", count=limit))
