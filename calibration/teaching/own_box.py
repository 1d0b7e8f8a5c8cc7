"""One of the owner's boxes, while it is taught. Every step is stored at once, so that teaching can stop anywhere."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.art.cards import CardArt
from companion.core.box import PORTRAIT, Box, unused_label
from companion.core.ruleset import Ruleset
from companion.core.serialization import from_plain, to_plain
from companion.store import Store
from companion.store.boxes import TaughtPicture
from companion.store.faults import NotSaved

# The kiosk's store holds what misses the disk, and says why in `unsaved`. So no step is left half done.
_HELD = suppress(NotSaved)

C = TypeVar("C", bound=Struct)


class Progress(Struct, frozen=True, omit_defaults=True):
    """The teaching that is begun. It is kept beside the box, so that no game is played with half of it."""

    waiting: tuple[bytes, ...] = ()  # Photographed cards whose meaning has yet to be told.
    removed: tuple[str, ...] = ()  # Stored games may know these labels, so no other card gets them.


class OwnBox(Generic[C]):
    """A box that is being taught. Each game has a subclass with its own steps. `C` is the box's contents."""

    ruleset: ClassVar[Ruleset]
    stem: ClassVar[str]  # Of the labels that cards with a meaning get.
    progress_kind: ClassVar[type[Progress]] = Progress

    @staticmethod
    def card_art(box: Box) -> CardArt:
        """Our own drawings of such a box's cards."""
        raise NotImplementedError

    def __init__(self, store: Store, name: str) -> None:
        self._store, self.name, self.game = store, name, self.ruleset.id
        self.progress = store.documents.get(self._document, self.progress_kind) or self.progress_kind()
        self.on_rename: Callable[[str, str], None] = lambda old, new: None
        # Both are kept until any box changes, since each redraw asks for them often.
        self._contents: tuple[int, C] | None = None
        self._pictures: tuple[int, dict[str | None, list[TaughtPicture]]] = (-1, {})
        if store.boxes.all().get(name, Box(name)).game is None:
            with _HELD:
                store.boxes.save(replace(store.boxes.all().get(name, Box(name)), game=self.game))

    @property
    def stored(self) -> Box:
        return self._store.boxes.get(self.name)

    @property
    def changes(self) -> int:
        """Grows whenever any box is changed."""
        return self._store.boxes.changes

    @property
    def contents(self) -> C:
        changes = self.changes
        if self._contents is None or self._contents[0] != changes:
            self._contents = changes, from_plain(self.stored.contents, self.ruleset.box.contents)
        return self._contents[1]

    @property
    def lacks(self) -> str:
        """What it needs before a game can start, in words. Empty if it is ready."""
        return self.ruleset.box.lacks(Box(self.name, self.game, to_plain(self.contents)))

    @property
    def meanings(self) -> Mapping[str, Any]:
        meanings: Mapping[str, Any] = getattr(self.contents, self.ruleset.box.section)
        return meanings

    def pictures(self, label: str | None = None) -> list[TaughtPicture]:
        if self._pictures[0] != (changes := self.changes):
            by_label: dict[str | None, list[TaughtPicture]] = {None: self._store.boxes.pictures(self.name)}
            for picture in by_label[None]:
                by_label.setdefault(picture.label, []).append(picture)
            self._pictures = changes, by_label
        return list(self._pictures[1].get(label, ()))

    def change(self, pictures: Iterable[tuple[str, bytes]] = (), **parts: object) -> None:
        with _HELD:
            self._store.boxes.save(Box(self.name, self.game, to_plain(replace(self.contents, **parts))), pictures)

    def note(self, **progress: object) -> None:
        self.progress = replace(self.progress, **progress)
        with _HELD:
            self._store.documents.put(self._document, self.progress)

    def photograph(self, faces: Mapping[str, bytes]) -> None:
        """These take the place of all earlier pictures of their cards."""
        for label, face in faces.items():
            with _HELD:
                self._store.boxes.replace_pictures(self.name, label, [face])

    def queue(self, faces: Sequence[bytes]) -> None:
        self.note(waiting=(*self.progress.waiting, *faces))

    def pass_over(self) -> None:
        self.note(waiting=self.progress.waiting[1:])

    def tell(self, meaning: Any) -> str:
        """Adds a card, which is the first that waits, if any does. Gives its label."""
        label = self._label_for(meaning)
        self.change([(label, face) for face in self.progress.waiting[:1]], **self._with(label, meaning))
        self.pass_over()
        return label

    def retell(self, label: str, meaning: Any) -> None:
        self.change(**self._with(label, meaning))

    def relabel(self, picture: TaughtPicture, label: str) -> None:
        """This one picture shows another card."""
        if label == picture.label:
            return
        self.change([(label, picture.data)])
        self.remove_face(picture.label, picture.data)

    def remove_face(self, label: str, face: bytes) -> None:
        for picture in self.pictures():
            if picture.label in (label, PORTRAIT + label) and picture.data == face:
                with _HELD:
                    self._store.boxes.delete_picture(picture.id)

    def take_back(self, face: bytes, label: str, new: bool) -> None:
        """A card that was just told waits to be told anew. `new` says that its label was made for it."""
        if face not in self.progress.waiting[:1]:
            self.note(waiting=(face, *self.progress.waiting))
        self.remove_face(label, face)
        if new and not self.pictures(label):
            self.remove(label)

    def remove(self, label: str) -> None:
        self.note(removed=(*self.progress.removed, label))
        for one in (label, PORTRAIT + label):
            with _HELD:
                self._store.boxes.forget(self.name, one)

    def rename(self, name: str) -> None:
        before = self._document
        with _HELD:
            self._store.boxes.rename(self.name, name)
        old, self.name = self.name, name
        self.on_rename(old, name)
        if self._document != before:
            self.note()
            with _HELD:
                self._store.documents.delete(before)

    def delete(self) -> None:
        with _HELD:
            self._store.documents.delete(self._document)
        with _HELD:
            self._store.bin.delete_box(self.name)

    def _label_for(self, meaning: Any) -> str:
        return unused_label(self.stem, {*self._store.boxes.labels(self.name), *self.progress.removed})

    def _with(self, label: str, meaning: Any) -> dict[str, Any]:
        return {self.ruleset.box.section: {**self.meanings, label: meaning}}

    @property
    def _document(self) -> str:
        return f"teaching:{self.name}"
