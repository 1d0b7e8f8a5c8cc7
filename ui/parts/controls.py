"""The physical buttons and their lamps."""

from collections.abc import Callable, Collection
from typing import Any

from companion.settings.schema import Settings
from companion.words import _
from hardware.buttons import Buttons
from hardware.errors import Cause, DeviceError
from hardware.lamps import Lamps
from hardware.power import is_appliance
from ui.parts import doctor
from ui.parts.notices import Notices, Trouble
from ui.toolkit.cursor import NEXT

REPEAT_AFTER_S, REPEAT_EVERY_S = 0.6, 0.2  # A held Next runs on, slowly enough to be let go of in the right place.


class Controls:
    """Opens the pins, lights the lamps, and says what is wrong with them. The kiosk works without either."""

    def __init__(
        self,
        settings: Settings,
        pressed: Callable[[str, float], None],
        notices: Notices,
        clock: Callable[[], float],
        pin_factory: Any = None,
    ) -> None:
        """`pressed` is called on another thread, with the button's name and when it went down."""
        self._settings, self._pressed, self._clock = settings, pressed, clock
        self._repeats_at: float | None = None
        self.buttons: Buttons | DeviceError
        self._lamps: Lamps | None = None
        try:
            self.buttons = Buttons(settings.buttons, pressed, pin_factory, clock)
        except DeviceError as error:
            self.buttons = error
            if error.cause is not Cause.NO_GPIO or is_appliance():  # On a desktop, the keys are the buttons.
                notices.add(" ".join((*doctor.explain(error), _("Everything can be done by touch."))))
            return
        try:
            self._lamps = Lamps(settings.lamps, pin_factory)
        except DeviceError as error:
            notices.add(" ".join(doctor.explain(error)))

    def tick(self) -> None:
        buttons, now = self.buttons, self._clock()
        if not isinstance(buttons, Buttons) or NEXT not in buttons.pressed - buttons.faulty:
            self._repeats_at = None
        elif self._repeats_at is None:
            self._repeats_at = now + REPEAT_AFTER_S
        elif now >= self._repeats_at:
            self._repeats_at = now + REPEAT_EVERY_S
            self._pressed(NEXT, now)

    def light(self, usable: Collection[str], only: Collection[str] | None) -> None:
        """The lamps of the buttons that would do something, unless `only` names others."""
        lit = [name for name in self._settings.lamps if name.partition(":")[0] in usable]
        if self._lamps is not None:
            self._lamps.show(lit if only is None else only)

    def trouble(self) -> Trouble | None:
        if not isinstance(self.buttons, Buttons) or not self.buttons.faulty:
            return None
        finding = doctor.check_buttons(self._settings, self.buttons)
        return Trouble(_("Stuck button"), f"{finding.detail} {finding.mend}")

    def close(self) -> None:
        if isinstance(self.buttons, Buttons):
            self.buttons.close()
        if self._lamps is not None:
            self._lamps.close()
