"""What is done on the machine. Those between `install` and `upgrade` share a card, and `touch` starts their game."""

import time
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.boot import image
from benchmarks.boot.machine import Failed, Machine, expect
from calibration.demo_cards import demo_face
from companion.demo_table.drawn_table import CardPiece, DrawnTable
from companion.games.catalog import GAMES

SERVICE, DATA = "table-companion.service", "/var/lib/table-companion"
INSTALLING = 900  # Seconds.
VIDEO = (720, 576)  # Of vivid's S-Video input.
POWER = "power-1"
HOTSPOT, HOME_NETWORK = "10.42.86", "192.168.77"  # Both lie within the machine.
IN_PHONE = "ip netns exec phone"


def film(folder: Path) -> None:
    """Raw frames for the machine's camera, with the noise that tells it from a frozen one."""
    scene, noise = DrawnTable(size=VIDEO), np.random.default_rng(0)
    card = CardPiece(demo_face(GAMES["something-wild"].demo_boxes[0].name, POWER), (360, 288), 220, 6)
    for name, pieces in (("bare", {}), ("card", {0: card})):
        scene.pieces = pieces
        frames = scene.picture() + noise.normal(0, 1.5, (3, *VIDEO[::-1], 3))
        (folder / f"{name}.bgr").write_bytes(frames.clip(0, 255).astype(np.uint8).tobytes())


def install(machine: Machine, images: image.Images) -> None:
    """A blank card installs itself, with no network at first, and through a power cut."""
    images.blank_card(machine.folder / "card")
    image.boot_partition(machine.folder / "boot")
    image.add_bundle(machine.folder / "boot")
    machine.switch_on(cloud_init=True)
    _await_console(machine, "There is no network: the Wi-Fi cannot be joined")
    machine.photograph("no-network")
    machine.run("until [ -e /var/lib/owners-own ]; do sleep 1; done; rfkill block wlan")  # Imager's own files count.
    _await_console(machine, "There is no network: Wi-Fi is off")
    machine.run("rfkill unblock wlan; mkdir -p /opt/table-companion/release.cutoff")
    _offer_packages(machine)
    machine.run("grep -q 'half-installed espeak-ng-data' <(tail -F /var/log/dpkg.log 2>/dev/null)", INSTALLING)
    machine.cut_power()
    machine.switch_on()
    _await_console(machine, "step 2 of 2", INSTALLING)
    machine.photograph("installing")
    machine.until(lambda: "language:en" in machine.page.get("targets", ()), "the first screen", INSTALLING)
    machine.run("until [ -e /var/lib/table-companion-setup/installed ]; do sleep 1; done; sync")
    expect(len(machine.run("ls /opt/table-companion").split()) == 1, "a half-built release is left")
    expect(not machine.run("dpkg --audit"), "a package is half installed")


def touch(machine: Machine) -> None:
    """A touchscreen that is plugged in again works, and starts a game."""
    _set(machine, camera="none")
    _restarted(machine, machine.replug_touchscreen)
    machine.touch("language:en", "no", "game:something-wild")
    _go_to_game(machine)


def camera(machine: Machine) -> None:
    """A card is read from a V4L2 device."""
    frames = f"ln -sfn {image.PACKAGES}/%s.bgr /run/frames"
    machine.run(
        f"""modprobe vivid node_types=0x101 num_inputs=1 input_types=2 num_outputs=1 output_types=0 \
            ccs_cap_mode=0 ccs_out_mode=0
        mountpoint -q {image.PACKAGES} || mount -o ro /dev/vdc {image.PACKAGES}
        udevadm settle; {frames % "bare"}
        v4l2-ctl -d 0 --set-ctrl "$(v4l2-ctl -d 0 -l | grep -o 's_video.*connected_to')=2"
        v4l2-ctl -d 1 --set-fmt-video-out pixelformat=BGR3
        systemd-run -u film sh -c 'while cat /run/frames; do :; done | v4l2-ctl -d 1 --stream-out-mmap --stream-from -'
        """
    )
    _set(machine, camera="0")
    _restart(machine)
    before = machine.page["events"]
    machine.wait(30)  # In which it learns the box, and sees the bare table.
    expect(machine.page["events"] == before, "something was read from a bare table")
    machine.run(frames % "card")
    machine.until(lambda: any(POWER in event for event in machine.page["events"][len(before) :]), "the card")
    machine.run("systemctl stop film")
    _set(machine, camera="none")
    _restart(machine)


def phone(machine: Machine) -> None:
    """A phone joins the hotspot and gets a seat. It reaches the home network only once the hotspot's rule is gone."""
    machine.touch("menu", "home", "phones", "phones:hotspot")
    machine.until(lambda: "First join" in machine.page["words"], "the hotspot")
    password = machine.run("sed -n s/^psk=//p /etc/table-companion/hotspot.nmconnection")
    expect(password in machine.page["words"], "the password is not on the screen")
    machine.run(
        f"""ip netns add phone; iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
        wpa_passphrase 'Table Companion' {password} >/run/phone.conf
        systemd-run -u phone-radio {IN_PHONE} wpa_supplicant -i wlan1 -c /run/phone.conf
        {IN_PHONE} dhcpcd --oneshot --ipv4only --noipv4ll --noarp --timeout 120 --script /bin/true wlan1
        systemd-run -u phone -p StandardOutput=file:/run/phone.txt -p StandardError=inherit {IN_PHONE} \
            python3 -I /usr/local/lib/check-boot/phone.py http://{HOTSPOT}.1:8642 yellow"""
    )
    machine.until(lambda: "shows this number" in machine.page["words"], "the phone to ask for a seat")
    machine.wait(2)
    machine.touch("yes")
    page = machine.run("while systemctl is-active --quiet phone; do sleep 1; done; cat /run/phone.txt")
    expect(page.startswith("{") and "take-back:yellow" in machine.page["targets"], f"the phone has no seat: {page}")
    machine.photograph("hotspot")
    _check_forwarding(machine)
    machine.touch("phones:off")
    _go_to_game(machine)


def _check_forwarding(machine: Machine) -> None:
    machine.run(
        f"""ip netns add home; ip link add eth0 type veth peer name eth0 netns home
        ip address add {HOME_NETWORK}.2/24 dev eth0; ip link set eth0 up
        ip -n home address add {HOME_NETWORK}.1/24 dev eth0; ip -n home link set eth0 up
        ip -n phone route replace {HOME_NETWORK}.0/24 via {HOTSPOT}.1"""
    )
    knock = f"{IN_PHONE} timeout 10 bash -c 'LC_ALL=C; echo >/dev/tcp/{HOME_NETWORK}.1/9'"
    expect("refused" not in machine.run(knock, may_fail=True), "the hotspot forwards to the home network")
    machine.run("ip rule delete priority 100; ip -n phone route flush cache")
    expect("refused" in machine.run(knock, may_fail=True), "the home network would not have answered anyway")


def stick(machine: Machine) -> None:
    """Everything is saved to a stick, and is back after more play."""
    _play(machine, Random(0), 2)
    saved = machine.page["events"]
    image.fat(machine.folder / "stick")
    machine.plug_in_stick(machine.folder / "stick")
    machine.touch("menu", "settings", "save-all", "yes")
    machine.until(lambda: "Everything is on the stick" in machine.page["words"], "the saving")
    files = machine.run("ls -A /media/usb-*").splitlines()
    expect(len(files) == 1 and files[0].endswith(".tcsave"), f"the stick holds {files}")
    _restart(machine)
    while machine.page["events"] == saved:
        _play(machine, Random(1), 1)
    machine.touch("menu", "settings", "restore", "file:0")
    machine.until(lambda: "Restore everything?" in machine.page["words"], "the question")
    machine.touch("yes")
    machine.until(lambda: "Everything is restored" in machine.page["words"], "the restoring")
    _go_to_game(machine)
    expect(machine.page["events"] == saved, "the game is not as it was saved")
    machine.run(f"systemctl stop {SERVICE}; table-companion restore {DATA}/replaced/1.tcsave")
    expect(not machine.run(f"find {DATA} ! -user table-companion"), "root's command has left files of its own")
    _restart(machine)
    expect(machine.page["events"] != saved, "the restoring was not taken back")


def service(machine: Machine) -> None:
    """The watchdog restarts a kiosk that hangs, a login prompt cannot stop it, and the home Wi-Fi is in a keyfile."""
    shown, started = _standing(machine), machine.page["started"]
    machine.run("systemctl start getty@tty1.service", may_fail=True)
    _play(machine, Random(2), 1)
    expect(machine.page["started"] == started and _standing(machine) != shown, "a login prompt stopped the kiosk")
    shown = _standing(machine)
    _restarted(machine, lambda: machine.run(f"systemctl kill --signal STOP {SERVICE}"))
    expect("Watchdog timeout" in machine.run(f"journalctl -b -u {SERVICE}"), "it was not the watchdog")
    expect(_standing(machine) == shown, "the game is another after the restart")
    kiosk = f"/proc/$(systemctl show --property MainPID --value {SERVICE})"
    machine.run(
        f"""folder=$(tr '\\0' '\\n' <{kiosk}/environ | sed -n s/^TMPDIR=//p)
        runuser -u table-companion -- test -w "$folder"
        [ "$(stat --file-system --format %T "{kiosk}/root$folder")" != tmpfs ]"""
    )
    machine.cut_power()
    _start(machine, cloud_init=True)
    machine.run("until [ -e /run/cloud-init/result.json ]; do sleep 3; done")
    profiles = machine.run("nmcli --terse --fields FILENAME,NAME connection show | grep Home").splitlines()
    expect([line.split("/")[1] for line in profiles] == ["etc"], f"the home Wi-Fi is in {profiles}")
    expect(not machine.run("find /etc/netplan -name '*.yaml'"), "netplan's files are back")


def power(machine: Machine, cuts: int) -> None:
    """The power goes in play: in turn as a move is shown, and at some moment while one is taken in and stored."""
    chance, page = Random(3), "oflag=direct bs=4096 count=1 of=/var/unflushed"
    machine.run(f"dd if=/dev/zero {page}; sync; sleep 10; sync; dd if=/dev/urandom {page} conv=notrunc")
    machine.cut_power()
    _start(machine)
    expect(machine.run("tr -d '\\0' </var/unflushed | wc -c") == "0", "a write that was not flushed has survived")
    for cut in range(1, cuts + 1):
        _play(machine, chance, chance.randint(1, 3))
        is_tapped = cut % 2 == 0 and "scene" not in machine.page["targets"] and bool(_moves(machine))
        last = machine.page["touched"]
        if is_tapped:
            machine.tap(chance.choice(_moves(machine)))
            time.sleep(chance.uniform(0, machine.answer_took))
        machine.cut_power()
        shown, is_under_way = _standing(machine), is_tapped and machine.page["touched"] == last
        _start(machine)
        events = machine.page["events"] or []
        kept = events[: len(shown[0])] == shown[0] if is_under_way else _standing(machine) == shown
        expect(kept, f"cut {cut}: {shown} was shown, and {_standing(machine)} came back")
        told = [trouble for trouble in machine.page["troubles"] if "damaged" in trouble or "saved" in trouble]
        expect(not told, f"cut {cut}: {told}")
        fate = f", {'without' if _standing(machine) == shown else 'with'} the move under way" * is_under_way
        print(f"  cut {cut}: all {len(shown[0])} events of the game are back{fate}", flush=True)


def upgrade(machine: Machine, images: image.Images) -> None:
    """The bundle upgrades a card on which the last release has games, a box and settings."""
    images.installed_card(machine.folder / "card", release=True)
    image.boot_partition(machine.folder / "boot")
    _start(machine, cloud_init=True)
    _play(machine, Random(4), 1)
    stored = f"""cd /run; table-companion export --private --data {DATA}; cat {DATA}/settings.toml
        python3 -c "import sqlite3, zlib; sql = sqlite3.connect('file:{DATA}/companion.sqlite3?mode=ro', uri=True)
print([zlib.crc32(repr(sql.execute('SELECT * FROM ' + table).fetchall()).encode()) for table in ('boxes', 'pictures')])
print(sql.execute('SELECT id, cursor FROM games ORDER BY id').fetchall())" """
    before, old, count = machine.run(stored), machine.page["program"], len(machine.page["events"])
    _offer_packages(machine)
    machine.cut_power()
    image.add_bundle(machine.folder / "boot")
    _start(machine, cloud_init=True)
    expect(machine.page["program"] == old, "the old kiosk does not play meanwhile")
    machine.until(lambda: machine.page["program"] != old, "the new version", INSTALLING)
    after = machine.run(stored)
    expect(after == before and len(machine.page["events"]) == count, f"before: {before}\nafter: {after}")
    machine.touch("menu", "home")  # Its settings turn the screen upside down, and the touches have to follow.
    _go_to_game(machine)
    _play(machine, Random(5), 1)


def ready(machine: Machine, images: image.Images) -> None:
    """Without the check `install`, the card is installed outside the emulator."""
    if not machine.is_on:
        images.installed_card(machine.folder / "card")
        image.boot_partition(machine.folder / "boot")
        _start(machine)


def _start(machine: Machine, cloud_init: bool = False) -> None:
    machine.switch_on(cloud_init)
    machine.until(lambda: machine.page, "the kiosk")


def _restarted(machine: Machine, cause) -> None:
    started = machine.page["started"]
    cause()
    machine.until(lambda: machine.page["started"] != started, "the kiosk to start again")


def _restart(machine: Machine) -> None:
    _restarted(machine, lambda: machine.run(f"systemctl restart --no-block {SERVICE}"))


def _go_to_game(machine: Machine) -> None:
    for _screen in range(10):
        if machine.page["events"] is not None:
            return
        machine.touch("yes")
    raise Failed(f"Yes leads to no game from: {machine.page['words']}")


def _set(machine: Machine, camera: str) -> None:
    lines = f'camera = "{camera}"\nless_motion = true\ndim_minutes = 0'
    machine.run(f"echo '{lines}' | tee {DATA}/settings.toml; sync")


def _offer_packages(machine: Machine) -> None:
    machine.run(f"echo '/dev/vdc {image.PACKAGES} ext4 ro 0 0' >>/etc/fstab; sync; mount {image.PACKAGES}")


def _await_console(machine: Machine, words: str, patience: float = 200) -> None:
    machine.run(f"until tr -s ' ' </dev/vcs1 | grep -qF '{words}'; do sleep 3; done", patience)


def _standing(machine: Machine) -> tuple[list[str], str]:
    return machine.page["events"], machine.page["draft"]


def _moves(machine: Machine) -> list[str]:
    """Those that take the game on. No may take back an entry that is begun."""
    keys = sorted(machine.page["targets"].keys() & machine.page["moves"])
    return [key for key in keys if key not in ("no", "undo")] or keys


def _play(machine: Machine, chance: Random, moves: int) -> None:
    """At random, by touch. It returns as the last move is shown."""
    for _move in range(moves):
        before = _standing(machine)
        for _try in range(20):
            machine.touch("scene" if "scene" in machine.page["targets"] else chance.choice(_moves(machine) or ["yes"]))
            if _standing(machine) != before and machine.page["events"] is not None:
                break
        expect(_standing(machine) != before, f"no touch takes the game on from: {machine.page['words']}")
