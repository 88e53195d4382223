"""Scoring `relate` against labelled pairs."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.apps.relate.labels import LABELS
from lexgraft.core.errors import InputError
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, bootstrap
from lexgraft.training.trial import Trial

_OUR_LABELS = {label: label for label in LABELS} | {
    # BLESS
    "hyper": "hypernym",
    "coord": "co_hyponym",
    "mero": "meronym",
    "attri": "related",
    "event": "related",
    "random": "none",
    # EVALution, which also has Synonym and Antonym
    "isa": "hypernym",
    "partof": "holonym",
    "hasa": "meronym",
    "madeof": "meronym",
    "hasproperty": "related",
}


def score_relations(gold: Gold, trial: Trial) -> Figures:
    """The model chooses among all nine labels, whichever the file has. No answer is a wrong one."""
    pairs, readers = labelled_pairs(gold), trial.readers
    right, given = pairs["label"], readers.relater(pairs)["relation"]
    figures = [weighted_f1_figure(gold, right, given)]
    scores, sizes = _f1_by_label(_numbers(right), _numbers(given))
    for label, score, size in zip(LABELS, scores.tolist(), sizes.tolist(), strict=False):
        if size:
            figures.append(gold.figure(f"F1 of {label}", score, size))
    figures.append(gold.figure("answered", given.is_not_null().mean(), len(given)))
    if trial.ablations:
        own_labels = right.unique().to_list()
        variants = {
            "without edges": readers.relater(pairs, edges=False),
            "among the file's labels": readers.relater(pairs, labels=own_labels),
        }
        for name, rows in variants.items():
            figures.append(weighted_f1_figure(gold, right, rows["relation"], f"lexgraft, {name}"))
    return figures


def labelled_pairs(gold: Gold) -> pl.DataFrame:
    """`first`, `second` and our `label`."""
    label = pl.col("relation").str.to_lowercase().replace_strict(_OUR_LABELS, default=None)
    rows = gold.rows.with_columns(label=label)
    for relation, line in rows.filter(pl.col("label").is_null()).select("relation", "line").rows():
        cause = f"{relation!r} is no label of BLESS or EVALution, nor one of {', '.join(LABELS)}"
        raise InputError(gold.path, cause, line)
    return rows.select(first="word1", second="word2", label="label")


def weighted_f1_figure(
    gold: Gold, right: pl.Series, given: pl.Series, method: str = "lexgraft"
) -> dict[str, object]:
    truths, answers = _numbers(right), _numbers(given)

    def weighted_f1(rows: NDArray[np.int64]) -> float:
        scores, sizes = _f1_by_label(truths[rows], answers[rows])
        return float(np.average(scores, weights=sizes))

    value, interval = weighted_f1(np.arange(len(right))), bootstrap(weighted_f1, len(right))
    return gold.figure("weighted F1", value, len(right), method, interval)


def _numbers(labels: pl.Series) -> NDArray[np.int64]:
    return (
        labels.cast(pl.Enum(LABELS)).to_physical().fill_null(len(LABELS)).cast(pl.Int64).to_numpy()
    )


def _f1_by_label(
    truths: NDArray[np.int64], answers: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Each label's F1 and its number of rows. scikit-learn's is too slow for a bootstrap."""
    hits, sizes, claims = (
        np.bincount(labels, minlength=len(LABELS) + 1)
        for labels in (truths[truths == answers], truths, answers)
    )
    return 2 * hits / np.maximum(sizes + claims, 1), sizes
