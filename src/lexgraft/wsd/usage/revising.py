"""Revising some words' usage by another text, and by how often their articles are read."""

import polars as pl

from lexgraft.core.schemas import USAGE

_KEYS = ["word", "synset"]
_ENOUGH_CONTEXTS = 20
# Readers look up what is new or puzzling, so views get a lesser say than the text.
_SAY_OF_VIEWS = 0.25


def with_sample(usage: pl.DataFrame, measured: pl.DataFrame) -> pl.DataFrame:
    """Take a word's rows from `measured` where its sample is big enough, or no smaller."""
    sizes = measured.join(usage.select(*_KEYS, before="contexts"), _KEYS)
    least = pl.col("before").clip(1, _ENOUGH_CONTEXTS)
    return _revised(usage, sizes.filter(pl.col("contexts") >= least))


def with_views(usage: pl.DataFrame, views: pl.DataFrame) -> pl.DataFrame:
    """Move usage towards `views`, among those of a word's senses that have any.

    `views` has `word`, `synset` and `views`. What those senses have together stays the same.
    """
    rows = usage.join(views.filter(pl.col("views") > 0), _KEYS, maintain_order="left")
    by_views = pl.col("views") / pl.col("views").sum().over("word")

    def moved(column: str) -> pl.Expr:
        own = pl.col(column)
        return own + _SAY_OF_VIEWS * (by_views * own.sum().over("word") - own)

    return _revised(usage, rows.with_columns(moved("usage"), moved("share")))


def _revised(usage: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """`pages` goes on counting the build's own text, so that words can still be compared."""
    own = usage.join(rows, "word", "semi", maintain_order="left").group_by("word")
    totals = own.agg(word_pages=(pl.col("pages").sum() / pl.col("share").sum()).fill_nan(0))
    rows = rows.join(totals, "word").with_columns(pages=pl.col("share") * pl.col("word_pages"))
    revised = USAGE.conform(rows).with_columns(pl.col(pl.Float64).round(6))
    return pl.concat([usage.join(rows, _KEYS, "anti"), revised]).sort(USAGE.order)
