import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.companion.record_lines import text_of
from ui import cli
from ui.parts.doctor import Finding

CAST = [f"m{number}" for number in range(1, 9)]
GAME = [
    {"format": 1, "game": "magicians", "players": ["yellow", "green"], "magicians": CAST, "names": {"green": "Åsa"}},
    {"event": "land", "player": "yellow", "stone": "green"},
    {"event": "take", "player": "yellow", "target": "green", "card": "m1"},
    {"event": "answer", "player": "yellow", "target": "green", "yes_for": ["m1", "m2"], "yes": True},
]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    Path("game.jsonl").write_text(text_of(GAME))
    return lambda call: (cli.main(call.split()), *capsys.readouterr())


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "ui.app.launch", SimpleNamespace(run=lambda *call: calls.append(call) or 0))
    return calls


def outside(*arguments, env=(), **streams):
    """Runs Python in a process of its own, which finds the project wherever it starts."""
    env = os.environ | {"PYTHONPATH": str(Path(cli.__file__).parents[2])} | dict(env)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, *arguments], env=env, **streams)


def test_replay_prints_the_public_view_or_one_seats(run):
    status, out, err = run("replay game.jsonl --json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "turn": "green",
        "winner": None,
        "players": {"yellow": {"hand": 7, "tokens": 0, "out": False}, "green": {"hand": 6, "tokens": 0, "out": False}},
        "trays": {"yellow": dict.fromkeys(CAST, 0.125), "green": pytest.approx({"m1": 0.5, "m2": 0.5})},
    }
    assert json.loads(run("replay --view YELLOW game.jsonl --json")[1])["trays"] == {"green": {"m2": 1}}
    assert run("replay game.jsonl")[1].startswith("It is Åsa’s turn.\n")


def test_a_refused_line_is_json_only_when_asked(run):
    Path("game.jsonl").write_text(text_of([*GAME, GAME[1]]))
    status, out, _ = run("replay game.jsonl --json")
    message = "Wait a little: it is Åsa’s turn."
    assert (status, json.loads(out)) == (1, {"error": {"line": 5, "rule": "not-your-turn", "message": message}})
    assert run("replay game.jsonl") == run("import game.jsonl") == (1, "", f"table-companion: Line 5: {message}\n")
    assert not Path("home").exists()


def test_a_missing_record_is_a_json_error_with_no_line(run):
    status, out, _ = run("replay gone --json")
    assert (status, json.loads(out)["error"]["line"], json.loads(out)["error"]["rule"]) == (1, None, "bad-input")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("replay gone", "gone"),
        ("replay .", "directory"),
        ("replay game.jsonl --view red", "Nobody sits at red"),
        ("export", "No game"),
        ("export --data game.jsonl", "is a file"),
        ("import game.jsonl --data game.jsonl", "Cannot open"),
        ("cards gone.png --box mine", "no box “mine”"),
        ("teach mine red-5 game.jsonl", "not a picture"),
        ("measure die gone.csv", "gone.csv"),
        ("export-box mine box.zip", "no box “mine”"),
        ("--camera gone", "no camera, video or folder"),
    ],
)
def test_refused_input_names_its_cause_and_leaves_nothing_behind(run, opened, call, cause):
    status, out, err = run(call)
    assert (status, out, opened) == (1, "", [])
    assert cause in err
    assert [path.name for path in Path().iterdir()] == ["game.jsonl"]


@pytest.mark.parametrize(
    "call",
    [
        *("fly", "replay", "replay a b", "replay a --view mauve", "export --priv", "export --data=", "die"),
        *("die a --jsno", "cards a", "teach box label", "measure cards a", "measure dice a"),
        *("--size 800", "--size 0x0", "--size 99999x480", "--camera none export"),
    ],
)
def test_a_wrong_call_exits_with_2(run, opened, call):
    status, out, err = run(call)
    assert (status, out, opened) == (2, "", [])
    assert err.startswith("usage:")


def test_export_gives_back_the_latest_import_with_notes_only_in_private(run):
    Path("short.jsonl").write_text(text_of(GAME[:2]))
    assert run("import short.jsonl --data here")[0] == run("--data here import game.jsonl")[0] == 0
    assert list(map(json.loads, run("--data here export --private")[1].splitlines())) == GAME
    assert '"card"' not in run("export --data here")[1]


def test_with_no_command_the_kiosk_opens(run, opened, tmp_path):
    assert run("")[0] == run("--data here --camera demo --size 1280X720")[0] == 0
    assert opened == [(tmp_path / "home/table-companion", None, None, None), (Path("here"), "demo", (1280, 720), None)]


def test_the_doctor_says_how_to_mend_each_part(run, monkeypatch):
    findings = [Finding("disk", True, "Roomy."), Finding("camera", False, "Dark.", "Light a lamp.")]
    monkeypatch.setattr("ui.cli.kiosk.check_all", lambda data: findings)
    assert run("doctor") == (0, "ok    Disk: Roomy.\nMEND  Camera: Dark.\n      Light a lamp.\n", "")
    assert [json.loads(line)["ok"] for line in run("doctor --json")[1].splitlines()] == [True, False]


def test_the_version_is_printed(run):
    assert run("--version")[1].startswith("table-companion ")


def test_a_name_cannot_steer_the_terminal(run):
    Path("game.jsonl").write_text(text_of([GAME[0] | {"names": ["\x1b[2J"]}]))
    assert run("replay game.jsonl")[1].startswith("It is \\x1b[2J’s turn.")


def test_an_ascii_locale_changes_no_record_and_stops_no_message(run):
    run("import game.jsonl")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert outside("-m", "ui", "export", env=ascii_only).stdout.decode() == run("export")[1]
    assert outside("-m", "ui", "replay", "game.jsonl", env=ascii_only).stdout.startswith(b"It is \\xc5sa")


def test_a_closed_pipe_ends_the_command_quietly(run):
    reader, writer = os.pipe()
    os.close(reader)
    done = outside("-m", "ui", "replay", "game.jsonl", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_records_need_no_opencv_and_no_command_loads_kivy(run):
    script = """if True:
        import sys, ui.cli
        assert not any(ui.cli.main(call.split()) for call in ("replay game.jsonl", "import game.jsonl", "export"))
        assert "cv2" not in sys.modules
        import ui.cli.boxes, ui.cli.kiosk, ui.cli.pictures
        assert "kivy" not in sys.modules
    """
    done = outside("-c", script)
    assert (done.returncode, done.stderr) == (0, b"")
