"""The network behind `relate`. It ships as JSON, and `lexgraft train` makes it.

It is no `Scorer`, since it has nine outputs and a layer that both terms of a pair share.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy.special import softmax

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.relate.corrections import corrected
from lexgraft.apps.relate.counts import text_features, text_trust
from lexgraft.apps.relate.labels import CONVERSE, LABELS
from lexgraft.apps.relate.observing import LEARNT, Observed
from lexgraft.core.arrays import Floats
from lexgraft.core.models import load_model, write_model

CONVERSES = np.array([LABELS.index(CONVERSE[label]) for label in LABELS])
_SHIPPED = Path(__file__).parent / "models" / "relate.json"
_PAIRS_AT_ONCE = 1_000
_LEVELS = 99  # a weight is saved as a whole number of steps, with a step to each row


class Layers(NamedTuple):
    """Each layer's last row is its bias."""

    projection: Floats  # shortens a term's vector
    hidden: Floats
    output: Floats


@dataclass(frozen=True)
class Model:
    features: tuple[str, ...]
    weights: Layers

    def __call__(self, observed: Observed) -> Floats:
        """Pairs by labels. Each pair is read both ways, so (B, A) gets just the converse."""
        starts = range(0, max(len(observed.features), 1), _PAIRS_AT_ONCE)
        parts = (observed.only(slice(start, start + _PAIRS_AT_ONCE)) for start in starts)
        return np.concatenate(list(map(self._probabilities, parts)))

    def _probabilities(self, observed: Observed) -> Floats:
        named = named_inputs(observed)
        values = inputs(named, self.features)
        a, b = (affine(observed.vectors[:, end], self.weights.projection) for end in (0, 1))
        forth = self._odds(values, a, b)
        back = self._odds(values[:, mirror(self.features)], b, a)
        return corrected(softmax((forth + back[:, CONVERSES]) / 2, axis=1), named)

    def _odds(self, values: Floats, a: Floats, b: Floats) -> Floats:
        hidden = np.maximum(affine(joined(values, a, b), self.weights.hidden), 0)
        return affine(hidden, self.weights.output)

    @classmethod
    def read(cls, path: Path) -> Self:
        saved = json.loads(path.read_bytes())
        layers = (np.array(rows) * np.c_[steps] for steps, rows in saved["layers"])
        return cls(tuple(saved["features"]), Layers(*layers))

    def write(self, path: Path) -> None:
        layers = []
        for layer in self.weights:
            steps = [float(f"{most / _LEVELS:.3g}") or 1 for most in np.abs(layer).max(axis=1)]
            layers.append([steps, np.rint(layer / np.c_[steps]).astype(int).tolist()])
        write_model(path, {"features": self.features, "layers": layers})


def shipped() -> Model:
    return load_model(_SHIPPED, Model.read)


def likeliest(probabilities: Floats) -> pl.DataFrame:
    """Each pair's `relation` and `confidence`."""
    # Rounded, since the last digits of a matrix product may depend on the row's neighbours.
    confidence = probabilities.max(axis=1).astype(np.float64).round(3)
    return pl.DataFrame(
        {"relation": pl.Series(LABELS)[probabilities.argmax(axis=1)], "confidence": confidence}
    )


def named_inputs(observed: Observed) -> Columns:
    trust = np.where(observed.marked(LEARNT)[:, None], text_trust(observed.counts), 1)
    trusted = observed.features.T * trust
    return dict(zip(observed.names, trusted, strict=True)) | text_features(observed.counts)


def inputs(named: Columns, features: tuple[str, ...]) -> Floats:
    """Pairs by features. Another wordnet may lack a lexicographer file, whose share is then 0."""
    absent = np.zeros_like(next(iter(named.values())))
    return np.array([named.get(name, absent) for name in features], np.float32).T.copy()


@cache
def mirror(features: tuple[str, ...]) -> list[int]:
    """The order in which the features read from B to A.

    >>> mirror(("a:parent", "sibling", "b:parent"))
    [2, 1, 0]
    """
    other = {"a:": "b:", "b:": "a:"}
    return [features.index(other.get(name[:2], name[:2]) + name[2:]) for name in features]


def affine(values: Floats, layer: Floats) -> Floats:
    return np.asarray(values @ layer[:-1] + layer[-1])


def joined(values: Floats, a: Floats, b: Floats) -> Floats:
    """The products let one hidden layer ask whether B suits A, and not just what each is."""
    return np.hstack([values, a, b, a * b])
