"""The static embeddings of the synsets' glosses, and the search for the nearest."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from lexgraft.core.matrices import weighted_sums
from lexgraft.core.vectors import Vectors, cosines, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.stored import Storable, stored

_ROWS_PER_PRODUCT = 256
_GROUPS = 1024


class Glosses(Storable):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory.folder)
        self._inventory = inventory
        synsets = inventory.synsets.select("number", "pos", "hidden")
        # The vectors that one search compares lie together, so that it need not copy them.
        searched = {pos: synsets.filter(~pl.col("hidden"), pos=pos)["number"] for pos in "nv"}
        others = synsets.filter(pl.col("hidden") | ~pl.col("pos").is_in(["n", "v"]))
        self._numbers = pl.concat([*searched.values(), others["number"]]).to_numpy()
        self._rows = np.empty_like(self._numbers)
        self._rows[self._numbers] = np.arange(len(self._numbers))
        nouns, verbs = map(len, searched.values())
        self._searched: dict[str, slice | NDArray[np.uint32]] = {
            "n": slice(0, nouns),
            "v": slice(nouns, nouns + verbs),
            **{pos: self._rows[others.filter(pos=pos)["number"].to_numpy()] for pos in "ar"},
        }

    def of(self, numbers: ArrayLike) -> Vectors:
        return np.asarray(self._vectors[self._rows[np.asarray(numbers)]])

    def of_parents(self, numbers: ArrayLike) -> Vectors:
        return unit(weighted_sums(self._inventory.parents[numbers], self.of))

    def likeness(self, vectors: Vectors, rows: ArrayLike, numbers: ArrayLike) -> Vectors:
        """The cosine of `vectors[rows[i]]` with the gloss of `numbers[i]`, for each i."""
        return cosines(vectors, rows, self._vectors, self._rows[np.asarray(numbers)])

    def nearest(self, vectors: Vectors, pos: str, count: int) -> NDArray[np.uint32]:
        """A row to each vector, with the numbers of the nearest synsets in ascending order."""
        numbers, others = self._numbers[self._searched[pos]], self._vectors[self._searched[pos]]
        count = min(count, len(numbers))
        nearest = np.empty((len(vectors), count), np.uint32)
        for start in range(0, len(vectors) if count else 0, _ROWS_PER_PRODUCT):
            rows = slice(start, start + _ROWS_PER_PRODUCT)
            nearest[rows] = numbers[_largest(vectors[rows] @ others.T, count)]
        return np.sort(nearest)

    @stored
    def _vectors(self) -> Vectors:
        texts = self._inventory.synsets["text"].gather(self._numbers)
        return self._inventory.encoder.static(texts.to_list())


def _largest(values: Vectors, count: int) -> NDArray[np.intp]:
    """The columns of each row's largest values.

    Maxima are far cheaper than a partition, so they first pick the groups of columns to look in.
    """
    rows, width = values.shape
    even = width - width % _GROUPS
    columns = np.broadcast_to(np.arange(even, width), (rows, width - even))
    if even:
        maxima = values[:, :even].reshape(rows, -1, _GROUPS).max(axis=1)
        groups = np.argpartition(maxima, -count)[:, -count:, None]
        columns = np.hstack([(groups + np.arange(0, even, _GROUPS)).reshape(rows, -1), columns])
    best = np.argpartition(np.take_along_axis(values, columns, 1), -count)[:, -count:]
    return np.take_along_axis(columns, best, 1)
