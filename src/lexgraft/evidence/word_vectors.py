"""The word vectors that a build learned from its own text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.arrays import Ints
from lexgraft.core.vectors import Vectors, unit
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.tokens import spelled

_SPELLINGS, _VECTORS = "spellings.parquet", "vectors.npy"
_SPELLED_TEXT = spelled(pl.col("text"))


def write_word_vectors(spellings: pl.DataFrame, vectors: Vectors, folder: Path) -> None:
    """`spellings` has each `form`, with its word's `row` of `vectors` and its word's `uses`."""
    spellings.rechunk().write_parquet(folder / _SPELLINGS)
    np.save(folder / _VECTORS, vectors.astype(np.float16))


class WordVectors:
    """Turns words and phrases, in any case or inflection, into unit vectors.

    A phrase is the mean of its content words, in which the rarer count for more. A term gets zeros
    if the text has too little of it, or of any of its content words.
    """

    def __init__(self, folder: Path) -> None:
        spellings = pl.read_parquet(folder / _SPELLINGS, glob=False)
        self._rows = dict(zip(spellings["form"].to_list(), spellings["row"].to_list(), strict=True))
        self._vectors = np.asarray(np.load(folder / _VECTORS, mmap_mode="r"))
        self._uses = np.zeros(len(self._vectors), np.float32)
        self._uses[spellings["row"].to_numpy()] = spellings["uses"].to_numpy()
        self.width = int(self._vectors.shape[1])

    def __call__(self, terms: Sequence[str]) -> Vectors:
        return self._means(*self._known_terms(terms), len(terms))

    def of_texts(self, texts: Sequence[str]) -> Vectors:
        """The same for definitions and other running text, whose unknown words are passed over."""
        owners, rows = self._words(texts)
        return self._means(owners[rows >= 0], rows[rows >= 0], len(texts))

    def uses(self, terms: Sequence[str]) -> Vectors:
        """How often the text has each term's rarest word: how far to trust the term's vector."""
        owners, rows = self._known_terms(terms)
        uses = np.zeros(len(terms), np.float32)
        uses[owners] = np.inf
        np.minimum.at(uses, owners, self._uses[rows])
        return uses

    def _known_terms(self, terms: Sequence[str]) -> tuple[Ints, Ints]:
        owners, rows = self._words(terms)
        known = np.bincount(owners, rows < 0)[owners] == 0
        return owners[known], rows[known]

    def _words(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        """For each content word, the position of its text, and its row of the vectors or -1."""
        column = pl.Series("text", texts, pl.String).fill_null("").to_frame()
        owners, rows = [], []
        for owner, spelling in enumerate(column.select(_SPELLED_TEXT).to_series().to_list()):
            for word in spelling.split(" "):
                if word[:1].isalpha() and word not in FUNCTION_WORDS:
                    owners.append(owner)
                    rows.append(self._rows.get(word, -1))
        return np.array(owners, np.int64), np.array(rows, np.int64)

    def _means(self, owners: Ints, rows: Ints, count: int) -> Vectors:
        used, columns = np.unique(rows, return_inverse=True)
        rarity = np.log(2 + rows / 50, dtype=np.float32)
        weights = csr_array((rarity, (owners, columns)), (count, len(used)))
        return unit(weights @ self._vectors[used].astype(np.float32))
