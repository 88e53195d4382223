"""What may stand in a query for one sense of a word."""

from enum import StrEnum
from typing import NamedTuple

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, SENSES, USAGE, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.uses.suggestion.works import WORKS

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


class Substitutes:
    def __init__(self, tables: Tables) -> None:
        self._names = (
            tables.read(SENSES)
            .join(tables.read(USAGE), on=["word", "synset"], maintain_order="left")
            .select("synset", "lemma", "usage", "position", uses="pages")
        )
        self._edges = (
            tables.scan(EDGES)
            .filter(pl.col("relation").is_in([*UPWARD, "hyponym"]))
            .join(tables.scan(WEIGHTS), on="id")
            .select("source", "relation", "weight", synset="target")
            .collect()
        )
        self._works = tables.read(WORKS).select("maker", lemma="name", uses="passages", weight=1.0)

    def __call__(self, synset: str) -> list[Substitute]:
        own = self._names.filter(synset=synset).with_columns(weight=1.0)
        least = _LEAST_SHARE * own.select(pl.col("uses").max()).item() if own.height else 0
        is_natural = (pl.col("usage") >= _CLEAR_USAGE) & (pl.col("uses") >= least)
        near = self._edges.filter(source=synset).join(self._names, on="synset")
        near = near.sort("synset", -pl.col("uses"), "position")
        is_below = pl.col("relation") == "hyponym"
        kinds = {
            Kind.WORK: self._works.filter(maker=synset),
            Kind.SYNONYM: own.filter(is_natural),
            Kind.NARROWER: near.filter(is_below, is_natural).unique("synset", maintain_order=True),
            Kind.LABEL: near.filter(~is_below).sort(-pl.col("uses"), maintain_order=True),
        }
        return [
            Substitute(kind, *row)
            for kind, rows in kinds.items()
            for row in rows.select(Substitute._fields[1:]).iter_rows()
        ]
