"""What one player's phone tells them: how their powers stand, and which card would let them score."""

from itertools import combinations

from msgspec import Struct

from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.views import SeatNotes
from companion.games.something_wild.prompts.figures import figure_of
from companion.games.something_wild.prompts.scores import Level, level_of
from companion.games.something_wild.rules import scoring
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.game import SomethingWild, TurnStep
from companion.games.something_wild.rules.powers import Effect
from companion.words import _


class Hints(Struct, frozen=True):
    """One seat's own help, at its level. It follows from what lies face up alone."""

    powers: dict[str, str]  # For each that the player has collected: whether it can be used, or why not.
    figures: dict[str, str]  # For each of them, the icon of the figure that it needs.
    text: str
    cards: tuple[Card, ...]  # Those that would score if they were played.


def hints(position: Position[SomethingWild], notes: SeatNotes, _held: str | None) -> Hints:
    game, seat, level = position.game, notes.seat, level_of(position, notes.seat)
    if game.winner is not None or game.is_out(seat):
        return Hints({}, {}, "", ())
    powers = {power: _standing(game, seat, power) for power in game.players[seat].powers}
    figures = {power: figure_of(position, game.set_of[power]) for power in powers}
    has_played = seat == game.turn and game.step is not TurnStep.PLAY  # Then the prompt has the hint.
    cards = () if has_played or level is Level.SILENT else _scoring_cards(game, seat)
    if level is Level.SHOW and cards:
        return Hints(powers, figures, _("Play one of these, and you can score:"), cards)
    return Hints(powers, figures, _("One more card, and you could score!") if cards else "", ())


def _standing(game: SomethingWild, seat: Seat, power: str) -> str:
    holds_figure = game.figures[game.set_of[power]] == seat
    if not game.rules.powers or (seat == game.turn and game.step is not TurnStep.PLAY):
        refusal = game.why_not(power)
        return refusal.message if refusal else _("You can use it now!")
    return _("You can use it once you have played a card.") if holds_figure else _("You need its figure first.")


def _scoring_cards(game: SomethingWild, seat: Seat) -> tuple[Card, ...]:
    """As they lie, or through a power whose figure the player has, or would take with that card."""
    pairs = list(combinations(game.players[seat].table, 2))
    held = {pile for pile, holder in game.figures.items() if holder == seat}

    def scores(card: Card, piles: set[str]) -> bool:
        wilds = _wilds(game, seat, piles)
        together = [wilds] if game.rules.several_powers or not wilds else [[one] for one in wilds]
        return any(scoring.scores((*pair, card), effects) for pair in pairs for effects in together)

    def figures_after(card: Card) -> list[set[str]]:
        return [held | {pile} for pile in game.on_offer(seat, card)] or [held]

    return tuple(card for card in DECK if any(scores(card, one) for one in figures_after(card)) and game.is_free(card))


def _wilds(game: SomethingWild, seat: Seat, piles: set[str]) -> list[Effect]:
    """The effects on what scores that the player could use with these piles' figures."""
    powers = (*game.players[seat].powers, *game.piles.values()) if game.rules.powers else ()
    effects = (game.powers[power].effect for power in powers if power is not None and game.set_of[power] in piles)
    return [effect for effect in effects if effect.names_cards]
