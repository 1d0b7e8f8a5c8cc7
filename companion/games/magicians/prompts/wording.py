"""The magician game in words."""

from collections.abc import Sequence
from typing import Any

from companion.core import playing_order
from companion.core.game import Header
from companion.core.late_join import Join
from companion.core.prompt import Line, Position
from companion.core.seats import Seat, colour_word
from companion.games.magicians.rules.box import Question, Stone, contents_of
from companion.games.magicians.rules.events import (
    Afresh,
    Answer,
    Fix,
    Guess,
    Heard,
    Land,
    Leave,
    Pass,
    Reply,
    Roll,
    Skip,
    Swap,
    Take,
    Token,
    Turn,
    Unsure,
    speaker,
)
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import N_, _, capital, listed, ngettext

# An attribute as a heading, as something to have, and as something to have in one colour.
_ATTRIBUTES = {
    "hat": (N_("Hat"), N_("a hat"), N_("the {colour} hat")),
    "glasses": (N_("Glasses"), N_("glasses"), N_("{colour} glasses")),
    "hair": (N_("Hair"), N_("hair"), N_("{colour} hair")),
    "wand": (N_("Wand"), N_("a wand"), N_("the {colour} wand")),
    "cape": (N_("Cape"), N_("a cape"), N_("the {colour} cape")),
    "star": (N_("Star"), N_("a star"), N_("the {colour} star")),
    "potion": (N_("Potion"), N_("a potion"), N_("the {colour} potion")),
    "socks": (N_("Socks"), N_("socks"), N_("{colour} socks")),
    "book": (N_("Book"), N_("a book"), N_("the {colour} book")),
    "cat": (N_("Cat"), N_("a cat"), N_("the {colour} cat")),
    "shoes": (N_("Shoes"), N_("shoes"), N_("{colour} shoes")),
}
_STONES = {Stone.YELLOW: N_("Yellow"), Stone.GREEN: N_("Green"), Stone.PINK: N_("Pink"), Stone.BLUE: N_("Blue")}


def badge(header: Header, seat: Seat) -> str:
    """The icon that stands for a player."""
    return f"shape:{seat}:{header.colour(seat).replace(':', '')}"


def stone_word(stone: Stone) -> str:
    return _(_STONES[stone])


def heading(about: str) -> str:
    attribute, _colon, value = about.partition(":")
    if attribute not in _ATTRIBUTES:
        return capital(about)
    word = _(_ATTRIBUTES[attribute][0])
    return f"{word}, {colour_word(value)}" if value else word


def short_heading(about: str | None) -> str:
    """What the attribute's picture leaves unsaid. Empty where it has no picture."""
    attribute, _colon, value = (about or "").partition(":")
    if attribute not in _ATTRIBUTES:
        return ""
    return capital(colour_word(value)) if value else heading(attribute)


def thing(about: str) -> str:
    attribute, _colon, value = about.partition(":")
    if attribute not in _ATTRIBUTES:
        return about
    return _(_ATTRIBUTES[attribute][2], colour=colour_word(value)) if value else _(_ATTRIBUTES[attribute][1])


def question_to(name: str, question: Question) -> str:
    if question.text:
        return f"{name}: {question.text}"
    if question.about:
        return _("{name}, does your magician have {thing}?", name=name, thing=thing(question.about))
    return _("{name}, is your magician one of these?", name=name)


def touch_everyone(about: str | None) -> str:
    return _("Touch everyone with {thing}", thing=thing(about)) if about else _("Touch everyone who would say Yes")


def magician_name(position: Position[Magicians], magician: str) -> str:
    known = contents_of(position).magicians.get(magician)
    number = position.game.header.magicians.index(magician) + 1
    return known.name if known and known.name else _("number {number}", number=number)


def topic(position: Position[Magicians], about: str | None, yes_for: Sequence[str]) -> str:
    if about:
        return heading(about)
    return capital(" / ".join(magician_name(position, magician) for magician in yes_for)) or _("Nobody")


def told(position: Position[Magicians], at: int) -> str:
    event, name = position.events[at], position.game.name
    match event:
        case Roll():
            return _("{name} rolled {pips}.", name=name(event.player), pips=event.pips)
        case Land():
            return _("{name} landed on {colour}.", name=name(event.player), colour=colour_word(event.stone))
        case Answer() | Unsure() | Heard():
            said = _("Not sure") if isinstance(event, Unsure) else _("Yes") if event.yes else _("No")
            asked = topic(position, event.about, event.yes_for)
            return _("{topic}? {name} said: {answer}.", topic=asked, name=name(speaker(event)), answer=said)
        case Take():
            return _("{name} takes a card from {other}.", name=name(event.player), other=name(event.target))
        case Guess():
            text = N_("{name} guessed right: {other} had {magician}.")
            text = text if event.right else N_("{name} guessed wrong: {other} does not have {magician}.")
            magician = magician_name(position, event.magician)
            return _(text, name=name(event.player), other=name(event.target), magician=magician)
        case Join():
            return _("{name} joined the game.", name=name(event.player))
        case playing_order.Order():
            return playing_order.told(position.games[at + 1])
        case Fix():
            text = N_("Fixed for {name}: cards in hand {hand}, tokens {tokens}.")
            return _(text, name=name(event.player), hand=event.hand, tokens=event.tokens)
        case Skip():
            parts = [_("{name}’s turn was skipped.", name=name(event.player))]
            parts += [_("{name} swapped.", name=name(event.player))] * event.swapped
            return " ".join(parts + [_("{name} lost a card.", name=name(seat)) for seat in event.lost])
    assert isinstance(event, Token | Swap | Pass | Turn | Leave | Afresh)
    return _(_PLAIN[type(event)], name=name(event.player))


_PLAIN = {
    Token: N_("{name} takes a token."),
    Swap: N_("{name} swapped."),
    Pass: N_("{name} did nothing."),
    Turn: N_("Fixed: it is {name}’s turn."),
    Leave: N_("{name} left the game."),
    Afresh: N_("{name}’s tray started afresh."),
}


def line(position: Position[Magicians], at: int) -> Line:
    event = position.events[at]
    who = speaker(event) if isinstance(event, Reply | Guess) else getattr(event, "player", None)
    return Line(at, who, told(position, at))


def news(position: Position[Magicians]) -> str:
    """What has just happened. After a guess, what the table must now do with the cards."""
    at = position.fresh[-1] if position.fresh else len(position.events) - 1
    while at >= 0 and position.games[at].step is TurnStep.TAKES:
        at -= 1
    if at < 0:
        return ""
    if not isinstance(guess := position.events[at], Guess):
        return told(position, at)
    return f"{_('Right!') if guess.right else _('Wrong!')} {outcome(position, at)}"


def outcome(position: Position[Magicians], at: int) -> str:
    """What follows from the guess at that place."""
    guess, takes = position.events[at], position.games[at + 1].takes
    assert isinstance(guess, Guess)
    game = position.games[at + 1].after(*takes)
    name, other = game.name(guess.player), game.name(guess.target)
    if not guess.right:
        if game.is_out(guess.player):
            return _("{other} takes {name}’s last card, and {name} is out.", name=name, other=other)
        return _("{name} takes a card from {other}.", name=other, other=name)
    losers = [game.name(take.target) for take in takes]
    won = _("{name} wins the card.", name=name)
    if len(losers) > 2:
        won = _("{name} wins the card and takes one from every hand.", name=name)
    elif losers:
        won = _("{name} wins the card and takes one from {others}.", name=name, others=listed(losers))
    then = _("{name} is out.", name=other) if game.is_out(guess.target) else _("{name} lays a new one.", name=other)
    return f"{won} {then}"


def report(game: Magicians, summary: dict[str, Any]) -> list[str]:
    lines = []
    for seat, player in game.players.items():
        hand = ngettext("{count} card in hand", "{count} cards in hand", player.hand)
        tokens = ngettext("{count} token", "{count} tokens", player.tokens)
        has = f"{hand}, {tokens}" if game.header.has_turns else hand
        lines.append(
            _("{name} is out.", name=game.name(seat)) if player.out else f"{game.header.labelled(seat)}: {has}"
        )
        if tray := summary["trays"].get(seat):
            lines.append("  " + ", ".join(f"{magician} {chance:.0%}" for magician, chance in tray.items()))
    if aside := summary.get("notes_set_aside"):
        lines.append(_("Notes that cannot be true, by line: {lines}", lines=", ".join(map(str, aside))))
    return lines
