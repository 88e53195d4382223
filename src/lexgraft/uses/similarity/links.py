"""The kinds of links between synsets that `similarity` walks, and the classes of synsets."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import Origin
from lexgraft.senses.inventory import matrix
from lexgraft.uses.edge_matrices import EdgeMatrices
from lexgraft.uses.readers import Readers

_TANGIBLE = [
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "plant", "substance")
]


class Links:
    """Each has a row to a synset, by its number in the inventory."""

    def __init__(self, readers: Readers) -> None:
        edges, relation = EdgeMatrices(readers), pl.col("relation")
        self.associates = edges.where(relation != "antonym")
        self.neighbours = shares(self.associates)
        self.antonyms = edges.where(relation == "antonym")
        self.parents = edges.where(relation.is_in(UPWARD))
        self.variants = edges.where(relation.is_in(["similar", "derivation", "also"]))
        self.parts = edges.where(relation.str.starts_with("mero"))
        self.mined = edges.where(pl.col("origin") == Origin.MINED)

        synsets = readers.inventory.synsets
        lexfiles = synsets["lexfile"].fill_null(synsets["pos"]).rank("dense")
        self.lexfiles = matrix(synsets["number"], lexfiles, (len(lexfiles), len(lexfiles) + 1))
        self.parts_of_speech = synsets.select(
            (pl.col("pos") == pos).alias(pos) for pos in "nvar"
        ).to_numpy()
        self.tangible = synsets["lexfile"].is_in(_TANGIBLE).fill_null(False).to_numpy()


def shares(weights: csr_array) -> csr_array:
    """Scale each row to add up to 1."""
    return csr_array(diags_array(1 / np.maximum(weights.sum(axis=1), 1e-9)) @ weights)
