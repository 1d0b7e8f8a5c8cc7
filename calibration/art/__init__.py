"""All our own art, drawn by code at whatever size is asked for. Every picture is a new RGBA image."""

from calibration.art.cards import card_face, card_labels
from calibration.art.effects import effect_picture
from calibration.art.icons import ICON_NAMES, icon
from calibration.art.palette import PALETTE
from calibration.art.portraits import placeholder, portrait

__all__ = ["ICON_NAMES", "PALETTE", "card_face", "card_labels", "effect_picture", "icon", "placeholder", "portrait"]
