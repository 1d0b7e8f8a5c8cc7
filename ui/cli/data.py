"""The data folder, for commands that only read it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import BadInput
from companion.store import Store
from companion.store.database import FILE
from companion.words import _


@contextmanager
def reading(data: Path) -> Iterator[Store]:
    """Where nothing is stored yet, an empty store stands in, so that reading leaves nothing behind."""
    if data.is_file():
        raise BadInput(_("{file} is a file. The data are kept in a folder.", file=data))
    if (data / FILE).exists():
        with closing(Store(data)) as store:
            yield store
    else:
        with TemporaryDirectory() as empty, closing(Store(Path(empty))) as store:
            yield store
