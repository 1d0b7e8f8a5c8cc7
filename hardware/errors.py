"""Why a device cannot be used. The screen words and translates each cause."""

from enum import StrEnum


class Cause(StrEnum):
    """One reason why a device cannot be used."""

    NO_GPIO = "no-gpio"
    PIN_REFUSED = "pin-refused"
    MISSING = "missing"  # The camera is not there, or is not ours to open.
    HANGS = "hangs"
    FROZEN = "frozen"  # A live camera sends one picture again and again.
    NO_PICAMERA = "no-picamera"
    NO_SUCH_SOURCE = "no-such-source"
    NO_PICTURES = "no-pictures"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"
    NO_SHUTDOWN = "no-shutdown"


class DeviceError(Exception):
    """A device that cannot be used. `subject` is the pin, file or source at fault, where there is one."""

    def __init__(self, cause: Cause, subject: object = "") -> None:
        super().__init__(f"{subject}: {cause}" if subject != "" else str(cause))
        self.cause = cause
        self.subject = str(subject)
