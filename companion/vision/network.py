"""Runs the small trained networks that ship beside the readers."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.errors import BadInput

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or ONNX Runtime stores a device id and reports to its maker.
import onnxruntime

Floats = NDArray[np.float32]
MODELS = Path(__file__).parent / "models"


class Network:
    """One ONNX file, run on the calling thread. Threads may share it."""

    def __init__(self, path: Path, frugal: bool = False) -> None:
        """A `frugal` one keeps no working memory between calls, which suits a large network that seldom runs."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_cpu_mem_arena = options.enable_mem_pattern = not frugal
        try:
            self._session = onnxruntime.InferenceSession(
                path if frugal else path.read_bytes(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # The library's errors share no base class.
            raise BadInput(f"The network {path} is missing or damaged. Install the program again.") from error
        self._names = [given.name for given in self._session.get_inputs()]
        self.notes: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: Floats) -> list[Floats]:
        """The outputs for one sample. Neither they nor the inputs have a batch axis."""
        batch = {name: np.ascontiguousarray(x, np.float32)[None] for name, x in zip(self._names, inputs, strict=True)}
        return [output[0] for output in self._session.run(None, batch)]


@cache
def network(folder: Path, name: str) -> Network:
    return Network(folder / f"{name}.onnx")


def sigmoid(logit: float) -> float:
    """From 0 to 1."""
    return 0.5 + 0.5 * float(np.tanh(logit / 2))
