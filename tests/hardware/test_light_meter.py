from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.light_meter import LightMeter

TABLE = cv2.resize(np.random.default_rng(0).integers(60, 160, (9, 16, 3), np.uint8), (256, 144))


def exposures(seconds, picture):
    """When the exposure is freed and held, before a film whose light does not answer to it."""
    calls, now = [], 0

    def note(name):
        return lambda: calls.append((name, now))

    meter = LightMeter(SimpleNamespace(free_exposure=note("free"), hold_exposure=note("hold")))
    for now in np.arange(10 * seconds) / 10:
        meter.step(np.clip(picture(now), 0, 255).astype(np.uint8), now)
    return calls


def covered(picture, left, right, colour=(150, 170, 230)):
    return cv2.rectangle(picture.astype(np.uint8), (round(left), 0), (round(right), 144), colour, -1)


@pytest.mark.parametrize(
    "relit",
    [TABLE * 1.6, TABLE * 0.5, TABLE * (0.7, 1, 1.1), covered(TABLE, 0, 50, (255, 255, 255))],
    ids=["lamp", "dusk", "warm bulb", "sunbeam"],
)
def test_other_light_is_exposed_for_once(relit):
    assert exposures(30, lambda now: relit if now >= 5 else TABLE) == [("free", 7.5), ("hold", 10)]


def test_a_slow_dusk_adds_up():
    assert [name for name, _when in exposures(60, lambda now: TABLE * (1 - now / 240))] == ["free", "hold"]


@pytest.mark.parametrize(
    "picture",
    [
        lambda now: covered(TABLE, 20 * now, 20 * now + 90) if now else TABLE,
        lambda now: covered(TABLE, 0, 100) if now else TABLE,
        lambda now: TABLE * (0.5 if 3 < now < 5 else 1),
    ],
    ids=["an arm passes", "two arms rest", "someone leans over"],
)
def test_the_players_are_no_change_of_light(picture):
    assert exposures(20, picture) == []


def test_it_waits_until_an_arm_has_gone_but_not_for_ever():
    def waving(until):
        return lambda now: TABLE if now < 1 else covered(TABLE / 2, 0, 50 * (now % 1)) if now < until else TABLE / 2

    assert exposures(20, waving(6))[0] == ("free", 7)
    assert exposures(20, waving(99))[0] == ("free", 16)
