"""The extended graph as sparse matrices, whose rows and columns are the inventory's numbers."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, Origin
from lexgraft.senses.inventory import matrix
from lexgraft.uses.readers import Readers

_TANGIBLE = [
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "plant", "substance")
]


class Network:
    """An added edge counts as much as its confidence."""

    def __init__(self, readers: Readers) -> None:
        inventory, relation = readers.inventory, pl.col("relation")
        columns = ("source", "relation", "target", "origin", "confidence")
        edges = readers.tables.scan(EDGES).select(columns).collect()
        edges = edges.with_columns(inventory.numbers(edges[end]) for end in ("source", "target"))
        synsets = inventory.synsets

        def links(kind: pl.Expr) -> csr_array:
            own = edges.filter(kind)
            strength = own["confidence"].fill_null(1).cast(pl.Float32)
            summed = matrix(own["source"], own["target"], (synsets.height,) * 2, strength)
            return summed.minimum(1)

        self.links = links(relation != "antonym")
        self.neighbours = shares(self.links)
        self.antonyms = links(relation == "antonym")
        self.parents = links(relation.is_in(UPWARD))
        self.variants = links(relation.is_in(["similar", "derivation", "also"]))
        self.parts = links(relation.str.starts_with("mero"))
        self.mined = links(pl.col("origin") == Origin.MINED)

        lexfiles = synsets["lexfile"].fill_null(synsets["pos"]).rank("dense")
        self.lexfiles = matrix(synsets["number"], lexfiles, (len(lexfiles), len(lexfiles) + 1))
        self.parts_of_speech = synsets.select(
            (pl.col("pos") == pos).alias(pos) for pos in "nvar"
        ).to_numpy()
        self.tangible = synsets["lexfile"].is_in(_TANGIBLE).fill_null(False).to_numpy()


def shares(weights: csr_array) -> csr_array:
    """Scale each row to add up to 1."""
    return csr_array(diags_array(1 / np.maximum(weights.sum(axis=1), 1e-9)) @ weights)
