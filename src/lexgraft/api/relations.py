"""What one word is to another."""

from typing import TYPE_CHECKING

import polars as pl

from lexgraft.api.opened import Batch, Opened, Row, batch

if TYPE_CHECKING:
    from lexgraft.uses.relate.relating import Relater


class Relations(Opened):
    def relate(self, a: str, b: str) -> Row:
        """What `b` is to `a`: *animal* is a `hypernym` of *dog*. An unknown word is an error."""
        row = self.relate_all([{"word1": a, "word2": b}])[0]
        if row["note"]:
            unknown = b if a in self._relater.known(pl.Series([a])) else a
            self._readers.lookup.senses(unknown)  # names it, and suggests the nearest
        return row

    def relate_all(self, pairs: Batch) -> list[Row]:
        """The same for a file or rows of `word1` and `word2`."""
        rows = batch(pairs, ["word1", "word2"])
        answers = self._relater.relate(rows.select(first="word1", second="word2"))
        return rows.hstack(answers).to_dicts()

    @property
    def _relater(self) -> "Relater":
        from lexgraft.uses.relate.relating import Relater

        return self._readers.one(Relater)
