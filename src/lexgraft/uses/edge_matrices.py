"""The extended graph as sparse matrices, whose rows and columns are the inventory's numbers."""

import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.schemas import EDGES
from lexgraft.senses.inventory import matrix
from lexgraft.uses.readers import Readers


class EdgeMatrices:
    """A wordnet's own edge counts 1, and an added edge as much as its confidence."""

    def __init__(self, readers: Readers) -> None:
        strength = pl.col("confidence").fill_null(1).cast(pl.Float32).alias("strength")
        columns = ("source", "relation", "target", "origin", strength)
        edges, inventory = readers.tables.scan(EDGES).select(columns).collect(), readers.inventory
        self._edges = edges.with_columns(
            inventory.numbers(edges[end]) for end in ("source", "target")
        )
        self._shape = (inventory.synsets.height, inventory.synsets.height)

    def where(self, condition: pl.Expr) -> csr_array:
        """At [source, target], at most 1. `condition` may use `relation` and `origin`."""
        edges = self._edges.filter(condition)
        return matrix(edges["source"], edges["target"], self._shape, edges["strength"]).minimum(1)
