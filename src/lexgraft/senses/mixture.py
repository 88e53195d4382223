"""Sharing a sample of occurrences among senses, by EM.

Each occurrence fits each sense more or less, by its form, case and context. EM finds the shares
that explain the sample best. Some occurrences mean no sense at all (a name that we lack), so the
mixture has one more part, for them.
"""

import numpy as np
import polars as pl

_ROUNDS = 12
_SHARPNESS = 20.0  # log odds for each unit of cosine
_STRAY_COSINE = 0.2  # a capitalised use that fits no sense better is some other name
_STRAY_CAPITAL = 0.03  # a common word with a capital, in mid-sentence
_STRAY_LOWER_CASE = 0.002  # a name without one
_WRONG_CLASS = 0.1  # a verb after "the", a noun after "they"


def chances(readings: pl.DataFrame, start: pl.Series) -> pl.Series:
    """The chance of each reading: an `occurrence` as one `sense`.

    `start` has each sense's prior, as a number of imagined occurrences.
    """
    fits = readings.select(
        "occurrence", "sense", pl.col("word").rank("dense"), fit=_fit(), stray=_stray_fit()
    )
    occurrence, sense, word, fit, stray_fit = (column.to_numpy() for column in fits)
    readings_each = np.bincount(occurrence)[occurrence]
    counts = prior = start.to_numpy()
    strays = np.ones(word.max(initial=0) + 1)
    for _ in range(_ROUNDS):
        weight, stray_weight = counts[sense] * fit, strays[word] * stray_fit
        total = np.bincount(occurrence, weight)[occurrence] + stray_weight
        counts = prior + np.bincount(sense, weight / total, len(prior))
        strays = 0.5 + np.bincount(word, stray_weight / total / readings_each, len(strays))
    return pl.Series(weight / total, dtype=pl.Float64)


def _fit() -> pl.Expr:
    pos, form = pl.col("pos"), pl.col("form")
    is_base, is_verb = form == pl.col("word"), pos == "v"
    by_case = (
        pl.when(pl.col("capital") & ~pl.col("capital_lemma"))
        .then(_STRAY_CAPITAL)
        .when(pl.col("lower") & ~pl.col("lower_lemma"))
        .then(_STRAY_LOWER_CASE)
        .otherwise(1.0)
    )
    # A verb's uses spread over more forms, so a word never seen with -ed is seldom a verb.
    by_form = (
        pl.when(is_verb)
        .then(pl.when(~is_base & form.str.ends_with("s")).then(0.15).otherwise(0.4))
        .otherwise(pl.when(is_base).then(1.0).when("lower_lemma").then(0.4).otherwise(0.05))
    )
    is_misplaced = (
        pl.col("like_noun") & ((is_verb & ~form.str.ends_with("ing")) | (pos == "r"))
    ) | (pl.col("like_verb") & (pl.col("previous") != "to") & (pos == "n"))
    by_class = pl.when(is_misplaced).then(_WRONG_CLASS).otherwise(1.0)
    return by_case * by_form * by_class * (_SHARPNESS * pl.col("cosine").cast(pl.Float64)).exp()


def _stray_fit() -> pl.Expr:
    only_names = ~pl.col("lower_lemma").any().over("occurrence")
    by_case = (
        pl.when(pl.col("capital") | (pl.col("lower") & only_names))
        .then(1.0)
        .when("lower")
        .then(0.0)
        .otherwise(_STRAY_CAPITAL)
    )
    return by_case * float(np.exp(_SHARPNESS * _STRAY_COSINE))
