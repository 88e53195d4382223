"""Texts as bags of stems, for counting the words that a topic and a synset share."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array
from Stemmer import Stemmer

from lexgraft.core.matrices import matrix
from lexgraft.lexicon.inventory import Inventory
from lexgraft.text.function_words import FUNCTION_WORDS


class Bags:
    """Gives a row to each candidate pair, without the name that its two sides share anyway.

    A stem weighs more the fewer of the wordnet's glosses have it.
    """

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        lemmas = inventory.synsets["lemmas"].list.join(" ")
        glosses = _stems(lemmas + " " + inventory.synsets["definition"].fill_null(""))
        counted = glosses["stem"].value_counts().sort("stem").with_row_index("column")
        self._columns = counted.with_columns(rarity=(len(lemmas) / pl.col("count")).log())
        self._synsets = self._matrix(glosses, len(lemmas))
        self._lemmas = self._matrix(_stems(lemmas), len(lemmas))

    def of(self, texts: Sequence[str], pairs: pl.DataFrame) -> csr_array:
        """`texts` has a text for each topic."""
        bags = self._matrix(_stems(pl.Series(texts, dtype=pl.String)), len(texts))
        return self._unnamed(bags[pairs["topic"].to_numpy()], pairs)

    def of_synsets(self, pairs: pl.DataFrame) -> csr_array:
        return self._unnamed(self._synsets[pairs["number"].to_numpy()], pairs)

    def of_hypernyms(self, pairs: pl.DataFrame) -> csr_array:
        """The lemmas of all that stands above each synset."""
        above = self._inventory.ancestry[pairs["number"].to_numpy()] @ self._lemmas
        return self._unnamed(above, pairs)

    @staticmethod
    def covered(bags: csr_array, by: csr_array) -> NDArray[np.float64]:
        """The share of each bag's weight that the other bag has too."""
        return np.asarray(bags.multiply(by.sign()).sum(axis=1) / (bags.sum(axis=1) + 1))

    def _unnamed(self, bags: csr_array, pairs: pl.DataFrame) -> csr_array:
        names = self._matrix(_stems(pairs["key"]), pairs.height)
        return bags - bags.multiply(names.sign())

    def _matrix(self, stems: pl.DataFrame, rows: int) -> csr_array:
        known = stems.join(self._columns, on="stem", maintain_order="left")
        return matrix(known["row"], known["column"], (rows, self._columns.height), known["rarity"])


def _stems(texts: pl.Series) -> pl.DataFrame:
    """Each text's `row` with each distinct `stem` of its content words."""
    words = (
        texts.str.to_lowercase()
        .str.extract_all(r"\w+")
        .to_frame("word")
        .with_row_index("row")
        .explode("word")
        .filter(~pl.col("word").is_in(list(FUNCTION_WORDS)))
    )
    distinct = words["word"].unique()
    stems = pl.Series(Stemmer("english").stemWords(distinct.to_list()), dtype=pl.String)
    return words.select("row", stem=pl.col("word").replace_strict(distinct, stems)).unique(
        maintain_order=True
    )
