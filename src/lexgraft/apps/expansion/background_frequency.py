"""How much everyday English uses each stem, by the wordnet's own corpus."""

import polars as pl

from lexgraft.apps.expansion.words import stem
from lexgraft.core.schemas import SENSES
from lexgraft.core.tables import Table, Tables

EVERYDAY = Table("everyday", {"stem": pl.String, "tagged": pl.Int64}, order=("stem",))


def background_frequencies(tables: Tables) -> pl.DataFrame:
    used = tables.scan(SENSES).filter(pl.col("tagged") > 0).select("word", "tagged").collect()
    stems = pl.Series("stem", map(stem, used["word"]), pl.String)
    return used.with_columns(stems).group_by("stem").agg(pl.col("tagged").sum())
