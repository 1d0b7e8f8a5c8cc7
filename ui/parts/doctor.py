"""Checks each part of the kiosk and says how to mend it. Free of Kivy, so that it runs where the kiosk will not."""

import ctypes.util
import os
import shutil
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from calibration.speed import time_readers
from companion.core.seats import colour_word
from companion.errors import BadInput
from companion.settings import FILE_NAME, load_settings
from companion.settings.schema import Settings
from companion.tracking.streams import reduced
from companion.words import N_, _, listed
from hardware import screen, sound, sound_cards, wifi
from hardware.buttons import Buttons
from hardware.cameras import find_camera, open_camera
from hardware.errors import Cause, DeviceError
from hardware.feed import Feed
from hardware.lamps import Lamps

DEVICE_FILES = Path("/dev")
LEAST_FREE_MB = 100
CAMERA_PATIENCE = 15.0  # Seconds, in which its sizes are tried too.
DARK = 12  # Mean brightness, of 255.

PART_WORDS = {
    "screen": N_("Screen"),
    "touch": N_("Touch"),
    "buttons": N_("Buttons"),
    "camera": N_("Camera"),
    "disk": N_("Disk"),
    "sound": N_("Sound"),
    "wifi": N_("Wi-Fi"),
    "settings": N_("Settings"),
    "speed": N_("Speed"),
}
_BUTTONS = {"yes": N_("Yes"), "no": N_("No"), "undo": N_("Undo"), "next": N_("Next")}

_INSTALL_AGAIN = N_("Run the installer again: sudo systemd/install")
_CAUSES = {  # What is wrong, and how to mend it.
    Cause.NO_GPIO: (
        N_("This computer's GPIO pins cannot be reached."),
        N_("On a Pi, run the installer again. Elsewhere, use the keys y, n and u."),
    ),
    Cause.PIN_REFUSED: (
        N_("Pin {subject} is in use by another program."),
        N_("Stop that program, or choose another pin in settings.toml. A running kiosk holds its pins."),
    ),
    Cause.MISSING: (
        N_("No camera answers."),
        N_("Check its cable, and stop any other program that uses it. Switch off before you touch a ribbon cable."),
    ),
    Cause.HANGS: (
        N_("The camera has stopped sending pictures."),
        N_("Unplug a USB camera and plug it in again. For a ribbon cable, switch off and push both ends home."),
    ),
    Cause.FROZEN: (
        N_("The camera’s picture has frozen."),
        N_("It is being started again. If that does not help, switch off and check its cable."),
    ),
    Cause.NO_PICAMERA: (N_("The Pi camera needs picamera2, which cannot be loaded."), _INSTALL_AGAIN),
    Cause.NO_SUCH_SOURCE: (
        N_("There is no camera, video or folder called “{subject}”."),
        N_("Use pi, a device number, a video, a folder of pictures, demo or none."),
    ),
    Cause.NO_PICTURES: (N_("There are no pictures in {subject}."), N_("Put JPEG or PNG files in it.")),
    Cause.UNREADABLE: (
        N_("{subject} cannot be read as a picture or a video."),
        N_("Save it again as JPEG, PNG or MP4, or take it away."),
    ),
    Cause.TOO_LARGE: (N_("{subject} has more than 64 million pixels."), N_("Save it in a smaller size.")),
    Cause.NO_SHUTDOWN: (N_("The kiosk may not switch this computer off."), _INSTALL_AGAIN),
}


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of checking one part."""

    part: str  # A key of PART_WORDS.
    ok: bool
    detail: str
    mend: str = ""


def explain(trouble: DeviceError | Cause) -> tuple[str, str]:
    """What is wrong and how to mend it, in the players' language."""
    error = trouble if isinstance(trouble, DeviceError) else DeviceError(trouble)
    what, mend = _CAUSES[error.cause]
    return _(what, subject=error.subject), _(mend)


def check_all(data: Path) -> list[Finding]:
    """Opens the pins and the camera itself. A running kiosk holds those, and calls the single checks instead."""
    settings, mistakes = load_settings(data)
    return [
        check_screen(),
        check_touch(),
        _try_buttons(settings),
        _try_camera(settings.camera),
        check_disk(data),
        try_sound(settings),
        *check_wifi(),
        check_settings(data, mistakes),
        check_speed(),
    ]


def check_screen(classes: Path = screen.DEVICE_CLASSES, devices: Path = DEVICE_FILES) -> Finding:
    if screen.on_desktop():
        return Finding("screen", True, _("The kiosk opens in a window on the desktop."))
    screens = screen.connected_screens(classes)
    if not screens:
        return Finding("screen", False, _("No screen is connected."), _("Switch off, and check the screen's cables."))
    if not _may_use(devices, "dri/card*") or not _may_use(devices, "dri/renderD*"):
        return _not_in_group("screen", "video,render")
    if len(screens) > 1:
        detail = _("Several screens are connected. The kiosk is on {name}.", name=screens[0].connector)
        return Finding("screen", False, detail, _("Unplug all but the touchscreen, and start the kiosk again."))
    width, height = size = screens[0].size
    detail = _("The screen has {width} × {height} pixels.", width=width, height=height)
    if max(size) < 800 or min(size) < 480:
        return Finding("screen", False, detail, _("Use a screen of at least 800 × 480."))
    return Finding("screen", True, detail)


def check_touch(classes: Path = screen.DEVICE_CLASSES, devices: Path = DEVICE_FILES) -> Finding:
    if screen.on_desktop():
        return Finding("touch", True, _("The desktop passes on the mouse and any touchscreen."))
    found = screen.touchscreens(classes)
    if not found:
        mend = _("Check the screen's ribbon or USB cable, then start the kiosk again. A mouse works too.")
        return Finding("touch", False, _("No touchscreen was found."), mend)
    if not all(_may_use(devices, f"input/{event}") for event in found):
        return _not_in_group("touch", "input")
    if not ctypes.util.find_library("mtdev"):
        return Finding("touch", False, _("The touch library libmtdev1 is missing."), _(_INSTALL_AGAIN))
    return Finding("touch", True, _("Touches come from {name}.", name=listed(found.values())))


def button_word(name: str) -> str:
    kind, _colon, seat = name.partition(":")
    return f"{_(_BUTTONS[kind])} ({colour_word(seat)})" if seat else _(_BUTTONS[kind])


def check_buttons(settings: Settings, buttons: Buttons | DeviceError) -> Finding:
    """`buttons` is the open buttons, or what opening them raised."""
    if isinstance(buttons, DeviceError):
        return Finding("buttons", False, *explain(buttons))
    if buttons.faulty:
        return _held(buttons.faulty)
    if not settings.buttons:
        return Finding("buttons", True, _("No buttons are set up."))
    wiring = listed(_("{name} on pin {pin}", name=button_word(name), pin=pin) for name, pin in settings.buttons.items())
    return Finding("buttons", True, _("Listening for {wiring}.", wiring=wiring))


def check_camera(source: str, feed: Feed | None) -> Finding:
    """`feed` is the running feed, or None if there is no camera to run."""
    if source == "none":
        return Finding("camera", True, _("The camera is switched off in the settings."))
    if source == "demo":
        return Finding("camera", True, _("The simulated table stands in for a camera."))
    frame = feed.latest if feed else None
    if feed is None or frame is None:
        cause = feed.trouble if feed else None
        return Finding("camera", False, *explain(DeviceError(cause or Cause.MISSING, source)))
    if reduced(frame).mean() < DARK:
        return Finding("camera", False, _("The picture is black."), _("Uncover the lens, or light a lamp."))
    height, width = frame.shape[:2]
    detail = _("Pictures of {width} × {height} pixels arrive.", width=width, height=height)
    if feed.largest is None:
        return Finding("camera", True, detail)
    if feed.size == feed.largest:
        return Finding("camera", True, detail + " " + _("That is the camera’s largest size."))
    more = _("{width} × {height} did not keep up.", width=feed.largest[0], height=feed.largest[1])
    return Finding("camera", True, f"{detail} {more}")


def check_disk(data: Path) -> Finding:
    try:
        data.mkdir(parents=True, exist_ok=True)
        free = shutil.disk_usage(data).free // 1_000_000
        if free < LEAST_FREE_MB:
            detail = _("Only {free} MB is free in {folder}.", free=free, folder=data)
            return Finding("disk", False, detail, _("Delete old games or other files, or use a larger card."))
        with tempfile.TemporaryFile(dir=data, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
    except OSError as error:
        detail = _("Nothing can be saved in {folder}: {reason}.", folder=data, reason=error.strerror)
        return Finding("disk", False, detail, _("Check who owns the folder. A card that stays read-only is worn out."))
    return Finding("disk", True, _("Games are saved in {folder}, with {free} MB free.", folder=data, free=free))


def check_sound(settings: Settings, devices: Path = DEVICE_FILES) -> Finding:
    if not settings.speech and not settings.sounds:
        return Finding("sound", True, _("Speech and sounds are switched off."))
    if not _has_speaker(devices):
        return Finding("sound", True, _("There is no speaker, so the kiosk is silent."))
    if sound.player() is None:
        return Finding("sound", False, _("There is no program to play sounds."), "sudo apt install alsa-utils")
    if not _may_use(devices, "snd/pcm*p"):
        return _not_in_group("sound", "audio")
    if settings.speech and sound.engine(settings.language) is None:
        return Finding("sound", False, _("There is no program to speak with."), "sudo apt install espeak-ng")
    if (output := sound_cards.chosen_output()) is None:
        return Finding("sound", True, _("Sound goes to this computer's usual speaker."))
    return Finding("sound", True, _("Sound goes to the sound card “{name}”.", name=output.name))


def try_sound(settings: Settings, devices: Path = DEVICE_FILES) -> Finding:
    """Plays a chime too, if there is anything to play it on."""
    found = check_sound(settings, devices)
    if not (found.ok and _has_speaker(devices) and (settings.speech or settings.sounds)):
        return found
    if complaint := sound.play_trial():
        mend = _("Plug the speaker in again, and stop any other program that plays sound.")
        return Finding("sound", False, _("No sound could be played: {reason}", reason=complaint), mend)
    return Finding("sound", True, found.detail + " " + _("A chime was played. If you heard none, turn the speaker up."))


def check_wifi(radios: Path = wifi.RADIOS) -> list[Finding]:
    """Nothing on a computer that has none."""
    if (is_on := wifi.radio_is_on(radios)) is False:
        detail = _("Wi-Fi is switched off, as it is until a country is set. Phones need it.")
        mend = _("Run “sudo raspi-config” and set the WLAN country, or save everything and write the card anew.")
        return [Finding("wifi", False, detail, mend)]
    return [Finding("wifi", True, _("Wi-Fi is switched on."))] if is_on else []


def check_speed() -> Finding:
    """Takes a few seconds."""
    try:
        timings = time_readers()
    except BadInput as error:
        return Finding("speed", False, str(error), _(_INSTALL_AGAIN))
    if not all(timing.right for timing in timings):
        return Finding("speed", False, _("The test pictures were read wrongly."), _(_INSTALL_AGAIN))
    ms = {timing.job: round(timing.seconds * 1000) for timing in timings}
    times = _("A die takes {die} ms, a card {card} ms, five cards {row} ms and new print {print} ms.", **ms)
    if all(timing.keeps_up for timing in timings):
        return Finding("speed", True, _("This computer keeps up.") + " " + times)
    mend = _("Stop other programs. A Pi slows down when it is hot or its power supply is weak. Touch is always quick.")
    return Finding("speed", False, _("The camera will lag behind the game.") + " " + times, mend)


def check_settings(data: Path, mistakes: list[str]) -> Finding:
    file = data / FILE_NAME
    if mistakes:
        return Finding("settings", False, " ".join(mistakes), _("Correct {file}, or delete it.", file=file))
    return Finding("settings", True, _("There are no mistakes in {file}.", file=file))


def _try_buttons(settings: Settings) -> Finding:
    try:
        with closing(Buttons(settings.buttons, lambda name, when: None)) as buttons, closing(Lamps(settings.lamps)):
            # Nobody is asked to press one here, so a button that is down is stuck or wired wrongly.
            return _held(buttons.pressed) if buttons.pressed else check_buttons(settings, buttons)
    except DeviceError as error:
        return check_buttons(settings, error)


def _try_camera(setting: str) -> Finding:
    source = find_camera() if setting == "auto" else setting
    if source is None or source in ("none", "demo"):
        return check_camera(setting, None)
    feed = Feed(lambda: open_camera(source))  # Through a feed, so that a camera that hangs does not hang us.
    feed.start()
    frames = 0
    for _tenth in range(int(CAMERA_PATIENCE * 10)):
        frames += feed.newest(0.1) is not None
        if feed.trouble or frames == 5:  # The first few may be dark, while the exposure settles.
            break
    feed.stop()
    return check_camera(source, feed)


def _held(names: frozenset[str]) -> Finding:
    detail = _("Stuck or loose: {names}.", names=listed(map(button_word, sorted(names))))
    return Finding(
        "buttons", False, detail, _("Free the button and check its wires, on the contacts marked COM and NO.")
    )


def _has_speaker(devices: Path) -> bool:
    """A Pi has sound cards for its HDMI ports, even with nothing in them."""
    return any(devices.glob("snd/pcm*p")) and (sound_cards.has_a_default() or bool(sound_cards.outputs()))


def _may_use(devices: Path, pattern: str) -> bool:
    return all(os.access(device, os.R_OK | os.W_OK) for device in devices.glob(pattern))


def _not_in_group(part: str, groups: str) -> Finding:
    mend = _("Run “sudo usermod -aG {groups} $USER”, then log in again.", groups=groups)
    return Finding(part, False, _("This user may not use the device."), mend)
