"""The small fitted models that ship with lexgraft, as JSON. `lexgraft train` makes them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from lexgraft.core.models import write_model

Layer = tuple[NDArray[np.float64], NDArray[np.float64]]  # weights and biases


@dataclass(frozen=True)
class Scorer:
    """A feed-forward network from named features to a probability. One layer is a regression."""

    features: tuple[str, ...]
    layers: tuple[Layer, ...]

    def __call__(self, rows: pl.DataFrame) -> pl.Series:
        parts = (
            {name: part.get_column(name).to_numpy() for name in self.features}
            for part in rows.iter_slices()
        )
        return pl.Series("score", np.concatenate([[], *map(self.probabilities, parts)]))

    def probabilities(self, columns: Mapping[str, ArrayLike]) -> NDArray[np.float64]:
        odds = self.log_odds(np.array([columns[name] for name in self.features], np.float64).T)
        # Rounded, since the last digits of a matrix product may depend on the row's neighbours.
        return np.asarray(0.5 + 0.5 * np.tanh(odds / 2)).round(6)

    def log_odds(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """`values` has a column to each feature, in their order."""
        for weights, biases in self.layers[:-1]:
            values = np.maximum(values @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.asarray((values @ weights + biases)[:, 0])

    @classmethod
    def read(cls, path: Path) -> Self:
        saved = json.loads(path.read_bytes())
        layers = tuple((np.array(weights), np.array(biases)) for weights, biases in saved["layers"])
        return cls(tuple(saved["features"]), layers)

    def write(self, path: Path) -> None:
        layers = [[part.round(4).tolist() for part in layer] for layer in self.layers]
        write_model(path, {"features": self.features, "layers": layers})
