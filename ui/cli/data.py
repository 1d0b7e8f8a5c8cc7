"""The data folder, for commands that only read it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.errors import BadInput
from companion.store import Store
from companion.words import _
from ui.cli.output import complain


@contextmanager
def reading(data: Path) -> Iterator[Store]:
    if data.is_file():
        raise BadInput(_("{file} is a file. The data are kept in a folder.", file=data))
    with closing(Store(data, read_only=True)) as store:
        for notice in store.notices:
            complain(notice)
        yield store
