"""Scoring pairs of words by the papers' method, or by one of their count measures."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.uses.naming import Naming
from lexgraft.uses.readers import Readers

if TYPE_CHECKING:
    from lexgraft.uses.paper.features import Parts
    from lexgraft.uses.paper.panel import Panel

METHODS = ("paper", "jaccard", "overlap", "dice", "pmi", "ngd")

_SAME = pl.col("first") == pl.col("second")


class Paper:
    """`pairs` has `first` and `second`: words in any inflection, phrases or synset ids.

    A higher score means more alike. It is null where no page holds one of the two.
    """

    def __init__(self, readers: Readers) -> None:
        self._readers = readers

    def scores(self, pairs: pl.DataFrame, method: str) -> pl.Series:
        if method not in METHODS:
            raise NotFoundError(f"there is no method {method!r}.{did_you_mean(method, METHODS)}")
        if method != "paper":
            return self.measures(pairs)[method]
        from lexgraft.uses.paper.features import Parts

        return self.probabilities(pairs, {method: Parts()})[method]

    def measures(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The five count measures. `ngd` is 1 less the distance, so it too is 0 at chance."""
        from lexgraft.relations.measures import count_similarities, pair_counts

        words, counted = self._words(pairs)
        evidence = self._readers.evidence
        counts = counted.hstack(pair_counts(counted, evidence)).with_columns(
            joint_pages=pl.when(_SAME).then("first_pages").otherwise("joint_pages")
        )
        threshold = self._readers.settings["relations"]["joint_threshold"]
        measures = count_similarities(counts, evidence.size.pages, threshold)
        return _spread(words, counted.hstack(measures))

    def probabilities(self, pairs: pl.DataFrame, variants: Mapping[str, "Parts"]) -> pl.DataFrame:
        """The SVM's probability of synonymy, a column to each named variant of the method."""
        words, counted = self._words(pairs)
        scores = pl.DataFrame(
            self._panel(counted, list(variants.values())), list(variants), orient="row"
        )
        certain = (pl.when(_SAME).then(1.0).otherwise(name).alias(name) for name in variants)
        return _spread(words, counted.hstack(scores).with_columns(certain))

    def _words(self, pairs: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The pairs as base words, and the distinct ones of which the text holds both."""
        naming = self._readers.one(Naming)
        words = pl.DataFrame({end: naming.words(pairs[end]) for end in ("first", "second")})
        terms = pl.concat(words.get_columns()).drop_nulls().unique().sort()
        held = terms.filter(self._readers.evidence.counts(terms)["pages"] > 0).implode()
        counted = words.filter(pl.all_horizontal(pl.all().is_in(held)))
        return words, counted.unique(maintain_order=True)

    @cached_property
    def _panel(self) -> "Panel":
        from lexgraft.uses.paper.panel import Panel

        return Panel(self._readers)


def _spread(words: pl.DataFrame, scores: pl.DataFrame) -> pl.DataFrame:
    return words.join(scores, words.columns, "left", maintain_order="left").drop(words.columns)
