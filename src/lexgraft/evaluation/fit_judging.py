"""Fitting the models that say whether a candidate is a name, and whether it is real and new."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from lexgraft.evaluation.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.evaluation.gold import Gold
from lexgraft.senses.candidates import Candidate
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.judging import name_features, novelty_features
from lexgraft.senses.matching import unmatched
from lexgraft.senses.settings import SenseSettings
from lexgraft.senses.topics import Topic

_PENALTIES = {"is_name": 80.0, "novelty": 3.0}  # the first has hundreds of features


def fit_judging(
    topics: Sequence[Topic],
    inventory: Inventory,
    scored: pl.DataFrame,
    verdicts: Sequence[Gold],
    fitted: Fitted,
) -> None:
    """`scored` has the matcher's out-of-fold scores."""
    labels = {row["title"]: row for gold in verdicts for row in gold.rows.iter_rows(named=True)}
    judged = [topic for topic in topics if topic.title in labels and topic.gloss]
    truths = [labels[topic.title]["kind"] == "name" for topic in judged]
    chances = _fit("is_name", name_features(judged, inventory), truths, judged, fitted)
    is_name = {topic.title: chance >= 0.5 for topic, chance in zip(judged, chances, strict=True)}
    agrees = (chances >= 0.5) == pl.Series(truths)
    fitted.figures.append(verdicts[0].figure("rightly a name or not", agrees.mean(), len(judged)))

    candidates = [
        Candidate(topics[at], likeliest, is_name[topics[at].title])
        for at, likeliest in unmatched(scored, len(topics)).items()
        if topics[at].title in is_name
    ]
    truths = [labels[one.topic.title]["verdict"] == "new" for one in candidates]
    chances = _fit(
        "novelty",
        novelty_features(candidates, inventory),
        truths,
        [one.topic for one in candidates],
        fitted,
    )
    accepted = pl.Series(truths).filter(chances >= SenseSettings().min_confidence)
    all_new = sum(labels[title]["verdict"] == "new" for title in is_name)
    fitted.figures += [
        verdicts[0].figure("accepted senses that are real and new", accepted.mean(), len(accepted)),
        verdicts[0].figure("real new senses that are accepted", accepted.sum() / all_new, all_new),
    ]


def _fit(
    name: str, features: pl.DataFrame, truths: list[bool], topics: Sequence[Topic], fitted: Fitted
) -> pl.Series:
    fitter = partial(fit, features=features.columns, penalty=_PENALTIES[name])
    rows = features.with_columns(
        folds(pl.Series([topic.title for topic in topics])), label=pl.Series(truths)
    )
    fitted.models[name] = fitter(rows)
    return out_of_fold(rows, rows, fitter)
