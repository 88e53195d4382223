"""Scoring pairs of terms for similarity and relatedness."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.apps.comparing.batches import Batch, Columns, answer_pairs
from lexgraft.apps.comparing.remembered import Remembered
from lexgraft.apps.comparing.terms import Term
from lexgraft.apps.similarity.features import discounted, measure
from lexgraft.apps.similarity.links import Links
from lexgraft.apps.similarity.meanings import TermFinder
from lexgraft.apps.similarity.methods import SCORES
from lexgraft.apps.similarity.profiles import profile
from lexgraft.apps.similarity.spaces import Spaces
from lexgraft.apps.word_pairs import terms_of
from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer
from lexgraft.evidence.protocol import Evidence

_MODELS = Path(__file__).parent / "models"


class Similarity:
    """`pairs` has `first` and `second`. Where one of them is unknown, there is only a `note`."""

    def __init__(
        self, finder: TermFinder, spaces: Spaces, links: Links, evidence: Evidence
    ) -> None:
        self._terms, self._spaces = Remembered[Term](finder), spaces
        self._links, self._evidence = links, evidence

    def scores(self, pairs: pl.DataFrame, without: str | None = None) -> pl.DataFrame:
        """The shipped models' scores, from 0 to 1. An ablation sets the feature `without` to 0."""

        def judge(features: Columns) -> pl.DataFrame:
            seen = discounted(features | ({without: features[without] * 0} if without else {}))
            fitted = (load_model(_MODELS / f"{name}.json", Scorer.read) for name in SCORES)
            scores = (np.where(seen["same"], 1, one.probabilities(seen).round(4)) for one in fitted)
            return pl.DataFrame(dict(zip(SCORES, scores, strict=True)))

        return self.from_features(pairs, judge)

    def from_features(
        self, pairs: pl.DataFrame, make: Callable[[Columns], pl.DataFrame]
    ) -> pl.DataFrame:
        """What `make` makes of each pair's features. `same` is 1 for two names of one term."""
        terms = self._terms(terms_of(pairs))

        def answer(batch: Batch) -> pl.DataFrame:
            profiles = profile([terms[text] for text in batch.texts], self._spaces)
            first, second = np.sort([batch.first, batch.second], axis=0)  # in either order
            names = [term.names() for term in profiles.terms]
            same = [not names[a].isdisjoint(names[b]) for a, b in zip(first, second, strict=True)]
            columns = measure(profiles, first, second, self._links, self._evidence)
            columns["same"] = np.array(same)
            return make({name: column.astype(np.float64) for name, column in columns.items()})

        return answer_pairs(pairs, terms, answer)
