"""What the glosses say: how near two synsets are, and whether a text means the sense assumed."""

import numpy as np
import polars as pl

from lexgraft.core.schemas import LINKS, SENSES, SYNSETS, USAGE
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder, Vectors, cosines

_SHARPNESS = 20.0  # a cosine that is 0.1 higher makes a sense 7 times as likely
_SURE = 0.8


class Meanings:
    def __init__(self, tables: Tables, encoder: Encoder) -> None:
        self._encoder = encoder
        nouns = tables.read(SENSES).filter(pos="n")
        lemmas = nouns.group_by("synset").agg(pl.col("lemma").head(3))
        self._glosses = lemmas.join(tables.read(SYNSETS), left_on="synset", right_on="id").select(
            "synset",
            gloss=pl.concat_str(
                pl.col("lemma").list.join(", "), "definition", separator=": ", ignore_nulls=True
            ),
        )
        self._articles = set(tables.read(LINKS).select("synset", "title").iter_rows())
        self._senses = (
            tables.read(USAGE)
            .join(nouns, ["word", "synset"], "semi", maintain_order="left")
            .select("word", "synset", "usage")
        )

    def closeness(self, pairs: pl.DataFrame) -> Vectors:
        """The cosine of the glosses of each `source` and `target`."""
        return self._cosines(self._gloss(pairs["source"]), self._gloss(pairs["target"]))

    def rivals(self, words: pl.Series) -> pl.DataFrame:
        """Each noun `synset` that the word in a `row` may mean, with its `usage`."""
        rows = words.to_frame("word").with_row_index("row")
        return rows.join(self._senses, "word", maintain_order="left_right")

    def is_meant(self, synsets: pl.Series, words: pl.Series, texts: pl.Series) -> pl.Series:
        """Whether usage and context together leave little doubt that a word means that synset."""
        rivals = self.rivals(words)
        row = rivals["row"].to_numpy()
        fit = self._cosines(texts.gather(row), self._gloss(rivals["synset"])).round(3)
        odds = rivals["usage"].to_numpy() * np.exp(_SHARPNESS * fit.astype(np.float64))
        assumed = (rivals["synset"] == synsets.gather(row)).to_numpy()
        own, whole = (np.bincount(row, part, len(words)) for part in (odds * assumed, odds))
        return pl.Series(own >= _SURE * whole)

    def is_about(self, synsets: pl.Series, titles: pl.Series) -> pl.Series:
        """Whether each page is the synset's own article."""
        both = zip(synsets, titles, strict=True)
        return pl.Series([link in self._articles for link in both], dtype=pl.Boolean)

    def _gloss(self, synsets: pl.Series) -> pl.Series:
        return synsets.replace_strict(self._glosses["synset"], self._glosses["gloss"])

    def _cosines(self, left: pl.Series, right: pl.Series) -> Vectors:
        texts = pl.concat([left, right]).unique().sort()
        if texts.is_empty():
            return np.zeros(0, np.float32)
        vectors = self._encoder.quick(texts.to_list())
        rows, columns = (texts.search_sorted(side).to_numpy() for side in (left, right))
        return cosines(vectors, rows, vectors, columns)
