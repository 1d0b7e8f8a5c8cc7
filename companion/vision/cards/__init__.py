"""The card reader: it locates any card, and identifies those that it was taught."""

from companion.vision.cards.reader import CardReader

__all__ = ["CardReader"]
