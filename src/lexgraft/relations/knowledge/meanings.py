"""What the descriptions of two synsets have in common."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.schemas import IS_ADDED, LINKS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder, cosines
from lexgraft.lexicon.inventory import Inventory

STUFFS = ("food", "substance")

_LEAD_CHARACTERS = 200


def filed(end: str, *lexfiles: str) -> pl.Expr:
    """Whether the `source` or `target` of a pair with traits is in one of these files of nouns."""
    return pl.col(f"{end}_lexfile").is_in([f"noun.{name}" for name in lexfiles])


class Meanings:
    """`synsets` has each noun `synset` with its `lexfile`, and if it is `named` and `new`."""

    def __init__(self, tables: Tables, encoder: Encoder) -> None:
        leads = tables.read(LINKS).unique("synset", keep="first").select("synset", "description")
        nouns = (
            Inventory(tables, encoder)
            .synsets.filter(pl.col("lemmas").list.len() > 0, pos="n")
            .rename({"id": "synset"})
            .join(leads, "synset", "left", maintain_order="left")
        )
        lead = pl.col("description").str.head(_LEAD_CHARACTERS)
        words = pl.concat_str("text", lead, separator=" ", ignore_nulls=True)
        self._vectors = encoder.static(nouns.select(words).to_series().to_list())
        self._ids = pl.Enum(nouns["synset"])
        self.synsets = nouns.select(
            "synset",
            pl.col("lexfile").fill_null(""),
            named=pl.col("lemmas").list.first().str.contains(r"^\p{Lu}|^genus "),
            new=IS_ADDED,
        )

    def closeness(self, pairs: pl.DataFrame) -> NDArray[np.float64]:
        """The cosine of the descriptions of each `source` and `target`."""
        rows, columns = (self._numbers(pairs[end]) for end in ("source", "target"))
        return cosines(self._vectors, rows, self._vectors, columns).astype(np.float64).round(3)

    def with_traits(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Add the `closeness` of each pair, and the columns of `synsets` for both its ends."""
        for end in ("source", "target"):
            traits = self.synsets.drop("synset")[self._numbers(pairs[end])]
            pairs = pairs.with_columns(traits.select(pl.all().name.prefix(f"{end}_")))
        return pairs.with_columns(closeness=self.closeness(pairs))

    def _numbers(self, synsets: pl.Series) -> pl.Series:
        return synsets.cast(self._ids).to_physical()
