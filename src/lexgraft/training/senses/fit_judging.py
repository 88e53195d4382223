"""Fitting the models that say whether a topic is a name, and whether it is real and new."""

from collections.abc import Mapping, Sequence
from functools import partial

import polars as pl

from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.candidates import Candidate
from lexgraft.senses.adding.novelty import novelty_features
from lexgraft.senses.articles.proper_names import LIKELY_NAME, name_features
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching.matcher import assign, best_scores
from lexgraft.senses.settings import SenseSettings
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold

_NAME_PENALTY, _NOVELTY_PENALTY = 60.0, 3.0  # the first model has hundreds of features


def fit_names(
    topics: Sequence[Topic], inventory: Inventory, verdicts: Sequence[Gold], fitted: Fitted
) -> tuple[Scorer, pl.Series]:
    """The model, and the out-of-fold chance of each judged topic that has a gloss."""
    kinds = _by_title(verdicts, "kind")
    judged = [topic for topic in topics if topic.title in kinds and topic.gloss]
    truths = pl.Series([kinds[topic.title] == "name" for topic in judged], dtype=pl.Boolean)
    model, probabilities = _fit(name_features(judged, inventory), truths, judged, _NAME_PENALTY)
    agrees = (probabilities >= LIKELY_NAME) == truths
    fitted.models["is_name"] = model
    fitted.figures.append(verdicts[0].figure("rightly a name or not", agrees.mean(), len(agrees)))
    return model, probabilities


def fit_novelty(
    topics: Sequence[Topic],
    inventory: Inventory,
    scored: pl.DataFrame,
    name_probabilities: pl.Series,
    verdicts: Sequence[Gold],
    fitted: Fitted,
) -> None:
    """`scored` and `name_chances` are out of fold, from the matcher and from `fit_names`."""
    labels = _by_title(verdicts, "verdict")
    judged_at = [at for at, topic in enumerate(topics) if topic.title in labels and topic.gloss]
    best, matched = best_scores(scored), set(assign(scored)["topic"])
    candidates = [
        Candidate(topics[at], best[at], is_name=chance >= LIKELY_NAME)
        for at, chance in zip(judged_at, name_probabilities, strict=True)
        if at not in matched
    ]
    judged = [one.topic for one in candidates]
    truths = pl.Series([labels[topic.title] == "new" for topic in judged], dtype=pl.Boolean)
    features = novelty_features(candidates, inventory)
    fitted.models["novelty"], probabilities = _fit(features, truths, judged, _NOVELTY_PENALTY)
    accepted = truths.filter(probabilities >= SenseSettings().min_confidence)
    real = sum(labels.get(topic.title) == "new" for topic in topics)
    fitted.figures += [
        verdicts[0].figure("accepted senses that are real and new", accepted.mean(), len(accepted)),
        verdicts[0].figure("real new senses that are accepted", accepted.sum() / real, real),
    ]


def _by_title(verdicts: Sequence[Gold], column: str) -> Mapping[str, str]:
    return dict(row for gold in verdicts for row in gold.rows.select("title", column).iter_rows())


def _fit(
    features: pl.DataFrame, truths: pl.Series, topics: Sequence[Topic], penalty: float
) -> tuple[Scorer, pl.Series]:
    """The model, and each row's out-of-fold score."""
    fitter = partial(fit, features=features.columns, penalty=penalty)
    rows = features.with_columns(folds(pl.Series([topic.title for topic in topics])), label=truths)
    return fitter(rows), out_of_fold(rows, rows, fitter)
