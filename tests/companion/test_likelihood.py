import pytest

from companion.core.likelihood import Evidence, Expected, reading_costs
from companion.core.observations import Table, Thing
from companion.core.sightings import CardObservation
from companion.games.something_wild.table.model import ROW


@pytest.mark.parametrize(
    ("row", "paired"),
    [(["yellow-6"], "yellow-6"), (["yellow-2", "yellow-6"], "yellow-6"), (["yellow-2"], "yellow-2"), (["red-1"], None)],
)
def test_a_card_is_what_the_table_called_it_or_else_what_the_camera_surely_reads(row, paired):
    thing = Thing(1, "player:0", 1, CardObservation("yellow-2"), 0, said="yellow-6")
    table = Table(1, {thing.zone: (thing,)})
    evidence = Evidence(table, table, frozenset(), {thing.id: reading_costs(thing, True, bool)})
    match = evidence.match(Expected((thing.zone,), tuple(row), ROW))
    assert [label for _thing, label, _cost in match.pairs] == [paired] * bool(paired)
