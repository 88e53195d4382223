"""Intervals and correlations, for the figures that `evaluate` and `train` print."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.arrays import Flags, Floats
from lexgraft.training.gold import Gold

Figures = list[dict[str, object]]


def bootstrap(measure: Callable[[NDArray[np.int64]], float], items: int) -> tuple[float, float]:
    """The 95% interval of a measure of some row numbers, from 1,000 samples of the rows."""
    random = np.random.default_rng(0)
    values = [measure(random.integers(items, size=items)) for _ in range(1_000)]
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def mean_interval(values: Floats) -> tuple[float, float]:
    return bootstrap(lambda rows: float(values[rows].mean()), len(values))


def share_interval(hits: Flags) -> tuple[float, float]:
    """Wilson's 95% interval for the share of hits."""
    from scipy.stats import binomtest

    low, high = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return float(low), float(high)


def correlation_figures(gold: Gold, scores: pl.Series, method: str) -> Figures:
    """How `scores` follow the gold ratings. An unanswered pair gets the mean of the others."""
    from scipy.stats import pearsonr, spearmanr

    filled, rated = scores.fill_null(strategy="mean").fill_null(0), gold.rows["score"]
    comparable = len(rated) > 3 and filled.n_unique() > 1 and rated.n_unique() > 1
    figures = []
    for name, measure, variance in (("Spearman", spearmanr, 1.06), ("Pearson", pearsonr, 1.0)):
        value, interval = None, None
        if comparable:  # Fisher's interval, with Fieller's variance for ranks
            value = float(measure(filled, rated).statistic)
            centre = np.arctanh(np.clip(value, -0.999999, 0.999999))
            reach = 1.96 * np.sqrt(variance / (len(rated) - 3))
            interval = float(np.tanh(centre - reach)), float(np.tanh(centre + reach))
        figures.append(gold.figure(name, value, scores.count(), method, interval))
    return figures
