"""Fitting the models that say whether a topic is a name, and whether it is real and new."""

from collections.abc import Mapping, Sequence
from functools import partial

import polars as pl

from lexgraft.core.schemas import EDGES
from lexgraft.core.scorer import Scorer
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.novelty import novelty_features
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.proper_names import (
    EMBEDDING,
    LIKELY_NAME,
    given_letter_case,
    name_features,
)
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.matching.matcher import assign, best_scores
from lexgraft.senses.settings import SenseSettings
from lexgraft.training.fitting import Fitted, fit, folds, out_of_fold
from lexgraft.training.gold import Gold
from lexgraft.training.senses.examples import regrowth_synsets

_NAME_PENALTY, _NOVELTY_PENALTY = 9.0, 3.0
_GOLD_WEIGHT = 0.3  # of a row that gold matches give, against one of the verdicts


def fit_names(
    topics: Sequence[Topic],
    inventory: Inventory,
    verdicts: Sequence[Gold],
    matches: Sequence[Gold],
    fitted: Fitted,
) -> tuple[Scorer, pl.Series]:
    """The model, and the out-of-fold chance of each judged topic that has a gloss.

    Verdicts are on what the wordnet lacks, so gold `matches` add countries, rivers and the like.
    """
    kinds, linked = _by_title(verdicts, "kind"), _are_instances(matches, inventory)
    judged = [topic for topic in topics if topic.title in kinds and topic.gloss]
    others = [one for one in topics if one.title in linked and one.title not in kinds and one.gloss]
    truths = pl.Series([kinds[topic.title] == "name" for topic in judged], dtype=pl.Boolean)
    features = name_features(both := [*judged, *others], inventory)
    model, probabilities = _fit(
        features,
        pl.Series([*truths, *(linked[one.title] for one in others)], dtype=pl.Boolean),
        both,
        _NAME_PENALTY,
        len(others),
    )
    probabilities = given_letter_case(probabilities, features)[: len(judged)]
    agrees = (probabilities >= LIKELY_NAME) == truths
    fitted.models["is_name"] = model
    fitted.figures.append(verdicts[0].figure("rightly a name or not", agrees.mean(), len(agrees)))
    return model, probabilities


def fit_novelty(
    topics: Sequence[Topic],
    inventory: Inventory,
    scored: pl.DataFrame,
    hidden: pl.DataFrame,
    name_chances: pl.Series,
    verdicts: Sequence[Gold],
    fitted: Fitted,
) -> None:
    """`scored`, `hidden` and `name_chances` are out of fold, from the matcher and `fit_names`."""
    labels = _by_title(verdicts, "verdict")
    judged_at = [at for at, topic in enumerate(topics) if topic.title in labels and topic.gloss]
    best, matched = best_scores(scored), set(assign(scored)["topic"])
    candidates = [
        TopicCandidate(topics[at], best[at], is_name=chance >= LIKELY_NAME)
        for at, chance in zip(judged_at, name_chances, strict=True)
        if at not in matched
    ]
    truths = pl.Series([labels[one.topic.title] == "new" for one in candidates], dtype=pl.Boolean)
    lacking = _lacking_names(topics, hidden)
    both = [*candidates, *lacking]
    fitted.models["novelty"], probabilities = _fit(
        novelty_features(both, inventory),
        truths.clone().extend_constant(True, len(lacking)),
        [one.topic for one in both],
        _NOVELTY_PENALTY,
        len(lacking),
    )
    accepted = truths.filter(probabilities[: len(truths)] >= SenseSettings().min_confidence)
    real = sum(labels.get(topic.title) == "new" for topic in topics)
    fitted.figures += [
        verdicts[0].figure("accepted senses that are real and new", accepted.mean(), len(accepted)),
        verdicts[0].figure("real new senses that are accepted", accepted.sum() / real, real),
    ]


def _are_instances(matches: Sequence[Gold], inventory: Inventory) -> dict[str, bool]:
    """By the title of a gold article, but for those that the regrowth benchmark cuts out."""
    cut = regrowth_synsets(matches, inventory, Hierarchy(inventory.tables.read(EDGES)))
    instances = dict(inventory.synsets["id", "instance"].rows())
    pairs = (row for gold in matches for row in gold.rows["title", "synset"].rows())
    return {title: instances[synset] for title, synset in pairs if synset not in cut}


def _lacking_names(topics: Sequence[Topic], hidden: pl.DataFrame) -> list[TopicCandidate]:
    """Names as a wordnet without instances meets them: new, though their words have senses."""
    is_name, best = (
        pl.col("is_name") >= LIKELY_NAME,
        best_scores(hidden := hidden.remove("instance")),
    )
    unmatched = hidden.join(assign(hidden), "topic", "anti")
    namesakes = unmatched.filter(is_name, "named_title")["topic"].unique().sort()
    return [
        TopicCandidate(topics[at], best[at], is_name=True) for at in namesakes if topics[at].gloss
    ]


def _by_title(verdicts: Sequence[Gold], column: str) -> Mapping[str, str]:
    return dict(row for gold in verdicts for row in gold.rows.select("title", column).iter_rows())


def _fit(
    features: pl.DataFrame,
    truths: pl.Series,
    topics: Sequence[Topic],
    penalty: float,
    from_gold: int,
) -> tuple[Scorer, pl.Series]:
    """The model, and each row's out-of-fold score. The last `from_gold` rows weigh less."""
    weight = pl.Series([1.0] * (len(topics) - from_gold) + [_GOLD_WEIGHT] * from_gold)
    fitter = partial(fit, features=features.columns, penalty=penalty, damped=EMBEDDING)
    rows = features.with_columns(
        folds(pl.Series([topic.title for topic in topics])), label=truths, weight=weight
    )
    return fitter(rows), out_of_fold(rows, rows, fitter)
