"""Running MiniLM with ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from lexgraft.core.arrays import Ints

RUNTIME_VERSION: str = onnxruntime.__version__
STATES = "last_hidden_state"


class Transformer:
    """A call uses one core, and several threads may call at once."""

    def __init__(self, graph: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()  # in case it was imported before lexgraft
        self._session = onnxruntime.InferenceSession(graph, options)

    def __call__(self, ids: Ints, types: Ints, output: str = STATES) -> NDArray[np.float32]:
        """A vector to each word piece of each row. The int8 model scales by all rows together."""
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": types}
        return np.asarray(self._session.run([output], inputs)[0])
