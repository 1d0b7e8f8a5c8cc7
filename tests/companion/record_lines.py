"""Records written as lists of plain dicts, as another program would write them."""

import json

import pytest

from companion.core.serialization import from_plain
from companion.store.records import BadLine, read_record


def text_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def replayed(lines):
    return read_record(text_of(lines))


def refused(lines):
    """The error of a record that is refused."""
    with pytest.raises(BadLine) as caught:
        replayed(lines)
    return caught.value.error


def rule_broken_by(lines, last):
    """The rule that refuses the `last` line, having seen that the refusal leaves the game as it was."""
    error = refused([*lines, last])
    assert error["line"] == len(lines) + 1
    record = replayed(lines)
    game = record.games[-1]
    assert game.refusal(from_plain(last, record.ruleset.events)).rule == error["rule"]
    assert game.summary() == replayed(lines).summary()
    return error["rule"]
