import ast
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.catalog import GAMES
from companion.games.something_wild.rules.events import End, Reveal
from companion.settings.schema import LANGUAGES
from companion.words import LOCALES, _, ngettext, set_language


@pytest.fixture(scope="module")
def in_the_source(pytestconfig):
    """From the syntax tree, which also holds the messages that Babel's extractor cannot see, as in an f-string."""
    found = set()
    for package in ("companion", "calibration", "ui"):
        for file in (pytestconfig.rootpath / package).rglob("*.py"):
            for call in ast.walk(ast.parse(file.read_text("utf-8"))):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "N_", "ngettext"):
                    texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
                    found.update([texts] if texts[1:] else texts)
    return found


def fields(text):
    return {name for _words, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_fields_and_none_is_left_over(in_the_source, language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {message.id for message in messages} == in_the_source
    for message in messages:
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        for english, translated in pairs:
            assert translated and not message.fuzzy and fields(translated) == fields(english), english


def test_a_refusal_is_in_the_players_language():
    ruleset = GAMES["something-wild"]
    game = ruleset.start(ruleset.new_header(ruleset.demo_boxes[:1], players=(Seat.RED, Seat.BLUE)))
    set_language("nb")
    with pytest.raises(Refusal, match="Snu først neste kraftkort"):
        game.after(End(Seat.RED))
    set_language("sv")
    with pytest.raises(Refusal, match="Lägg först ett kort"):
        game.after(Reveal("a:power-1"), End(Seat.RED))
    assert ngettext("{count} token", "{count} tokens", 2) == "2 polletter"


def test_a_value_is_never_read_as_a_template():
    assert _("{name} wins!", name="{name.__class__}") == "{name.__class__} wins!"
