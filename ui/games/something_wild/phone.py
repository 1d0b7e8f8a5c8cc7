"""Something Wild on a phone: one's own cards, powers and hints, the figures, and the other players' rows."""

from pathlib import Path

from companion.core.seats import Seat
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.powers import Power
from companion.games.something_wild.views.board import Board, Pile, PowerCard
from companion.games.something_wild.views.hints import Hints
from companion.games.something_wild.views.moments import UNSEEN
from companion.host.views import ChoiceView, TableView
from companion.store.boxes import Boxes
from companion.words import _, capital
from ui.games.something_wild.photos import photos_of, power_picture
from ui.phones.board import PhoneBoard
from ui.phones.markup import CARD, ICON, Child, Node, element, flags, seat_style, unseen


class WildPhone(PhoneBoard[Board]):
    """The table, with this seat's own row first."""

    style = Path(__file__).with_suffix(".css")

    @classmethod
    def own_pictures(cls, view: TableView, boxes: Boxes) -> dict[object, object]:
        return photos_of(view, boxes)

    def name_of(self, choice: ChoiceView) -> str:
        if isinstance(choice.picture, Power):
            return choice.picture.effect.spoken
        return choice.picture.spoken if isinstance(choice.picture, Card) else super().name_of(choice)

    def draw(self) -> list[Child]:
        rows = [self._row(seat) for seat in self.seats()]
        piles = element("div", flags("piles", many=len(self.board.piles) > 2), *map(self._pile, self.board.piles))
        if self.client.seat is None:
            return [piles, element("div", "rows", *rows)]
        return [rows[0], piles, *rows[1:]]

    def draw_choices(self) -> list[Child]:
        """The next player need not wait for a turn that stays open."""
        key = f"add:{self.client.seat}"
        action = None if self.client.rights.leads else self.client.choose(key)
        return [self.page.button(key, _("Play a card"), "card", action, "yes") if action else None]

    def _pile(self, pile: Pile) -> Node:
        page, key = self.page, f"pile:{pile.id}"
        if pile.holder is None:
            holder = element("span", "holder", _("In the middle"))
        else:
            player = self.view.players[pile.holder]
            name = _("You have it") if pile.holder == self.client.seat else _("{name} has it", name=player.name)
            holder = element("span", "holder pill", page.image(player.badge), name, style=seat_style(player.colour))
        return page.touchable(
            key,
            self.client.choose(key),
            flags("pile", "panel", usable=pile.top and pile.top.usable),
            page.image(power_picture(self.pictures, pile.top) if pile.top else "power", "top", side=CARD),
            element(
                "span",
                "says",
                element("strong", "", pile.effect),
                element("span", "takes", pile.takes),
                element("span", "figure", page.image(self.picture(pile.figure), alt=_("Figure"), side=CARD), holder),
            ),
        )

    def _row(self, seat: Seat) -> Node:
        page, row, needed = self.page, self.board.rows[seat], self.board.powers_to_win
        if self.view.players[seat].out:
            return self.row(seat)
        figures = [pile.figure for pile in self.board.piles if pile.holder == seat]
        counts = element(
            "span",
            "counts",
            *(page.image(self.picture(figure), "held", _("Figure"), CARD) for figure in figures),
            *(page.image(power_picture(self.pictures, one), "won", side=CARD) for one in row.powers),
            *(element("i", "to-win") for _power in range(needed - len(row.powers))),
            unseen(_("{count} of {total} powers", count=len(row.powers), total=needed)),
        )
        cards = [self._card(f"card:{seat}:{at}", card, row.cards[:at].count(card)) for at, card in enumerate(row.cards)]
        if add := self.client.choose(f"add:{seat}"):
            cards.append(page.touchable(f"add:{seat}", add, "card add", page.image("plus"), aria_label=_("Add a card")))
        own = self._own(seat, self.client.secrets) if seat == self.client.seat else []
        return self.row(seat, element("div", "cards", *cards), *own, counts=counts)

    def _card(self, key: str, card: Card, copy: int) -> Node:
        action, lit = self.client.choose(key), key in self.view.prompt.lit
        is_unseen = any(card in row.unseen for row in self.board.rows.values())
        picture, name = (UNSEEN, _("a card")) if is_unseen else (self.picture(card), card.spoken)
        has_photo = card in self.pictures and not is_unseen
        face = self.page.image(picture, alt=capital(name), side=CARD if has_photo else ICON)
        pressed = "true" if lit and action else None
        return self.page.touchable(
            key, action, flags("card", lit=lit, photo=has_photo), face, aria_pressed=pressed, data_id=f"{card}:{copy}"
        )

    def _own(self, seat: Seat, hints: Hints) -> list[Child]:
        page, hint = self.page, None
        if hints.text:
            cards = element("span", "wanted", *(page.image(card, alt=card.spoken) for card in hints.cards))
            hint = element("p", "hint", page.image("bulb"), element("span", "", hints.text, cards))
        return [hint, *(self._power(seat, one, hints) for one in self.board.rows[seat].powers)]

    def _power(self, seat: Seat, card: PowerCard, hints: Hints) -> Node:
        """Where the prompt has no button for it, a tap lays out the player's powers."""
        key = f"power:{card.id}" if f"power:{card.id}" in self.view.prompt.keys else f"row:{seat}"
        standing = hints.powers.get(card.id, "")
        return self.page.touchable(
            key,
            self.client.choose(key) if card.usable else None,
            flags("line", "power", usable=card.usable),
            self.page.image(power_picture(self.pictures, card), side=CARD),
            element("span", "says", element("strong", "", card.power.effect.spoken), element("span", "", standing)),
            self.page.image(self.picture(hints.figures.get(card.id)), "needs", _("Figure"), CARD),
        )
