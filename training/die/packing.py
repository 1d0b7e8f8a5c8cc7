"""Rewrites the exported counter into layers that give the same answers and that OpenCV runs faster."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

_QUICK_WIDTH = 32  # OpenCV fills this many channels sooner than the second layer's 24.


def pack_counter(path: Path) -> None:
    model = onnx.load(path)
    graph = model.graph
    first, second, third = [node for node in graph.node if node.op_type == "Conv"][:3]
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}

    # OpenCV works on eight channels at a time, so three waste most of it. Each 2×2 of pixels becomes twelve.
    kernel = weights[first.input[1]]
    weights[first.input[1]] = kernel.reshape(-1, 3, 2, 2, 2, 2).transpose(0, 3, 5, 1, 2, 4).reshape(-1, 12, 2, 2)
    weights["rim"] = np.array([0, 0, 1, 1, 0, 0, 1, 1], np.int64)
    graph.node.insert(0, helper.make_node("Pad", [first.input[0], "rim"], ["padded"]))
    graph.node.insert(1, helper.make_node("SpaceToDepth", ["padded"], ["squares"], blocksize=2))
    first.input[0] = "squares"
    del first.attribute[:]
    first.attribute.append(helper.make_attribute("kernel_shape", [2, 2]))

    for name, axis in ((second.input[1], 0), (second.input[2], 0), (third.input[1], 1)):
        zeros = [(0, _QUICK_WIDTH - size if each == axis else 0) for each, size in enumerate(weights[name].shape)]
        weights[name] = np.pad(weights[name], zeros)

    del graph.initializer[:]
    graph.initializer.extend(numpy_helper.from_array(values, name) for name, values in weights.items())
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, path)
