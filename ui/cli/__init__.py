"""The `table-companion` command. Exit status 0 is success, 1 refused input and 2 a wrong call."""

import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path

from companion.core.seats import Seat
from companion.core.table import LAID_OUT, ZoneKind, ZoneRect
from companion.errors import BadInput
from ui.cli.folder import data_folder
from ui.cli.output import PROGRAM, REFUSED, complain, guarded_streams

INTERRUPTED = 130
SIDES = range(200, 8193)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with guarded_streams():
            return _run(arguments)
    except BadInput as error:
        complain(str(error))
    except BrokenPipeError:
        pass  # Whoever was reading has had enough.
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        complain(f"A fault in the program: {error!r}. Run it with PYTHONDEVMODE=1 to see where.")
    return REFUSED


def _run(arguments: Sequence[str] | None) -> int:
    try:
        call = _parsed(arguments)
    except SystemExit as stop:  # How argparse ends a wrong call, --help and --version.
        return int(stop.code or 0)
    # Imported only now, so that no command pays for the tools of another.
    module, _, function = call.run.partition(".")
    with data_folder(call) as call.data:
        status: int = getattr(import_module(f"ui.cli.{module}"), function)(call)
    return status


def _parsed(arguments: Sequence[str] | None) -> Namespace:
    parser = _parser()
    call, rest = parser.parse_known_args(arguments)
    if "pictures" in call and not any(word.startswith("-") for word in rest):
        call.pictures += rest  # Those that came after an option.
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if call.command and (call.camera is not None or call.size or call.phones):
        parser.error("--camera, --size and --phones are for the kiosk, which opens when no command is given")
    if call.command == "measure" and call.what == "cards" and call.box is None and not _can_teach(call.labels):
        parser.error("measure cards needs --box, or a teach.csv beside the labels")
    if call.command == "cards" and call.box is None and call.game is None:
        parser.error("cards needs --box, --game or both")
    return call


def _parser() -> ArgumentParser:
    about = "Keeps the trays and referees beside a boxed family game. With no command, it opens the kiosk."
    parser = ArgumentParser(PROGRAM, description=about, allow_abbrev=False)
    parser.set_defaults(run="kiosk.kiosk")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {_version()}")
    _add_data(parser, default=None)
    parser.add_argument("--camera", metavar="SOURCE", help="pi, a device number, a video, a folder, demo or none")
    parser.add_argument("--size", metavar="WxH", type=_size, help="the window's size, such as 800x480")
    parser.add_argument("--phones", metavar="HOST:PORT", type=_address, help="turn phones on, at this address")
    commands = parser.add_subparsers(dest="command", metavar="[COMMAND]")

    def command(name: str, run: str, does: str, json: bool = False) -> ArgumentParser:
        one = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        one.set_defaults(run=run)
        _add_data(one, default=SUPPRESS)  # So that one given before the command stands.
        if json:
            one.add_argument("--json", action="store_true", help="print JSON")
        return one

    one = command("replay", "games.replay", "referee a record and print where the game stands", json=True)
    one.add_argument("record", metavar="GAME.jsonl", type=Path)
    one.add_argument("--view", metavar="SEAT", type=_seat, help="as this seat knows it, with its private notes")

    one = command("export", "games.export", "print the latest game as a record")
    one.add_argument("--private", action="store_true", help="with the players' private notes")

    one = command("import", "games.import_", "store a record as the latest game, for the kiosk to resume")
    one.add_argument("record", metavar="GAME.jsonl", type=Path)

    one = command("die", "pictures.die", "read the die in each picture", json=True)
    one.add_argument("pictures", metavar="PICTURE", nargs="+")

    one = command("teach", "pictures.teach", "teach a card to a box, from pictures that each show that one card")
    one.add_argument("box", metavar="BOX", type=_name, help="made if it is new")
    one.add_argument("label", metavar="LABEL", type=_name, help="a colour and a number, as red-5, or any name")
    one.add_argument("pictures", metavar="PICTURE", nargs="+")
    one.add_argument("--cropped", action="store_true", help="each picture is cropped to the card: keep all of it")

    one = command("cards", "pictures.cards", "read the cards in each picture", json=True)
    one.add_argument("pictures", metavar="PICTURE", nargs="+")
    one.add_argument("--box", type=_name, help="the box whose cards to look for")
    one.add_argument("--game", type=_game, help="read the print too, as the kiosk does in this game")

    one = command("measure", "pictures.measure", "count right, unsure and wrong readings of labelled pictures", True)
    one.add_argument("what", choices=("die", "cards"))
    one.add_argument("labels", metavar="LABELS.csv", type=Path, help="with the columns file and label, or its folder")
    one.add_argument("--box", type=_name, help="the box whose cards to look for")

    one = command("watch", "watch.watch", "follow a video as the kiosk would, and store nothing", json=True)
    one.add_argument("video", metavar="VIDEO", type=Path, help="or the folder of a recording from the kiosk")
    one.add_argument("--box", type=_name, action="append", default=[], help="a box whose cards to look for")
    zones = f"a zone, in fractions of the frame; KIND is one of {', '.join(LAID_OUT)}"
    one.add_argument("--zone", metavar="KIND=L,T,R,B", type=_zone, action="append", default=[], help=zones)
    one.add_argument("--record", metavar="GAME.jsonl", type=Path, help="go on from this game")

    one = command("export-box", "boxes.export", "write a box and its taught pictures to a file")
    one.add_argument("box", metavar="BOX", type=_name)
    one.add_argument("file", metavar="FILE", type=Path)

    one = command("import-box", "boxes.import_", "add the box in a file")
    one.add_argument("file", metavar="FILE", type=Path)
    one.add_argument("--name", type=_name, help="keep it under this name")

    one = command("export-all", "everything.export", "write all games, boxes, players and settings to one file")
    one.add_argument("file", metavar="FILE", type=Path)

    one = command("restore", "everything.restore", "put what export-all wrote in the place of all that is stored")
    one.add_argument("file", metavar="FILE", type=Path)

    one = command("doctor", "kiosk.doctor", "check screen, touch, buttons, camera, disk, sound and speed", json=True)
    one.add_argument("--report", metavar="DIR", type=_folder, help="write a report with the log there, as on a stick")
    return parser


def _can_teach(labels: Path) -> bool:
    from calibration.labels import teaching_list

    return os.path.isfile(teaching_list(labels))  # noqa: PTH113  Unlike Path's, it never raises.


def _add_data(parser: ArgumentParser, default: str | None) -> None:
    parser.add_argument("--data", metavar="DIR", type=_folder, default=default, help="where games and boxes are kept")


def _version() -> str:
    try:
        return metadata.version(PROGRAM)
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _folder(text: str) -> Path:
    if not text:  # Most likely a shell variable that was never set.
        raise ArgumentTypeError("the folder's name is empty")
    return Path(text)


def _name(text: str) -> str:
    """Under an ASCII locale, Python hands over the bytes of a UTF-8 name undecoded."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return text


def _game(text: str) -> str:
    from companion.games.catalog import GAMES

    if text not in GAMES:
        raise ArgumentTypeError(f"{text!r} is not a game: use one of {', '.join(GAMES)}")
    return text


def _seat(text: str) -> Seat:
    try:
        return Seat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a seat: use one of {', '.join(Seat)}") from None


def _address(text: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(?:([A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})*)|\[([0-9A-Fa-f:]+)\]):([0-9]{1,5})", text)
    if parts is None or int(parts[3]) > 65535:
        raise ArgumentTypeError("write one of this computer's addresses and a port, such as 192.168.1.20:8642")
    return parts[1] or parts[2], int(parts[3])


def _zone(text: str) -> tuple[ZoneKind, ZoneRect]:
    kind, _, sides = text.partition("=")
    try:
        left, top, right, bottom = map(float, sides.split(","))
        return LAID_OUT[LAID_OUT.index(ZoneKind(kind.strip().lower()))], (left, top, right, bottom)
    except ValueError:
        kinds = ", ".join(LAID_OUT)
        raise ArgumentTypeError(
            f"{text!r} is not a zone: write it as die=0.1,0.2,0.5,0.8, with one of {kinds}"
        ) from None


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text)
    if sides is None or not all(int(side) in SIDES for side in sides.groups()):
        raise ArgumentTypeError(f"{text!r} is not a size: write it as 800x480, each side {SIDES[0]} to {SIDES[-1]}")
    return int(sides[1]), int(sides[2])
