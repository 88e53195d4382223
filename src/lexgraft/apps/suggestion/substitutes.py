"""What may stand in a query for one sense of a word."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import polars as pl

from lexgraft.apps.queries.offence import without_unfit
from lexgraft.apps.suggestion.works import WORKS
from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, SENSES, USAGE, WEIGHTS
from lexgraft.core.tables import Table, Tables

_CLEAR_USAGE = 0.5  # a word that mostly means something else would change the query's meaning
_LEAST_SHARE = 0.004  # of the pages of the sense's commonest word; nobody searches for the rest


class Kind(StrEnum):
    WORK = "work"  # a product or work of a named maker
    SYNONYM = "synonym"
    NARROWER = "narrower"
    LABEL = "label"  # the word itself, with its hypernym in brackets


class Substitute(NamedTuple):
    kind: Kind
    lemma: str
    uses: float  # pages, or for a work the passages that it shares with its maker
    weight: float  # of the edge that leads to it


SUBSTITUTES = Table(  # all but the works
    "substitutes",
    {
        **dict.fromkeys(("source", "kind", "lemma"), pl.String),
        **dict.fromkeys(("uses", "weight"), pl.Float64),
    },
    order=("source",),
)


class Substitutes:
    def __init__(self, tables: Tables) -> None:
        self._works, self._others = tables.sorted_rows(WORKS), tables.sorted_rows(SUBSTITUTES)

    def __call__(self, synset: str, kinds: Collection[Kind]) -> list[Substitute]:
        """Of the labels, the most used comes first."""
        works = [(Kind.WORK, name, passages, 1) for name, passages in self._works(synset)]
        rows = (*works, *self._others(synset))
        return [Substitute(Kind(kind), *row) for kind, *row in rows if kind in kinds]


def find_substitutes(tables: Tables, sensitive: pl.DataFrame) -> pl.DataFrame:
    uses = pl.col("uses")
    names = (
        tables.scan(SENSES)
        .join(tables.scan(USAGE), on=["word", "synset"], maintain_order="left")
        .select("synset", "word", "lemma", "usage", "position", uses="pages")
    )
    least = names.group_by(source="synset").agg(least=_LEAST_SHARE * uses.max())
    names = without_unfit(names, sensitive)
    near = (
        tables.scan(EDGES)
        .filter(pl.col("relation").is_in([*UPWARD, "hyponym"]))
        .join(tables.scan(WEIGHTS), on="id")
        .select("source", "relation", "weight", synset="target")
        .join(names, on="synset")
    )

    def natural(rows: pl.LazyFrame) -> pl.LazyFrame:
        return rows.join(least, "source", "left", maintain_order="left").filter(
            pl.col("usage") >= _CLEAR_USAGE, uses >= pl.col("least").fill_null(0)
        )

    is_below = pl.col("relation") == "hyponym"
    kinds = {
        Kind.SYNONYM: natural(names.with_columns(source="synset", weight=1.0)),
        Kind.NARROWER: natural(near.filter(is_below))
        .sort("synset", -uses, "position", "weight")
        .unique(["source", "synset"], keep="first", maintain_order=True),
        Kind.LABEL: near.filter(~is_below).sort(-uses, "synset", "position", "weight"),
    }
    return pl.concat(
        rows.with_columns(kind=pl.lit(kind.value)).select(*SUBSTITUTES.columns)
        for kind, rows in kinds.items()
    ).collect()
