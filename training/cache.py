"""Renders kept on disk, a thousand to a seed. Empty the cache after a change to a renderer."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from companion.vision.readings import Picture
from training.shapes import Rng

T = TypeVar("T")


def rendered(cache: Path, name: str, seeds: Iterable[int], render: Callable[[Rng], T]) -> list[T]:
    every: list[T] = []
    for seed in seeds:
        path = cache / f"{name}-{seed}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, *name.encode()])
            path.with_suffix(".part").write_bytes(pickle.dumps([render(rng) for _ in range(1000)]))
            path.with_suffix(".part").rename(path)
        every += pickle.loads(path.read_bytes())
    return every


def unpacked(jpeg: bytes) -> Picture:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
