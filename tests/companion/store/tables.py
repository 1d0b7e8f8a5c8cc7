"""Games in progress, and ways to harm them."""

import re
import resource
from contextlib import closing, contextmanager
from random import Random

from companion.host.host import Host
from companion.store import Store
from tests.support.random_play import new_journal, play


def state(journal):
    acts = [(act.keep, act.entries, act.draft_before, act.draft_after) for act in journal.acts]
    played = (list(journal.ids), list(journal.events), journal.cursor, journal.last_id)
    return journal.header, acts, played, journal.draft, journal.shelved, dict(journal.notes), journal.options


def begun(store, acts=6, game="magicians", box=None, seed=1):
    host = Host(store, new_journal(game, box))
    play(host, Random(seed), acts)
    return host


def go_on(host, acts=3):
    play(host, Random(host.journal.last_id), acts)


def stored(data):
    """The latest game, as a fresh start finds it on the disk."""
    with closing(Store(data)) as store:
        return state(store.games.latest())


def backed_up(store):
    store.back_up()
    store.database.backups.wait()


def files(folder):
    """Without the locks, SQLite's index and the spare, which come and change by themselves."""
    found = (file for file in folder.rglob("*") if file.is_file() and not re.search("(-shm|lock)$|^spare", file.name))
    return {str(file.relative_to(folder)): file.read_bytes() for file in found}


@contextmanager
def no_room():
    """The system refuses each byte that this process writes to a file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
