"""Fitting the two scores of `similarity`."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from lexgraft.apps.similarity.features import discounted
from lexgraft.core.errors import InputError
from lexgraft.core.scorer import Scorer
from lexgraft.pipeline.readers import Readers
from lexgraft.training.fitting import FOLDS, Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import correlation_figures

_FEWEST_PAIRS = 10 * FOLDS
_UNRELATED, _ALIKE = 0.4, 0.75
_BORROWED, _NO_TEXT, _NO_GRAPH = 0.3, 0.3, 0.2  # the weights of rows that nobody rated as such
_NOT_FEATURES = ("note", "same", "pair", "score", "label", "weight", "fold")


def fit_similarity(
    readers: Readers,
    similarity: Sequence[Gold],
    relatedness: Sequence[Gold],
    hold_out: Sequence[Gold],
    fitted: Fitted,
) -> None:
    """Fit each score that has gold files, on none of the pairs of `hold_out`."""
    barred = [pair for gold in hold_out for pair in _pairs(gold, readers)]
    related = [_examples(gold, barred, readers) for gold in relatedness]
    alike = [_examples(gold, barred, readers) for gold in similarity]
    # Each score bounds the other: what is unrelated is not alike, and what is alike is related.
    label = pl.col("label")
    unrelated = [_borrowed(rows.filter(label < _UNRELATED), label / 2) for rows in related]
    close = [_borrowed(rows.filter(label > _ALIKE), (2 + label) / 3) for rows in alike]
    tasks = {
        "similarity": (similarity, alike, unrelated),
        "relatedness": (relatedness, related, close),
    }
    for name, (golds, examples, borrowed) in tasks.items():
        if not golds:
            continue
        training = _with_gaps(pl.concat([*examples, *borrowed]))
        fitted.models[name] = _fit(training)
        for gold, rows in zip(golds, examples, strict=True):
            scores = out_of_fold(_discounted(rows), training, _fit)
            fitted.figures += correlation_figures(replace(gold, rows=rows), scores, name)


def _pairs(gold: Gold, readers: Readers) -> pl.Series:
    """A name for each pair that is the same in any order, case or inflection."""
    words = [readers.lookup.words(gold.rows[end]) for end in ("word1", "word2")]
    return pl.select(pair=pl.concat_list(words).list.sort().list.join("\t")).to_series()


def _examples(gold: Gold, barred: list[str], readers: Readers) -> pl.DataFrame:
    """The pairs that may be fitted, with their ratings stretched to a `label` from 0 to 1."""
    rated = gold.rows.select("score", _pairs(gold, readers), first="word1", second="word2")
    rated = rated.filter(~pl.col("pair").is_in(barred))
    features = readers.similarity.from_features(rated, pl.DataFrame)
    two_known_terms = pl.col("same") == 0
    rows = features.hstack(rated.select("pair", "score")).filter(two_known_terms)
    if rows.height < _FEWEST_PAIRS or rows["score"].n_unique() < 2:
        cause = f"fitting needs {_FEWEST_PAIRS} pairs with different scores"
        raise InputError(gold.path, f"{cause}; {rows.height} are in the build and not held out")
    score = pl.col("score")
    label = (score - score.min()) / (score.max() - score.min())
    return rows.with_columns(folds(rows["pair"]), label=label, weight=1.0)


def _borrowed(rows: pl.DataFrame, label: pl.Expr) -> pl.DataFrame:
    return rows.with_columns(label=label, weight=_BORROWED)


def _with_gaps(rows: pl.DataFrame) -> pl.DataFrame:
    """Each row, and again as if the text lacked its words, and as if the graph did."""
    weight = pl.col("weight")
    gaps = (
        rows.with_columns(weight * _NO_TEXT, trust=0.0),
        rows.with_columns(weight * _NO_GRAPH, placed=0.0),
    )
    return _discounted(pl.concat([rows, *gaps]))


def _discounted(rows: pl.DataFrame) -> pl.DataFrame:
    features = {column.name: column.to_numpy() for column in rows.drop(_NOT_FEATURES)}
    return rows.with_columns(**discounted(features))


def _fit(rows: pl.DataFrame) -> Scorer:
    features = [name for name in rows.columns if name not in _NOT_FEATURES]
    return fit(rows, features, hidden=32, epochs=25, penalty=0.01, seeds=4)
