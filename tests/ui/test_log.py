import subprocess
import sys

import pytest

from ui.parts.log import public_log

KIOSK = """
import logging, os, sys, threading
from pathlib import Path
from ui.parts.log import logging_to
def seat():
    raise KeyError("Emma")
with logging_to(Path(sys.argv[1])):
    {}
"""


def run(data, line):
    subprocess.run([sys.executable, "-c", KIOSK.format(line), data], capture_output=True, check=False)


@pytest.mark.parametrize(
    "line, words",
    [
        ("seat()", ["The kiosk ended", "in seat", "KeyError"]),
        ("threading.Thread(target=seat).start()", ["A thread ended", "in seat", "KeyError"]),
        ("os.abort()", ["The last run crashed", "Fatal Python error: Aborted", "line 8 in <module>"]),
        ("logging.getLogger('hardware.gpio').warning('/dev/gpiochip4 in /home/Emma E/x')", ["/dev/gpiochip4 in …"]),
    ],
    ids=["error", "thread", "watchdog", "device"],
)
def test_what_went_wrong_outlasts_a_restart_and_is_reported_without_names(tmp_path, line, words):
    run(tmp_path, line)
    run(tmp_path, "pass")
    public = "\n".join(public_log(tmp_path))
    assert [public.count(word) for word in words] == [1] * len(words)
    assert "Emma" not in public
    assert ("Emma" in (tmp_path / "kiosk.log").read_text()) == ("abort" not in line)
