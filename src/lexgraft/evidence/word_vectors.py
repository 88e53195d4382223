"""The word vectors that a build learned from its own text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.vectors import Vectors, unit
from lexgraft.evidence.tokens import fold, tokenise

_SPELLINGS, _VECTORS = "spellings.parquet", "vectors.npy"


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
        self._spellings = pl.read_parquet(folder / _SPELLINGS, glob=False)
        self._vectors = np.load(folder / _VECTORS, mmap_mode="r")
        self.width = int(self._vectors.shape[1])

    def __call__(self, terms: Sequence[str]) -> Vectors:
        return self._means(self._known_terms(terms), len(terms))

    def of_texts(self, texts: Sequence[str]) -> Vectors:
        """The same for definitions and other running text, whose unknown words are passed over."""
        return self._means(self._words(texts).drop_nulls("row"), len(texts))

    def uses(self, terms: Sequence[str]) -> Vectors:
        """How often the text has each term's rarest word: how far to trust the term's vector."""
        rarest = self._known_terms(terms).group_by("text").agg(pl.col("uses").min())
        uses = np.zeros(len(terms), np.float32)
        uses[rarest["text"].to_numpy()] = rarest["uses"].to_numpy()
        return uses

    def _known_terms(self, terms: Sequence[str]) -> pl.DataFrame:
        return self._words(terms).filter(pl.col("row").is_not_null().all().over("text"))

    def _words(self, texts: Sequence[str]) -> pl.DataFrame:
        form = pl.col("form")
        return (
            pl.DataFrame({"form": texts}, {"form": pl.String})
            .with_row_index("text")
            .with_columns(tokenise(form))
            .explode("form")
            .with_columns(fold(form))
            .filter(form.str.contains(r"^\p{L}"), ~form.is_in(FUNCTION_WORDS))
            .join(self._spellings, "form", "left", maintain_order="left")
        )

    def _means(self, words: pl.DataFrame, count: int) -> Vectors:
        rows, columns = np.unique(words["row"].to_numpy(), return_inverse=True)
        rarity = np.log(2 + words["row"].to_numpy() / 50, dtype=np.float32)
        weights = csr_array((rarity, (words["text"].to_numpy(), columns)), (count, len(rows)))
        return unit(weights @ self._vectors[rows].astype(np.float32))
