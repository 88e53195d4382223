"""Answering what B is to A, for any number of pairs."""

from collections.abc import Collection

import polars as pl

from lexgraft.apps.comparing.batches import Batch, answer_pairs
from lexgraft.apps.comparing.remembered import Remembered
from lexgraft.apps.relate.cues import best_pattern
from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.model import likeliest, shipped
from lexgraft.apps.relate.observing import Observer
from lexgraft.apps.relate.terms import Term, TermReader
from lexgraft.apps.word_pairs import terms_of

_ANSWER = {"relation": pl.String, "confidence": pl.Float64, "pattern": pl.String}


class Relater:
    def __init__(self, read: TermReader, observer: Observer) -> None:
        def known(texts: set[str]) -> dict[str, Term]:
            return {text: term for text, term in read(texts).items() if term.known}

        self._terms, self._observer = Remembered(known), observer

    def __call__(
        self, pairs: pl.DataFrame, *, edges: bool = True, labels: Collection[str] = LABELS
    ) -> pl.DataFrame:
        """The `relation`, `confidence`, `pattern` and `note` of each `first` and `second`.

        For ablations, the graph's `edges` can be hidden, and the choice of `labels` narrowed.
        """
        terms = self._terms(terms_of(pairs))

        def answer(batch: Batch) -> pl.DataFrame:
            if not batch.texts:
                return pl.DataFrame(schema=_ANSWER)
            asked = self._observer.pairs(batch, terms)
            observed, seen = self._observer(asked)
            probabilities = (
                shipped()(observed if edges else observed.without_edges()) * asked.possible()
            )
            probabilities /= probabilities.sum(axis=1, keepdims=True)
            answers = likeliest(probabilities * [label in labels for label in LABELS])
            patterns = map(best_pattern, seen, answers["relation"])
            return answers.hstack([pl.Series("pattern", patterns, pl.String)])

        return answer_pairs(pairs, terms, answer)
