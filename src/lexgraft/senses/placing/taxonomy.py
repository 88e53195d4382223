"""How each synset serves as a hypernym in the wordnet itself."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array, diags_array

from lexgraft.core.arrays import Ints
from lexgraft.core.matrices import entries, weighted_sums
from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.stored import Storable, stored


class Taxonomy(Storable):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory.folder)
        self.inventory, self.glosses = inventory, Glosses(inventory)

    def store(self, folder: Path) -> None:
        """Its own properties, and all that they rest on."""
        self.inventory.store(folder)
        self.glosses.store(folder)
        super().store(folder)

    def family_vectors(self, numbers: Ints) -> Vectors:
        """Each synset's gloss together with its children's."""
        children = weighted_sums(self._children[numbers], self.glosses.of)
        return unit(children + self.glosses.of(numbers))

    @stored
    def _children(self) -> csr_array:
        visible = (~self.inventory.synsets["hidden"]).cast(pl.Float32).to_numpy()
        return csr_array((diags_array(visible) @ self.inventory.parents).T)

    @stored
    def standing(self) -> pl.DataFrame:
        """How much stands below and above each `number` that can be a hypernym."""
        synsets, ancestry = self.inventory.synsets, self.inventory.ancestry.sign()
        standing = synsets.select(
            "number",
            "instance",
            children=np.log1p(self._children.sum(axis=1)),
            instances=np.log1p(self._children @ synsets["instance"].cast(pl.Float32).to_numpy()),
            descendants=np.log1p(self.inventory.descendants),
            depth=np.log1p(ancestry.sum(axis=1)),
        )
        return standing.filter(~pl.col("instance"))  # nothing is a kind of Paris

    @stored
    def genus_habits(self) -> pl.DataFrame:
        """Which sense the wordnet's own glosses mean when they open with a word."""
        inventory = self.inventory
        glosses = inventory.synsets.filter(~pl.col("hidden"), pl.col("pos").is_in(["n", "v"]))
        openings = glosses.select(
            "pos",
            child="number",
            key=pl.col("definition").str.to_lowercase().str.extract_all(r"\w+").list.head(6),
        ).explode("key")
        uses = openings.join(inventory.spellings.select("key", "pos", "number"), on=["key", "pos"])
        below = uses.filter(
            entries(inventory.ancestry, uses["child"], uses["number"]) > 0,
            pl.col("child") != pl.col("number"),
        )
        counted = below.group_by("key", "pos", "number").len()
        return counted.select(
            "key",
            "number",
            as_genus=pl.col("len").log1p(),
            genus_share=pl.col("len") / (pl.col("len").sum().over("key", "pos") + 1),
        ).sort("key", "number")

    @stored
    def by_ili(self) -> pl.DataFrame:
        return self.inventory.synsets.select("ili", "number").drop_nulls().sort("ili", "number")
