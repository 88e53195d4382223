"""The senses that each spelling may have, with their priors."""

from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexgraft.core.arrays import Ints, offsets_of
from lexgraft.core.schemas import USAGE
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.text.keys import name_key
from lexgraft.text.tags import WORD_CLASSES
from lexgraft.wsd.phrases import Phrases


class Candidates:
    """A *row* is one synset under one spelling. `columns` has an array to each of their traits."""

    def __init__(self, inventory: Inventory, profiles: Profiles) -> None:
        # Senses on trial have no usage yet.
        # A form of two words, as "leaves" is, goes mostly to the word that more pages use.
        use = (pl.col("pages") + pl.col("usage")).fill_null(0) + 1e-9
        people = inventory.synsets.filter("instance", lexfile="noun.person")["number"]
        self.rows = (
            inventory.spellings.lazy()
            .select("key", "word", "lemma", "synset")
            .join(profiles.senses.lazy(), ["word", "synset"], maintain_order="left")
            .join(inventory.tables.scan(USAGE), ["word", "synset"], "left", maintain_order="left")
            .with_columns(
                word_class=pl.col("pos").cast(pl.Enum(WORD_CLASSES)).to_physical(),
                use=use,
                is_person=pl.col("number").is_in(people.implode()),
            )
            .collect()
        )
        numeric = self.rows.select(~pl.selectors.string())
        self.columns: dict[str, NDArray[Any]] = {one.name: one.to_numpy() for one in numeric}
        runs = self.rows["key"].rle().struct
        self._keys: list[str] = runs.field("value").to_list()
        self._places = dict(zip(self._keys, range(len(self._keys)), strict=True))
        self._offsets = offsets_of(runs.field("len").to_numpy().astype(np.int64))

    def of(self, written: str) -> Ints:
        """The rows of a word or phrase, in any letter case or inflection."""
        at = self._places.get(name_key(written))
        return np.arange(0) if at is None else np.arange(self._offsets[at], self._offsets[at + 1])

    def texts(self, column: str, rows: Ints) -> list[str]:
        """The `word`, `lemma`, `pos` or `synset` of each."""
        values = self.rows.get_column(column)
        return [values[row] for row in rows.tolist()]

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self._keys)
