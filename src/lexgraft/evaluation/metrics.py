"""The figures that `evaluate` and `train` print."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.hierarchy import Hierarchy
from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.wu_palmer import WuPalmer

Figures = list[dict[str, object]]


def bootstrap(measure: Callable[[NDArray[np.int64]], float], items: int) -> tuple[float, float]:
    """The 95% interval of a measure of some row numbers, from 1,000 samples of the rows."""
    random = np.random.default_rng(0)
    values = [measure(random.integers(items, size=items)) for _ in range(1_000)]
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)


def share_interval(hits: NDArray[np.bool_]) -> tuple[float, float]:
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


def matching_figures(gold: Gold, titles: pl.Series, matches: pl.DataFrame) -> Figures:
    """`matches` has `synset` and `title`. Only gold rows whose article is among `titles` count."""
    rows = gold.rows.filter(pl.col("title").is_in(titles.implode()))

    def verdicts(asked: str, answer: str) -> pl.Series:
        """For each gold synset or title, whether it got a right partner; null if it got none."""
        answered = (
            rows.group_by(asked)
            .agg(right=answer)
            .join(matches.select(asked, answer), on=asked, how="left")
        )
        is_right = pl.col("right").list.contains(pl.col(answer))
        return answered.select(pl.when(pl.col(answer).is_not_null()).then(is_right)).to_series()

    by_synset, by_title = verdicts("synset", "title"), verdicts("title", "synset")
    return [
        gold.figure("matching precision", by_synset.mean(), by_synset.count()),
        gold.figure("matching recall", by_synset.fill_null(False).mean(), len(by_synset)),
        gold.figure("matching precision, by article", by_title.mean(), by_title.count()),
    ]


def placing_figures(gold: Gold, targets: pl.Series, hierarchy: Hierarchy) -> Figures:
    """`targets` has a synset or null for each gold row. An unanswered row scores 0."""
    pairs = zip(targets, gold.rows["synset"], strict=True)
    similarity = WuPalmer(hierarchy)
    scores = pl.Series([similarity(got, right) if got else 0.0 for got, right in pairs])
    return [
        gold.figure("Wu & Palmer", scores.mean(), len(scores)),
        gold.figure("exact target", (scores == 1).mean(), len(scores)),
        gold.figure("answered", targets.is_not_null().mean(), len(scores)),
    ]


def is_acceptable(hierarchy: Hierarchy, target: str, right: list[str]) -> bool:
    """Whether `target` is a right hypernym, or only one step more general than one."""
    return hierarchy.ancestors(*right).get(target, 2) <= 1


def disambiguation_figures(gold: Gold, items: pl.DataFrame) -> Figures:
    """`items` has the `right`, the `chosen` and the `commonest` sense of each link."""
    errors, simple_errors = (
        (items[name] != items["right"]).fill_null(True) for name in ("chosen", "commonest")
    )
    return [
        gold.figure("disambiguation accuracy", (~errors).mean(), items.height),
        gold.figure("accuracy of the commonest sense", (~simple_errors).mean(), items.height),
        gold.figure(
            "errors, as a share of the commonest sense's",
            int(errors.sum()) / max(int(simple_errors.sum()), 1),
            items.height,
        ),
    ]
