"""Scoring pairs of words by the papers' method, or by one of their count measures."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.relations.measures import count_similarities, pair_counts
from lexgraft.uses.readers import Readers
from lexgraft.uses.word_pairs import ENDS, spread, terms_of, with_both_in

if TYPE_CHECKING:  # the SVM's libraries are slow to import, and the count measures need none
    from lexgraft.uses.paper.features import Parts

_SAME = pl.col("first") == pl.col("second")


class Paper:
    """`pairs` has `first` and `second`: words in any inflection, phrases or synset ids.

    A higher score means more alike. It is null where no page holds one of the two.
    """

    def __init__(self, readers: Readers) -> None:
        self._readers = readers

    def scores(self, pairs: pl.DataFrame, method: str) -> pl.Series:
        """`method` is "paper" or a count measure."""
        if method != "paper":
            return self.measures(pairs)[method]
        from lexgraft.uses.paper.features import Parts

        return self.probabilities(pairs, {method: Parts()})[method]

    def measures(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The five count measures. `ngd` is 1 less the distance, so it too is 0 at chance."""
        words, counted = self._words(pairs)
        evidence = self._readers.evidence
        counts = counted.hstack(pair_counts(counted, evidence)).with_columns(
            joint_pages=pl.when(_SAME).then("first_pages").otherwise("joint_pages")
        )
        threshold = self._readers.settings["relations"]["joint_threshold"]
        measures = count_similarities(counts, evidence.size.pages, threshold)
        return spread(counted.hstack(measures), words)

    def probabilities(self, pairs: pl.DataFrame, variants: Mapping[str, "Parts"]) -> pl.DataFrame:
        """The SVM's probability of synonymy, a column to each named variant of the method."""
        from lexgraft.uses.paper.panel import Panel

        words, counted = self._words(pairs)
        columns = self._readers.one(Panel)(counted, list(variants.values()))
        scores = pl.DataFrame(columns, list(variants), orient="row")
        certain = (pl.when(_SAME).then(1.0).otherwise(name).alias(name) for name in variants)
        return spread(counted.hstack(scores).with_columns(certain), words)

    def on_some_page(self, texts: pl.Series) -> pl.Series:
        """The distinct texts that can be scored."""
        distinct = texts.drop_nulls().unique()
        return distinct.filter(self._pages(self._readers.lookup.words(distinct)) > 0)

    def _words(self, pairs: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The pairs as base words, and the distinct ones of which the text holds both."""
        words = pl.DataFrame({end: self._readers.lookup.words(pairs[end]) for end in ENDS})
        terms = terms_of(words).drop_nulls().unique()
        counted = with_both_in(words, terms.filter(self._pages(terms) > 0))
        return words, counted.unique(maintain_order=True)

    def _pages(self, words: pl.Series) -> pl.Series:
        return self._readers.evidence.counts(words)["pages"]
