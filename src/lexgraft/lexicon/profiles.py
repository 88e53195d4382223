"""What each sense's contexts should look like, and how much it is used before we look."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from lexgraft.core.matrices import matrix, weighted_sums
from lexgraft.core.schemas import ANCHORS, EDGES, IS_ADDED, LINKS, Origin
from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.redirects import followed, read_redirects
from lexgraft.lexicon.stored import Storable, stored

_NEW_SENSE_WEIGHT = 0.2  # as much as a fifth sense that the wordnet's own corpus never met
_NEIGHBOURS_WEIGHT = 0.5


class Profiles(Storable):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory.folder)
        self._inventory = inventory

    @property
    def descriptions(self) -> pl.Series:
        """Each synset's lemmas, definition and examples, and the lead of its article."""
        return self._descriptions.to_series()

    @stored
    def _descriptions(self) -> pl.DataFrame:
        leads = (
            self._inventory.tables.read(LINKS).filter(position=1).select("description", id="synset")
        )
        parts = [
            "text",
            pl.col("examples").list.slice(pl.col("hidden").cast(pl.Int32)).list.join(". "),
            "description",
        ]
        described = self._inventory.synsets.join(leads, on="id", how="left", maintain_order="left")
        return described.select(pl.concat_str(parts, separator=". ", ignore_nulls=True))

    @stored
    def neighbours(self) -> csr_array:
        """The edges between synsets, but for the mined ones."""
        inventory = self._inventory
        edges = inventory.tables.scan(EDGES).filter(pl.col("origin") != Origin.MINED)
        sources, targets = map(inventory.numbers, edges.select("source", "target").collect())
        return matrix(sources, targets, (inventory.synsets.height, inventory.synsets.height))

    def own_vectors(self) -> Vectors:
        """Each description's static embedding."""
        return self._own

    def vectors(self, numbers: ArrayLike) -> Vectors:
        """Some descriptions' static embeddings, each mixed with its neighbours' in the graph."""
        around = unit(weighted_sums(self.neighbours[numbers], self._own.__getitem__))
        return unit(around * _NEIGHBOURS_WEIGHT + self._own[np.asarray(numbers)])

    @stored
    def _own(self) -> Vectors:
        return self._inventory.encoder.static(self.descriptions.to_list())

    @stored
    def senses(self) -> pl.DataFrame:
        """Each word's senses, with the wordnet's `prior` share and the `links` that mean them."""
        inventory = self._inventory
        # The square root leaves room for senses that the wordnet's small corpus missed.
        weight = (
            pl.when(~IS_ADDED)
            .then((pl.col("tagged").fill_null(0) + 1 / pl.col("rank") ** 2).sqrt())
            .otherwise(_NEW_SENSE_WEIGHT)
        )
        return (
            inventory.senses.with_columns(number=inventory.numbers(inventory.senses["synset"]))
            .sort("word", "synset", "position")
            .with_columns(
                capital_lemma=(pl.col("lemma") != pl.col("word")).any().over("word", "synset"),
                lower_lemma=(pl.col("lemma") == pl.col("word")).any().over("word", "synset"),
            )
            .unique(["word", "synset"], keep="first", maintain_order=True)
            .with_columns(prior=(weight / weight.sum().over("word")).round(9), is_new=IS_ADDED)
            .join(self._links(), on=["word", "synset"], how="left", maintain_order="left")
            .select(
                *("word", "synset", "number", "pos"),
                *("capital_lemma", "lower_lemma", "is_new", "prior"),
                pl.col("tagged", "links").fill_null(0),
            )
        )

    def _links(self) -> pl.DataFrame:
        tables, spellings = self._inventory.tables, self._inventory.spellings
        linked = tables.read(LINKS)["title"].implode()
        redirects = read_redirects(tables, lambda title: title.is_in(linked))
        title = pl.col("title")
        forms = spellings.select("word", "synset", text="form").unique()
        return (
            tables.scan(ANCHORS)
            .filter(title.is_in(linked) | title.is_in(redirects["title"].implode()))
            .with_columns(followed(redirects))
            .join(tables.scan(LINKS).select("title", "synset"), on="title")
            .join(forms.lazy(), on=["text", "synset"])
            .group_by("word", "synset")
            .agg(pl.col("links").sum())
            .collect(engine="streaming")
        )
