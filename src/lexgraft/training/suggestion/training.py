"""Fitting the choice of a query's senses, and of the word to reword."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.apps.queries.senses import QuerySenses
from lexgraft.apps.readers import Readers
from lexgraft.apps.suggestion import focus
from lexgraft.apps.suggestion.close_reading import CloseReading
from lexgraft.core.arrays import Floats
from lexgraft.core.errors import InputError
from lexgraft.core.scorer import Scorer
from lexgraft.core.spelling import as_word
from lexgraft.training.fitting import Fitted, fit_choice, folds, out_of_fold
from lexgraft.training.gold import Gold


def fit_suggestion(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    words = readers.one(focus.Focus)
    labelled = pl.concat(gold.rows for gold in golds)
    asked = labelled.select("query", "word", pl.col("senses").str.split("|")).rows()

    def fit_one(name: str, features: Sequence[str], parts: list[pl.DataFrame]) -> Scorer:
        if not parts:
            raise InputError(golds[0].path, "none of these queries holds its word")
        rows = pl.concat(parts)
        rows = rows.with_columns(folds(rows["word"]))
        fitter = partial(fit_choice, features=features, penalty=1.0)
        fitted.models[name] = scorer = fitter(rows)
        scored = rows.with_columns(score=out_of_fold(rows, rows, fitter))
        right = scored.sort(-pl.col("score"), "label").unique("item", keep="first")["label"]
        fitted.figures.append(golds[0].figure(f"{name}: right choice", right.mean(), len(right)))
        return scorer

    meant = [
        (query, word, right, one.term)
        for query, word, right in asked
        for one in words.readings(query)
        if _is(one, word)
    ]
    for model in (QuerySenses, CloseReading):
        parts = []
        for query, word, right, term in meant:
            values = readers.one(model).features(query, [term])
            labels = [sense.synset in right for sense in term.senses]
            parts.append(_labelled(values, model.FEATURES, query, word, labels))
        scorer = fit_one(model.MODEL.stem, model.FEATURES, parts)

    parts = []
    for query, word, right in asked:
        readings = words.readings(query, scorer)
        # A word whose sense is misread is no word to reword.
        labels = [_is(one, word) and next(iter(one.chances)) in right for one in readings]
        parts.append(
            _labelled(words.features(query, readings), focus.FEATURES, query, word, labels)
        )
    fit_one("focus", focus.FEATURES, parts)


def _is(reading: focus.Reading, word: str) -> bool:
    return as_word(reading.term.text) == as_word(word)


def _labelled(
    values: Floats, features: Sequence[str], query: str, word: str, labels: list[bool]
) -> pl.DataFrame:
    rows = pl.DataFrame(values, list(features), orient="row")
    label = pl.Series(labels, dtype=pl.Boolean)
    return rows.with_columns(item=pl.lit(query), word=pl.lit(word), label=label)
