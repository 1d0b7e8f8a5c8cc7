"""`export-all` and `restore`."""

from argparse import Namespace
from contextlib import closing

from companion.store import Store
from companion.store.everything import restore_everything, save_everything, summary_of
from companion.store.lock import claim
from companion.words import _
from ui.cli.data import reading
from ui.cli.output import DONE, complain, say


def export(call: Namespace) -> int:
    with reading(call.data) as store:
        summary = save_everything(store, call.file)
    say(_("Saved. Games: {games}. Boxes: {boxes}.", games=summary.games, boxes=summary.boxes))
    return DONE


def restore(call: Namespace) -> int:
    summary_of(call.file)  # A wrong file makes no data folder.
    claim(call.data)
    with closing(Store(call.data, forgiving=True)) as store:  # What is damaged is mended before it is put by.
        for notice in store.notices:
            complain(notice)
        restored = restore_everything(store, call.file)
    say(_("Restored. Games: {games}. Boxes: {boxes}.", games=restored.summary.games, boxes=restored.summary.boxes))
    if restored.former:
        say(_("What was here before is in {file}.", file=restored.former))
    return DONE
