"""Applying the sense models to a user's terms and texts."""

import polars as pl

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Opened
from lexgraft.core.errors import LexgraftError
from lexgraft.core.rows import Row


class Senses(Opened):
    def place(self, term: str, definition: str, pos: str = "noun") -> Row:
        """Where in the wordnet a new term belongs."""
        (row,) = self.place_all([(term, definition)], pos)
        if row["note"]:
            raise LexgraftError(row["note"])
        return row

    def place_all(self, terms: Batch, pos: str = "noun") -> Rows:
        """The same for a file or rows of `lemma`, `definition` and, if wanted, `pos`."""
        from lexgraft.apps.placing import place

        rows = questions(terms, ["lemma", "definition"], ["pos"])
        rows = rows.select("lemma", pl.col("pos").fill_null(pos), "definition")
        return Rows(rows, lambda part: place(part, self._readers))

    def disambiguate(self, word: str, text: str) -> Row:
        """Which sense of `word`, old or new, `text` means."""
        (row,) = self.disambiguate_all([(word, text)])
        if row["note"]:
            self._readers.lookup.senses(word)  # names an unknown word, and suggests the nearest
            raise LexgraftError(row["note"])
        return row

    def disambiguate_all(self, texts: Batch) -> Rows:
        """The same for a file or rows of `word` and `text`."""
        from lexgraft.apps.disambiguating import disambiguate

        rows = questions(texts, ["word", "text"])
        return Rows(rows, lambda part: disambiguate(part, self._readers))
