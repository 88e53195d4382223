"""Sharing a sample of occurrences among senses, by EM.

Each occurrence fits each *part* of the mixture more or less, by its form, case and context. EM
finds the shares that explain the sample best. Some occurrences mean no sense at all (a name that
we lack), so each `group` of occurrences has one more part, for these *strays*.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

_ROUNDS = 12
_SHARPNESS = 1.35  # log odds for each standard deviation of `nearness`
_STRAY_CAPITAL = 0.03  # a common word with a capital, in mid-sentence
_STRAY_LOWER_CASE = 0.002  # a name without one
_OPENING_NAME = 0.5  # a name, where any word would have a capital
_WRONG_CLASS = 0.1  # a verb after "the", a noun after "they"

# The nearness that a sense must beat. A name that is not well known has namesakes.
_STRAY_NEARNESS, _NAMESAKE_NEARNESS = 0.5, 3.0
_RIVAL_NEARNESS = 2.0  # that of the best of another word's senses, as a rule
_NEW_SENSE_LEAD = 0.5  # an article's lead is nearer than a gloss to anything on its topic
_NAMED_NEARNESS = 8.0  # "computer mouse" leaves no doubt


def probabilities(readings: pl.DataFrame, rounds: int = _ROUNDS) -> pl.Series:
    """The chance of each reading: an `occurrence` as one `part`.

    `start` is the part's prior, as a number of imagined occurrences.
    """
    fits = readings.select("occurrence", "part", "group", "start", fit=_fit(), stray=_stray_fit())
    occurrence, part, group = (fits[name].to_numpy().astype(np.intp) for name in fits.columns[:3])
    start, fit, stray_fit = (fits[name].to_numpy() for name in fits.columns[3:])
    firsts = np.flatnonzero(np.diff(occurrence, prepend=-1))
    occurrence = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(occurrence)))
    group, stray_fit = group[firsts], stray_fit[firsts]

    # A rival's own uses are not in the sample, so it must not grow on those that it shares.
    learns = ~readings["is_rival"].to_numpy()
    counts = start
    strays: NDArray[np.floating] = np.ones(len(firsts))
    for _ in range(rounds):
        weight, stray_weight = counts * fit, strays * stray_fit
        total = np.bincount(occurrence, weight) + stray_weight
        chance = weight / total[occurrence]
        counts = start + learns * np.bincount(part, chance)[part]
        strays = 0.5 + np.bincount(group, stray_weight / total)[group]
    return pl.Series(chance, dtype=pl.Float64)


def form_fit(word: pl.Expr) -> pl.Expr:
    """How likely a sense of `word` is to be written as this `form`."""
    form = pl.col("form")
    # A verb's uses spread over more forms, so a word never seen with -ed is seldom a verb.
    return (
        pl.when(pl.col("pos") == "v")
        .then(pl.when(form != word, form.str.ends_with("s")).then(0.15).otherwise(0.4))
        .otherwise(pl.when(form == word).then(1.0).when("lower_lemma").then(0.4).otherwise(0.05))
    )


def _fit() -> pl.Expr:
    by_case = (
        pl.when(pl.col("capital") & ~pl.col("capital_lemma"))
        .then(_STRAY_CAPITAL)
        .when(pl.col("lower") & ~pl.col("lower_lemma"))
        .then(_STRAY_LOWER_CASE)
        .when(~pl.col("capital") & ~pl.col("lower_lemma"))
        .then(_OPENING_NAME)
        .otherwise(1.0)
    )
    is_misplaced = (pl.col("like_noun") & pl.col("never_noun")) | (
        pl.col("after_subject") & pl.col("is_noun")
    )
    nearness = (
        pl.when("is_rival")
        .then(pl.col("is_new").not_() * _RIVAL_NEARNESS)
        .when("named")
        .then(_NAMED_NEARNESS)
        .otherwise(pl.col("nearness") - pl.col("is_new") * _NEW_SENSE_LEAD)
    )
    by_class = pl.when(is_misplaced).then(_WRONG_CLASS).otherwise(1.0)
    return by_case * pl.col("form_fit") * by_class * _context_fit(nearness)


def _stray_fit() -> pl.Expr:
    """The same for all of an occurrence's readings."""
    as_name = _context_fit(
        pl.when("has_known_name", ~pl.col("in_name"))
        .then(_STRAY_NEARNESS)
        .otherwise(_NAMESAKE_NEARNESS)
    )
    as_word = _context_fit(pl.lit(_STRAY_NEARNESS))
    return (
        pl.when(pl.col("capital") | ~pl.col("has_word"))
        .then(as_name)
        .when(~pl.col("has_old_word"))  # "group of people" need not mean the topic of that name
        .then(as_word)
        .when("lower")
        .then(0.0)
        .otherwise(_STRAY_CAPITAL * as_word)
    )


def _context_fit(nearness: pl.Expr) -> pl.Expr:
    """Many contexts say nothing of the sense, so none rules it out."""
    return 1 + (_SHARPNESS * nearness.cast(pl.Float64)).exp()
