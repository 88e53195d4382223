"""What a reader needs to walk from a sense: the way up, and which sense each neighbour is."""

from collections.abc import Collection

import polars as pl

from lexgraft.apps.words.show import lemmas_of
from lexgraft.core.rows import Row
from lexgraft.core.schemas import EDGES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.lexicon.hierarchy import Hierarchy


def placed_hierarchy(tables: Tables) -> Hierarchy:
    """Without mined hypernyms, so that a wordnet's synset has one place before and after."""
    placed = tables.scan(EDGES).filter(pl.col("origin") != Origin.MINED)
    return Hierarchy(placed.select("source", "relation", "target", "source_lemma").collect())


def paths_from_root(synset: str, hierarchy: Hierarchy) -> list[list[str]]:
    """One path down to each of the synset's parents. In a loop it starts where the loop closes."""
    paths = []
    for parent in hierarchy.parents.get(synset, ()):
        path = [synset, parent]
        while above := [one for one in hierarchy.parents.get(path[-1], ()) if one not in path]:
            path.append(above[0])
        paths.append(path[:0:-1])
    return paths


def outlines(tables: Tables, synsets: Collection[str]) -> dict[str, Row]:
    """The `lemmas`, `pos`, `definition` and `origin` of each synset, by its id."""
    lemmas = lemmas_of(tables, synsets)
    rows = tables.having(SYNSETS, "id", synsets).select("id", "pos", "definition", "origin")
    return {row["id"]: row | {"lemmas": lemmas[row["id"]]} for row in rows.to_dicts()}
