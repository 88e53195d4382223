"""Scoring pairs of words by the papers' method, or by one of their count measures."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.apps.comparing.batches import Batch, answer_pairs, as_words
from lexgraft.apps.word_pairs import terms_of
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.lookup import Lookup
from lexgraft.relations.measures import count_similarities, pair_counts

if TYPE_CHECKING:  # the patterns' libraries are slow to import, and the count measures need none
    from lexgraft.apps.paper.ensemble import Panel
    from lexgraft.apps.paper.features import Parts

_SAME = pl.col("first") == pl.col("second")


class Paper:
    """`pairs` has `first` and `second`: words in any inflection, phrases or synset ids.

    A higher score means more alike. Where no page holds one of the two, there is only a `note`.
    """

    def __init__(
        self, lookup: Lookup, evidence: Evidence, joint_threshold: int, panel: Callable[[], "Panel"]
    ) -> None:
        self._lookup, self._evidence = lookup, evidence
        self._joint_threshold, self._panel = joint_threshold, panel

    def scores(self, pairs: pl.DataFrame, method: str) -> pl.DataFrame:
        """The `score` by "paper" or by a count measure."""
        if method != "paper":
            return self.measures(pairs).select(pl.col(method).alias("score"), "note")
        from lexgraft.apps.paper.features import Parts

        return self.probabilities(pairs, {"score": Parts()})

    def measures(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The five count measures. `ngd` is 1 less the distance, so it too is 0 at chance."""

        def measure(words: pl.DataFrame) -> pl.DataFrame:
            counts = words.hstack(pair_counts(words, self._evidence)).with_columns(
                joint_pages=pl.when(_SAME).then("first_pages").otherwise("joint_pages")
            )
            return count_similarities(counts, self._evidence.size.pages, self._joint_threshold)

        return self._answers(pairs, measure)

    def probabilities(self, pairs: pl.DataFrame, variants: Mapping[str, "Parts"]) -> pl.DataFrame:
        """The SVM's probability of synonymy, a column to each named variant of the method."""

        def judge(words: pl.DataFrame) -> pl.DataFrame:
            columns = self._panel()(words, list(variants.values()))
            columns[(words["first"] == words["second"]).to_numpy()] = 1
            return pl.DataFrame(columns, list(variants), orient="row")

        return self._answers(pairs, judge)

    def _answers(
        self, pairs: pl.DataFrame, score: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> pl.DataFrame:
        """`score` gets the pairs of which the text holds both, as base words."""
        terms = self._lookup.terms(set(terms_of(pairs).drop_nulls()))
        pages = self._evidence.counts([term.word for term in terms.values()])["pages"]
        on_a_page = {text for text, count in zip(terms, pages, strict=True) if count}

        def answer(batch: Batch) -> pl.DataFrame:
            words = [terms[text].word for text in batch.texts]
            return score(as_words(words, batch.first, batch.second))

        return answer_pairs(pairs, on_a_page, answer, "is on no page of this build")
