"""The machine's disks: Debian 13 as Raspberry Pi OS Lite has it, its boot partition, and packages to install from."""

import os
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement

CHECKOUT = Path(__file__).parents[2]
GUEST = Path(__file__).with_name("guest")
SYSTEM = """linux-image-amd64 systemd-sysv systemd-timesyncd udev dbus polkitd network-manager wpasupplicant
    wireless-regdb cloud-init netplan.io sudo kmod iproute2 iw rfkill nftables dosfstools e2fsprogs procps
    ca-certificates python3-evdev v4l-utils busybox-static zstd"""
# Of what the installer asks for, the largest are there already, since unpacking them is slow under emulation.
LARGE = """python3-venv alsa-utils libgl1 libgl1-mesa-dri libegl1 libgles2 libgbm1 libfribidi0 fonts-noto-core
    fonts-noto-color-emoji fonts-wqy-microhei"""
SMALL = "espeak-ng libmtdev1 dnsmasq-base"
NEEDLESS = """apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service
    fstrim.timer systemd-hwdb-update.service serial-getty@ttyS0.service ldconfig.service systemd-binfmt.service
    systemd-journal-catalog-update.service modprobe@configfs.service modprobe@efi_pstore.service modprobe@fuse.service
    dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount sys-kernel-config.mount
    sys-fs-fuse-connections.mount"""
NEEDLESS_MODULES = "lpc_ich pcspkr joydev button qemu_fw_cfg sha1_ssse3 sha256_ssse3 sha512_ssse3 crc32c_intel"
PYTHON = {"python_version": "3.13", "python_full_version": "3.13.5"}  # Debian 13's.
PACKAGES = "/srv/packages"
COMPILED_ON_DEMAND = "etc/systemd/system/table-companion.service.d/compiled.conf"
INIT = """#!/busybox sh
for module in /*.ko; do /busybox insmod $module; done
/busybox mount -t devtmpfs dev /dev
/busybox mount -t ext4 /dev/vda /root
exec /busybox switch_root /root /sbin/init
"""

FILES = {
    "etc/fstab": "/dev/vda / ext4 noatime 0 0\n/dev/vdb /boot/firmware vfat defaults 0 0\n",
    "etc/hostname": "raspberrypi\n",
    "etc/resolv.conf": "",
    "etc/cloud/cloud.cfg.d/99-card.cfg": (
        "datasource_list: [ NoCloud ]\ndatasource: {NoCloud: {seedfrom: 'file:///boot/firmware/'}}\n"
    ),
    "etc/apt/sources.list": f"deb [trusted=yes] file:{PACKAGES}/debs ./\n",
    # Under emulation, compiling every module would take most of the time. The kiosk keeps those that it uses.
    COMPILED_ON_DEMAND: "[Service]\nEnvironment=PYTHONPYCACHEPREFIX=/var/cache/table-companion/compiled\n",
    "etc/pip.conf": f"[global]\ncompile = false\nno-index = true\nfind-links = {PACKAGES}/wheels\n",
    "etc/modules-load.d/check-boot.conf": "uinput\nmac80211_hwsim\n",
    "etc/modprobe.d/check-boot.conf": "".join(f"blacklist {module}\n" for module in NEEDLESS_MODULES.split()),
    "etc/NetworkManager/conf.d/check-boot.conf": "[keyfile]\nunmanaged-devices=except:interface-name:wlan0\n",
    "etc/systemd/system/table-companion.service.d/check-boot.conf": (
        "[Service]\nEnvironment=PYTHONPATH=/usr/local/lib/check-boot\n"
    ),
    "etc/systemd/system/check-boot.service": (
        "[Unit]\nDefaultDependencies=no\nBefore=table-companion.service\n"
        "After=systemd-modules-load.service systemd-udev-trigger.service\n"
        "StartLimitIntervalSec=0\n"
        "[Service]\nType=notify\nNotifyAccess=all\nRestart=always\nRestartSec=1\n"
        "ExecStartPre=/bin/sh -c 'until [ -e /dev/virtio-ports/check-boot ]; do sleep 0.5; done'\n"
        "ExecStart=/usr/bin/python3 -I /usr/local/lib/check-boot/agent.py\n"
    ),
    "etc/systemd/system/sysinit.target.d/check-boot.conf": "[Unit]\nWants=check-boot.service\n",
}
IMAGERS_FILES = {
    "meta-data": "instance_id: check-boot\ndsmode: local\n",
    "user-data": "#cloud-config\nusers: [{name: owner, shell: /bin/bash}]\nruncmd: [[touch, /var/lib/owners-own]]\n",
    "network-config": (
        "network:\n  version: 2\n  wifis:\n    renderer: NetworkManager\n"
        "    wlan0: {dhcp4: true, optional: true, access-points: {Home: {password: not-in-range}}}\n"
    ),
}


def run(*command: object, **how) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **how)


def kept(folder: Path, make: Callable[[Path], None]) -> Path:
    """Made once, and anew if that was cut off."""
    if not (whole := folder.with_suffix(".whole")).exists():
        print(f"Making {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        make(folder)
        whole.touch()
    return folder


class Images:
    """What is slow to make is kept in `work` between runs."""

    def __init__(self, work: Path, release: str) -> None:
        self._work, self._release = work, release
        self.root = kept(work / f"debian-{_digest(SYSTEM, LARGE, SMALL, INIT)}", _debian)
        self._old_source = kept(work / f"source-{release}", self._unpack_release)
        locks = (folder / "requirements.lock" for folder in (CHECKOUT, self._old_source))
        self._locks = list({lock.read_bytes(): lock for lock in locks}.values())
        digest = _digest(self.root.name, *map(Path.read_text, self._locks))
        self.packages = kept(work / f"packages-{digest}", self._fetch_packages)

    def blank_card(self, disk: Path) -> None:
        _configure(self.root)
        _ext4(self.root, disk, "6G")

    def installed_card(self, disk: Path, release: bool = False) -> None:
        """By the installer, in a chroot, which is far quicker. The release's has games, a box and settings."""
        root, name = self._work / "installed", "table-companion"
        shutil.rmtree(root, ignore_errors=True)
        _configure(self.root)
        run("cp", "-a", self.root, root)
        ignored = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(self._old_source if release else CHECKOUT, root / "srv/source", ignore=ignored)
        (root / "sys/class/net/wlan0").mkdir(parents=True)
        (root / "etc/netplan/50-cloud-init.yaml").touch(0o600)
        (root / "etc/netplan/50-cloud-init.yaml").write_text(IMAGERS_FILES["network-config"])
        steps = "/usr/libexec/netplan/generate; rm -rf /run/systemd/system; /srv/source/systemd/install"
        if release:
            saved = "/srv/source/tests/fixtures/format-2/everything.tcsave"
            steps += f"; runuser -u {name} -- {name} restore {saved} --data /var/lib/{name}"
        inside = f"""mount -t proc proc "$1/proc"; mount --bind "$2" "$1{PACKAGES}"
            chroot "$1" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_COMPILE=1 sh -ec '{steps}'"""
        run("unshare", "--mount", "--net", "--pid", "--fork", "sh", "-ec", inside, "-", root, self.packages)
        (root / COMPILED_ON_DEMAND).unlink()
        _ext4(root, disk, "6G")

    def package_disk(self, disk: Path) -> None:
        _ext4(self.packages, disk, "1G")

    def _unpack_release(self, folder: Path) -> None:
        folder.mkdir()
        archive = subprocess.run(["git", "-C", CHECKOUT, "archive", self._release], check=True, capture_output=True)
        run("tar", "-xC", folder, input=archive.stdout)

    def _fetch_packages(self, folder: Path) -> None:
        shutil.copytree(self.root / "srv/debs", folder / "debs")
        run("sh", "-c", "apt-ftparchive packages . >Packages", cwd=folder / "debs")
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            f"--python-version={PYTHON['python_version']}",
            "--only-binary=:all:",
        ]
        run(*pip, "--dest", folder / "wheels", "hatchling")
        for lock in self._locks:  # pip would read the markers by its own Python.
            pins = [Requirement(line) for line in lock.read_text().splitlines() if not line.startswith("#")]
            due = [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(PYTHON)]
            run(*pip, "--dest", folder / "wheels", "--no-deps", *due)


def boot_partition(disk: Path) -> None:
    """As Imager leaves it."""
    fat(disk)
    for name, text in IMAGERS_FILES.items():
        run("mcopy", "-i", disk, "-", f"::{name}", input=text.encode())


def add_bundle(disk: Path) -> None:
    folder = disk.with_name("bundle")
    shutil.rmtree(folder, ignore_errors=True)
    run(CHECKOUT / "scripts/bundle", folder.with_suffix(".zip"))
    with ZipFile(folder.with_suffix(".zip")) as bundle:
        bundle.extractall(folder)
    run("mcopy", "-s", "-o", "-i", disk, *folder.iterdir(), "::")


def fat(disk: Path) -> None:
    disk.unlink(missing_ok=True)
    run("mkfs.vfat", "-F", 32, "-C", disk, 128 * 1024)


def _digest(*recipe: str) -> str:
    return sha256("".join(recipe).encode()).hexdigest()[:12]


def _debian(root: Path) -> None:
    run("mmdebstrap", "--variant=apt", f"--include={SYSTEM} {LARGE}", "trixie", root, env=os.environ | {"INITRD": "No"})
    (root / "srv/debs/partial").mkdir(parents=True)
    fetch = f"apt-get install -qq --download-only --no-install-recommends -o Dir::Cache::archives=/srv/debs {SMALL}"
    run("chroot", root, "sh", "-ec", f"apt-get update -qq; {fetch}")
    _quicken_boot(root)


def _quicken_boot(root: Path) -> None:
    """The emulator unpacks slowly, so the kernel and its modules are unpacked here. The initrd only mounts the card."""
    packed = next(root.glob("boot/vmlinuz-*"))
    version, image = packed.name.removeprefix("vmlinuz-"), packed.read_bytes()
    sectors, (start, size) = image[0x1F1], struct.unpack_from("<II", image, 0x248)  # By the x86 boot protocol.
    payload = image[(sectors + 1) * 512 + start :][: size - 4]
    run("chroot", root, "zstd", "-qdf", "-o", "/boot/kernel", input=payload)
    run("find", root / "usr/lib/modules", "-name", "*.ko.xz", "-exec", "unxz", "{}", "+")
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    initrd = f"""depmod {version}; mkdir -p /tmp/initrd/root /tmp/initrd/dev; cd /tmp/initrd; mv /init .
        cp /usr/bin/busybox .; modprobe -S {version} -a --show-depends virtio_blk crc32c_generic ext4 |
            awk '$1 == "insmod" && !seen[$2]++ {{ system("cp " $2 " " 100 + NR ".ko") }}'
        find . | ./busybox cpio -o -H newc >/boot/initrd; rm -r /tmp/initrd"""
    run("chroot", root, "sh", "-ec", initrd)


def _configure(root: Path) -> None:
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for folder in ("boot/firmware", PACKAGES[1:]):
        (root / folder).mkdir(exist_ok=True)
    run("systemctl", "--root", root, "--quiet", "mask", *NEEDLESS.split())
    shutil.copytree(GUEST, root / "usr/local/lib/check-boot", dirs_exist_ok=True)


def _ext4(folder: Path, disk: Path, size: str) -> None:
    disk.unlink(missing_ok=True)
    run("mkfs.ext4", "-q", "-E", "lazy_itable_init=0", "-d", folder, disk, size)
