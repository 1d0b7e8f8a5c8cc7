"""Corrections on top of each other, far more often than any table makes them."""

import logging
from contextlib import closing
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from companion.core.journal import Journal
from companion.core.sightings import CardObservation, DieObservation
from companion.games.magicians.rules.events import HouseRules
from companion.host.host import Host
from companion.host.viewer import Viewer
from companion.store import Store
from companion.store.records import read_record, write_record
from tests.support.commands import choose, correct, show, undo
from tests.support.random_play import new_journal

STEPS = 500


def any_key(host, random):
    """Each kind of key is as likely as any other, however many there are of it."""
    kinds = {}
    for key in host.moves:
        kinds.setdefault(key.partition(":")[0], []).append(key)
    kinds.pop("leave", None)
    return random.choice(random.choice(list(kinds.values())))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("game", "rules"), [("magicians", None), ("magicians", HouseRules(turns=False)), ("something-wild", None)]
)
def test_no_prompt_fails_or_is_a_dead_end_and_the_store_and_the_record_agree(tmp_path, caplog, game, rules, seed):
    random, journal = Random(seed), new_journal(game, players=2)
    with closing(Store(tmp_path)) as store:
        host = Host(store, Journal(journal.ruleset, replace(journal.header, rules=rules)))
        viewer = Viewer(host)
        for _step in range(STEPS):
            luck = random.random()
            if luck < 0.04 or host.game.winner:
                undo(host)
            elif luck < 0.1 and host.journal.events:
                correct(host, random.randrange(len(host.journal.events)))
            elif luck < 0.15:
                show(
                    host,
                    random.choice(
                        [
                            DieObservation(3),
                            CardObservation("cat"),
                            CardObservation("take"),
                            CardObservation("hat", False),
                            CardObservation(None, False),
                        ]
                    ),
                )
            else:
                choose(host, any_key(host, random), began=inf)
            assert viewer.seat(random.choice(host.game.playing)).table.prompt.keys or host.game.winner
        stored = store.games.latest()
    assert (stored.events, stored.draft) == (host.journal.events, host.journal.draft)
    assert read_record(write_record(stored.record())).summary() == host.game.summary()
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
