"""`replay`, `export` and `import`."""

from argparse import Namespace
from contextlib import closing

from companion.core.game import Game
from companion.core.journal import Journal
from companion.errors import BadInput
from companion.store import Store
from companion.store.lock import is_claimed
from companion.store.records import BadLine, load_record, write_record
from companion.words import _
from ui.cli.data import reading
from ui.cli.output import DONE, complain, say, say_json, say_record


def replay(call: Namespace) -> int:
    try:
        record = load_record(call.record)
        summary = record.summary(call.view)
    except BadInput as error:
        if call.json:
            whole = {"line": None, "rule": "bad-input", "message": str(error)}
            say_json({"error": error.error if isinstance(error, BadLine) else whole})
        raise
    if call.json:
        say_json(summary)
    else:
        for line in (_standing(record.games[-1]), *record.ruleset.report(record.games[-1], summary)):
            say(line)
    return DONE


def export(call: Namespace) -> int:
    with reading(call.data) as store:
        journal = store.games.latest()
    if journal is None:
        raise BadInput(_("No game is stored in {folder}.", folder=call.data))
    say_record(write_record(journal.record(), call.private))
    return DONE


def import_(call: Namespace) -> int:
    journal = Journal.of(load_record(call.record))
    with closing(Store(call.data)) as store:
        store.games.save(journal)
    say(_("Stored as the latest game. {standing}", standing=_standing(journal.game)))
    if is_claimed(call.data):
        complain(_("The kiosk is running. It opens this game when it next starts, unless another is opened first."))
    return DONE


def _standing(game: Game) -> str:
    if game.winner is not None:
        return _("{name} has won.", name=game.name(game.winner))
    return _("It is {name}’s turn.", name=game.name(game.turn)) if game.turn else _("The game goes on, with no turns.")
