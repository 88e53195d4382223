"""The one test of change, which serves both `diff` and a history. See docs/changes.md.

Each function takes rows in which the earlier text's columns end in `_old`, and adds `trend`, the
false discovery rate `q` at which the row would be found, and the `strength` that ranks it.
"""

import math

import numpy as np
import polars as pl
from scipy.special import chdtrc, rel_entr

from lexgraft.core.arrays import Floats
from lexgraft.core.history import Trend
from lexgraft.curation.changes.defaults import FALSE_DISCOVERY_RATE
from lexgraft.curation.changes.recounting import Text, recount

_FEWEST_HITS = 15  # fewer can hardly show a change, and testing them would cost the rest power
_LEAST_FOLD = 1.5  # in a big text, even differences that mean nothing are beyond chance
_SENSE_DISPERSION = 2  # senses are told apart by guess; this fits two halves of one text

# A sample has so many `hits` in so many `trials`, of which `dispersion` are worth one independent.
# `moved` is the change in the figure that the user sees. The test must find one of the same sign.
_HITS, _TRIALS = ("hits_old", "hits"), ("trials_old", "trials")

# A live service may have weighed a few edges anew, and its counts are not of the build's text.
_SIZES = pl.col("text_passages_old", "text_passages")
ARE_LOCAL = pl.all_horizontal(_SIZES.eq(_SIZES.mode().min()))


def paired(old: pl.DataFrame, new: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """The rows that both have, with `_old` after the names of the earlier one's columns."""
    return new.join(old, on=keys, suffix="_old", coalesce=False, maintain_order="left")


def edge_trends(
    weights: pl.DataFrame, old: Text, new: Text, rate: float = FALSE_DISCOVERY_RATE
) -> pl.DataFrame:
    """Whether passages use both ends of an edge more or less often.

    Its weight need not follow: two words can both grow rare, and stay as closely tied.
    """
    before, after = pl.col("passages_old"), pl.col("passages")
    # Pooled, since the text without a burst knows nothing of how bursty the pair is.
    pooled = (before * pl.col("dispersion_old") + after * pl.col("dispersion")) / (before + after)
    samples = _screened(
        weights.select(
            hits_old=before,
            hits=after,
            trials_old="text_passages_old",
            trials="text_passages",
            dispersion=pooled,
            moved=after / pl.col("text_passages") - before / pl.col("text_passages_old"),
        )
    )
    rows = (samples["moving"] & weights.select(ARE_LOCAL).to_series()).arg_true()
    if len(rows) and len(old.titles) and len(new.titles):
        for column in recount(old, new, weights[rows]):
            samples = samples.with_columns(samples[column.name].scatter(rows, column))
    return weights.hstack(_trends(samples, rate))


def sense_trends(usage: pl.DataFrame, rate: float = FALSE_DISCOVERY_RATE) -> pl.DataFrame:
    """Whether more or fewer of a word's sampled pages mean a sense, and its share follows."""
    samples = usage.select(
        hits_old=pl.col("observed_old") * pl.col("contexts_old"),
        hits=pl.col("observed") * pl.col("contexts"),
        trials_old="contexts_old",
        trials="contexts",
        dispersion=pl.lit(_SENSE_DISPERSION),
        moved=pl.col("usage") - pl.col("usage_old"),
    )
    return usage.hstack(_trends(_screened(samples), rate))


def _screened(samples: pl.DataFrame) -> pl.DataFrame:
    """Mark the samples that are `tested`, and those of them that are `moving` enough to matter."""
    tested = (pl.sum_horizontal(_HITS) >= _FEWEST_HITS) & (pl.min_horizontal(_TRIALS) > 0)
    numbers = samples.cast(pl.Float64).fill_nan(0).fill_null(0)
    numbers = numbers.with_columns(by_length=0.0)  # the change in hits that pages' lengths explain
    return numbers.with_columns(tested=tested, moving=tested & _is_moving())


def _is_moving() -> pl.Expr:
    return _is_enough(_log_fold())


def _is_enough(log_fold: pl.Expr) -> pl.Expr:
    return log_fold * pl.col("moved").sign() >= math.log(_LEAST_FOLD)


def _log_fold() -> pl.Expr:
    """One hit is shared between the two samples, so that a rise from nothing is finite."""
    extra = 1 / pl.sum_horizontal(_TRIALS)
    old, new = (pl.col(h) / pl.col(t) + extra for h, t in zip(_HITS, _TRIALS, strict=True))
    return (new / old).log()


def _trends(samples: pl.DataFrame, rate: float) -> pl.DataFrame:
    moving = samples.select(pl.col("moving") & _is_moving()).to_series().to_numpy()
    tested, p = samples["tested"].to_numpy(), np.ones(samples.height)
    independent = samples.filter(moving).select(pl.col(*_HITS, *_TRIALS) / pl.col("dispersion"))
    p[moving] = p_values(*np.split(independent.to_numpy().T, 2))
    p[tested] = q_values(p[tested])
    q = pl.lit(pl.Series(p)).round_sig_figs(3)
    error = (pl.col("dispersion") * pl.sum_horizontal(1 / (pl.col(_HITS) + 1))).sqrt()
    before, after = pl.col("hits_old") + pl.col("by_length") + 0.5, pl.col("hits") + 0.5
    beyond_length = (pl.col("by_length") == 0) | _is_enough((after / before).log())
    found = (q <= rate) & beyond_length
    way = pl.when(pl.col("moved") > 0).then(pl.lit(Trend.ROSE)).otherwise(pl.lit(Trend.FELL))
    return samples.select(
        trend=pl.when(found).then(way).otherwise(pl.lit(Trend.STEADY)).cast(pl.String),
        q=q,
        strength=(_log_fold().abs() - error).round(6),
    )


def q_values(p: Floats) -> Floats:
    """Benjamini and Hochberg's. SciPy has them too, but importing that takes a third of a `diff`.

    >>> q_values(np.array([0.04, 0.01, 1, 0.03])).round(3)
    array([0.053, 0.04 , 1.   , 0.053])
    """
    falling, q = np.argsort(-p), np.empty_like(p)
    q[falling] = np.minimum.accumulate(p[falling] * (len(p) / np.arange(len(p), 0, -1)))
    return q


def p_values(hits: Floats, trials: Floats) -> Floats:
    """The chance of so great a difference between two samples, the rows, of one population.

    With few hits, Pearson's statistic overstates a difference where the samples differ in size,
    and the likelihood ratio where one has none. The lesser of the two is safe in both cases.

    >>> p_values(np.array([[20, 20.0], [40, 40]]), np.array([[1e4, 1e4], [2e4, 1e4]])).round(3)
    array([1.  , 0.01])
    """
    seen = np.array([hits, np.maximum(trials - hits, 0)])
    expected = seen.sum(axis=1, keepdims=True) * seen.sum(axis=0) / seen.sum(axis=(0, 1))
    pearson = ((seen - expected) ** 2 / np.maximum(expected, 1e-12)).sum(axis=(0, 1))
    likelihood = 2 * rel_entr(seen, expected).sum(axis=(0, 1))
    p: Floats = chdtrc(1, np.minimum(pearson, likelihood).clip(0))
    return p
