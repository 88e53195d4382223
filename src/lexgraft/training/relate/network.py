"""Fitting the network behind `relate`, in PyTorch.

scikit-learn's networks have neither dropout nor a layer that two inputs share, and without those
the model learns the gold files' words by heart.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from torch import nn
from torch.nn.functional import cross_entropy, dropout

from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.model import (
    CONVERSES,
    Layers,
    Model,
    inputs,
    mirror,
    named_inputs,
)
from lexgraft.apps.relate.observing import BY_EDGES, Observed
from lexgraft.core.arrays import Floats
from lexgraft.training.optimising import descend, warm_then_falling

_COMPONENTS, _PROJECTED, _HIDDEN = 384, 80, 192
_EPOCHS, _BATCH, _WARM_UP = 28, 256, 100
_RATE, _DECAY, _SMOOTHING = 0.005, 0.05, 0.03
_DROPPED_FEATURES, _DROPPED_COMPONENTS, _DROPPED_HIDDEN = 0.1, 0.15, 0.35
_WITHOUT_EDGES = 0.1  # the share of rows, so that it can answer where the graph is silent
_WITH_LESS_TEXT = 0.15  # so that it serves small builds too


class _Examples(NamedTuple):
    """Inputs with mean 0 and about unit variance."""

    values: Floats
    values_in_less_text: Floats
    vectors: Floats
    blank: Floats  # what each feature is when it was 0


def fit_network(rows: pl.DataFrame, observed: Observed) -> Model:
    """`rows` has each pair's `label`, its `weight`, and how often it is shown `blind`, which is
    without its terms' vectors."""
    random = np.random.default_rng(0)
    features = tuple(named := named_inputs(observed))
    values = inputs(named, features)
    with threadpool_limits(1):
        centre, spread = _moments(values, mirror(features))
        middle, axes = _principal_axes(observed.vectors)
        examples = _Examples(
            (values - centre) / spread,
            (inputs(named_inputs(_in_less_text(observed, random)), features) - centre) / spread,
            np.stack([(observed.vectors[:, end] - middle) @ axes for end in (0, 1)], axis=1),
            -centre / spread,
        )
        projection, hidden, output = _descend(rows, examples, features, random)
    # The scalings fold into the layers, so the shipped file needs nothing else.
    shortening = axes @ projection[:-1]
    projection = np.vstack([shortening, projection[-1] - middle @ shortening])
    hidden[: len(features)] /= spread[:, None]
    hidden[-1] -= centre @ hidden[: len(features)]
    return Model(features, Layers(projection, hidden, output))


def _moments(values: Floats, mirrored: list[int]) -> tuple[Floats, Floats]:
    """Each feature's mean and deviation over both ways round. A rare one is not blown up."""
    both = np.vstack([values, values[:, mirrored]])
    mean, deviation = both.mean(axis=0, dtype=np.float64), both.std(axis=0, dtype=np.float64)
    return mean.astype(np.float32), np.maximum(deviation, 0.1).astype(np.float32)


def _principal_axes(vectors: NDArray[np.float16]) -> tuple[Floats, Floats]:
    """The vectors' mean, and axes that half whiten them."""
    sample = (
        vectors[:: len(vectors) // 10_000 + 1].reshape(-1, vectors.shape[-1]).astype(np.float32)
    )
    variances, axes = np.linalg.eigh(np.cov(sample.T))
    variances = np.maximum(variances[-_COMPONENTS:], 1e-6)
    scaled = axes[:, -_COMPONENTS:] / (variances * variances.mean()) ** 0.25
    return sample.mean(axis=0), scaled.astype(np.float32)


def _in_less_text(observed: Observed, random: np.random.Generator) -> Observed:
    """Each pair as a text between a half and a thousandth of the size might have shown it."""
    shares = 2 ** -random.uniform(1, 10, size=(len(observed.counts), 1))
    return observed._replace(counts=random.binomial(observed.counts, shares))


def _descend(
    rows: pl.DataFrame, examples: _Examples, features: tuple[str, ...], random: np.random.Generator
) -> Layers:
    """AdamW, with a rate that falls to 0. Rows are drawn by weight, and half are turned round."""
    torch.manual_seed(0)
    projection = nn.Linear(_COMPONENTS, _PROJECTED)
    hidden = nn.Linear(len(features) + 3 * _PROJECTED, _HIDDEN)
    output = nn.Linear(_HIDDEN, len(LABELS))
    layers = nn.ModuleList([projection, hidden, output])
    optimiser = torch.optim.AdamW(layers.parameters(), _RATE, (0.9, 0.99), weight_decay=_DECAY)
    steps = _EPOCHS * rows.height // _BATCH
    schedule = warm_then_falling(optimiser, _WARM_UP, steps)
    labels = rows["label"].cast(pl.Enum(LABELS)).to_physical().to_numpy()
    blind, by_edges = rows["blind"].to_numpy(), np.array([BY_EDGES in name for name in features])
    mirrored, turned = mirror(features), slice(_BATCH // 2)
    probabilities = (rows["weight"] / rows["weight"].sum()).to_numpy()
    for at in random.choice(rows.height, (steps, _BATCH), p=probabilities):
        less_text, hidden_edges, unseen = random.random((3, _BATCH, 1))
        values = np.where(
            less_text < _WITH_LESS_TEXT, examples.values_in_less_text[at], examples.values[at]
        )
        values = np.where((hidden_edges < _WITHOUT_EDGES) & by_edges, examples.blank, values)
        vectors, right = examples.vectors[at] * (unseen >= blind[at, None])[:, None], labels[at]
        values[turned], vectors[turned] = values[turned, mirrored], vectors[turned, ::-1]
        right[turned] = CONVERSES[right[turned]]

        a, b = projection(dropout(torch.tensor(vectors), _DROPPED_COMPONENTS)).unbind(1)
        given = torch.cat([dropout(torch.tensor(values), _DROPPED_FEATURES), a, b, a * b], dim=1)
        logits = output(dropout(hidden(given).relu(), _DROPPED_HIDDEN))
        loss = cross_entropy(logits, torch.tensor(right).long(), label_smoothing=_SMOOTHING)
        descend(loss, [schedule])
    stacked = (torch.vstack([one.weight.T, one.bias]) for one in (projection, hidden, output))
    return Layers(*(layer.detach().numpy() for layer in stacked))
