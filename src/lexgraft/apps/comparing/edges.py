"""The extended graph as sparse matrices, whose rows and columns are the inventory's numbers."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.matrices import matrix
from lexgraft.core.schemas import EDGES
from lexgraft.lexicon.inventory import Inventory


class EdgeMatrices:
    """A wordnet's own edge counts 1, and an added edge as much as its confidence."""

    def __init__(self, inventory: Inventory) -> None:
        ids = inventory.synsets["id"]
        self._shape = (len(ids), len(ids))
        self._edges = (
            inventory.tables.scan(EDGES)
            .select(
                pl.col("source", "target").cast(pl.Enum(ids)).to_physical(),
                "relation",
                "origin",
                strength=pl.col("confidence").fill_null(1),
            )
            .collect()
        )

    def where(self, condition: pl.Expr) -> csr_array:
        """At [source, target], at most 1. `condition` may use `relation` and `origin`."""
        edges = self._edges.lazy().filter(condition).drop("relation", "origin").collect()
        steps = matrix(edges["source"], edges["target"], self._shape, edges["strength"])
        return steps.minimum(1)


def classes(labels: pl.Series) -> tuple[list[str], csr_array]:
    """The distinct labels in order, and a 1 at [synset, its label].

    >>> names, members = classes(pl.Series(["v", "n", "v"]))
    >>> names, members.toarray().tolist()
    (['n', 'v'], [[0.0, 1.0], [1.0, 0.0], [0.0, 1.0]])
    """
    names = labels.unique().sort()
    synsets, columns = pl.int_range(len(labels), eager=True), labels.cast(pl.Enum(names))
    members = matrix(synsets, columns.to_physical(), (len(labels), len(names)))
    return names.to_list(), members.astype(np.float64)
