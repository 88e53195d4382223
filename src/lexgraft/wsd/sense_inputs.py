"""What the WSD model is told of a synset: its gloss, and its place in the graph.

None of it is particular to one wordnet, so a new synset needs no retraining.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.arrays import Ints
from lexgraft.core.matrices import matrix, weighted_sums
from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles

VIEWS = ("gloss", "description", "hypernyms", "neighbours")


def embedded_views(numbers: Ints, inventory: Inventory, profiles: Profiles) -> Vectors:
    """For each synset, a unit vector to each of VIEWS. Only the gloss needs the sentence model."""
    static = profiles.own_vectors().__getitem__
    return np.stack(
        [
            inventory.encoder(inventory.synsets["text"].gather(numbers).to_list()),
            static(numbers),
            unit(weighted_sums(inventory.parents[numbers], static)),
            unit(weighted_sums(profiles.neighbours[numbers], static)),
        ],
        axis=1,
    )


def named_features(inventory: Inventory) -> pl.DataFrame:
    """Each synset's `number` with each `name` that a learnt vector may have.

    The names are its lexicographer file and its sense keys, which last from edition to edition.
    """
    senses = inventory.senses.drop_nulls("key")
    keys = senses.select(number=inventory.numbers(senses["synset"]), name="key")
    files = inventory.synsets.select("number", name="lexfile").drop_nulls()
    return pl.concat([keys.with_columns(is_key=True), files.with_columns(is_key=False)])


class LearntFeatures:
    """How much of each learnt vector a synset gets. It inherits some of its ancestors'."""

    def __init__(self, names: Sequence[str], inventory: Inventory) -> None:
        known = pl.DataFrame({"name": names}, {"name": pl.String}).with_row_index("column")
        rows = named_features(inventory).join(known, "name")
        shape = (inventory.synsets.height, known.height)
        self._keys, self._files = (
            matrix(part["number"], part["column"], shape)
            for part in (rows.filter(is_key=True), rows.filter(is_key=False))
        )
        self._ancestry = inventory.ancestry

    def of(self, numbers: Ints) -> csr_array:
        return self._ancestry[numbers] @ self._keys + self._files[numbers]
