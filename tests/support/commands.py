"""Commands from the table, each for the prompt that is showing."""

from companion.core.seats import Seat
from companion.host.commands import Choose, Correct, Redo, Undo


def choose(host, key, began=None):
    """`yes:green` is that seat's own button."""
    button, _colon, seat = key.partition(":")
    seat, key = (Seat(seat), button) if seat and button in ("yes", "no") else (None, key)
    return host.submit(Choose(key, seat=seat, prompt=host.prompt_id), began)


def undo(host):
    return host.submit(Undo(seat=None, prompt=host.prompt_id))


def redo(host):
    return host.submit(Redo(seat=None, prompt=host.prompt_id))


def correct(host, at):
    return host.submit(Correct(at, seat=None, prompt=host.prompt_id))
