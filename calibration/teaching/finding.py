"""Finds a tableful of untaught cards, knowing that they are of one size."""

from calibration.advice import height_of
from companion.vision.cards.outlines import Outline, find_cards
from companion.vision.readings import Picture


def spread_cards(picture: Picture) -> list[Outline]:
    """The cards that show whole, without the lid, the rule sheet and the like. Of two sizes, the smaller stays."""
    cards = [card for card in find_cards(picture) if card.is_whole]
    heights = sorted(map(height_of, cards))
    usual = heights[(len(heights) - 1) // 2] if heights else 0
    return [card for card in cards if 0.72 * usual < height_of(card) < 1.38 * usual]
