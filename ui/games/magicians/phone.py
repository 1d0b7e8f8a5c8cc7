"""The magician game on a phone: a tray of cards to turn over for each opponent, and one's own under a finger."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.views.advice import percent
from companion.games.magicians.views.board import Board, spot_of
from companion.games.magicians.views.helper import Level, Peek
from companion.host.views import TableView
from companion.store.boxes import Boxes
from companion.words import _, capital, ngettext
from ui.games.magicians.guard import LENGTH, PICTURES
from ui.games.magicians.trays import portraits_of
from ui.phones.board import PhoneBoard
from ui.phones.client import Guard
from ui.phones.markup import CARD, Child, Node, TapAction, element, flags, seat_style, unseen
from ui.phones.pages import told_lines

OWN = "own"  # What is open while a player picks their own magician.
SAID = "said"  # What is open while the last answers are read again.
_LAST_ENTRIES = 30  # About two rounds of a full table.


class MagiciansPhone(PhoneBoard[Board]):
    """One seat's trays at its level, or the public ones on a TV."""

    style = Path(__file__).with_suffix(".css")
    guard = Guard({name: (f"about:{name}", name.capitalize()) for name in PICTURES}, LENGTH)

    @classmethod
    def own_pictures(cls, view: TableView, boxes: Boxes) -> dict[object, object]:
        return {f"magician:{key}": picture for key, picture in portraits_of(view.board, view.boxes, boxes).items()}

    @property
    def _peek(self) -> Peek | None:
        peek: Peek | None = self.client.secrets
        return peek

    @property
    def _plays(self) -> bool:
        return self.client.seat is not None and not self.board.rows[self.client.seat].out

    def _name(self, key: str) -> str:
        number = list(self.board.magicians).index(key) + 1
        return self.board.magicians[key].name or _("number {number}", number=number)

    @cached_property
    def _portraits(self) -> dict[str, Node | None]:
        """Made once, since each is in every tray."""
        return {key: self.page.image(self.picture(f"magician:{key}"), side=CARD) for key in self.board.magicians}

    def draw(self) -> list[Child]:
        peek = self._peek
        if peek is None:
            blank = element("p", "blank panel", _("No deductions")) if self.board.level is Level.MARKS else None
            return [*(self._row(seat, row.odds, self.board.level) for seat, row in self.board.rows.items()), blank]
        me, *others = self.seats()
        rows = [self._row(seat, peek.trays.get(seat), peek.level) for seat in others]
        advice = element("p", "advice panel", self.page.image("bulb"), " ".join(peek.advice)) if peek.advice else None
        own = None
        if self._plays and peek.own is None:
            own = self.page.button(OWN, _("Which magician is yours?"), "eye", self.client.state.opening(OWN), "gold")
        said = None
        if peek.level is Level.MARKS:
            said = self.page.button(SAID, _("The last answers"), "history", self.client.state.opening(SAID))
        return [element("div", "tips", self._cast(), own, said, advice), *rows, self._own_row(me, peek), self._stones()]

    def _cast(self) -> Node | None:
        """The magicians to pick from, or those who say Yes for a player who has to answer without a note."""
        prompt, peek = self.view.prompt, self._peek
        picks = {key: self.client.choose(f"magician:{key}") for key in self.board.magicians}
        lit = [key for key in picks if f"magician:{key}" in prompt.lit]
        unaided = prompt.who == self.client.seat and peek is not None and peek.own is None
        if any(picks.values()):
            cards = (self._card(f"magician:{key}", key, pick, flags(lit=key in lit)) for key, pick in picks.items())
            return element("div", "tray panel", *cards)
        if unaided and lit:
            cards = (self._card("", key, None, "lit") for key in lit)
            return element("div", "panel", element("h2", "", _("These say Yes")), element("div", "tray", *cards))
        return None

    def _card(self, tap: str, key: str, action: TapAction | None, classes: str, *more: Child, state: str = "") -> Node:
        label = ", ".join(filter(None, (capital(self._name(key)), state)))
        pressed = "true" if action and "lit" in classes and tap.startswith("magician:") else None
        face = element("span", "face", self._portraits[key])
        return self.page.touchable(
            tap,
            action,
            f"card {classes}",
            face,
            *more,
            aria_label=label,
            aria_pressed=pressed,
            role=None if action else "img",
        )

    def _row(self, seat: Seat, tray: Mapping[str, float] | None, level: Level, *more: Child) -> Node:
        row, image = self.board.rows[seat], self.page.image
        counts = element(
            "span",
            "counts",
            image("hand"),
            element("span", "", str(row.hand), aria_hidden="true"),
            unseen(ngettext("{count} card in hand", "{count} cards in hand", row.hand)),
            image("token", alt=_("Token")) if row.tokens else None,
            element("span", "", str(row.tokens)) if row.tokens else None,
        )
        key = f"row:{seat}" if f"row:{seat}" in self.view.prompt.keys else f"name:{seat}"
        if row.out:
            return self.row(seat, key=key)
        shown = tray is not None or self._peek is None
        cards = element("div", "tray", *(self._marker(seat, one, tray, level) for one in self.board.magicians if shown))
        return self.row(seat, *more, cards, counts=counts, key=key)

    def _own_row(self, me: Seat, peek: Peek) -> Node:
        change = None
        if peek.own is not None:
            change = self.page.button(OWN, _("Change my magician"), "pencil", self.client.state.opening(OWN))
        if peek.level is Level.MARKS:
            return self._row(me, None, peek.level, change)
        known = element("p", "known", _("What the others know about you"))
        return self._row(me, peek.trays.get(me), peek.level, change, known)

    def _marker(self, seat: Seat, key: str, tray: Mapping[str, float] | None, level: Level) -> Node:
        spot, peek, lit = spot_of(seat, key), self._peek, self.view.prompt.lit
        out, odds = tray is not None and key not in tray, (tray or {}).get(key, 0)
        taken = peek is not None and key in peek.taken.get(seat, ())
        deduced = tray is not None and level is not Level.MARKS
        found = deduced and not out and len(tray or ()) == 1
        tag, state = None, _("you took it") if taken else _("ruled out") if out else _("found!") if found else ""
        if peek is not None and level is not Level.MARKS and key in peek.impossible.get(seat, ()):
            tag, state = element("span", "tag", self.page.image("warning")), _("your note cannot be right")
        elif taken or found:
            tag = element("span", "tag", self.page.image("hand" if taken else "guess"))
        elif level in (Level.ODDS, Level.ADVICE) and odds:
            state = f"{percent(odds)}%"
            tag = element("span", "tag", state)
        asked = f"row:{seat}" in lit and f"magician:{key}" in lit and not out
        tap, action = spot, self.client.state.opening(spot) if peek else None
        if peek and level is Level.MARKS and not self.client.choose(spot):
            tap, action = f"{'unmark' if out else 'mark'}:{spot}", self.client.note(spot)
        return self._card(tap, key, action, flags(out=out, found=found, lit=asked or spot in lit), tag, state=state)

    def _stones(self) -> Node | None:
        """Second thoughts about the die and the stone."""
        offered = {choice.key for choice in self.view.prompt.choices}
        buttons = [
            self.page.button(key, label, picture, action)
            for key, label, picture in (
                ("die", _("Die"), f"die:{self.board.pips or 'blank'}"),
                *((f"stone:{stone}", wording.stone_word(stone), f"stone:{stone}") for stone in Stone),
            )
            if key not in offered and (action := self.client.choose(key))
        ]
        if not buttons:
            return None
        return element(
            "div", "panel", element("h2", "", _("Change the roll or the stone")), element("div", "choices", *buttons)
        )

    def draw_choices(self) -> list[Child]:
        return [
            self.page.touchable(
                f"row:{seat}",
                action,
                "button seat",
                element("span", "disc", self.page.image(player.badge)),
                element("span", "", player.name),
                style=seat_style(player.colour),
            )
            for seat, player in self.view.players.items()
            if self.client.rights.leads and not self.board.fixing and (action := self.client.choose(f"row:{seat}"))
        ]

    def draw_opened(self, what: str) -> list[Child] | None:
        peek, me = self._peek, self.client.seat
        if peek is None or me is None:
            return None
        if what == SAID:
            lines = [line for line in self.client.last_lines(_LAST_ENTRIES) if line.correctable]
            return [element("h2", "", _("The last answers")), told_lines(self.page, self.view, lines)]
        if what == OWN and self._plays:
            return self._pick_own(me, peek)
        markers = ((seat, key) for seat in peek.trays for key in self.board.magicians)
        return next((self._about(seat, key, peek) for seat, key in markers if spot_of(seat, key) == what), None)

    def _pick_own(self, me: Seat, peek: Peek) -> list[Child]:
        """Nothing here shows which one has been noted, since it stays on the screen with no finger on it."""
        client = self.client

        def card(key: str) -> Node:
            notes = client.would_note(spot_of(me, key))
            action = client.note(spot_of(me, key)) if notes else client.state.opening(None)
            return self._card(f"own:{key}", key, None if notes is None else action, flags(out=notes is None))

        cards, forget = map(card, self.board.magicians), None
        if peek.own and client.would_note(spot_of(me, peek.own)) is False:
            forget = self.page.button("own:none", _("Take my note back"), "undo", client.note(spot_of(me, peek.own)))
        hint = element("p", "known", _("Hide the phone from the others while you pick."))
        return [element("h2", "", _("Which magician is yours?")), hint, element("div", "tray", *cards), forget]

    def _about(self, seat: Seat, key: str, peek: Peek) -> list[Child]:
        """Why a marker is as it is, and what can be done with it."""
        page, client, spot = self.page, self.client, spot_of(seat, key)
        why = None if peek.level is Level.MARKS else client.explain(spot)
        text, lines = (why.text, why.lines) if why else (capital(self._name(key)), ())
        if key in peek.taken.get(seat, ()):
            text, lines = _("You took this card from {name}.", name=self.view.players[seat].name), ()
        elif why and key not in peek.trays[seat] and key in peek.public[seat]:
            text, lines = _("The cards that you took rule this one out."), ()
        elif why and key in peek.impossible.get(seat, ()):
            text = _("You noted that you took this card, but that cannot be right.")
        elif why and list(peek.trays[seat]) == [key] != list(peek.public[seat]):
            name, magician = self.view.players[seat].name, self._name(key)
            text = _("By the answers and the cards that you took, {name} has {magician}", name=name, magician=magician)
        buttons: list[Child] = []
        if guess := client.choose(spot):
            buttons.append(page.button(f"guess:{spot}", _("Guess this one"), "guess", guess, "yes"))
        if seat != client.seat and (notes := client.would_note(spot)) is not None:
            label, picture = (_("I took this card"), "hand") if notes else (_("Take my note back"), "undo")
            if peek.level is Level.MARKS:
                notes = key in peek.trays[seat]
                label, picture = (_("Turn it over"), "close") if notes else (_("Turn it back"), "undo")
            buttons.append(
                page.button(f"{'mark' if notes else 'unmark'}:{spot}", label, picture, client.note(spot), "gold")
            )
        title = element("div", "about", self._portraits[key], element("h2", "", text))
        return [title, *buttons, told_lines(page, self.view, lines)]

    def draw_secret(self) -> Node | None:
        peek = self._peek
        if peek is None or not self._plays:
            return None
        if peek.own is None:
            return self.page.button(OWN, _("Mine"), "unsure", self.client.state.opening(OWN), "hold")
        text = _("You have {magician}", magician=self._name(peek.own))
        answer = None
        if peek.answer is not None:
            answer = element("p", "", _("Your answer is Yes") if peek.answer else _("Your answer is No"))
        shown = element("div", "secret panel", self._portraits[peek.own], element("p", "", text), answer)
        card = element("div", "button gold hold", self.page.image("eye"), _("Hold"), data_hold="")
        told = element("details", "unseen", element("summary", "", _("My magician")), text)
        return element("div", "own", element("div", "", card, shown, aria_hidden="true"), told)

    def true_answer(self) -> bool | None:
        peek, prompt = self._peek, self.view.prompt
        if peek is None or peek.own is None:
            return None
        if str(prompt.picture).startswith("magician:") and f"row:{peek.seat}" in prompt.lit:  # A guess.
            return str(prompt.picture) == f"magician:{peek.own}"
        return peek.answer if f"yes:{peek.seat}" in prompt.keys else None
