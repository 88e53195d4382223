"""Walking up and down the hypernym hierarchy. Wordnets have loops, and every walk survives them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import polars as pl

from lexgraft.core.edges import UPWARD


class Hierarchy:
    """The kind-of and instance-of edges among rows of the edges table."""

    def __init__(self, edges: pl.DataFrame) -> None:
        upward = edges.filter(pl.col("relation").is_in(UPWARD), pl.col("source_lemma").is_null())
        self._edges = upward.select("source", "target").sort("source", "target")

    @cached_property
    def parents(self) -> Mapping[str, Sequence[str]]:
        return _grouped(self._edges.iter_rows())

    @cached_property
    def children(self) -> Mapping[str, Sequence[str]]:
        return _grouped(self._edges.select("target", "source").iter_rows())

    def ancestors(self, *synsets: str) -> dict[str, int]:
        """The synsets and all above them, nearest first, each with its distance."""
        return reach(synsets, self.parents)

    def descendants(self, *synsets: str) -> dict[str, int]:
        """The synsets and all below them, nearest first, each with its distance."""
        return reach(synsets, self.children)

    def loops(self) -> list[list[str]]:
        """The groups of synsets that are each other's ancestors."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        if self._edges.is_empty():
            return []
        ids = pl.concat(self._edges.get_columns()).unique().sort()
        ends = tuple(ids.search_sorted(end).to_numpy() for end in self._edges)
        graph = coo_array(([1] * self._edges.height, ends), shape=(len(ids), len(ids)))
        _, component = connected_components(graph, connection="strong")
        looped = component[ends[0]] == component[ends[1]]
        members = self._edges.with_columns(loop=component[ends[0]]).filter(looped)
        groups = members.group_by("loop").agg(pl.col("source").unique().sort())
        return sorted(groups["source"].to_list())


def _grouped(pairs: Iterable[tuple[str, ...]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def reach(starts: Iterable[str], steps: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """All that any number of `steps` lead to, nearest first, each with its distance."""
    distances = dict.fromkeys(starts, 0)
    queue = list(distances)
    for synset in queue:
        for neighbour in steps.get(synset, ()):
            if neighbour not in distances:
                distances[neighbour] = distances[synset] + 1
                queue.append(neighbour)
    return distances
