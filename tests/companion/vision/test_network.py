import os
import subprocess
import sys

import numpy as np

from companion.vision.network import MODELS, network

READING = "import numpy; from companion.vision.die import DieReader; DieReader().read(numpy.zeros((96, 96, 3), 'u1'))"


def test_reading_leaves_no_device_id_or_telemetry_store(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    subprocess.run([sys.executable, "-c", READING], env=inherited | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []


def test_readers_share_one_copy_of_a_network_which_takes_any_size():
    finder = network(MODELS, "card_finder")
    assert finder is network(MODELS, "card_finder")
    assert [finder(np.zeros((3, *size), np.float32))[0].shape for size in ((32, 48), (64, 16))] == [
        (8, 4, 6),
        (8, 8, 2),
    ]
