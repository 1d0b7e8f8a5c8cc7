"""Commands from the table, each for the prompt that is showing."""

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
