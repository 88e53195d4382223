"""The one test of change, which serves both `diff` and a history. See docs/changes.md.

Each function takes rows in which the earlier text's columns end in `_old`, and adds `trend`, the
false discovery rate `q` at which the row would be found, and the `strength` that ranks it.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import chdtrc, rel_entr

from lexgraft.core.history import FALSE_DISCOVERY_RATE, Trend

Floats = NDArray[np.float64]

_FEWEST_HITS = 10  # fewer can hardly show a change, and testing them would cost the rest power
_LEAST_FOLD = 1.5  # in a big text, differences that mean nothing are beyond chance


def paired(old: pl.DataFrame, new: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """The rows that both have, with `_old` after the names of the earlier one's columns."""
    return new.join(old, on=keys, suffix="_old", maintain_order="left")


def edge_trends(weights: pl.DataFrame, rate: float = FALSE_DISCOVERY_RATE) -> pl.DataFrame:
    """Whether passages use both ends of an edge more or less often, and its weight follows."""
    old, new = pl.col("passages_old"), pl.col("passages")
    # Pooled, since the text without the burst knows nothing of how bursty the pair is.
    pooled = (old * pl.col("dispersion_old") + new * pl.col("dispersion")) / (old + new)
    burst = pooled.fill_nan(1).fill_null(1)
    samples = weights.select(
        hits_old=old / burst,
        trials_old=pl.col("text_passages_old") / burst,
        hits=new / burst,
        trials=pl.col("text_passages") / burst,
        moved=pl.col("weight") - pl.col("weight_old"),
    )
    return weights.hstack(_trends(samples, rate))


def sense_trends(usage: pl.DataFrame, rate: float = FALSE_DISCOVERY_RATE) -> pl.DataFrame:
    """Whether more or fewer of a word's sampled pages mean a sense, and its share follows."""
    samples = usage.select(
        hits_old=pl.col("observed_old") * pl.col("contexts_old"),
        trials_old="contexts_old",
        hits=pl.col("observed") * pl.col("contexts"),
        trials="contexts",
        moved=pl.col("usage") - pl.col("usage_old"),
    )
    return usage.hstack(_trends(samples, rate))


def _trends(samples: pl.DataFrame, rate: float) -> pl.DataFrame:
    """Compare so many independent `hits` in so many `trials` with the earlier ones."""
    columns = samples.cast(pl.Float64).fill_null(0).get_columns()
    hits_old, trials_old, hits, trials, moved = (column.to_numpy() for column in columns)
    tested = (hits_old + hits >= _FEWEST_HITS) & (trials_old > 0) & (trials > 0) & (moved != 0)
    counts = np.array([hits_old, hits])[:, tested]
    sizes = np.array([trials_old, trials])[:, tested]
    q, fold = np.ones(samples.height), np.zeros(samples.height)
    q[tested] = q_values(p_values(counts, sizes))
    smoothed = counts + sizes / sizes.sum(axis=0)
    fold[tested] = np.diff(np.log(smoothed / sizes), axis=0)[0]
    error = np.zeros(samples.height)
    error[tested] = np.sqrt((1 / smoothed).sum(axis=0))
    found = (q <= rate) & (np.abs(fold) >= np.log(_LEAST_FOLD)) & (fold * moved > 0)
    trend = np.where(found, np.where(moved > 0, Trend.ROSE, Trend.FELL), Trend.STEADY)
    return pl.DataFrame(
        {
            "trend": pl.Series(trend, dtype=pl.String),
            "q": pl.Series(q).round_sig_figs(3),
            "strength": np.round(np.abs(fold) - 2 * error, 6),
        }
    )


def p_values(hits: Floats, trials: Floats) -> Floats:
    """The chance of a difference as great between two samples, the rows, of one population.

    With few hits, Pearson's statistic overstates a difference where the samples differ in size,
    and the likelihood ratio where one has none. The lesser of the two is safe in both cases.

    >>> p_values(np.array([[20, 20.0], [40, 80]]), np.array([[1e4, 1e4], [2e4, 1e4]])).round(6)
    array([1., 0.])
    """
    seen = np.array([hits, np.maximum(trials - hits, 0)])
    expected = seen.sum(axis=1, keepdims=True) * seen.sum(axis=0) / seen.sum(axis=(0, 1))
    pearson = ((seen - expected) ** 2 / np.maximum(expected, 1e-12)).sum(axis=(0, 1))
    likelihood = 2 * rel_entr(seen, expected).sum(axis=(0, 1))
    p: Floats = chdtrc(1, np.minimum(pearson, likelihood).clip(0))
    return p


def q_values(p: Floats) -> Floats:
    from scipy.stats import false_discovery_control

    q: Floats = false_discovery_control(p) if len(p) else p
    return q
