"""Fitting a Scorer, and scoring rows with scorers that never saw them."""

import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from lexgraft.core.errors import LexgraftError
from lexgraft.senses.habits import Habits
from lexgraft.senses.scorer import Scorer

FOLDS = 5


@dataclass
class Fitted:
    """The models fitted so far, by name, and their cross-validated figures."""

    models: dict[str, Scorer | Habits] = field(default_factory=dict)
    figures: list[dict[str, object]] = field(default_factory=list)


def fit(
    rows: pl.DataFrame,
    features: Sequence[str],
    hidden: int = 0,
    epochs: int = 30,
    penalty: float = 0.01,
) -> Scorer:
    """Fit to `label`, which may lie between 0 and 1, with each row's `weight` if it has one."""
    weight = pl.col("weight") if "weight" in rows.columns else pl.lit(1.0)
    both_ways = pl.concat(
        [
            rows.select(*features, truth=True, weight=weight * pl.col("label").cast(pl.Float64)),
            rows.select(
                *features, truth=False, weight=weight * (1 - pl.col("label").cast(pl.Float64))
            ),
        ]
    ).filter(pl.col("weight") > 0)
    if both_ways["truth"].n_unique() < 2:
        raise LexgraftError("too few of the gold rows are about this build's pages to fit a model")
    scaler = StandardScaler()
    values = scaler.fit_transform(both_ways.select(features).cast(pl.Float64).to_numpy())
    model = (
        MLPClassifier(
            (hidden,),
            alpha=penalty,
            batch_size=min(256, len(values)),
            learning_rate_init=0.003,
            max_iter=epochs,
            random_state=0,
        )
        if hidden
        else LogisticRegression(C=1 / penalty, max_iter=1000)
    )
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is the point
        model.fit(
            values, both_ways["truth"].to_numpy(), sample_weight=both_ways["weight"].to_numpy()
        )
    layers = (
        list(zip(model.coefs_, model.intercepts_, strict=True))
        if hidden
        else [(model.coef_.T, model.intercept_)]
    )
    # The scaling folds into the first layer, so the shipped file needs nothing else.
    weights = layers[0][0] / scaler.scale_[:, None]
    first = (weights, np.asarray(layers[0][1] - scaler.mean_ @ weights))
    return Scorer(tuple(features), (first, *layers[1:]))


def folds(groups: pl.Series) -> pl.Series:
    """A fold for each row, the same for rows of one group."""
    return pl.Series(
        "fold", [zlib.crc32(str(group).encode()) % FOLDS for group in groups], pl.Int64
    )


def out_of_fold(
    rows: pl.DataFrame, training: pl.DataFrame, fitter: Callable[[pl.DataFrame], Scorer]
) -> pl.Series:
    """Each row's score from a model fitted on the `training` rows of the other folds."""
    scores = np.zeros(rows.height)
    for fold in range(FOLDS):
        held_out = (rows["fold"] == fold).to_numpy()
        scores[held_out] = fitter(training.filter(pl.col("fold") != fold))(rows.filter(held_out))
    return pl.Series("score", scores)
