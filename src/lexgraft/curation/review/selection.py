"""Choosing the rows that a curator asks for: by kind, branch, topic or word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import polars as pl

from lexgraft.core.edges import INVERSE, SYNONYM
from lexgraft.core.errors import NotFoundError, did_you_mean
from lexgraft.core.schemas import EDGES, PROPOSALS
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables
from lexgraft.graph.views.content import IN_HIERARCHY
from lexgraft.graph.views.fields import field_of
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.lookup import Lookup

PROPOSED = "proposed"
KINDS = ("sense", PROPOSED, SYNONYM, "match", "edge")  # and each relation

# The synsets that a row is about: an edge's two ends, or else its own and its target.
ENDS = pl.concat_list(pl.col("id").str.split("/"), "target")


@dataclass(frozen=True)
class Selection:
    """A row must fit one of the `kinds`, and lie in one of the branches or topics."""

    kinds: tuple[str, ...] = ()
    under: tuple[str, ...] = ()  # a word means its most used sense, as in an export
    topics: tuple[str, ...] = ()
    word: str = ""  # a part of the subject or the object


class Selector:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._lookup = tables, Lookup(tables)
        self._is_proposed = pl.col("id").is_in(tables.read(PROPOSALS)["id"].implode())
        self._part = lru_cache(maxsize=8)(self._synsets_in)

    def condition(self, selection: Selection) -> pl.Expr:
        """Of a sheet's row."""
        conditions = [pl.lit(True)]
        if selection.kinds:
            conditions.append(pl.any_horizontal(map(self.is_of_kind, selection.kinds)))
        if selection.under or selection.topics:
            is_inside = pl.element().is_in(self._part(selection.under, selection.topics).implode())
            conditions.append(ENDS.list.eval(is_inside).list.any())
        if word := as_word(selection.word):
            words = pl.concat_str("subject", "object", separator="\n", ignore_nulls=True)
            conditions.append(words.str.to_lowercase().str.contains(word, literal=True))
        return pl.all_horizontal(conditions)

    def is_of_kind(self, kind: str) -> pl.Expr:
        if kind == PROPOSED:
            return self._is_proposed
        if kind not in (known := (*KINDS, *INVERSE)):
            raise NotFoundError(
                f"no addition is of the kind {kind!r}. Give {', '.join(KINDS)}, or a relation "
                f"such as hypernym.{did_you_mean(kind, known)}"
            )
        return (pl.col("kind") == kind) | (pl.col("relation") == kind)

    def branch(self, name: str) -> str:
        return self._lookup.synsets(name)[0]

    def _synsets_in(self, under: Sequence[str], topics: Sequence[str]) -> pl.Series:
        found = set(self._hierarchy.descendants(*map(self.branch, under)))
        for topic in topics:
            found |= field_of(self._lookup.synsets(topic), self._edges, self._hierarchy)
        return pl.Series(list(found), dtype=pl.String)

    @cached_property
    def _edges(self) -> pl.DataFrame:
        return self._tables.scan(EDGES).drop("snippets", "pattern").collect()

    @cached_property
    def _hierarchy(self) -> Hierarchy:
        return Hierarchy(self._edges.filter(IN_HIERARCHY))
