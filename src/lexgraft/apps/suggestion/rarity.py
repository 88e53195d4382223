"""How rare each word is in the build's text."""

import polars as pl

from lexgraft.core.schemas import USAGE
from lexgraft.core.tables import Table, Tables

RARITY = Table("rarity", {"word": pl.String, "rarity": pl.Float64}, order=("word",))


def rank_words(tables: Tables) -> pl.DataFrame:
    """The logarithm of a rank, which does not move with the size of the corpus."""
    used = tables.read(USAGE).group_by("word").agg(pl.col("pages").sum().round(3))
    return used.select("word", rarity=pl.col("pages").rank("max", descending=True).log())
