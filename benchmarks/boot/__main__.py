"""Boots Debian 13 under software emulation, installs the kiosk from the bundle, and checks it under its real unit."""

import argparse
import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError

from platformdirs import user_cache_path

from benchmarks.boot import checks
from benchmarks.boot.image import Images
from benchmarks.boot.machine import Failed, Machine

RELEASE = "1344ed2"
ON_THE_CARD = (checks.touch, checks.camera, checks.phone, checks.stick, checks.service, checks.power)
NAMES = ["install", *(check.__name__ for check in ON_THE_CARD), "upgrade"]


def attempt(name: str, machine: Machine, images: Images, cuts: int) -> bool:
    began, check = time.monotonic(), getattr(checks, name)
    print(f"{name}: {check.__doc__}", flush=True)
    try:
        if check in ON_THE_CARD:
            checks.ready(machine, images)
            (partial(check, cuts=cuts) if check is checks.power else check)(machine)
        else:
            check(machine, images)
    except Failed as failure:
        print(f"{name} FAILED: {failure}\nThe screen and the journal are in {machine.folder}.", flush=True)
        with suppress(Failed, OSError):
            machine.photograph("failure")
            logs = "journalctl -b --no-pager; tail -n 50 /var/lib/table-companion*/*log"
            (machine.folder / "journal.txt").write_text(machine.run(logs, 30, may_fail=True))
        return False
    machine.photograph(name)
    print(f"{name} holds, after {(time.monotonic() - began) / 60:.1f} minutes.", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser("scripts/check-boot", description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"only these, of {', '.join(NAMES)}")
    parser.add_argument("--work", type=Path, default=user_cache_path("table-companion-boot"), help="takes 9 GB")
    parser.add_argument("--cuts", type=int, default=30, help="how often the power goes in play")
    asked = parser.parse_args()
    if unknown := set(asked.checks) - set(NAMES):
        parser.error(f"there is no check called {unknown.pop()}")
    if os.geteuid():
        parser.error("building the machine's disks needs root")
    names, work = [name for name in NAMES if name in (asked.checks or NAMES)], asked.work.resolve()
    if "touch" not in names and set(names) - {"install", "upgrade"}:
        names.insert("install" in names, "touch")
    work.mkdir(parents=True, exist_ok=True)
    images = Images(work, RELEASE)
    checks.film(images.packages)
    for folder, some in (("kiosk", set(names) - {"upgrade"}), ("upgrade", set(names) & {"upgrade"})):
        if some:
            (work / folder).mkdir(exist_ok=True)
            images.package_disk(work / folder / "packages")
            machine = Machine(work / folder, images.root)
            try:
                if not all(attempt(name, machine, images, asked.cuts) for name in names if name in some):
                    return 1
            finally:
                machine.cut_power()
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CalledProcessError as error:
        sys.exit(f"The machine could not be built: {error}")
