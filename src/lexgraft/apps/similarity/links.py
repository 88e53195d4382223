"""The kinds of links between synsets that `similarity` walks, and the classes of synsets."""

import numpy as np
import polars as pl

from lexgraft.apps.comparing.edges import EdgeMatrices, classes
from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import Origin

_TANGIBLE = [
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "plant", "substance")
]


class Links:
    """Each has a row to a synset, by its number in the inventory."""

    def __init__(self, edges: EdgeMatrices, synsets: pl.DataFrame) -> None:
        relation = pl.col("relation")
        self.associates = edges.where(relation != "antonym")
        self.neighbours = self.associates.copy()  # each synset's add up to 1
        self.neighbours.data /= self.neighbours.sum(axis=1).repeat(np.diff(self.neighbours.indptr))
        self.antonyms = edges.where(relation == "antonym")
        self.parents = edges.where(relation.is_in(UPWARD))
        self.variants = edges.where(relation.is_in(["similar", "derivation", "also"]))
        self.parts = edges.where(relation.str.starts_with("mero"))
        self.mined = edges.where(pl.col("origin") == Origin.MINED)

        _, self.lexfiles = classes(synsets["lexfile"].fill_null(synsets["pos"]))
        speech = synsets.select((pl.col("pos") == pos).alias(pos) for pos in "nvar")
        self.parts_of_speech = speech.cast(pl.Float64).to_numpy(order="c")
        tangible = synsets["lexfile"].is_in(_TANGIBLE).fill_null(False)
        self.tangible = tangible.cast(pl.Float64).to_numpy()
