import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.core.box import Box
from companion.core.prompt import Lesson
from companion.errors import BadInput
from companion.host.host import Host
from companion.store import Store
from companion.store.lock import claim, is_claimed
from tests.companion.store.tables import begun, go_on, state
from tests.support.boxes import add_pictures

OTHER_KIOSK = """
import pathlib, sys
from companion.store.lock import claim
claim(pathlib.Path(sys.argv[1]))
print("claimed", flush=True)
input()
"""
TEACHER = """
import pathlib, sys
from companion.store import Store
for number in range(30):
    store = Store(pathlib.Path(sys.argv[1]))
    with store.database.writing():
        store.boxes.save(store.boxes.get("Ours"), [(f"taught-{number}", b"picture")])
    store.close()
    print(flush=True)
"""


def started(script, data, config):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script, data], cwd=config.rootpath, text=True, **pipes)


def test_a_second_kiosk_is_refused_until_the_first_has_died(tmp_path, pytestconfig):
    with started(OTHER_KIOSK, tmp_path / "data", pytestconfig) as other:
        assert other.stdout.readline() == "claimed\n"
        assert is_claimed(tmp_path / "data") and not is_claimed(tmp_path)
        with pytest.raises(BadInput, match="running already"):
            claim(tmp_path / "data")
        claim(tmp_path / "another table")
        other.kill()
    claim(tmp_path / "data")
    claim(tmp_path / "data")


def test_teaching_beside_a_running_kiosk_loses_nothing_of_either(tmp_path, pytestconfig):
    claim(tmp_path)
    with closing(Store(tmp_path, forgiving=True)) as kiosk:
        kiosk.boxes.save(Box("Ours", "magicians"))
        host = begun(kiosk)
        with started(TEACHER, tmp_path, pytestconfig) as teacher:
            for number, _line in enumerate(teacher.stdout):
                go_on(host, 1)
                kiosk.boxes.learn(Lesson("Ours", f"learnt-{number}", "questions", {"take": True}), b"picture")
        assert teacher.returncode == 0
    with closing(Store(tmp_path)) as store:
        assert list(store.boxes.labels("Ours").values()) == [1] * 60
        assert len(store.boxes.get("Ours").contents["questions"]) == 30
        assert state(store.games.latest()) == state(host.journal)


def test_a_game_imported_beside_the_kiosk_stays_the_latest_until_the_kiosk_opens_another(tmp_path):
    with closing(Store(tmp_path, forgiving=True)) as kiosk, closing(Store(tmp_path)) as command:
        host, imported = begun(kiosk), begun(command, game="something-wild")
        go_on(host)
        games = [state(command.games.load(game.id)) for game in command.games.listed()]
        assert games == [state(imported.journal), state(host.journal)]
        assert ["was imported" in notice for notice in kiosk.notices] == [True]
        Host(kiosk, kiosk.games.load(host.journal.id))
        assert state(command.games.latest()) == state(host.journal)


def test_the_kiosk_notices_what_a_command_has_taught(tmp_path):
    with closing(Store(tmp_path, forgiving=True)) as kiosk, closing(Store(tmp_path)) as command:
        before = kiosk.boxes.changes
        begun(kiosk)
        assert kiosk.boxes.changes == before
        add_pictures(command.boxes, "Ours", [("cat", b"picture")])
        assert kiosk.boxes.changes > before


def test_programs_that_start_at_once_in_an_empty_folder_all_get_their_way(tmp_path):
    def teach(number):
        with closing(Store(tmp_path / str(number // 4))) as store:
            add_pictures(store.boxes, "Ours", [(f"card-{number}", b"picture")])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(teach, range(20)))
    for folder in tmp_path.iterdir():
        with closing(Store(folder)) as store:
            assert len(store.boxes.labels("Ours")) == 4
