"""Which card on each power pile is the game's face-up power, and which have been turned up since."""

from dataclasses import replace

from companion.core.inbox import Fate, Inbox, Seen
from companion.core.prompt import Position
from companion.core.table import ZoneKind
from companion.games.something_wild import revealing
from companion.games.something_wild.cards import is_card
from companion.games.something_wild.differences import NewTop
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.seeing import power_of
from companion.games.something_wild.whole_sets import knows_every_power


class Piles:
    """The tops of the piles as the camera saw them, paired with the game's. Nothing in it changes once it is made."""

    def __init__(self, position: Position[SomethingWild], inbox: Inbox) -> None:
        self._position, self._game, self.inbox = position, position.game, inbox
        self.tops: tuple[NewTop, ...] = ()
        self.lifted: dict[str, int] = {}
        self.unread: set[str] = set()  # Piles under a card that passes for the back, and may be a power all the same.
        for index, pile in enumerate(self._game.piles):
            self._follow(pile, [seen for seen in inbox.within(ZoneKind.PILE) if seen.zone == index])

    def _follow(self, pile: str, cards: list[Seen]) -> None:
        game, face_up = self._game, self._game.piles[pile]
        if cards and cards[-1].lies and not cards[-1].shown.sure and not self._may_be_power(pile, cards[-1]):
            self.unread.add(pile)
        cards = [seen for seen in cards if self._may_be_power(pile, seen)]
        if face_up is not None and (top := self._showing(pile, face_up, cards)):
            if (top.fate, top.counts_as) != (Fate.ENTERED, face_up):
                top = replace(top, fate=Fate.ENTERED, counts_as=face_up)
                self.inbox = self.inbox.changed(top)
            cards = [top if seen.id == top.id else seen for seen in cards]
            self.lifted |= {} if top.left is None else {face_up: top.left}
        last = max((seen.id for seen in cards if seen.counts_as in game.revealed), default=0)
        for seen in cards:
            power, named = self._power(pile, seen), seen.shown.sure or seen.counts_as is not None
            waits = seen.fate in (Fate.WAITING, Fate.ENTERED) or seen.id == self.inbox.asking
            if (
                waits
                and not (named and power in game.revealed)
                and (seen.lies or (power is not None and seen.id > last))
            ):
                known = revealing.face_down(self._position, pile).get(power or "") if named else None
                self.tops += (NewTop(pile, known[1] if known else None, seen.came, named, seen.lies, seen),)
                self.lifted |= {} if power is None or seen.left is None else {power: seen.left}

    def _showing(self, pile: str, power: str, cards: list[Seen]) -> Seen | None:
        """The card of that power. One that could not be read, or was misread, is what the table has said."""
        if named := [seen for seen in cards if self._power(pile, seen) == power and (seen.lies or seen.counts_as)]:
            # One that has come since, and may as well be another, may be the next power.
            rivalled = named[-1].counts_as is None and not named[-1].shown.sure and len(named[-1].shown.odds) > 1
            return named[-2] if rivalled and len(named) > 1 else named[-1]
        unread = (seen for seen in reversed(cards) if seen.lies and seen.counts_as not in self._game.revealed)
        return next((seen for seen in unread if seen.fate is not Fate.WAITING or not seen.shown.sure), None)

    def _power(self, pile: str, seen: Seen) -> str | None:
        label = seen.shown.label
        if seen.counts_as is not None or label is None:
            return seen.counts_as
        return power_of(self._game, pile, label)

    def _may_be_power(self, pile: str, seen: Seen) -> bool:
        shown, name = seen.shown, revealing.box_of(self._position, pile)
        if shown.label is not None:
            return not is_card(shown.label) and (not shown.sure or name is None or shown.box in (None, name))
        # On a pile whose every power is known, an unknown card can only be the pile itself, face down.
        return seen.counts_as is not None or not knows_every_power(self._position, pile)
