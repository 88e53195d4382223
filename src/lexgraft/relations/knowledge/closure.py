"""What the graph already says about two synsets, outright or by inheritance."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from lexgraft.core.arrays import Flags
from lexgraft.core.edges import UPWARD
from lexgraft.core.matrices import entries, matrix

WHOLES = ("holo_part", "holo_member", "holo_substance")
_DOMAINS = ("domain_topic", "domain_region")


class Closure:
    """Judges rows that have a `source` and a `target`. Each matrix is 1 at [source, target]."""

    def __init__(self, synsets: pl.Series, edges: pl.DataFrame) -> None:
        self._ids = pl.Enum(synsets)
        self._edges = self.numbered(edges).with_columns(edges["relation"])
        self._itself = eye_array(len(synsets), dtype=np.float32, format="csr")
        self._parents, wholes = self._along(*UPWARD), self._along(*WHOLES)
        self._kinds = _closed(self._parents, self._itself)
        above = _closed(self._parents + wholes + self._along(*_DOMAINS), self._itself)
        # A part of every vehicle is a part of a car.
        inherited = self._kinds @ wholes.T
        self._implied = above + inherited + self._along(*edges["relation"].unique())

    def implied(self, pairs: pl.DataFrame) -> Flags:
        """Whether an edge joins the two, or one is a kind or part of the other at any remove."""
        source, target = self._ends(pairs)
        either = entries(self._implied, source, target) + entries(self._implied, target, source)
        return np.asarray(either > 0)

    def holds(self, relation: str, pairs: pl.DataFrame) -> Flags:
        """Whether the graph implies this very relation from source to target."""
        steps = self._along(relation)
        reach = self._kinds if relation in UPWARD else self._kinds @ _closed(steps, steps)
        return np.asarray(entries(reach, *self._ends(pairs)) > 0)

    def siblings(self, pairs: pl.DataFrame) -> Flags:
        return np.asarray(self._shared(self._parents, pairs) > 0)

    def standing(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """What the graph has of each end. `kinship` is the share of the target's ancestors that
        are the source's too.
        """
        source, target = self._ends(pairs)
        ancestors = np.maximum(self._kinds.sum(axis=1) - 1, 1)
        topics = self._along("domain_topic").sum(axis=0)
        return pl.DataFrame(
            {
                "kinship": self._shared(self._kinds, pairs) / ancestors[target],
                "has_parent": self._parents.sum(axis=1)[source] > 0,
                "has_members": self._along("mero_member").sum(axis=1)[source] > 0,
                "has_domain": self._along(*_DOMAINS, "exemplifies").sum(axis=1)[source] > 0,
                "generality": np.log(self._kinds.sum(axis=0)[target]),
                "topic_of": topics[target],
                "under_topics": (self._kinds @ topics)[target],
            }
        )

    def numbered(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The same pairs, in the form in which they are judged soonest."""
        return pairs.select(pl.col("source", "target").cast(self._ids))

    def instances(self) -> pl.Series:
        return self._edges.filter(relation="instance_hypernym")["source"].cast(pl.String).implode()

    def _along(self, *relations: str) -> csr_array:
        edges = self._edges.filter(pl.col("relation").is_in(relations))
        return matrix(*self._ends(edges), self._itself.shape).sign()

    def _ends(self, pairs: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
        source, target = self.numbered(pairs)
        return source.to_physical().cast(pl.Int32), target.to_physical().cast(pl.Int32)

    def _shared(self, reach: csr_array, pairs: pl.DataFrame) -> NDArray[np.float32]:
        source, target = (end.to_numpy().copy() for end in self._ends(pairs))
        return np.asarray(reach[source].multiply(reach[target]).sum(axis=1))


def is_first_of_its_pair() -> pl.Expr:
    """Whether no earlier row joins the same `source` and `target`, either way round."""
    ends = ("source", "target")
    return pl.struct(low=pl.min_horizontal(ends), high=pl.max_horizontal(ends)).is_first_distinct()


def _closed(steps: csr_array, start: csr_array) -> csr_array:
    """All that any number of steps reach from `start`. Loops do no harm."""
    reached = frontier = start
    while frontier.nnz:
        further = (frontier @ steps).sign()
        frontier = further - further.multiply(reached)
        reached = reached + frontier
    return reached
