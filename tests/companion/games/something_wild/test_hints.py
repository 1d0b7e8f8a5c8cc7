"""What a phone tells of the cards that would score."""

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.views import SeatNotes
from companion.games.catalog import GAMES
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.events import Figure, Fix, Header, Reveal, Set
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Effect, NamedCards, Power
from companion.games.something_wild.views.hints import hints

YELLOW, GREEN = Seat.YELLOW, Seat.GREEN
SIXES = Power(Colour.PURPLE, Effect(PowerKind.ANY_NUMBER, NamedCards(number=6)))


def wanted(*events):
    header = Header(format=1, game="something-wild", players=(YELLOW, GREEN), sets={"a": Set({"sixes": SIXES})})
    journal = Journal(GAMES["something-wild"], header)
    journal.act([Reveal("sixes"), Fix(GREEN, (Card("red-2"), Card("blue-2"))), *events])
    return {
        card for card in hints(journal.position(), SeatNotes(GREEN, journal.ids, {}), None).cards if card.number != 2
    }


def test_a_power_counts_with_its_figure_or_with_the_card_that_takes_it():
    assert wanted() == {"purple-6"}
    assert wanted(Figure("a", GREEN)) == {f"{colour}-6" for colour in Colour}
