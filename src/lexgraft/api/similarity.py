"""How alike and how related words are, and which belong together."""

from pathlib import Path

import polars as pl

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Location, Opened
from lexgraft.apps.notes import refuse_if_noted
from lexgraft.apps.similarity.methods import DEFAULT
from lexgraft.apps.word_pairs import PAIRS_IN_A_SLICE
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
        from lexgraft.apps.similarity import explanation
        from lexgraft.apps.similarity.scoring import score_pairs

        def answer(rows: pl.DataFrame) -> pl.DataFrame:
            readers, ends = self._readers, rows.select(first="word1", second="word2")
            scores = score_pairs(ends, method, readers)
            rows = rows.hstack(scores.drop("note"))
            if explain:
                rows = rows.hstack(explanation.explain(ends, readers))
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
        found = find_communities(asked, self._readers, groups, to_draw=to_draw)
        if dendrogram:
            from lexgraft.apps.communities.dendrogram import draw_dendrogram
            from lexgraft.core.plots import save_figure

            save_figure(draw_dendrogram(found), Path(dendrogram))
        return found.rows.to_dicts()
