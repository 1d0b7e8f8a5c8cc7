"""What a table does to a host: commands, each for the prompt that is showing, and things shown to the camera."""

from dataclasses import replace

from companion.core.table import ZoneKind
from companion.host.commands import Choose, Correct, Redo, Undo


def choose(host, key, began=None):
    """`yes:green` is that seat's real button, which is plain Yes where the prompt has no other use for it."""
    button = key.partition(":")[0]
    key = button if button in ("yes", "no") and key not in host.moves else key
    return host.submit(Choose(key, seat=None, prompt=host.prompt_id), began)


def undo(host):
    return host.submit(Undo(seat=None, prompt=host.prompt_id))


def redo(host):
    return host.submit(Redo(seat=None, prompt=host.prompt_id))


def correct(host, at):
    return host.submit(Correct(at, seat=None, prompt=host.prompt_id))


def show(host, sighting):
    """Something is shown in the spot, and taken away again."""
    inbox = host.journal.inbox.added(sighting, ZoneKind.SPOT, 0, len(host.journal.events))
    host.receive(inbox.changed(replace(inbox.things[-1], left=inbox.tick)))
