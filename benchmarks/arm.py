"""The same commands here and on emulated ARM, with their answers compared. `scripts/check-arm` sets it up."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from pillow_heif import from_pillow

from benchmarks.cards import demo_faces
from calibration.labels import load_labels
from companion.demo_table.dice import draw_die
from tests.support.question_cards import WORDS, height_for_letters, question_card
from tests.support.views import GROUNDS, roughened, table_view, view

HERE = Path(__file__).parents[1]
FIXTURES = HERE / "tests/fixtures/format-1"
CORNERS_AGREE = 1.5  # Pixels. The two processors round differently.
PROCESSORS = {  # Of the Pi 4 and the Pi 5: the part number and the features.
    "cortex-a72": ("0xd08", "fp asimd evtstrm crc32 cpuid"),
    "cortex-a76": ("0xd0b", "fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm asimddp"),
}
_CALLS = """
import contextlib, io, json, platform, sys
import aiohttp, kivy.graphics
from ui.cli import main
answers = []
for call in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        answers.append([main(call), out.getvalue()])
json.dump([platform.machine(), answers], sys.stdout)
"""

Call = list[object]


def rules_and_store() -> Iterator[Call]:
    for record in sorted(FIXTURES.glob("*.jsonl")):
        yield from (["replay", record, "--json"], ["import", record], ["export", "--private"])
    yield from (["import-box", FIXTURES / "box.tcbox"], ["export-all", "all.tcsave"])
    yield from (["restore", "all.tcsave", "--data", "restored"], ["export", "--data", "restored"])


def drawn_pictures(folder: Path) -> Iterator[Call]:
    """Each reader, on pictures that are drawn here. One is a HEIC."""
    rng = np.random.default_rng(1)

    def saved(name: str, picture: np.ndarray) -> Path:
        cv2.imwrite(str(file := folder / f"{name}.jpg"), picture)
        return file

    dice = []
    for pips in range(1, 7):
        draw_die(picture := table_view([], (200, 200), GROUNDS[pips % len(GROUNDS)], rng), (95, 105), 45, pips, rng)
        dice.append(saved(f"die-{pips}", picture))
    from_pillow(Image.open(dice[0])).save(heic := folder / "die.heic", quality=90)
    yield ["die", *dice, heic, "--json"]

    words = {
        word: saved(word, roughened(view(question_card(word), height_for_letters(11), rng), rng)) for word in WORDS[:5]
    }
    for word in WORDS[:3]:
        yield ["teach", "words", word, saved(f"taught-{word}", view(question_card(word), 280, rng))]
    yield ["cards", *words.values(), "--box", "words", "--json"]
    yield ["cards", words[WORDS[0]], "--game", "magicians", "--json"]
    numbers = [saved(f"number-{at}", view(demo_faces()[at][1], 240, rng)) for at in (3, 15)]
    yield ["cards", *numbers, "--game", "something-wild", "--json"]


def photos(folder: Path) -> Iterator[Call]:
    """A folder with teach.csv and show.csv."""
    for row in load_labels(folder / "teach.csv"):
        yield ["teach", folder.name, row.label, row.file]
    yield ["cards", *(row.file for row in load_labels(folder / "show.csv")), "--box", folder.name, "--json"]


def describe_processor(root: Path, cpu: str) -> None:
    """ONNX Runtime reads /proc/cpuinfo as it loads, and crashes on an x86's. QEMU looks in `root` first."""
    part, features = PROCESSORS[cpu]
    core = f"Features\t: {features}\nCPU implementer\t: 0x41\nCPU architecture: 8\n"
    core += f"CPU variant\t: 0x0\nCPU part\t: {part}"
    (root / "proc").mkdir(exist_ok=True)
    cores = (f"processor\t: {number}\n{core}\nCPU revision\t: 1\n\n" for number in range(os.cpu_count() or 1))
    (root / "proc/cpuinfo").write_text("".join(cores))


def answers(python: list[str], modules: list[Path], calls: list[Call]) -> tuple[str, list[tuple[int, str]]]:
    """The processor's name, and each call's status and output. Every run starts with nothing stored."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, modules)), "XDG_DATA_HOME": home}
        environment |= {"KIVY_NO_ARGS": "1", "KIVY_HOME": home, "KIVY_NO_CONFIG": "1", "KIVY_LOG_MODE": "PYTHON"}
        given = json.dumps([list(map(str, call)) for call in calls])
        done = subprocess.run(
            [*python, "-X", "faulthandler", "-c", _CALLS],
            input=given,
            cwd=home,
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    return tuple(json.loads(done.stdout))


def agree(here: object, there: object, key: str = "") -> bool:
    """Times may differ, and corners a little. The cards of a picture may come in any order."""
    if isinstance(here, dict) and isinstance(there, dict):
        return here.keys() == there.keys() and all(agree(here[name], there[name], name) for name in here)
    if key == "cards" and isinstance(here, list) and isinstance(there, list):
        return len(here) == len(there) and all(any(agree(one, other) for other in there) for one in here)
    if key == "corners":
        return max(map(math.dist, here, there)) <= CORNERS_AGREE
    return key == "ms" or here == there


def differences(call: Call, here: tuple[int, str], there: tuple[int, str]) -> Iterator[str]:
    """A call that is refused counts, even if both refuse it."""
    lines = [answer[1].splitlines() for answer in (here, there)]
    if here[0] or there[0] or len(lines[0]) != len(lines[1]):
        yield f"here {here}, on ARM {there}"
    elif call[0] != "teach":  # It gives a rounded share of the picture. What it stored shows in the readings.
        for one, other in zip(*lines, strict=True):
            if not (agree(json.loads(one), json.loads(other)) if "--json" in call else one == other):
                yield f"here {one}\n  on ARM {other}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-arm", description=__doc__)
    parser.add_argument("root", type=Path, help="where Debian's arm64 Python is unpacked")
    parser.add_argument("wheels", type=Path, help="where the aarch64 wheels are unpacked")
    parser.add_argument("--cpu", choices=PROCESSORS, default="cortex-a72", help="a Pi 4's, or a Pi 5's")
    parser.add_argument("--tables", type=Path, nargs="+", default=[], help="folders with teach.csv and show.csv")
    options = parser.parse_args()
    describe_processor(options.root, options.cpu)
    emulated = ["qemu-aarch64-static", "-cpu", options.cpu, "-L", str(options.root), f"{options.root}/usr/bin/python3"]
    with tempfile.TemporaryDirectory() as folder:
        calls = [*rules_and_store(), *drawn_pictures(Path(folder))]
        calls += [call for table in options.tables for call in photos(table.resolve())]
        _, here = answers([sys.executable], [HERE], calls)
        machine, there = answers(emulated, [HERE, options.wheels], calls)
    faults = 0
    for call, *both in zip(calls, here, there, strict=True):
        for difference in differences(call, *both):
            print(f"{call[0]} differs: {difference}")
            faults += 1
    outputs = (out for call, (_, out) in zip(calls, there, strict=True) if call[0] in ("die", "cards"))
    read = [json.loads(line) for out in outputs for line in out.splitlines()]
    cards = [card for picture in read for card in picture.get("cards", ())]
    dice = sum(len(picture.get("pips", ())) for picture in read)
    sure, with_words = (sum(bool(card.get(key)) for card in cards) for key in ("sure", "text"))
    print(f"{machine}, {options.cpu}: {len(calls)} commands, {len(read)} pictures, {faults} differences")
    print(f"{dice} dice and {len(cards)} cards were read, {sure} of those surely and {with_words} with words")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
