"""Whether a box from elsewhere can be played with."""

from typing import Any

import msgspec

from companion.core.box import Box
from companion.core.seats import Seat
from companion.core.serialization import from_plain
from companion.errors import BadInput
from companion.games.catalog import GAMES, card_sections
from companion.store.boxes import check_name
from companion.store.records import MOST_NESTING
from companion.words import _


def check_box(box: Box) -> None:
    """Raises `BadInput`. A box that does not say which game it is for must suit them all."""
    check_name(box.name)
    if box.game is not None and box.game not in GAMES:
        raise BadInput(_("It is for a game that this version does not know: {name}.", name=ascii(box.game[:80])))
    _check_nesting(box.contents)
    for game in GAMES if box.game is None else [box.game]:
        try:
            _check_for(game, box)
        except (msgspec.ValidationError, BadInput) as error:
            raise BadInput(_("Its cards do not fit the game: {cause}", cause=str(error)[:200])) from None


def _check_for(game: str, box: Box) -> None:
    ruleset = GAMES[game]
    contents = from_plain(box.contents, ruleset.box.contents)
    for section in card_sections():
        labels = box.contents.get(section, {})
        if not isinstance(labels, dict):
            raise BadInput(_("“{name}” must list cards by their labels.", name=section))
        for label in labels:
            check_name(label)
    header = ruleset.new_header([box], players=tuple(Seat)[: ruleset.players[0]])
    ruleset.start(header)
    ruleset.box.check(header, contents)


def _check_nesting(contents: dict[str, Any]) -> None:
    level: list[Any] = [contents]
    for _depth in range(MOST_NESTING):
        holders = [value.values() if isinstance(value, dict) else value for value in level]
        level = [value for holder in holders for value in holder if isinstance(value, dict | list)]
    if level:
        raise BadInput(_("Its list of cards is nested more than {count} deep.", count=MOST_NESTING))
