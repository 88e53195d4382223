"""Scoring pairs of terms for similarity and relatedness."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import Batch, Columns, answer_pairs
from lexgraft.apps.comparing.remembered import Remembered
from lexgraft.apps.comparing.terms import Term
from lexgraft.apps.paper.scoring import Paper
from lexgraft.apps.readers import Readers
from lexgraft.apps.similarity.features import discounted, measure
from lexgraft.apps.similarity.meanings import find_terms
from lexgraft.apps.similarity.methods import DEFAULT, METHODS
from lexgraft.apps.similarity.profiles import profile
from lexgraft.apps.word_pairs import terms_of
from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer

SCORES = ("similarity", "relatedness")

_MODELS = Path(__file__).parent / "models"


def score_pairs(pairs: pl.DataFrame, method: str, readers: Readers) -> pl.DataFrame:
    """The `similarity` and `relatedness` of each `first` and `second`, or else a `note`."""
    if method not in METHODS:
        raise NotFoundError(f"there is no method {method!r}.{did_you_mean(method, METHODS)}")
    if method == DEFAULT:
        return pair_scores(pairs, readers)
    # The papers' methods have one score, which stands for both.
    scores = readers.one(Paper).scores(pairs, method)
    return scores.select(*(pl.col("score").round(6).alias(name) for name in SCORES), "note")


def pair_scores(pairs: pl.DataFrame, readers: Readers, without: str | None = None) -> pl.DataFrame:
    """The shipped models' scores, from 0 to 1. An ablation sets the feature `without` to 0."""

    def judge(features: Columns) -> pl.DataFrame:
        seen = discounted(features | ({without: features[without] * 0} if without else {}))
        fitted = (load_model(_MODELS / f"{name}.json", Scorer.read) for name in SCORES)
        scores = (np.where(seen["same"], 1, one.probabilities(seen).round(4)) for one in fitted)
        return pl.DataFrame(dict(zip(SCORES, scores, strict=True)))

    return from_features(pairs, readers, judge)


def from_features(
    pairs: pl.DataFrame, readers: Readers, make: Callable[[Columns], pl.DataFrame]
) -> pl.DataFrame:
    """What `make` makes of each pair's features, or else a `note`. `same` is 1 for one term."""
    terms = readers.one(_known_terms)(terms_of(pairs))

    def answer(batch: Batch) -> pl.DataFrame:
        profiles = profile([terms[text] for text in batch.texts], readers)
        first, second = np.sort([batch.first, batch.second], axis=0)  # whichever was given first
        names = [term.names() for term in profiles.terms]
        same = [not names[a].isdisjoint(names[b]) for a, b in zip(first, second, strict=True)]
        columns = measure(profiles, first, second, readers) | {"same": np.array(same)}
        return make({name: column.astype(np.float64) for name, column in columns.items()})

    return answer_pairs(pairs, terms, answer)


def _known_terms(readers: Readers) -> Remembered[Term]:
    return Remembered(lambda texts: find_terms(texts, readers))
