"""Scoring communities against known groups."""

from itertools import combinations

import numpy as np
import polars as pl
from scipy.spatial.distance import squareform

from lexgraft.apps.communities.agglomeration import agglomerate, cut
from lexgraft.apps.communities.dendrogram import draw_dendrogram
from lexgraft.apps.communities.grouping import MOST_DRAWN, find_communities
from lexgraft.apps.similarity.methods import PAPERS_METHODS
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures, mean_interval
from lexgraft.training.trial import Trial


def score_groups(gold: Gold, trial: Trial) -> Figures:
    """With the number of groups given, as in the paper, and then with it chosen."""
    names = gold.rows["name"]
    chosen = find_communities(names, trial.readers.term_finder, trial.readers.spaces)
    count = min(gold.rows["group"].n_unique(), chosen.leaves.height)
    given = find_communities(names, trial.readers.term_finder, trial.readers.spaces, count or None)
    figures = [
        *_figures(gold, given.rows["group"], "lexgraft"),
        *_figures(gold, chosen.rows["group"], "lexgraft, choosing the number"),
        gold.figure("groups chosen", chosen.leaves["group"].n_unique(), chosen.leaves.height),
    ]
    if 2 <= given.leaves.height <= MOST_DRAWN:
        if trial.plots:
            trial.save(draw_dendrogram(given), f"{gold.path.stem}-dendrogram")
        for method in PAPERS_METHODS if trial.ablations else ():
            figures += _figures(gold, _by_method(names, count, method, trial), method)
    return figures


def b_cubed(right: pl.Series, found: pl.Series) -> pl.DataFrame:
    """Each item's precision, recall and F. An item with no group scores 0.

    >>> b_cubed(pl.Series(["a", "a", "b", "b"]), pl.Series([1, 1, 1, None]))["F"].to_list()
    [0.8, 0.8, 0.4, 0.0]
    """
    both = pl.len().over("right", "found") * pl.col("found").is_not_null()
    in_found, in_right = pl.len().over("found"), pl.len().over("right")
    return pl.DataFrame({"right": right, "found": found}).select(
        precision=both / in_found, recall=both / in_right, F=2 * both / (in_found + in_right)
    )


def _figures(gold: Gold, found: pl.Series, method: str) -> Figures:
    def figure(scores: pl.Series) -> dict[str, object]:
        values = scores.to_numpy()
        interval = mean_interval(values)
        return gold.figure(f"B-cubed {scores.name}", values.mean(), found.count(), method, interval)

    return [figure(scores) for scores in b_cubed(gold.rows["group"], found)]


def _by_method(names: pl.Series, groups: int, method: str, trial: Trial) -> pl.Series:
    """The paper's own experiment: the same agglomeration, on one of its measures."""
    distinct = names.unique().sort()
    pairs = pl.DataFrame(list(combinations(distinct, 2)), ["first", "second"], orient="row")
    scores = trial.readers.paper.scores(pairs, method)["score"].fill_null(0)
    labels = cut(agglomerate(np.asarray(squareform(scores))), groups)
    return names.replace_strict(distinct, labels)
