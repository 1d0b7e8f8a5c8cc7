"""Prompts for a power that lies elsewhere than the screen shows: which one, and where."""

from companion.core.prompt import Choice, Move, Position, Prompt, back, begin
from companion.games.something_wild.prompts import power_reveal
from companion.games.something_wild.prompts.drafts import Describing, Fixing, Placing
from companion.games.something_wild.prompts.figures import figure_of
from companion.games.something_wild.rules.events import PowerPlace, Put, Reveal
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.powers import Power
from companion.words import _


def prompt(position: Position[SomethingWild], draft: Placing) -> Prompt:
    return _which(position) if draft.power is None else _where(position.game, draft.power)


def _name(game: SomethingWild, place: PowerPlace) -> str:
    if place.seat is not None:
        return game.name(place.seat)
    return _("Face up") if place is PowerPlace.FACE_UP else _("In the pile")


def _which(position: Position[SomethingWild]) -> Prompt:
    """Those in play come first, each named by where the screen has it."""
    game = position.game
    in_play = [*filter(None, game.piles.values()), *(key for one in game.players.values() for key in one.powers)]
    sheet = [
        Choice(f"put:{key}", _name(game, game.place_of(key)), begin(Placing(Reveal(key))), game.powers[key])
        for key in in_play
    ]
    for pile in game.piles:
        sheet += [
            Choice(f"put:{key}", power.effect.spoken, begin(Placing(reveal)), power)
            for key, (power, reveal) in power_reveal.face_down(position, pile).items()
        ]
        picture = figure_of(position, pile) if len(game.piles) > 1 else "plus"
        sheet.append(Choice(f"new:{pile}", _("Another"), begin(Describing(pile, placing=True)), picture))
    lit = frozenset(f"put:{key}" for key in in_play)
    return Prompt(None, _("Which power lies elsewhere?"), "", "power", no=back(Fixing()), sheet=sheet, lit=lit)


def _where(game: SomethingWild, reveal: Reveal) -> Prompt:
    key, card = reveal.power, reveal.card
    power, now = game.powers[key] if card is None else Power(card.colour, card.effect), game.place_of(key)
    pictures = {PowerPlace(seat.value): f"avatar:{seat}" for seat in game.playing}
    pictures |= {PowerPlace.FACE_UP: "eye", PowerPlace.FACE_DOWN: "eye-shut"}

    def put(place: PowerPlace) -> Move:
        if place is now:
            return begin(Fixing())
        event = Put(key, place, card)
        wins = game.refusal(event) is None and game.after(event).winner is not None
        return Move((event,), None if wins else Fixing())

    sheet = [Choice(f"to:{place}", _name(game, place), put(place), picture) for place, picture in pictures.items()]
    text, lit = _("Where does it lie?"), frozenset({f"to:{now}"})
    return Prompt(None, text, power.effect.spoken, power, no=back(Placing()), sheet=sheet, lit=lit)
