"""The synsets of a build, numbered and indexed for matching, placing and disambiguating."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from lexgraft.core.edges import UPWARD
from lexgraft.core.keyed import join_sorted
from lexgraft.core.matrices import entries, matrix
from lexgraft.core.schemas import EDGES, FORMS, SENSES, SYNSETS, WORD_CLASS, Origin
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.stored import Storable, stored
from lexgraft.text.definitions import Grammar
from lexgraft.text.keys import name_key

_FADE = 0.6  # how much of a synset's closeness reaches its parent
_DEEPEST = 25


class Inventory(Storable):
    """`number` is a synset's row in `synsets`, and in every array and matrix here.

    `folder` is where a build has stored the inventory of these same tables. The hypernyms and
    first examples of `hidden` synsets are kept from the models, so as to train them.
    """

    def __init__(
        self,
        tables: Tables,
        encoder: Encoder,
        folder: Path | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        super().__init__(folder)
        self.tables, self.encoder, self._hidden = tables, encoder, hidden

    @cached_property
    def senses(self) -> pl.DataFrame:
        """The rows of SENSES, with satellites as plain adjectives."""
        return self.tables.read(SENSES).with_columns(WORD_CLASS)

    @stored
    def synsets(self) -> pl.DataFrame:
        """The rows of SYNSETS, with their `lemmas` and their gloss as one `text`."""
        instances = self._upward.filter(relation="instance_hypernym")["source"]
        members = self.senses.sort("position", maintain_order=True)
        return (
            self.tables.read(SYNSETS)
            .join(
                members.group_by(id="synset").agg(lemmas="lemma"),
                on="id",
                how="left",
                maintain_order="left",
            )
            .with_columns(pl.col("lemmas").fill_null([]))  # WN-LMF allows a synset with no words
            .with_row_index("number")
            .with_columns(
                WORD_CLASS,
                text=pl.format(
                    "{}: {}",
                    pl.col("lemmas").list.head(3).list.join(", "),
                    pl.col("definition").fill_null(""),
                ),
                instance=pl.col("id").is_in(instances.implode()),
                hidden=pl.col("id").is_in(list(self._hidden)),
            )
        )

    def numbers(self, ids: pl.Series) -> pl.Series:
        """Each id's number, or null if no synset has that id."""
        ids, known = ids.cast(pl.String), self._by_id
        found = known[known["id"].search_sorted(ids).clip(0, known.height - 1)]
        return found["number"].set(found["id"].ne_missing(ids), None).alias(ids.name)

    def spelled(self, asked: pl.DataFrame) -> pl.DataFrame:
        """Each `asked` row with the `spellings` of its `key`, and of its `pos` if it has one."""
        if "pos" not in asked.columns:
            return join_sorted(asked, self.spellings, "key")
        found = join_sorted(asked.rename({"pos": "asked_pos"}), self.spellings, "key")
        return found.filter(found["pos"] == found["asked_pos"]).drop("asked_pos")

    @stored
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
            key=pl.Series([name_key(form) for form in forms["form"].to_list()], dtype=pl.String),
            inflected=pl.col("form") != pl.col("word"),
        )
        return (
            keyed.join(
                senses.drop("key", "origin"), on=["word", "pos"], maintain_order="left_right"
            )
            .sort("key", "inflected", maintain_order=True)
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
        def shares(pos: str) -> dict[str, float]:
            rows = self._classes.filter(pos=pos)
            return dict(zip(rows["key"].to_list(), rows["share"].to_list(), strict=True))

        participles = self._classes.filter("is_participle")["key"].to_list()
        return Grammar({pos: shares(pos) for pos in "nv"}, frozenset(participles))

    def by_lexfile(
        self, weights: csr_array, rows: pl.Series, numbers: pl.Series
    ) -> NDArray[np.float32]:
        """How much of each row's weight on synsets falls in the lexicographer file of `numbers`."""
        lexfiles = pl.Series(self._lexfiles.indices[numbers.to_numpy()])
        return entries(weights @ self._lexfiles, rows, lexfiles)

    @stored
    def parents(self) -> csr_array:
        """1 at [synset, its hypernym]."""
        below, above = (self.numbers(self._upward[end]) for end in ("source", "target"))
        return matrix(below, above, (self.synsets.height, self.synsets.height)).sign()

    @stored
    def ancestry(self) -> csr_array:
        """At [synset, ancestor], a value that is 1 for itself and fades with each step up."""
        reached = frontier = eye_array(self.synsets.height, dtype=np.float32, format="csr")
        for step in range(1, _DEEPEST):
            frontier = (frontier @ self.parents).sign()
            reached = reached.maximum(frontier * _FADE**step)
        return reached

    @stored
    def descendants(self) -> NDArray[np.float32]:
        """How many synsets stand at or below each, but for the hidden ones."""
        return np.asarray(
            (~self.synsets["hidden"]).cast(pl.Float32).to_numpy() @ self.ancestry.sign()
        )

    @cached_property
    def _upward(self) -> pl.DataFrame:
        return (
            self.tables.scan(EDGES)
            .filter(pl.col("relation").is_in(UPWARD), pl.col("source_lemma").is_null())
            .filter(pl.col("origin").ne_missing(Origin.MINED))  # no sense model saw these
            .select("source", "relation", "target")
            .collect()
        )

    @stored
    def _by_id(self) -> pl.DataFrame:
        return self.tables.scan(SYNSETS).select("id").with_row_index("number").sort("id").collect()

    @stored
    def _classes(self) -> pl.DataFrame:
        """Each noun's and verb's `key`, with that part of speech's `share` of its use."""
        weight = pl.col("weight")
        return (
            self.spellings.group_by("key", "pos", maintain_order=True)
            .agg(weight.sum().round(6), pl.col("inflected").any())
            .select(
                "key",
                "pos",
                share=(weight / weight.sum().over("key")).round(4),
                is_participle=pl.col("inflected")
                & (pl.col("pos") == "v")
                & ~pl.col("key").str.ends_with("s"),
            )
            .filter(pl.col("pos").is_in(["n", "v"]))
        )

    @stored
    def _lexfiles(self) -> csr_array:
        """1 at [synset, its lexicographer file]."""
        lexfiles = self.synsets["lexfile"].fill_null("").rank("dense")
        return matrix(self.synsets["number"], lexfiles, (len(lexfiles), lexfiles.n_unique() + 1))
