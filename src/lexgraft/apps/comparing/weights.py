"""Terms as weights on synsets, and walking those along the graph's edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeVar

import numpy as np
from scipy.sparse import csr_array

from lexgraft.apps.comparing import loops
from lexgraft.core.arrays import Floats, Ints, offsets_of, owners

Dense = TypeVar("Dense", bound=Floats)


@dataclass(frozen=True, slots=True)
class Weights:
    """A sparse matrix with a row to each term, laid out as SciPy's are.

    A pair takes about a hundred products, sums and overlaps. SciPy would spend time on every synset
    for each, and add up a row in an order that depends on the other rows.

    >>> own = Weights.of([{0: 0.5, 1: 0.5}, {2: 1}], width=3)
    >>> up = csr_array([[0, 0, 1], [0, 0, 1], [0, 0, 0]])
    >>> (own + own @ up * 0.25).matrix().toarray().tolist()
    [[0.5, 0.5, 0.25], [0.0, 0.0, 1.0]]
    """

    indptr: Ints
    indices: Ints
    data: Floats
    width: int

    @classmethod
    def of(cls, rows: Sequence[Mapping[int, float]], width: int) -> Self:
        offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        columns = np.array([column for row in rows for column in row], np.int32)
        values = np.array([value for row in rows for value in row.values()], np.float64)
        return cls(offsets, columns, values, width)

    @classmethod
    def stacked(cls, parts: Sequence["Weights"]) -> Self:
        lengths = np.concatenate([part.indptr[1:] - part.indptr[:-1] for part in parts])
        columns = np.concatenate([part.indices for part in parts])
        values = np.concatenate([part.data for part in parts])
        return cls(offsets_of(lengths), columns, values, parts[0].width)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.indptr) - 1, self.width

    def __matmul__(self, steps: "Weights | csr_array") -> "Weights":
        return Weights(*loops.product(_rows(self), _rows(steps), steps.shape[1]), steps.shape[1])

    def __add__(self, other: "Weights") -> "Weights":
        return _twins(self.shape[0]) @ Weights.stacked([self, other])

    def __mul__(self, factor: float) -> "Weights":
        return self.holding(self.data * factor)

    def holding(self, values: Floats) -> "Weights":
        """Other values in the same places."""
        return Weights(self.indptr, self.indices, values, self.width)

    def matrix(self) -> csr_array:
        return csr_array((self.data, self.indices, self.indptr), self.shape, copy=True)

    def totals(self) -> Floats:
        return np.bincount(owners(self.indptr), self.data, self.shape[0]).astype(np.float64)

    def mix(self, vectors: Dense) -> Dense:
        """Each row's weighted sum of `vectors`, which has one to each column."""
        cells = self.data.astype(vectors.dtype), self.indices, self.indptr
        mixed: Dense = csr_array(cells, self.shape) @ vectors
        return mixed


def overlaps(left: Weights | csr_array, starts: Ints, right: Weights, ends: Ints) -> Floats:
    """The dot product of row `starts[i]` of `left` and row `ends[i]` of `right`, for each i.

    It is quickest if `left` has the longer rows.
    """
    return loops.dots(_rows(left), starts, _rows(right), ends, starts.argsort(), right.width)


@lru_cache(1)
def _twins(height: int) -> Weights:
    """Adds each row of a matrix to the same row of one that is stacked below it."""
    rows = np.arange(2 * height, dtype=np.int32)
    offsets = np.arange(0, len(rows) + 1, 2, dtype=np.int32)
    return Weights(offsets, rows.reshape(2, -1).T.ravel(), np.ones(len(rows)), len(rows))


def _rows(weights: Weights | csr_array) -> loops.Rows:
    """Of one type, so that each loop is compiled once."""
    offsets, columns = np.asarray(weights.indptr, np.int32), np.asarray(weights.indices, np.int32)
    return offsets, columns, np.asarray(weights.data, np.float64)
