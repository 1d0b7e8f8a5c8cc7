"""The boxes' own photos, which the kiosk and the phones show in place of our drawings."""

from collections import defaultdict
from collections.abc import Mapping

from companion.core.serialization import from_plain
from companion.games.something_wild.prompts.figures import PHOTO
from companion.games.something_wild.prompts.power_reveal import power_id
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import DECK
from companion.games.something_wild.rules.powers import Power
from companion.games.something_wild.views.board import PowerCard
from companion.games.something_wild.views.moments import UNSEEN
from companion.host.views import TableView
from companion.store.boxes import Boxes
from ui.games.something_wild.pictures import Photographed
from ui.toolkit.pictures import Photo


def photos_of(view: TableView, boxes: Boxes) -> dict[object, object]:
    """By figure icon, card and power. Each has its first picture, which learning in play never replaces.

    Where sets are combined, nothing tells which of them a card is from, so it keeps its drawing. So does a power that
    several sets have, except by `power_picture`.
    """
    own: dict[object, object] = {}
    sets_with: dict[Power, set[str]] = defaultdict(set)
    known = boxes.all()
    for pile, name in zip(view.board.piles, view.boxes, strict=False):
        photos = {one.label: Photo(one.data) for one in reversed(boxes.pictures(name))}
        if PHOTO in photos:
            own[pile.figure] = photos[PHOTO]
        if len(view.board.piles) == 1:
            own |= {card: Photographed(card, photos[card]) for card in DECK if card in photos}
        contents: Contents = from_plain(known[name].contents if name in known else {}, Contents)
        for label, power in contents.powers.items():
            sets_with[power].add(name)
            if label in photos:
                own[power] = own[power_id(pile.id, label), power] = Photographed(power, photos[label])
    shared = {power for power, names in sets_with.items() if len(names) > 1}
    return {key: picture for key, picture in own.items() if key not in shared}


def power_picture(photos: Mapping[object, object], card: PowerCard) -> object:
    """The photo of this very card, or else its drawing."""
    return UNSEEN if card.unseen else photos.get((card.id, card.power), card.power)
