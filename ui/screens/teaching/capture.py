"""Screens that photograph the cards which are laid on the table. They show what was found before it is kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from calibration.advice import Advice, advice_on
from calibration.teaching.card_search import oddness, spread_cards
from calibration.teaching.own_box import OwnBox
from calibration.teaching.spread import in_reading_order, turned_round
from companion.core.table import ZoneKind
from companion.tracking.straightening import straightened
from companion.vision.cards.outlines import Outline
from companion.vision.pictures import encode
from companion.vision.readings import Picture
from companion.words import _, ngettext
from ui.screens.advice import draw_advice
from ui.screens.live_preview import LivePreview
from ui.screens.navigator import Screen
from ui.screens.teaching.teacher import B, BoxScreen, Teacher, TooAlike
from ui.toolkit.buttons import bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Photo
from ui.toolkit.theme import AMBER, MUTED, PANEL, RAISED, YES


@dataclass(frozen=True, slots=True)
class FoundCard:
    """A card in the picture, and what the box makes of it."""

    face: bytes
    middle: tuple[float, float]  # In fractions of the picture.
    known: str | None  # The label that the box surely has it under.
    alike: list[str]
    oddness: float = 0  # Of more than are wanted, those with the most are left out.


@dataclass(frozen=True, slots=True)
class CaptureResult:
    """The cards and the advice from one picture."""

    cards: list[FoundCard] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)


class Capture(BoxScreen[B]):
    """A screen that shows the live picture, and finds the cards in it whenever the table is at rest."""

    reads_words = False  # These are the cards whose print the camera will have to tell apart.

    def __init__(self, teacher: Teacher[B]) -> None:
        super().__init__(teacher)
        self.preview = LivePreview(self.nav, teacher.camera, self._job)
        if teacher.camera.photos.in_use:
            self.preview.photos, self._turned = teacher.camera.photos, False
        else:
            self.preview.layout = teacher.camera.layouts.load(self.box.game)
            self._turned = teacher.camera.layouts.turned
        self._sight: CaptureResult | None = None
        self.cards: list[FoundCard] = []

    @property
    def waiting(self) -> bool:
        """Whether another look at the same table might find what is missing."""
        return not self.cards

    def sighted(self) -> None:
        """`cards` has changed."""

    def tick(self) -> None:
        self.preview.tick(again=self.waiting)
        if self.preview.found is not self._sight:
            self._sight = self.preview.found
            self.cards = list(self._sight.cards) if self._sight else []
            self.sighted()
            self.nav.redraw()

    def look_anew(self) -> None:
        self.preview.forget()
        self.tick()
        self.nav.asked_anew()

    def closed(self) -> None:
        self.preview.close()

    @property
    def looking(self) -> bool:
        return self._sight is None

    @property
    def while_looking(self) -> str:
        if self.preview.photos is None:
            return _("Looking… Take your hands away.")
        return "" if self.preview.frame is None else _("Looking…")

    def draw_table(self, page: Page, body: Rect, hint: str) -> Rect:
        """The live picture and its advice, at the left. Gives the rest."""
        side, rest = body.cut_left(280, 2)
        top, below = side.cut_top(170)
        live = self.preview.draw(page, top.inset(3))
        for card in self.cards if live else ():
            assert live is not None
            spot = Rect(live.x + card.middle[0] * live.w - 9, live.y + card.middle[1] * live.h - 9, 18, 18)
            page.panel(spot, YES, 9)
            page.image(spot.inset(3), "yes")
        turn, words = below.cut_bottom(56)
        if self._sight and self._sight.advice:
            draw_advice(page, words.centred(words.w, min(words.h, 88)), self._sight.advice[0])
        else:
            page.text(words.inset(8, 4), hint, 17, MUTED)
        button(page, turn, "turn", _("Upside down? Turn"), "again", self._turn if self.cards else None, size=17)
        return rest

    def _turn(self) -> None:
        self._turned = not self._turned
        self.look_anew()
        if self.preview.photos is None:
            self.teacher.camera.layouts.turned = self._turned

    def _job(self, frame: Picture) -> Callable[[], CaptureResult]:
        pictures, layout, turned = self.box.pictures(), self.preview.layout, self._turned
        lookalikes, words = self.teacher.lookalikes, self.reads_words and self.box.ruleset.table.printed_words

        def found(card: Outline, odd: float) -> FoundCard:
            x, y = np.mean(card.corners, 0) / frame.shape[1::-1]
            alike = lookalikes.of(card.face)
            odd += any(zone.kind is ZoneKind.BOARD and zone.holds((x, y)) for zone in layout.zones) / 2
            return FoundCard(encode(card.face), (x, y), lookalikes.surely(card.face) if alike else None, alike, odd)

        def sight() -> CaptureResult:
            cards = in_reading_order(spread_cards(straightened(frame, layout)))
            lookalikes.know(pictures)
            advice = advice_on(frame, cards, words=words)
            cards = turned_round(cards) if turned else cards
            return CaptureResult(list(map(found, cards, oddness(cards))), advice)

        return sight


class CaptureRow(Capture[B]):
    """A capture of cards that are laid out in a known order, one for each label."""

    labels: Sequence[str] = ()
    picks = False  # Whether the cards are told from others in sight. That is only safe where their order is free.
    _held: int | None = None
    _spare: Sequence[FoundCard] = ()  # Those in sight that are left out, the likeliest first.
    _spent = False  # What lies on the table has just been kept.

    @property
    def satisfied(self) -> bool:
        return len(self.cards) == len(self.labels)

    @property
    def question(self) -> tuple[str, str]:
        """What is asked once all are found, and a hint."""
        return _("Is each card in its place?"), _("Touch two cards to swap them.")

    def kept(self) -> None:
        self.nav.back()

    def sighted(self) -> None:
        self._held, self._spent = None, False
        ranked = sorted(self.cards, key=lambda card: card.oddness) if self.picks else []
        self._spare = ranked[len(self.labels) :]
        self.cards = [card for card in self.cards if card not in self._spare]

    def _leave_out(self, at: int) -> None:
        """The next one takes its place, and it waits last, so that a touch too many loses nothing."""
        self.cards[at], *self._spare = *self._spare, self.cards[at]

    @property
    def waiting(self) -> bool:
        return not self.satisfied and not self._spent

    def draw_row(self, page: Page, body: Rect, bottom: Rect, text: str, hint: str) -> None:
        rest, count = self.draw_table(page, body, hint), len(self.labels)
        columns = min(count, (count + 1) // 2 if count > 3 else 3)
        cells = rest.grid(columns, -(-count // columns))
        for at, (cell, label) in enumerate(zip(cells, self.labels, strict=False)):
            page.panel(cell.inset(3), RAISED if self.satisfied else PANEL, 12)
            tag, face = cell.inset(7).cut_bottom(42, 2)
            if self.satisfied:
                page.image(face, Photo(self.cards[at].face))
                page.image(tag, self.teacher.drawing(label))
                touch = self._leave_out if self._spare else self._swap
                page.target(cell, f"card:{label}", partial(touch, at) if count > 1 else None)
            else:
                page.image(face.centred(face.w, min(face.h, 200)), self.teacher.drawing(label))
            if at == self._held:
                page.rim(cell.inset(3), AMBER, 12)
        question, why = self._words(text)
        keep = (_("Yes"), "yes", self._confirm if self.satisfied else None)
        bar(page, bottom, question, why, yes=keep, no=self.back)

    def _words(self, text: str) -> tuple[str, str]:
        found, wanted = len(self.cards), len(self.labels)
        if self.looking:
            return text, self.while_looking
        if self._spent:
            return text, _("Those are learnt. Take them away first.")
        if self.satisfied and (clash := self._clash()):
            return text, _("One of these looks like “{card}”.", card=self.teacher.caption(clash[1]))
        if self.satisfied and wanted == 1:
            return _("Is this the card?"), ""
        if self.satisfied:
            return (self.question[0], _("Touch a wrong one to leave it out.")) if self._spare else self.question
        if found > wanted:
            return text, _("{found} cards are in sight. Take the others away.", found=found)
        if not found:
            return text, _("No card in sight")
        return text, _("{found} of {wanted} are in sight. Leave a gap between them.", found=found, wanted=wanted)

    def _swap(self, at: int) -> None:
        if self._held is None:
            self._held = at
        else:
            self.cards[at], self.cards[self._held] = self.cards[self._held], self.cards[at]
            self._held = None

    def _clash(self) -> tuple[int, str] | None:
        """A card that looks like one which is not being photographed now."""
        meanings = self.box.meanings
        own = [meanings.get(label, label) for label in self.labels]
        pairs = ((at, other) for at, card in enumerate(self.cards) for other in card.alike)
        return next(((at, other) for at, other in pairs if meanings.get(other, other) not in own), None)

    def _confirm(self) -> None:
        keep: Action = partial(self._keep, dict(zip(self.labels, (card.face for card in self.cards), strict=True)))
        if clash := self._clash():
            new = Photo(self.cards[clash[0]].face), self.teacher.caption(self.labels[clash[0]])
            self.nav.open(TooAlike(self.teacher, new, clash[1], yes=keep))
        else:
            keep()

    def _keep(self, faces: dict[str, bytes]) -> None:
        self.box.photograph(faces)
        self.teacher.compare_among(faces)
        self.cards, self._held, self._spent = [], None, True
        self.kept()


class CaptureOne(CaptureRow[OwnBox[Any]]):
    """A capture of one card, for a new picture of it."""

    def __init__(self, teacher: Teacher[OwnBox[Any]], label: str) -> None:
        super().__init__(teacher)
        self.labels = [label]

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, self.teacher.caption(self.labels[0]), "camera")
        self.draw_row(page, body, bottom, _("Lay this card on the table"), _("By itself, face up."))


class CaptureMany(Capture[OwnBox[Any]]):
    """A capture of any number of cards, whose meanings are told afterwards. Known ones are left out."""

    reads_words = True

    def __init__(self, teacher: Teacher[OwnBox[Any]], title: str, text: str, then: Action) -> None:
        super().__init__(teacher)
        self._title, self._text, self._then = title, text, then
        self._chosen: set[int] = set()
        self._pager = Pager()

    def sighted(self) -> None:
        self._chosen = {at for at, card in enumerate(self.cards) if card.known is None}

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, self._title, "camera")
        rest = self.draw_table(page, body, _("As many as fit, face up, with gaps between them."))
        tiles = [
            Tile(f"card:{at}", self._caption(at), Photo(card.face), partial(self._toggle, at), at in self._chosen)
            for at, card in enumerate(self.cards)
        ]
        self._pager.tiles(page, rest, tiles, (86, 110))
        text, why = self._text, self.while_looking if self.looking else _("No card in sight")
        if not tiles:
            page.panel(rest.inset(3))
            page.image(rest.centred(120), "hand")
        elif not self._chosen:
            why = _("Touch a card to teach it all the same.")
        else:
            text = ngettext("Teach {count} new card?", "Teach {count} new cards?", len(self._chosen))
            why = _("Touch a card to leave it out.")
        bar(page, bottom, text, why, yes=(_("Yes"), "yes", self._keep if self._chosen else None), no=self.back)

    def _caption(self, at: int) -> str:
        known = self.cards[at].known
        return _("New") if at in self._chosen else _("Left out") if known is None else self.teacher.caption(known)

    def _toggle(self, at: int) -> None:
        self._chosen ^= {at}

    def _keep(self) -> None:
        self.box.queue([self.cards[at].face for at in sorted(self._chosen)])
        self.nav.back()
        self._then()


def cards_with_meanings(teacher: Teacher[Any], telling: Callable[..., Screen], title: str, text: str) -> Action:
    """Photographs cards and asks what each means. It goes on with those that wait, and with no camera only asks."""
    tell = teacher.opening(telling)
    return (
        tell if teacher.cards_left or teacher.camera.why_unusable else teacher.opening(CaptureMany, title, text, tell)
    )
