"""A camera for tests in which the kiosk's threads really run."""

import threading
import time

import numpy as np

from hardware.errors import Cause, DeviceError


class Cable:
    """A camera that can be pulled out, or be made to hang."""

    def __init__(self):
        self.plugged, self.answers = True, threading.Event()
        self.answers.set()
        self.picture, self.locked = np.full((90, 160, 3), 120, np.uint8), False

    def open(self, _source):
        return self

    def read(self):
        self.answers.wait()
        if not self.plugged:
            raise DeviceError(Cause.MISSING)
        return self.picture

    def close(self):
        self.locked = False

    def lock(self):
        self.locked = True
        return True

    def unlock(self):
        self.locked = False


def until(visit, happened):
    for _try in range(3000):
        visit.wait(0.001)
        if happened():
            return True
        time.sleep(0.01)
    return False
