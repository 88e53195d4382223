"""What the graph already says about two synsets."""

from functools import cache

import polars as pl

from lexgraft.core.hierarchy import Hierarchy

_WHOLES = ("holo_part", "holo_member")


class Ties:
    """Judges rows that have a `source` and a `target`."""

    def __init__(self, edges: pl.DataFrame) -> None:
        ends = edges.select("source", "target")
        both_ways = pl.concat([ends, ends.select(source="target", target="source")])
        self._neighbours = dict(both_ways.group_by("source").agg("target").iter_rows())
        kinds = Hierarchy(edges)
        parts = edges.filter(pl.col("relation").is_in(_WHOLES))
        wholes = Hierarchy(parts.with_columns(relation=pl.lit("hypernym")))
        self._above = cache(lambda synset: {*kinds.ancestors(synset), *wholes.ancestors(synset)})
        self._next_to = cache(lambda synset: frozenset(self._neighbours.get(synset, ())))

    def implied(self, pairs: pl.DataFrame) -> pl.Series:
        """Whether an edge joins the two, or one is a kind or a part of the other at any remove."""
        return pl.Series(map(self._implied, pairs["source"], pairs["target"]), dtype=pl.Boolean)

    def tied(self, pairs: pl.DataFrame) -> pl.Series:
        """Whether they are implied, or have a neighbour in common."""
        return pl.Series(map(self._tied, pairs["source"], pairs["target"]), dtype=pl.Boolean)

    def _implied(self, one: str, other: str) -> bool:
        return other in self._next_to(one) or other in self._above(one) or one in self._above(other)

    def _tied(self, one: str, other: str) -> bool:
        return not self._next_to(one).isdisjoint(self._next_to(other)) or self._implied(one, other)
