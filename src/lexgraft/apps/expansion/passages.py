"""The user's own documents as a small search engine: which stems each passage holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.apps.expansion.words import is_topical
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.tables import Table
from lexgraft.core.vectors import Vectors

_K1, _B = 1.2, 0.75

_STEMS = Table("stems", {"stem": pl.String, "word": pl.String}, order=("stem",))
COUNTS = Table(
    "stem_counts",
    {"passage": pl.Int32, "stem": pl.Int32, "count": pl.Int32},
    order=("passage", "stem"),
)
_VECTORS = "passage_vectors.npy"


class Passages:
    """`stems` has each `stem` and its commonest spelling, `word`. A stem's number is its row."""

    def __init__(self, stems: pl.DataFrame, counts: pl.DataFrame, vectors: Vectors | None) -> None:
        self._stems, self._counts, self.vectors = stems, counts, vectors
        self.words: list[str] = stems["word"].to_list()
        self.numbers = {stem: number for number, stem in enumerate(stems["stem"].to_list())}
        self.is_topical = np.array([is_topical(word) for word in self.words])

        passages, numbers, times = (column.to_numpy() for column in counts)
        lengths = np.bincount(passages, times)
        self.frequency = np.bincount(numbers)  # the passages that hold each stem
        self.idf = np.log1p((len(lengths) - self.frequency + 0.5) / (self.frequency + 0.5))
        self.rarity = self.idf / np.log1p(len(lengths))  # near 0 to 1, whatever the corpus's size
        # A word that names a topic is repeated where it is used; "describe" is not.
        self.burstiness = (np.bincount(numbers, times) + 1) / (self.frequency + 1)

        def matrix(values: Floats) -> csr_array:
            return csr_array((values.astype(np.float32), (passages, numbers)))

        saturation = times / (times + _K1 * (1 - _B + _B * lengths[passages] / lengths.mean()))
        self.bm25 = matrix(saturation * self.idf[numbers]).tocsc()
        salience = np.log1p(times) * self.idf[numbers]
        self.salience = matrix(salience / np.sqrt(np.bincount(passages, salience**2))[passages])

    def write(self, folder: Path) -> None:
        _STEMS.write(self._stems, folder)
        COUNTS.write(self._counts, folder)
        if self.vectors is not None:
            np.save(folder / _VECTORS, self.vectors.astype(np.float16))

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        if not _STEMS.path(folder).exists():
            return None
        stems, counts = (pl.read_parquet(one.path(folder), glob=False) for one in (_STEMS, COUNTS))
        encoded = (folder / _VECTORS).exists()
        return cls(
            stems, counts, np.load(folder / _VECTORS).astype(np.float32) if encoded else None
        )

    def find(self, stems: Sequence[str]) -> Ints:
        """Each stem's number, or -1."""
        return np.array([self.numbers.get(one, -1) for one in stems], np.int64)
