"""The synsets of a build, numbered and indexed for matching, placing and disambiguating."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import EDGES, FORMS, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder, Vectors, cosines, unit
from lexgraft.senses.genus import Grammar
from lexgraft.senses.keys import name_key

_FADE = 0.6  # how much of a synset's closeness reaches its parent
_DEEPEST = 25
_ROWS_PER_PRODUCT = 256
_GROUPS = 1024


class Inventory:
    """`number` is a synset's row in `synsets`, and in every array and matrix here.

    The hypernyms and examples of `hidden` synsets are kept from the models, so as to train them.
    """

    def __init__(self, tables: Tables, encoder: Encoder, hidden: Collection[str] = ()) -> None:
        self.tables, self.encoder = tables, encoder
        self.senses = tables.read(SENSES).with_columns(pl.col("pos").replace("s", "a"))
        self._upward = (
            tables.scan(EDGES)
            .filter(pl.col("relation").is_in(UPWARD), pl.col("source_lemma").is_null())
            .filter(pl.col("origin").ne_missing(Origin.MINED))  # no sense model saw these
            .select("source", "relation", "target")
            .collect()
        )
        instances = self._upward.filter(relation="instance_hypernym")["source"]
        lemmas = self.senses.group_by(id="synset").agg(lemmas=pl.col("lemma").sort_by("position"))
        self.synsets = (
            tables.read(SYNSETS)
            .join(lemmas, on="id", how="left", maintain_order="left")
            .with_columns(pl.col("lemmas").fill_null([]))  # WN-LMF allows a synset with no words
            .with_row_index("number")
            .with_columns(
                pl.col("pos").replace("s", "a"),
                text=pl.format(
                    "{}: {}",
                    pl.col("lemmas").list.head(3).list.join(", "),
                    pl.col("definition").fill_null(""),
                ),
                instance=pl.col("id").is_in(instances.implode()),
                hidden=pl.col("id").is_in(list(hidden)),
            )
        )

    def numbers(self, ids: pl.Series) -> pl.Series:
        return ids.replace_strict(self.synsets["id"], self.synsets["number"], default=None)

    @cached_property
    def spellings(self) -> pl.DataFrame:
        """Each sense under the `key` of each of its forms, with its standing among its word's."""
        forms = self.tables.read(FORMS)
        weight = pl.col("tagged").fill_null(0) + 1 / pl.col("rank")
        senses = self.senses.with_columns(
            number=self.numbers(self.senses["synset"]),
            weight=weight,
            polysemy=pl.len().over("word", "pos"),
            dominance=weight / weight.sum().over("word", "pos"),
        )
        keyed = forms.with_columns(
            key=pl.Series([name_key(form) for form in forms["form"]], dtype=pl.String),
            inflected=pl.col("form") != pl.col("word"),
        )
        return (
            keyed.join(
                senses.drop("key", "origin"), on=["word", "pos"], maintain_order="left_right"
            )
            .sort("inflected", maintain_order=True)
            .unique(["key", "number"], keep="first", maintain_order=True)
        )

    @cached_property
    def keys(self) -> frozenset[str]:
        """The key of every word, and of every noun's plural."""
        return frozenset(
            self.spellings.filter(~pl.col("inflected") | (pl.col("pos") == "n"))["key"]
        )

    @cached_property
    def grammar(self) -> Grammar:
        uses = self.spellings.group_by("key", "pos").agg(pl.col("weight").sum().round(6))
        shares = uses.with_columns(
            share=(pl.col("weight") / pl.col("weight").sum().over("key")).round(4)
        )
        verb_forms = self.spellings.filter("inflected", pos="v")["key"]
        return Grammar(
            {pos: dict(shares.filter(pos=pos).select("key", "share").iter_rows()) for pos in "nv"},
            participles=frozenset(verb_forms.filter(~verb_forms.str.ends_with("s"))),
        )

    @cached_property
    def vectors(self) -> Vectors:
        """Every synset's quick vector."""
        return self.encoder.quick(self.synsets["text"].to_list())

    @cached_property
    def parent_vectors(self) -> Vectors:
        return unit(self.parents @ self.vectors)

    def by_lexfile(
        self, weights: csr_array, rows: pl.Series, numbers: pl.Series
    ) -> NDArray[np.float32]:
        """How much of each row's weight on synsets falls in the lexicographer file of `numbers`."""
        lexfiles = self.synsets["lexfile"].fill_null("").rank("dense")
        members = matrix(self.synsets["number"], lexfiles, (len(lexfiles), len(lexfiles) + 1))
        return entries(weights @ members, rows, lexfiles.gather(numbers))

    def nearest(self, vectors: Vectors, pos: str, count: int) -> tuple[NDArray[np.uint32], Vectors]:
        """The numbers and cosines of the synsets nearest each quick vector, in no order."""
        numbers = self.synsets.filter(~pl.col("hidden"), pos=pos)["number"].to_numpy()
        count, others = min(count, len(numbers)), self.vectors[numbers]
        nearest = np.empty((len(vectors), count), np.uint32)
        for start in range(0, len(vectors) if count else 0, _ROWS_PER_PRODUCT):
            rows = slice(start, start + _ROWS_PER_PRODUCT)
            nearest[rows] = numbers[_largest(vectors[rows] @ others.T, count)]
        nearest.sort()
        likeness = cosines(
            vectors, np.arange(len(vectors)).repeat(count), self.vectors, nearest.ravel()
        )
        return nearest, likeness.reshape(nearest.shape)

    def closeness(self, texts: pl.Series, numbers: pl.Series) -> Vectors:
        """The sentence model's cosine of each text with the synset beside it."""
        distinct_texts, distinct_numbers = texts.unique().sort(), numbers.unique().sort()
        return cosines(
            self.encoder(distinct_texts.to_list()),
            distinct_texts.search_sorted(texts).to_numpy(),
            self.encoder(self.synsets["text"].gather(distinct_numbers).to_list()),
            distinct_numbers.search_sorted(numbers).to_numpy(),
        )

    @cached_property
    def parents(self) -> csr_array:
        """1 at [synset, its hypernym]."""
        below, above = (self.numbers(self._upward[end]) for end in ("source", "target"))
        return matrix(below, above, (self.synsets.height, self.synsets.height)).sign()

    @cached_property
    def ancestry(self) -> csr_array:
        """At [synset, ancestor], a value that is 1 for itself and fades with each step up."""
        reached = frontier = eye_array(self.synsets.height, dtype=np.float32, format="csr")
        for step in range(1, _DEEPEST):
            frontier = (frontier @ self.parents).sign()
            reached = reached.maximum(frontier * _FADE**step)
        return reached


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


def matrix(
    rows: pl.Series, columns: pl.Series, shape: tuple[int, int], values: pl.Series | None = None
) -> csr_array:
    """`values[i]`, or else 1, added up at [rows[i], columns[i]]."""
    filled = np.ones(len(rows), np.float32) if values is None else values.to_numpy()
    return csr_array((filled, (rows.to_numpy(), columns.to_numpy())), shape=shape)


def entries(cells: csr_array, rows: pl.Series, columns: pl.Series) -> NDArray[np.float32]:
    """`cells[rows[i], columns[i]]` for each i."""
    if rows.is_empty():
        return np.zeros(0, np.float32)
    # SciPy insists on marking its indices writable, which it cannot do to a view of a column.
    return np.asarray(cells[rows.to_numpy().copy(), columns.to_numpy().copy()], np.float32)
