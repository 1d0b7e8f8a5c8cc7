import numpy as np

from companion.vision.die_nets import CELL, PipCounter, Spot
from training.die import samples
from training.die.scenes import Placed, scene


def test_the_finders_labels_follow_the_picture_through_every_flip():
    picture = np.zeros((samples.SIDE, samples.SIDE, 3), np.uint8)
    picture[90, 34] = 255
    only = [(picture, [Placed(Spot(34 + 90j, 30, 0), 3, cocked=False, covered=False)])]
    for flipped, label in zip(*samples.finder_batch(only, 16, np.random.default_rng(0)), strict=True):
        ((row, column),) = np.argwhere(label[0] == 1)
        x, y = ((column, row) + label[1:3, row, column]) * CELL
        assert flipped[0, round(y), round(x)] == 255


def test_the_shipped_counter_agrees_with_the_scenes_labels():
    rng, counter = np.random.default_rng(3_000_000), PipCounter()
    scenes = [scene(samples.SIDE, 5, rng) for _ in range(20)]
    agreed = [
        np.argmax(counter.glance(picture, die.spot).faces) + 1 == die.pips
        for picture, dice in scenes
        for die in dice
        if not (die.cocked or die.covered)
    ]
    assert np.mean(agreed) > 0.88
