"""What one word is to another."""

import polars as pl

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Opened
from lexgraft.apps.notes import refuse_if_noted
from lexgraft.apps.word_pairs import PAIRS_IN_A_SLICE
from lexgraft.core.rows import Row


class Relations(Opened):
    def relate(self, word1: str, word2: str, text: str | None = None) -> Row:
        """What `word2` is to `word1`: *animal* is a `hypernym` of *dog*.

        The `role` reads "word1 role word2". A `text` that has both words alone decides it.
        """
        (row,) = self.relate_all([(word1, word2, text)])
        return refuse_if_noted(row, self._readers.lookup)

    def relate_all(self, pairs: Batch) -> Rows:
        """The same for a file or rows of `word1`, `word2` and, if wanted, `text`."""

        def answer(rows: pl.DataFrame) -> pl.DataFrame:
            readers, asked = self._readers, rows.select(first="word1", second="word2", text="text")
            answers = readers.roles(asked, readers.relater(asked.drop("text")))
            return rows.drop("text").hstack(answers)

        return Rows(questions(pairs, ["word1", "word2"], ["text"]), answer, PAIRS_IN_A_SLICE)
