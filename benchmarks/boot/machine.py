"""One emulated machine with no network device, whose power can be cut."""

import json
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import TextIO

PATIENCE = 200  # Seconds by the machine's own clock. That counts instructions, so a busy host trips no timeout.


class Failed(Exception):
    """A check that did not hold."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


class Machine:
    """Its disks are the files `card`, `boot` and `packages` in its folder."""

    def __init__(self, folder: Path, system: Path) -> None:
        self.folder, self._system = folder, system
        self._processes: list[subprocess.Popen] = []
        self.page: dict = {}  # What the kiosk has last shown, as guest/sitecustomize.py describes it.
        self.answer_took = 0.0  # Seconds by the host's clock, from the last touch until its page was shown.
        self._agent: TextIO = StringIO()

    @property
    def is_on(self) -> bool:
        return bool(self._processes)

    def switch_on(self, cloud_init: bool = False) -> None:
        """cloud-init slows a boot, so it runs only where it matters."""
        self.page, self._time, self._reply = {}, 0.0, None
        for name in ("card", "agent", "monitor"):
            (self.folder / f"{name}.socket").unlink(missing_ok=True)
        # The cache keeps each write in nbdkit until the machine asks for a flush.
        self._start("nbdkit -f --exit-with-parent -U card.socket --filter=cache file card cache=writeback")
        self._connected("card").close()
        kernel, initrd = self._system / "boot/kernel", self._system / "boot/initrd"
        # With libraries at fixed addresses, the emulator translates each only once.
        options = "quiet console=ttyS0 net.ifnames=0 norandmaps mitigations=off init_on_alloc=0 rodata=off lsm=none"
        self._start(
            """qemu-system-x86_64 -machine q35,sata=off,smbus=off,i8042=off -accel tcg -icount shift=0 -smp 1
            -cpu Nehalem -m 2048 -nic none -nodefaults -no-reboot -display none
            -device virtio-gpu-pci,xres=800,yres=480 -device qemu-xhci
            -drive file=nbd:unix:card.socket,format=raw,if=none,id=card -device virtio-blk-pci,drive=card
            -drive file=boot,format=raw,if=none,id=boot -device virtio-blk-pci,drive=boot
            -drive file=packages,format=raw,if=none,id=packages,readonly=on -device virtio-blk-pci,drive=packages
            -device virtio-rng-pci -serial file:console.txt -qmp unix:monitor.socket,server=on,wait=off
            -device virtio-serial-pci -chardev socket,id=agent,path=agent.socket,server=on
            -device virtserialport,chardev=agent,name=check-boot""",
            *("-kernel", kernel, "-initrd", initrd, "-append", options + " cloud-init=disabled" * (not cloud_init)),
        )
        self._agent = self._connected("agent").makefile("rw")
        self.until(lambda: self._time, "the machine to start")

    def cut_power(self) -> None:
        """What the disk was not told to flush is gone. `page` is then the very last that was shown."""
        for process in self._processes:
            process.kill()
        while self._processes:
            self._processes.pop().wait()
        with self._agent, suppress(OSError, ValueError):  # The last line may be torn.
            for line in self._agent:
                self.page = json.loads(line).get("page", self.page)
        self._agent = StringIO()

    def run(self, command: str, patience: float = PATIENCE, may_fail: bool = False) -> str:
        reply = self._ask(patience + 30, run=command, seconds=patience)
        expect(may_fail or not reply["status"], f"`{command}` ended with {reply['status']}: {reply['output'][-2000:]}")
        return reply["output"].strip()

    def replug_touchscreen(self) -> None:
        self._ask(PATIENCE, replug=True)

    def tap(self, key: str) -> None:
        """Returns as the finger lifts."""
        self.until(lambda: key in self.page.get("targets", ()), f"the button {key}", 30)
        self._ask(PATIENCE, touch=self.page["targets"][key])

    def touch(self, *keys: str) -> None:
        """Each in turn, when the answer to the last is shown. A scene is touched away first."""
        for key in keys:
            if key != "scene" and "scene" in self.page.get("targets", ()):
                self.touch("scene")
            last = self.page["touched"]
            self.tap(key)
            lifted = time.monotonic()
            self.until(lambda last=last: self.page["touched"] != last, f"an answer to {key}", 30)
            self.answer_took = time.monotonic() - lifted

    def wait(self, seconds: float) -> None:
        end = self._time + seconds
        self.until(lambda: self._time >= end, "time to pass", seconds + PATIENCE)

    def until(self, condition: Callable[[], object], what: str, patience: float = PATIENCE) -> None:
        end = self._time + patience
        while not condition():
            expect(self._time < end, f"waited in vain for {what}. The screen says: {self.page.get('words')}")
            line = self._agent.readline()
            expect(line, f"the machine stopped while waiting for {what}")
            message = json.loads(line)
            self._time, self.page = message["time"], message.get("page", self.page)
            self._reply = message if "status" in message else self._reply

    def plug_in_stick(self, disk: Path) -> None:
        self._monitor("blockdev-add", {"driver": "file", "node-name": "stick", "filename": str(disk)})
        self._monitor("device_add", {"driver": "usb-storage", "drive": "stick", "removable": True})

    def photograph(self, name: str) -> Path:
        self._monitor("screendump", {"filename": str(file := self.folder / f"{name}.png"), "format": "png"})
        return file

    def _ask(self, patience: float, **request: object) -> dict:
        self._reply = None
        print(json.dumps(request), file=self._agent, flush=True)
        self.until(lambda: self._reply, str(request), patience)
        return self._reply

    def _monitor(self, command: str, arguments: dict) -> None:
        with self._connected("monitor") as line, line.makefile("rw") as monitor:
            for request in ({"execute": "qmp_capabilities"}, {"execute": command, "arguments": arguments}):
                print(json.dumps(request), file=monitor, flush=True)
                reply = next(one for one in map(json.loads, monitor) if one.keys() & {"return", "error"})
                expect("return" in reply, f"QEMU refused {command}: {reply}")

    def _start(self, command: str, *more: object) -> None:
        with (self.folder / "emulator.txt").open("a") as log:
            words = [*command.split(), *map(str, more)]
            self._processes.append(subprocess.Popen(words, cwd=self.folder, stdin=subprocess.DEVNULL, stderr=log))

    def _connected(self, name: str) -> socket.socket:
        while (line := socket.socket(socket.AF_UNIX)).connect_ex(str(self.folder / f"{name}.socket")):
            line.close()
            expect(self._processes[-1].poll() is None, f"it did not start: see {self.folder / 'emulator.txt'}")
            time.sleep(0.1)
        return line
