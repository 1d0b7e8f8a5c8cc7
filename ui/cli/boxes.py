"""`export-box` and `import-box`."""

from argparse import Namespace
from contextlib import closing

from calibration.box_file import export_box, import_box
from companion.store import Store
from companion.words import _
from ui.cli.data import reading
from ui.cli.output import DONE, say


def export(call: Namespace) -> int:
    with reading(call.data) as store:
        export_box(store, call.box, call.file)
    return DONE


def import_(call: Namespace) -> int:
    with closing(Store(call.data)) as store:
        box = import_box(store, call.file, call.name)
    say(_("Stored as the box “{name}”.", name=box.name))
    return DONE
