"""What one word is to another."""

import polars as pl

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Opened
from lexgraft.apps.notes import refuse_if_noted
from lexgraft.apps.word_pairs import PAIRS_IN_A_SLICE
from lexgraft.core.rows import Row


class Relations(Opened):
    def relate(self, word1: str, word2: str) -> Row:
        """What `word2` is to `word1`: *animal* is a `hypernym` of *dog*."""
        (row,) = self.relate_all([(word1, word2)])
        return refuse_if_noted(row, self._readers.lookup)

    def relate_all(self, pairs: Batch) -> Rows:
        """The same for a file or rows of `word1` and `word2`."""

        def answer(rows: pl.DataFrame) -> pl.DataFrame:
            ends = rows.select(first="word1", second="word2")
            return rows.hstack(self._readers.relater(ends))

        return Rows(questions(pairs, ["word1", "word2"]), answer, PAIRS_IN_A_SLICE)
