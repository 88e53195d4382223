"""How alike and how related words are, and which belong together."""

from pathlib import Path

import polars as pl

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Location, Opened
from lexgraft.apps.notes import refuse_if_noted
from lexgraft.apps.similarity.methods import DEFAULT, METHODS, SCORES
from lexgraft.apps.word_pairs import PAIRS_IN_A_SLICE
from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.pictures import picture_kind
from lexgraft.core.rows import Row


class Similarities(Opened):
    def similarity(
        self, word1: str, word2: str, *, method: str = DEFAULT, explain: bool = False
    ) -> Row:
        """How alike and how related two words, phrases, names or synsets are.

        `explain` adds the senses chosen, and the text's counts, patterns and snippets.
        """
        (row,) = self.similarity_all([(word1, word2)], method=method, explain=explain)
        return refuse_if_noted(row, self._readers.lookup)

    def similarity_all(self, pairs: Batch, *, method: str = DEFAULT, explain: bool = False) -> Rows:
        """The same for a file or rows of `word1` and `word2`."""

        def answer(rows: pl.DataFrame) -> pl.DataFrame:
            readers, ends = self._readers, rows.select(first="word1", second="word2")
            scores = self._scores(ends, method)
            rows = rows.hstack(scores.drop("note"))
            if explain:
                from lexgraft.apps.similarity.explanation import explanations

                rows = rows.hstack(
                    explanations(ends, readers.term_finder, readers.spaces, readers.evidence)
                )
            return rows.hstack([scores["note"]])

        return Rows(questions(pairs, ["word1", "word2"]), answer, PAIRS_IN_A_SLICE)

    def communities(
        self, names: Batch, *, groups: int | None = None, dendrogram: Location | None = None
    ) -> list[Row]:
        """Put a file or rows of `name` into groups: as many as asked for, or as many as fit best.

        `dendrogram` is an SVG or PNG file to draw the merges into.
        """
        from lexgraft.apps.communities.grouping import find_communities

        to_draw = bool(dendrogram and picture_kind(Path(dendrogram)))  # refused before the work
        asked = questions(names, ["name"])["name"]
        readers = self._readers
        found = find_communities(
            asked, readers.term_finder, readers.spaces, groups, to_draw=to_draw
        )
        if dendrogram:
            from lexgraft.apps.communities.dendrogram import draw_dendrogram
            from lexgraft.core.plots import save_figure

            save_figure(draw_dendrogram(found), Path(dendrogram))
        return found.rows.to_dicts()

    def _scores(self, pairs: pl.DataFrame, method: str) -> pl.DataFrame:
        if method not in METHODS:
            raise NotFoundError(f"there is no method {method!r}.{did_you_mean(method, METHODS)}")
        if method == DEFAULT:
            return self._readers.similarity.scores(pairs)
        # The papers' methods have one score, which stands for both.
        scores = self._readers.paper.scores(pairs, method)
        return scores.select(*(pl.col("score").round(6).alias(name) for name in SCORES), "note")
