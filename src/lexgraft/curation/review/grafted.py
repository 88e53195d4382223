"""Adding to and taking from the rows that the senses step drafted."""

from collections.abc import Collection, Sequence

import polars as pl

from lexgraft.core.rows import Row
from lexgraft.core.schemas import ARTICLES, EDGES, ENTRIES, FORMS, LINKS, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, Rows, rows_of

GRAFTED = (SYNSETS, SENSES, EDGES, LINKS, FORMS)


def pages_titled(titles: Collection[str], tables: Tables) -> pl.DataFrame:
    """Each `title` that has an article or an entry, with its `source`, `url` and `description`."""
    pages = pl.concat(
        tables.scan(table).select("title", "source", "url", description=description)
        for table, description in ((ARTICLES, "lead"), (ENTRIES, "description"))
    )
    found = pages.filter(pl.col("title").is_in(list(titles))).collect()
    return found.unique("title", keep="first", maintain_order=True)


def extended(
    rows: Rows,
    additions: Sequence[Addition],
    links: Sequence[Row],
    earlier: Tables,
    encoder: Encoder,
) -> Rows:
    more = rows_of(additions, links, Inventory(Tables(earlier.folders, rows), encoder))
    return rows | {table: pl.concat([rows[table], table.conform(more[table])]) for table in GRAFTED}


def without(rows: Rows, synsets: Collection[str], gone: pl.Expr | None = None) -> Rows:
    """Less these synsets, and less the senses that are `gone`, which by default are theirs.

    The ranks of a word's other senses close up, and so do the positions in a synset.
    """
    gone = pl.col("synset").is_in(list(synsets)) if gone is None else gone
    senses = rows[SENSES].with_columns(
        pl.col(number) - gone.cum_sum().over(among, order_by=number)
        for number, among in (("rank", ["word", "pos"]), ("position", ["synset"]))
    )
    senses = senses.filter(~gone)
    return rows | {
        SYNSETS: rows[SYNSETS].filter(~pl.col("id").is_in(list(synsets))),
        SENSES: SENSES.conform(senses),
        LINKS: rows[LINKS].filter(~pl.col("synset").is_in(list(synsets))),
        FORMS: rows[FORMS].join(senses, on=["word", "pos"], how="semi"),
    }


def is_among(senses: pl.DataFrame) -> pl.Expr:
    """Of a row of SENSES: whether these have its `synset` and `word`."""
    sense = pl.concat_str("synset", "word")
    return sense.is_in(senses.select(sense).to_series().implode())


def renumbered(links: pl.DataFrame) -> pl.DataFrame:
    """Rows of LINKS whose positions run from 1 again. One with no position comes last."""
    ordered = links.sort("synset", "position", "title", nulls_last=True)
    return LINKS.conform(
        ordered.with_columns(position=pl.int_range(1, pl.len() + 1).over("synset"))
    )
