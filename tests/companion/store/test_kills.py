import json
import shutil
import subprocess
import sys

import pytest

from tests.support.kills import judge, judge_trace

WRITE = 'pwrite64(4</data/companion.sqlite3-wal>, ""..., 4096, 56) = 4096'
SYNC = "fdatasync(4</data/companion.sqlite3-wal>) = 0"
SHOW = 'write(1</reports>, ""..., 200) = 200'


def report(what, **changed):
    state = {"game": "g", "question": "q", "prompt": "p", "events": 1, "box": "Ours", "meanings": "m"}
    return {"what": what, "notices": [], "pictures": {"one": "cat"}, **state, **changed}


def run(config, *options):
    command = [sys.executable, "-m", "tests.support.kills", *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=config.rootpath)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("more", [[], ["--phones"]])
def test_kills_at_random_moments_lose_nothing_that_was_shown(pytestconfig, more):
    kills = run(pytestconfig, "--kills=10", "--seconds=0.3", "--steps=0", *more)["kills"]
    assert kills["restarts"] >= 10
    assert (
        kills["games lost"] == kills["pictures lost"] == kills["other prompt"] == kills.get("phones shut out", 0) == 0
    )


def test_each_event_and_picture_is_synced_before_it_is_shown(pytestconfig):
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("strace cannot run here")
    trace = run(pytestconfig, "--kills=0", "--steps=80")["trace"]
    assert trace["events shown"] and trace["pictures shown"]
    assert trace["shown before synced"] == 0


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"game": "older"}, "games lost"), ({"pictures": {}}, "pictures lost"), ({"prompt": "other"}, "other prompt")],
)
def test_the_judge_of_the_kills_sees_a_loss(change, fault):
    assert judge([report("shown"), report("resumed")])[fault] == 0
    assert judge([report("shown"), report("resumed", **change)])[fault] == 1


@pytest.mark.parametrize(
    ("calls", "faults"),
    [([WRITE, SYNC, SHOW], 0), ([WRITE, SHOW, SYNC], 1), ([WRITE, SYNC, WRITE, SHOW], 1), ([SHOW, WRITE, SYNC], 1)],
)
def test_the_judge_of_the_trace_sees_a_missing_sync(calls, faults):
    assert judge_trace(calls, [report("shown")])["shown before synced"] == faults
