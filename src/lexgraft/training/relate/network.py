"""Gradient descent for the network behind `relate`.

scikit-learn's networks have neither dropout nor a layer that two inputs share, and without those
the model learns the gold files' words by heart.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.model import (
    CONVERSES,
    Layers,
    Model,
    affine,
    inputs,
    joined,
    mirror,
    named_inputs,
)
from lexgraft.apps.relate.observing import BY_EDGES, Observed
from lexgraft.core.arrays import Floats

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
    shapes = (
        (_COMPONENTS, _PROJECTED),
        (len(features) + 3 * _PROJECTED, _HIDDEN),
        (_HIDDEN, len(LABELS)),
    )
    weights = Layers(*(random.standard_normal((n + 1, m), np.float32) / n**0.5 for n, m in shapes))
    weights.projection[:] /= 2
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    labels = rows["label"].cast(pl.Enum(LABELS)).to_physical().to_numpy()
    blind, by_edges = rows["blind"].to_numpy(), np.array([BY_EDGES in name for name in features])
    mirrored, turned = mirror(features), slice(_BATCH // 2)
    steps = _EPOCHS * rows.height // _BATCH
    chances = (rows["weight"] / rows["weight"].sum()).to_numpy()
    for step, at in enumerate(random.choice(rows.height, (steps, _BATCH), p=chances), 1):
        less_text, hidden_edges, unseen = random.random((3, _BATCH, 1))
        values = np.where(
            less_text < _WITH_LESS_TEXT, examples.values_in_less_text[at], examples.values[at]
        )
        values = np.where((hidden_edges < _WITHOUT_EDGES) & by_edges, examples.blank, values)
        vectors, right = examples.vectors[at] * (unseen >= blind[at, None])[:, None], labels[at]
        values[turned], vectors[turned] = values[turned, mirrored], vectors[turned, ::-1]
        right[turned] = CONVERSES[right[turned]]

        rate = _RATE * min(step / _WARM_UP, 1) * (1 - step / steps)
        gradients = _gradients(weights, values, vectors, right, random)
        for layer, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + _DECAY * layer)
    return weights


def _gradients(
    weights: Layers,
    values: Floats,
    vectors: Floats,
    right: NDArray[np.uint8],
    random: np.random.Generator,
) -> list[Floats]:
    """Of the mean cross entropy, for each layer."""

    def kept(like: Floats, dropped: float) -> Floats:
        lots = np.frombuffer(random.bytes(like.size), np.uint8).reshape(like.shape)
        return (lots >= int(256 * dropped)) * np.float32(1 / (1 - dropped))

    terms = np.vstack(np.unstack(vectors * kept(vectors, _DROPPED_COMPONENTS), axis=1))
    a, b = np.split(affine(terms, weights.projection), 2)
    given = joined(values * kept(values, _DROPPED_FEATURES), a, b)
    sums = affine(given, weights.hidden)
    gates = (sums > 0) * kept(sums, _DROPPED_HIDDEN)
    hidden = sums * gates

    of_odds = softmax(affine(hidden, weights.output), axis=1) - _SMOOTHING / len(LABELS)
    of_odds[np.arange(len(right)), right] -= 1 - _SMOOTHING
    of_odds /= len(right)
    of_sums = of_odds @ weights.output[:-1].T * gates
    of_a, of_b, of_products = np.hsplit(of_sums @ weights.hidden[values.shape[1] : -1].T, 3)
    of_terms = np.vstack([of_a + of_products * b, of_b + of_products * a])
    layers = ((terms, of_terms), (given, of_sums), (hidden, of_odds))
    return [np.vstack([into.T @ slopes, slopes.sum(axis=0)]) for into, slopes in layers]
