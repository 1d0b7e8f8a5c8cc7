from random import Random

import pytest

from companion.core.table import ONE_SPOT, ZoneKind
from companion.games.something_wild.rules.cards import DECK
from tests.companion.tracking.tables import FOREST, MAGICIANS, SEA, ReadTable, new_host
from tests.support.commands import choose, redo, undo

CARDS = [card for card in DECK if card.number < 5]
POWERS = [f"power-{number}" for number in range(1, 11)]
TABLES = [((FOREST,), None), ((SEA, FOREST), None), ((SEA,), ONE_SPOT), ((MAGICIANS,), None)]


def anything(table, chance):
    host = table.host
    kind, index = chance.choice(list(table.zones))
    lying = [card.label for card in table.snapshots[table.zones[kind, index]].cards]
    labels = {
        ZoneKind.PLAYER: CARDS,
        ZoneKind.ELSEWHERE: CARDS,
        ZoneKind.PILE: POWERS,
        ZoneKind.SPOT: CARDS + POWERS,
    }.get(kind, ["cat", "take", "m1"])
    what = chance.random()
    if what < 0.25 and host.moves:
        choose(host, chance.choice(list(host.moves)), host.shown_at + 1)
    elif what < 0.3:
        chance.choice((undo, redo))(host)
    elif what < 0.36 and kind is ZoneKind.PLAYER:
        table.carry(index)
    elif kind is ZoneKind.DIE:
        table.roll(chance.randint(1, 6), sure=chance.random() < 0.8)
    elif what < 0.7 and len(lying) < 7:
        label = chance.choice(labels) if chance.random() < 0.95 else None
        table.lay(index, label, kind=kind, sure=chance.random() < 0.9)
    elif what < 0.9:
        table.take(index, *chance.sample(lying, min(len(lying), chance.choice((1, 3)))), kind=kind)
    else:
        table.change(index, *lying[:2], kind=kind, hidden=chance.random() < 0.5)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_table_does_a_still_table_then_changes_nothing(store, seed):
    boxes, layout = TABLES[seed % len(TABLES)]
    table, chance = ReadTable(new_host(store, *boxes), layout), Random(seed)
    for _act in range(45):
        anything(table, chance)
        table.wait()
        table.wait()
        changes = []
        table.host.listeners.append(changes.append)
        table.wait()
        assert changes == []
        table.host.listeners.pop()
