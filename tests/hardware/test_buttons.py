import warnings

import pytest
from gpiozero import BadPinFactory, Device

from hardware.buttons import Buttons
from hardware.errors import Cause, DeviceError
from hardware.lamps import Lamps

PINS = {"yes": 17, "no": 27, "yes:green": 5}


class Table:
    def __init__(self, board, clock):
        self.board, self.clock, self.presses = board, clock, []
        self.buttons = Buttons(PINS, lambda *press: self.presses.append(press), board, clock)

    def press(self, name, down=0.1, up=0.3, times=1):
        for _ in range(times):
            self.board.pin(PINS[name]).drive_low()
            self.clock.now += down
            self.board.pin(PINS[name]).drive_high()
            self.clock.now += up

    @property
    def names(self):
        return [name for name, _ in self.presses]


@pytest.fixture
def table(board, clock):
    table = Table(board, clock)
    yield table
    table.buttons.close()


def test_a_press_is_reported_with_the_time_at_which_it_began(table):
    table.press("yes:green", down=2, up=1)
    table.press("no")
    assert table.presses == [("yes:green", 100.0), ("no", 103.0)]


def test_bounces_on_closing_and_on_opening_make_one_press(table):
    for _ in range(3):
        table.press("yes", down=0.001, up=0.001, times=15)
        table.press("yes", down=0.4, up=0.002)
        table.press("yes", down=0.001, up=0.002, times=10)
        table.clock.now += 0.2
    assert table.names == ["yes"] * 3
    assert not table.buttons.faulty


def test_a_quick_finger_is_not_taken_for_chatter(table):
    table.press("no", down=0.08, up=0.09, times=100)
    assert len(table.presses) == 100


@pytest.mark.parametrize("down, up", [(0.002, 0.002), (0.01, 0.06), (0.05, 0.07)])
def test_a_chattering_button_is_ignored_until_it_has_been_quiet(table, down, up):
    table.press("yes", down, up, times=int(10 / (down + up)))
    assert table.buttons.faulty == {"yes"}
    table.presses.clear()
    table.press("yes", down, up, times=50)
    table.press("no", up=1.5)
    assert table.names == ["no"]
    assert not table.buttons.faulty
    table.press("yes")
    assert table.names == ["no", "yes"]


def test_a_stuck_button_is_named_and_the_others_work(table):
    table.board.pin(17).drive_low()
    table.clock.now += 11
    assert table.buttons.faulty == table.buttons.pressed == {"yes"}
    table.press("no")
    assert table.names == ["yes", "no"]


def test_wiggling_a_stuck_button_free_presses_nothing(table):
    table.press("yes", down=11, up=0.2)
    table.press("yes", times=3)
    assert table.names == ["yes"]
    table.clock.now += 1
    assert not table.buttons.faulty


def test_a_button_that_is_down_at_the_start_is_no_press(board, clock):
    pin = board.pin(17)
    pin.drive_high = pin.drive_low  # Shorted to ground, so the pull-up cannot lift it.
    presses = []
    buttons = Buttons({"yes": 17}, lambda *press: presses.append(press), board, clock)
    clock.now += 11
    assert (presses, buttons.faulty) == ([], {"yes"})
    buttons.close()


def test_a_pin_in_use_is_named_and_the_others_are_given_back(table):
    with pytest.raises(DeviceError) as raised:
        Lamps({"no": 24, "yes": 17}, table.board)
    assert (raised.value.cause, raised.value.subject) == (Cause.PIN_REFUSED, "17")
    Lamps({"no": 24}, table.board).close()


def test_without_gpio_there_is_an_error_and_no_warning(monkeypatch, recwarn):
    def no_factory():
        warnings.warn("Falling back from lgpio", stacklevel=1)
        raise BadPinFactory

    monkeypatch.setattr(Device, "ensure_pin_factory", no_factory)
    with pytest.raises(DeviceError) as raised:
        Buttons(PINS, print)
    assert raised.value.cause == Cause.NO_GPIO
    assert not recwarn
    assert Buttons({}, print).pressed == set()


def test_lamps_show_just_what_they_are_given_and_go_out_at_the_end(board):
    lamps = Lamps({"yes": 23, "no": 24}, board)
    lamps.show({"yes", "undo"})
    assert (board.pin(23).state, board.pin(24).state) == (True, False)
    lamps.show(["no"])
    assert (board.pin(23).state, board.pin(24).state) == (False, True)
    lamps.close()
    lamps.show(["no"])
    assert not board.pin(24).state
