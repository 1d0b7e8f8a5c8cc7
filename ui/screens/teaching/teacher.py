"""What all the screens of one box share: the box, a worker that compares its cards, and how a card is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from calibration.teaching.lookalikes import Lookalikes, first_twins
from calibration.teaching.own_box import OwnBox
from companion.core.box import PORTRAIT
from companion.core.card_print import Printing
from companion.core.snapshots import BACK
from companion.errors import BadInput
from companion.vision.pictures import decode
from companion.vision.printed.reader import PrintReader
from companion.vision.readings import CardReading
from companion.words import _, ngettext
from ui.parts.camera import TableCamera
from ui.screens.dialogs import Message, closing_first
from ui.screens.keyboard import Keyboard
from ui.screens.navigator import Navigator, Screen
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Photo
from ui.toolkit.theme import AMBER

B = TypeVar("B", bound=OwnBox[Any], covariant=True)

NAME = 30  # The most letters for a box's name.


class TeachingStep(NamedTuple):
    """One part of a box, with how far it has come and the way to teach it."""

    key: str
    title: str
    picture: object
    state: str
    action: Action
    done: bool = False


def so_far(count: int, total: int) -> str:
    return _("{count} of {total}", count=count, total=total)


class Teacher(ABC, Generic[B]):
    """One game's teaching steps for one box, and how its cards are shown. Each game has a subclass."""

    columns = 8  # Cards side by side, when all are looked through.
    deck: Sequence[str] = ()  # The cards that every box has, each with a drawing that says which it is.

    def __init__(self, nav: Navigator, box: B, camera: TableCamera) -> None:
        self.nav, self.box, self.camera = nav, box, camera
        self.work = BackgroundWork(nav)
        self.lookalikes = Lookalikes()  # For the worker alone.

    @abstractmethod
    def steps(self) -> list[TeachingStep]:
        """The parts of the box that can be taught."""

    def missing_step(self, boxes: int, then: Action) -> Screen | None:
        """The screen for the next thing that a game with so many boxes cannot start without. It ends with `then`."""
        return None

    def ask_for_name(self) -> None:
        def rename(name: str) -> None:
            try:
                self.box.rename(name or self.box.name)
            except BadInput as error:
                self.nav.tell(str(error))

        name = self.box.name
        self.nav.open(Keyboard(self.nav, _("What is the box called?"), rename, name, max(NAME, len(name))))

    @property
    def secret_labels(self) -> list[str]:
        """The cards that are never played face up. They keep their places, so no picture moves to or from them."""
        return []

    def edit_tool(self, label: str) -> Tile | None:
        """The way to change what a card means, if it has a meaning."""
        return None

    def draw_meaning(self, page: Page, rect: Rect, label: str) -> Rect:
        """Draws what the card means, if that takes more than its caption. Gives the room that is left."""
        return rect

    def warning(self, label: str) -> str:
        """Why the card is of no use in a game, if so."""
        return ""

    def drawn_as_caption(self, label: str) -> bool:
        """Whether the card's drawing says more than words would, under its photo."""
        return label in self.deck

    def opening(self, screen: Callable[..., Screen], *arguments: object) -> Action:
        return lambda: self.nav.open(screen(self, *arguments))

    def filming(self, screen: Callable[..., Screen]) -> Action:
        """Opens a screen that needs the camera, or says why not."""
        if not (why := self.camera.why_unusable):
            return self.opening(screen)
        text = _("You can play without this: cards are picked on the screen.")
        return partial(self.nav.open, Message(self.nav, text, "camera", why))

    @property
    def cards_left(self) -> str:
        """How many photographed cards wait for their meaning, in words. Empty if none does."""
        count = len(self.box.progress.waiting)
        return ngettext("{count} card left", "{count} cards left", count) if count else ""

    def caption(self, label: str) -> str:
        if label == BACK:
            return _("A card’s back")
        meaning = self.box.meanings.get(label)
        return label if meaning is None else self.caption_of(meaning)

    @abstractmethod
    def caption_of(self, meaning: Any) -> str: ...

    @abstractmethod
    def drawing(self, label: str) -> object: ...

    def photo(self, label: str) -> Photo | None:
        pictures = self.box.pictures(PORTRAIT + label) or self.box.pictures(label)
        return Photo(pictures[-1].data) if pictures else None

    def picture(self, label: str) -> object:
        return self.photo(label) or self.drawing(label)

    def read(self, face: bytes, done: Callable[[CardReading], None]) -> None:
        """Hands over what is printed on the card, in a moment. In a game that reads no print, it never does."""
        if (spec := self.box.ruleset.table.printing) is not None:
            reader = PrintReader(Printing(spec, (self.box.stored,)))
            self.work.do(lambda: reader.read_face(decode(face)), done)

    def compare(self, label: str, face: bytes, take_back: Action) -> None:
        """Points it out, in a moment, if a card that was just taught looks like one that means something else."""
        pictures, meanings = self.box.pictures(), self.box.meanings
        others = {one.label for one in pictures if meanings.get(one.label, one.label) != meanings.get(label, label)}
        before = [one for one in pictures if (one.label, one.data) != (label, face)]

        def alike() -> str | None:
            self.lookalikes.know(before)
            return next((other for other in self.lookalikes.of(decode(face)) if other in others), None)

        def tell(other: str | None) -> None:
            if other is not None:
                self.nav.open(TooAlike(self, (Photo(face), self.caption(label)), other, no=take_back))

        self.work.do(alike, tell)

    def compare_among(self, faces: Mapping[str, bytes]) -> None:
        """Likewise for two in one picture, as when a card was laid out twice."""

        def tell(pair: tuple[str, str] | None) -> None:
            if pair is not None:
                new = Photo(faces[pair[0]]), self.caption(pair[0])
                self.nav.open(TooAlike(self, new, pair[1], no=partial(self.box.remove_face, pair[0], new[0].data)))

        self.work.do(partial(first_twins, faces), tell)


class BoxScreen(Screen, Generic[B]):
    """A screen about one box."""

    def __init__(self, teacher: Teacher[B]) -> None:
        super().__init__(teacher.nav)
        self.teacher, self.box, self.opening = teacher, teacher.box, teacher.opening

    def frame(self, page: Page, title: str, picture: object, back: Action | None = None) -> tuple[Rect, Rect, Rect]:
        """Draws the header. Gives the room in it, the body and the bottom."""
        room, body = header(page, title, back or self.nav.back, picture)
        bottom, body = body.cut_bottom(BAR, 4)
        return room, body, bottom

    @property
    def back(self) -> tuple[str, object, Action]:
        return _("Back"), "back", self.nav.back

    @property
    def done(self) -> tuple[str, object, Action]:
        return _("Done"), "yes", self.nav.back


class TooAlike(BoxScreen[OwnBox[Any]]):
    """Two cards that the camera could mix up, and the question whether to keep the new one."""

    def __init__(
        self, teacher: Teacher[OwnBox[Any]], new: tuple[object, str], other: str, yes: Action = int, no: Action = int
    ) -> None:
        super().__init__(teacher)
        self._cards = new, (teacher.picture(other), teacher.caption(other))
        self._yes, self._no = (partial(closing_first, self.nav, action) for action in (yes, no))

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("These look too alike"), "warning", self._no)
        for cell, (picture, caption) in zip(body.inset(90, 4).grid(2), self._cards, strict=True):
            words, above = cell.inset(10, 0).cut_bottom(54, 4)
            page.image(above, picture)
            page.text(words, caption, 20, bold=True)
        page.text(body.centred(60).inset(0, -10), "≈", 56, AMBER, bold=True)
        why = _("The camera may have to ask which of them it sees.")
        bar(
            page,
            bottom,
            _("Keep it all the same?"),
            why,
            yes=(_("Yes"), "yes", self._yes),
            no=(_("No"), "no", self._no),
        )
