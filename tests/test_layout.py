"""What import-linter cannot see of the layout."""

import ast

import pytest

from calibration.games.catalog import BOX_KINDS
from companion.games.catalog import GAMES
from ui.games.catalog import GAME_UIS


@pytest.fixture(scope="module")
def sources(pytestconfig):
    root = pytestconfig.rootpath
    files = (
        file for package in ("companion", "hardware", "calibration", "ui") for file in (root / package).rglob("*.py")
    )
    return {file.relative_to(root).as_posix(): ast.parse(file.read_text("utf-8")) for file in files}


def test_the_three_catalogs_list_the_same_games():
    assert GAMES.keys() == BOX_KINDS.keys() == GAME_UIS.keys()


@pytest.mark.parametrize("game", GAMES)
def test_only_a_games_own_files_and_the_catalogs_spell_its_id(sources, game):
    def spells(tree):
        texts = (
            node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)
        )
        return any(game in text.split(":") for text in texts)

    found = [name for name, tree in sources.items() if spells(tree)]
    assert found
    assert [
        name for name in found if game.replace("-", "_") not in name and not name.endswith("games/catalog.py")
    ] == []


def test_the_released_classes_are_where_the_manual_says():
    from companion.store import Store
    from companion.vision.cards import CardReader
    from companion.vision.die import DieReader

    assert all(map(callable, (Store.close, CardReader.teach, CardReader.read, DieReader.read)))
