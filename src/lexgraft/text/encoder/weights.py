"""MiniLM's weights in its ONNX graph: reading them, and adding what fine-tuning changed."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.helper import make_node, make_tensor_value_info
from onnx.numpy_helper import from_array, to_array

Weights = dict[str, NDArray[np.float32]]

_LEVELS = 64  # seven bits, since eight would overflow on processors without VNNI


def read_weights(path: Path) -> Weights:
    """Each weight as floats, by the name that BERT gives it. A matrix is inputs by outputs."""
    graph = onnx.load(path).graph
    stored = {one.name: to_array(one) for one in graph.initializer}
    weights = {name: values for name, values in stored.items() if name.endswith(("weight", "bias"))}
    for name, stem in _quantised(graph).items():
        steps = stored[f"{stem}_quantized"].astype(np.float32) - stored[f"{stem}_zero_point"]
        weights[name] = steps * stored[f"{stem}_scale"]
    return weights


def write_tuned(base: Path, differences: Weights, head: NDArray[np.float32], path: Path) -> None:
    """Save the graph at `base` with the `differences` added, and with its states times `head`."""
    model, weights = onnx.load(base), read_weights(base)
    stems, stored = _quantised(model.graph), {one.name: one for one in model.graph.initializer}
    for name, difference in differences.items():
        parts = {name: (values := weights[name] + difference)}
        if stem := stems.get(name):
            zero = to_array(stored[f"{stem}_zero_point"])
            scale = np.abs(values).max(axis=0 if zero.ndim else None) / _LEVELS
            steps = (np.rint(values / scale) + zero).astype(zero.dtype)
            parts = {f"{stem}_scale": np.asarray(scale, np.float32), f"{stem}_quantized": steps}
        for part, array in parts.items():
            stored[part].CopyFrom(from_array(array, part))
    # NumPy's threads would fight over so small a product with those that run the graph.
    states = model.graph.output[0].name
    model.graph.initializer.append(from_array(head, "head"))
    model.graph.node.append(make_node("MatMul", [states, "head"], ["heads"]))
    model.graph.output.append(make_tensor_value_info("heads", onnx.TensorProto.FLOAT, None))
    path.write_bytes(model.SerializeToString())


def _quantised(graph: onnx.GraphProto) -> dict[str, str]:
    """The name of each quantised weight, and the stem of its three tensors' names."""
    return {
        ".".join([*node.name.split("/")[1:-1], "weight"]): name.removesuffix("_quantized")
        for node in graph.node
        for name in node.input
        if name.endswith("_quantized") and not name.startswith("/")
    }
