"""What a build says of each synset, for one synset at a time."""

from collections.abc import Sequence
from itertools import count
from typing import cast

import numpy as np

from lexgraft.core.vectors import Vectors, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles

_NEIGHBOURS_WEIGHT = 0.7
_MOST_NEIGHBOURS = 30


class Meanings:
    def __init__(self, inventory: Inventory) -> None:
        self._encoder, self._profiles = inventory.encoder, Profiles(inventory)
        ids, self._glosses, self._definitions, self._lexfiles, self._instances = inventory.synsets[
            "id", "text", "definition", "lexfile", "instance"
        ]
        self._numbers = dict(zip(ids.to_list(), count()))
        self._vectors: dict[str, Vectors] = {}  # filled as synsets are asked about

    def definition(self, synset: str) -> str | None:
        return cast(str | None, self._definitions[self._numbers[synset]])

    def lexfile(self, synset: str) -> str:
        return self._lexfiles[self._numbers[synset]] or ""

    def is_instance(self, synset: str) -> bool:
        return bool(self._instances[self._numbers[synset]])

    def surroundings(self, synset: str) -> str:
        """Its neighbours' glosses."""
        edges, number = self._profiles.neighbours, self._numbers[synset]
        near = edges.indices[edges.indptr[number] : edges.indptr[number + 1]][:_MOST_NEIGHBOURS]
        return " ".join([self._glosses[one] for one in near.tolist()])

    def vectors(self, synsets: Sequence[str]) -> Vectors:
        """The static embedding of each one's description, mixed with that of its surroundings."""
        if new := [synset for synset in synsets if synset not in self._vectors]:
            own = self._profiles.own_vectors()[[self._numbers[synset] for synset in new]]
            around = self._encoder.static([self.surroundings(synset) for synset in new])
            self._vectors |= zip(new, unit(own + _NEIGHBOURS_WEIGHT * around), strict=True)
        return np.array([self._vectors[synset] for synset in synsets])
