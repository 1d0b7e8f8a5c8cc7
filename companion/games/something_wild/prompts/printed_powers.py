"""What the print of a power card that the camera does not know suggests."""

from collections.abc import Mapping

import msgspec

from companion.core.card_print import same_words
from companion.core.prompt import Move, Prompt, no, yes
from companion.core.seats import colour_word
from companion.games.something_wild.printed import likeliest_effect
from companion.games.something_wild.rules.cards import Colour
from companion.games.something_wild.rules.powers import Effect, Power
from companion.words import _, capital


def _wordless(effect: Effect) -> Effect:
    return msgspec.structs.replace(effect, text="")


def known_power(powers: Mapping[str, Power], colour: Colour | None, words: str) -> str | None:
    """Which of these it most likely is. One that was entered by touch has no words, and is known by its effect."""
    effect = likeliest_effect(words)
    if effect is None:
        return None
    for key, power in powers.items():
        text = power.effect.text
        same = same_words(text, words) if text else _wordless(effect) == power.effect
        if same and colour in (None, power.colour) and (not text or _names_alike(text, effect)):
            return key
    return None


def _names_alike(words: str, effect: Effect) -> bool:
    """Two powers may differ by one digit."""
    other = likeliest_effect(words)
    return other is not None and other.cards == effect.cards


def offer(power: Power, keep: Move, describe: Move) -> Prompt:
    """The card's own words, with what the kiosk takes them to mean on Yes."""
    effect, colour = power.effect, capital(colour_word(power.colour))
    if not effect.text:
        text, why = _("A new power! Is it {colour}?", colour=colour_word(power.colour)), ""
    else:
        does = _(effect.kind.does.name) if effect.kind.does.takes_text else _wordless(effect).spoken
        text, why = f"“{effect.text}”", _("{colour}. {effect}. Is that right?", colour=colour, effect=does)
    return Prompt(None, text, why, power, yes(_("Yes"), keep), no(_("No"), describe))
