"""Fitting a Scorer, and scoring rows with scorers that never saw them."""

import warnings
import zlib
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from lexgraft.core.arrays import Floats
from lexgraft.core.errors import LexgraftError
from lexgraft.core.files import replacing
from lexgraft.core.packed import Arrays, write_packed
from lexgraft.core.progress import log
from lexgraft.core.scorer import Layer, Scorer
from lexgraft.training.gold import figure
from lexgraft.training.metrics import Figures

FOLDS = 5
_DAMPING = 4


class Model(Protocol):
    def write(self, path: Path) -> None: ...


@dataclass(frozen=True)
class PackedModel:
    arrays: Arrays

    def write(self, path: Path) -> None:
        write_packed(path, self.arrays)


@dataclass
class Fitted:
    """The models fitted so far, by file name or its stem, and their cross-validated figures."""

    models: dict[str, Model] = field(default_factory=dict)
    figures: Figures = field(default_factory=list)

    def write(self, folder: Path) -> None:
        for name, model in self.models.items():
            with replacing(folder / (name if "." in name else f"{name}.json")) as scratch:
                model.write(scratch)
        log.info("Wrote %s to %s", ", ".join(self.models), folder)


def fit(
    rows: pl.DataFrame,
    features: Sequence[str],
    hidden: int = 0,
    epochs: int = 30,
    penalty: float = 0.01,
    seeds: int = 1,
    damped: Container[str] = (),
) -> Scorer:
    """Fit to `label`, which may lie between 0 and 1, with each row's `weight` if it has one.

    The `damped` features count less, so that an embedding's many do not drown a few strong ones.
    """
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
    scaler = StandardScaler().fit(values := both_ways.select(features).cast(pl.Float64).to_numpy())
    scaler.scale_ *= [_DAMPING if name in damped else 1 for name in features]
    values = scaler.transform(values)
    truths, row_weights = both_ways["truth"].to_numpy(), both_ways["weight"].to_numpy()
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is the point
        if hidden:
            settings = {"alpha": penalty, "max_iter": epochs, "batch_size": min(256, len(values))}
            networks = (
                MLPClassifier((hidden,), learning_rate_init=0.003, random_state=seed, **settings)
                for seed in range(seeds)
            )
            layers = _averaged([network.fit(values, truths, row_weights) for network in networks])
        else:
            line = LogisticRegression(C=1 / penalty, max_iter=1000).fit(values, truths, row_weights)
            layers = [(line.coef_.T, line.intercept_)]
    # The scaling folds into the first layer, so the shipped file needs nothing else.
    weights = layers[0][0] / scaler.scale_[:, None]
    first = (weights, np.asarray(layers[0][1] - scaler.mean_ @ weights))
    return Scorer(tuple(features), (first, *layers[1:]))


def fit_choice(rows: pl.DataFrame, features: Sequence[str], penalty: float) -> Scorer:
    """A line whose softmax within each `item` favours the rows that have a true `label`.

    An item's rows may have a `weight`.
    """
    rows = rows.filter(pl.col("label").any().over("item")).sort("item", maintain_order=True)
    if rows.is_empty():
        raise LexgraftError("too few of the gold rows are about this build's words to fit a model")
    values, right = rows.select(features).cast(pl.Float64).to_numpy(), rows["label"].to_numpy()
    item, scaler = rows["item"].rle_id().to_numpy(), StandardScaler().fit(values)
    scaled, firsts = scaler.transform(values), rows["item"].is_first_distinct().to_numpy()
    weight = rows["weight"].to_numpy() if "weight" in rows.columns else np.ones(rows.height)

    def loss(line: Floats) -> tuple[float, Floats]:
        odds = np.exp(scaled @ line)
        of_all, of_right = np.bincount(item, odds), np.bincount(item, odds * right)
        slopes = weight * (odds / of_all[item] - odds * right / of_right[item])
        value = penalty * line @ line - weight[firsts] @ np.log(of_right / of_all)
        return float(value), 2 * penalty * line + slopes @ scaled

    with threadpool_limits(1):
        line = minimize(loss, np.zeros(len(features)), jac=True, method="L-BFGS-B").x
    weights = line / scaler.scale_
    return Scorer(tuple(features), ((weights[:, None], -scaler.mean_ @ weights[:, None]),))


def _averaged(networks: Sequence[MLPClassifier]) -> list[Layer]:
    """One wide network whose log odds are the mean of theirs, since each alone is noisy."""
    inner, outer = ([one.coefs_[at] for one in networks] for at in (0, 1))
    biases, last_biases = ([one.intercepts_[at] for one in networks] for at in (0, 1))
    return [
        (np.hstack(inner), np.hstack(biases)),
        (np.vstack(outer) / len(networks), np.mean(last_biases, axis=0)),
    ]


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


def fit_and_score(
    name: str,
    rows: pl.DataFrame,
    fitter: Callable[[pl.DataFrame], Scorer],
    least: float,
    gold: Path,
    fitted: Fitted,
) -> None:
    """Fit a model on `rows`, and cross-validate it at the score `least`, by their `fold`."""
    fitted.models[name] = fitter(rows)
    scored = rows.with_columns(out_of_fold(rows, rows, fitter))
    fitted.figures += at_threshold(name, scored, least, gold)


def at_threshold(
    name: str, scored: pl.DataFrame, least: float, gold: Path, missed: int = 0
) -> Figures:
    """Precision and recall. So many right answers were `missed` before they could be scored."""
    passed = scored.filter(pl.col("score") >= least)["label"]
    right = int(scored["label"].sum()) + missed
    return [
        figure(gold, "precision", passed.mean(), len(passed), name),
        figure(gold, "recall", passed.sum() / right, right, name),
    ]
