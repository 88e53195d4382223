"""Answering what B is to A, for any number of pairs."""

from collections.abc import Collection

import polars as pl

from lexgraft.apps.comparing.batches import Batch, answer_pairs
from lexgraft.apps.comparing.remembered import Remembered
from lexgraft.apps.readers import Readers
from lexgraft.apps.relate.cues import best_pattern
from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.model import likeliest, shipped
from lexgraft.apps.relate.observing import observe
from lexgraft.apps.relate.pairs import Pairs
from lexgraft.apps.relate.terms import Term, read_terms
from lexgraft.apps.word_pairs import terms_of

_ANSWER = {"relation": pl.String, "confidence": pl.Float64, "pattern": pl.String}


def relate_pairs(
    pairs: pl.DataFrame, readers: Readers, *, edges: bool = True, labels: Collection[str] = LABELS
) -> pl.DataFrame:
    """The `relation`, `confidence`, `pattern` and `note` of each `first` and `second`.

    For ablations, the graph's `edges` can be hidden, and the choice of `labels` narrowed.
    """
    terms = readers.one(_known_terms)(terms_of(pairs))

    def answer(batch: Batch) -> pl.DataFrame:
        if not batch.texts:
            return pl.DataFrame(schema=_ANSWER)
        asked = Pairs(batch, terms, readers)
        observed, seen = observe(asked, readers)
        probabilities = (
            shipped()(observed if edges else observed.without_edges()) * asked.possible()
        )
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        answers = likeliest(probabilities * [label in labels for label in LABELS])
        patterns = map(best_pattern, seen, answers["relation"])
        return answers.hstack([pl.Series("pattern", patterns, pl.String)])

    return answer_pairs(pairs, terms, answer)


def _known_terms(readers: Readers) -> Remembered[Term]:
    def read(texts: set[str]) -> dict[str, Term]:
        return {text: term for text, term in read_terms(texts, readers).items() if term.known}

    return Remembered(read)
