"""The ways to read each name of a list, and choosing among them by the company that it keeps."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexgraft.apps.comparing.articles import Articles
from lexgraft.apps.comparing.terms import Meaning, Terms
from lexgraft.apps.similarity.spaces import Spaces
from lexgraft.core.matrices import matrix
from lexgraft.core.vectors import Vectors, unit

_COMPANIONS = 3  # the nearest other names, which vote on a reading
_PULL = 5  # how strongly each does
_ROUNDS = 3
_KIND = 1.4  # the weight of what kind of thing a reading is, beside its other views
_MEANING = dict.fromkeys(Meaning._fields, pl.String) | {"prior": pl.Float64, "number": pl.UInt32}


@dataclass(frozen=True)
class Readings:
    """`rows` are meanings in the order of their `text`, whose number is `name`."""

    rows: pl.DataFrame
    vectors: Vectors

    def mixed(self, weights: Vectors) -> Vectors:
        """A vector to each name, from a weight to each reading."""
        names = self.rows["name"]
        shape = (names.n_unique(), len(names))
        mixture = matrix(names, pl.int_range(len(names), eager=True), shape, pl.Series(weights))
        return unit(mixture @ self.vectors)

    def likeliest(self, weights: Vectors) -> pl.DataFrame:
        """A row to each name."""
        ranked = self.rows.with_columns(weight=weights).sort("name", -pl.col("weight"), "gloss")
        return ranked.unique("name", keep="first", maintain_order=True)

    def among_themselves(self) -> Vectors:
        """Each reading's weight: beside Venus and Mars, Mercury is the planet."""
        weights = self.rows["prior"].to_numpy()
        for _ in range(_ROUNDS):
            closeness = self.vectors @ self.mixed(weights).T
            closeness[np.arange(len(closeness)), self.rows["name"].to_numpy()] = 0
            weights = self._pulled(closeness)
        return weights

    def among(self, others: Vectors) -> Vectors:
        """Each reading's weight beside names that are already read."""
        return self._pulled(self.vectors @ others.T)

    def _pulled(self, closeness: Vectors) -> Vectors:
        nearest = np.sort(closeness, axis=1)[:, -_COMPANIONS:].sum(axis=1).round(4)
        return np.asarray(self.rows["prior"].to_numpy() * np.exp(_PULL * nearest), np.float32)


def read_names(terms: Terms, articles: Articles, spaces: Spaces) -> Readings:
    meanings = articles.of_synsets([one for term in terms.values() for one in term.meanings])
    texts = [text for text, term in terms.items() for _ in term.meanings]
    rows = pl.DataFrame(meanings, _MEANING, orient="row").with_columns(
        text=pl.Series(texts, dtype=pl.String)
    )
    rows = rows.with_columns(name=pl.col("text").rle_id())
    plain = rows.select(
        kind=_common_words(pl.col("gloss").str.replace(r"^[^:]*: ", "")),
        story=_common_words(pl.coalesce("description", "gloss")),
    )
    views = [
        spaces.read(rows["gloss"].to_list())["glosses"],
        spaces.read(plain["kind"].to_list())["glosses"] * _KIND,
        spaces.corpus.of_texts(plain["story"].to_list()),
        *spaces.surroundings(meanings),
    ]
    return Readings(rows, unit(np.hstack(views)))


def _common_words(text: pl.Expr) -> pl.Expr:
    """Without names, dates and nations, which would put a Swiss chemist with a Swiss golfer.

    >>> pl.select(_common_words(pl.lit("a Swiss chemist, born in 1906"))).item()
    'chemist born in'
    """
    return text.str.extract_all(r"\b\p{Ll}{2,}").list.join(" ")
