"""Fitting the choice of the word to reword."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.apps.suggestion.focus import FEATURES
from lexgraft.core.spelling import as_word
from lexgraft.pipeline.readers import Readers
from lexgraft.training.fitting import Fitted, fit_choice, folds, out_of_fold
from lexgraft.training.gold import Gold


def fit_suggestion(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    focus, parts = readers.focus, []
    labelled = pl.concat(gold.rows for gold in golds)
    for query, word, right in labelled.select("query", "word", "senses").iter_rows():
        readings = focus.readings(query)
        # A word whose sense is misread is no word to reword.
        labels = [
            as_word(one.term.text) == as_word(word)
            and next(iter(one.probabilities)) in right.split("|")
            for one in readings
        ]
        rows = pl.DataFrame(focus.features(query, readings), list(FEATURES), orient="row")
        label = pl.Series(labels, dtype=pl.Boolean)
        parts.append(rows.with_columns(item=pl.lit(query), word=pl.lit(word), label=label))
    rows = pl.concat(parts)
    rows = rows.with_columns(folds(rows["word"]))
    fitter = partial(fit_choice, features=FEATURES, penalty=1.0)
    fitted.models["focus"] = fitter(rows)
    scored = rows.with_columns(score=out_of_fold(rows, rows, fitter))
    right = scored.sort(-pl.col("score"), "label").unique("item", keep="first")["label"]
    fitted.figures.append(golds[0].figure("focus: right choice", right.mean(), len(right)))
