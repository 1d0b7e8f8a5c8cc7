"""How much memory does the largest of each kind of file take? Each command runs in a process of its own."""

import argparse
import io
import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_MB = 700
SIZE = (9216, 6912)  # 63.7 million pixels.
PICTURES = {  # A mode, and how it is saved.
    "plain.jpg": ("RGB", {}),
    "progressive.jpg": ("RGB", {"progressive": True, "subsampling": 0}),
    "cmyk.jpg": ("CMYK", {"progressive": True}),
    "alpha.png": ("RGBA", {"compress_level": 1}),
    "deep.png": ("I;16", {"compress_level": 1}),
    "alpha.webp": ("RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "one-strip.tif": ("RGBA", {"compression": "tiff_adobe_deflate", "strip_size": 2**30}),
    "tiles.heic": ("RGB", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
}
BOXES = {"large pictures": (150, 2000, 2000), "most pictures": (2000, 460, 650)}  # Each has 600 million pixels.
CAMERA = """
import sys, time, tempfile, pathlib
from ui.app.launch import prepare_kivy
prepare_kivy(None)
import ui.toolkit.stage
from tests.support.visit import Visit
visit = Visit(pathlib.Path(sys.argv[2]), sys.argv[1])
visit.kiosk.start()
if visit.host is None:
    visit.start("magicians")
while visit.kiosk.camera.feed.latest is None or time.process_time() < 3:
    visit.wait(0.05)
    time.sleep(0.02)
visit.close()
"""


def make_picture(path: Path, size: tuple[int, int] = SIZE) -> None:
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    mode, options = PICTURES[path.name]
    exif = Image.Exif()
    exif[0x0112] = 6  # On its side, which takes a further copy.
    colour = (200, 120, 60, 200)[: len(mode)] if mode != "I;16" else 30_000
    Image.new(mode, size, colour).save(path, exif=exif.tobytes(), **options)


def make_box(path: Path) -> None:
    """Filled up to the limit on its bytes too, by what a decoder passes over."""
    from PIL import Image

    count, width, height = BOXES[path.stem]
    Image.linear_gradient("L").resize((width, height)).convert("RGB").save(picture := io.BytesIO(), "JPEG")
    listed = [{"label": f"card-{number}", "file": f"{number}.jpg"} for number in range(count)]
    index = {"kind": "table-companion-box", "format": 1, "name": "Big", "game": "magicians", "contents": {}}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("box.json", json.dumps(index | {"pictures": listed}))
        for one in listed:
            archive.writestr(one["file"], picture.getvalue().ljust(127 * 2**20 // count, b"\0"))


def made(make, path: Path) -> Path:
    if not path.exists():
        with ProcessPoolExecutor(1) as elsewhere:  # A child begins with its parent's peak.
            elsewhere.submit(make, path).result()
    return path


def peak(what: str, *arguments: object) -> int:
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _pid, status, used = os.wait4(child.pid, 0)
    assert status == 0, what
    print(f"{what:<44}{used.ru_maxrss // 1024:>5} MB{used.ru_utime + used.ru_stime:>7.1f} s of CPU", flush=True)
    return used.ru_maxrss // 1024


def measure(files: Path, scratch: Path, only: str):
    for name in (name for name in PICTURES if only in name):
        picture = made(make_picture, files / name)
        yield peak(
            f"cards, {name} twice", "-m", "ui", "cards", picture, picture, "--game", "magicians", "--data", scratch
        )
        if os.environ.get("DISPLAY"):
            yield peak(f"the kiosk's camera, {name}", "-c", CAMERA, picture, scratch / name)
    for name in (name for name in BOXES if only in name):
        box, data = made(make_box, files / f"{name}.tcbox"), ("--data", scratch / name)
        (card := scratch / "card.ppm").write_bytes(b"P6 64 64 255 " + bytes(64 * 64 * 3))
        yield peak(f"import-box, {name}", "-m", "ui", "import-box", box, *data)
        yield peak(f"cards, {name}", "-m", "ui", "cards", card, "--box", "Big", "--game", "magicians", *data)
        yield peak(f"export-all, {name}", "-m", "ui", "export-all", scratch / "all.tcsave", *data)
        yield peak(f"restore, {name}", "-m", "ui", "restore", scratch / "all.tcsave", *data)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=Path, help="a folder to keep the large files in, since they are slow to make")
    parser.add_argument("--only", default="", help="the files whose names hold this")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        most = max(measure(asked.files or Path(scratch), Path(scratch), asked.only))
    print(f"At most {most} MB, of {MOST_MB} allowed.")
    return int(most >= MOST_MB)


if __name__ == "__main__":
    raise SystemExit(main())
