"""What becomes of the later entries when an answer is changed or inserted."""

from collections.abc import Iterator

from companion.core.game import Event
from companion.core.prompt import Choice, Move, Position, Prompt, yes
from companion.core.revision import Revision
from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.rules.events import Afresh, Answer, Guess, Heard, Unsure
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def mends(game: Magicians, event: Event) -> Iterator[tuple[Event, ...]]:
    if isinstance(event, Answer):
        yield (Unsure(event.player, event.target, event.yes_for, event.about, event.card_label),)
    elif isinstance(event, Heard):  # It used no card, so nothing need stand in its place.
        yield ()
    elif isinstance(event, Guess):  # Its cards have changed hands, so it stands.
        yield Afresh(event.target), event


def upset(position: Position[Magicians], seat: Seat, refitted: Revision, anyway: Move, back: Choice) -> Prompt:
    return Prompt(
        seat,
        _("Then this no longer fits. Change anyway?"),
        _("Such an answer no longer counts. At such a guess, the tray starts afresh."),
        "warning",
        yes(_("Change"), anyway),
        back,
        lines=[wording.line(position, at) for at in refitted.misfits],
    )
