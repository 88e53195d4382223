"""Sense embeddings, in the space of the encoder's `context` head. They are made as needed."""

from pathlib import Path

import numpy as np

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.batching import batched
from lexgraft.core.packed import read_packed
from lexgraft.core.vectors import DIMENSIONS, cosines, unit
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.wsd.sense_inputs import LearntFeatures, embedded_views

_AT_ONCE = 4_000
_TOPIC_WEIGHTS = np.array([0, 1, 0, 0.6], np.float32)  # of the views


class SenseEmbeddings:
    def __init__(self, inventory: Inventory, profiles: Profiles, tuned: Path) -> None:
        self._inventory, self._profiles = inventory, profiles
        weights = read_packed(tuned, "sense.")
        self._learnt = weights.pop("learnt")
        self._features = LearntFeatures(bytes(weights.pop("names")).decode().split("\n"), inventory)
        # In single precision, the last digits would depend on which senses are made together.
        self._layers = {name: values.T.astype(np.float64) for name, values in weights.items()}
        count = inventory.synsets.height
        self._vectors = np.zeros((count, self._learnt.shape[1]), np.float32)
        self._topics = np.zeros((count, DIMENSIONS), np.float32)
        self._is_made = np.zeros(count, np.bool_)

    def scores(self, contexts: Floats, rows: Ints, numbers: Ints) -> Floats:
        """How well `contexts[rows[i]]` fits the synset `numbers[i]`, as a log likelihood."""
        self._make(numbers)
        return cosines(contexts.astype(np.float32), rows, self._vectors, numbers)

    def topic_cosines(self, topics: Floats, rows: Ints, numbers: Ints) -> Floats:
        """The same for static embeddings, which tell only what a text is about."""
        self._make(numbers)
        return cosines(unit(topics.astype(np.float32)), rows, self._topics, numbers)

    def _make(self, numbers: Ints) -> None:
        layers = self._layers
        for batch in batched(np.unique(numbers[~self._is_made[numbers]]), _AT_ONCE):
            views = embedded_views(new := np.array(batch), self._inventory, self._profiles)
            inputs = views.reshape(len(new), -1).astype(np.float64)
            hidden = np.maximum(inputs @ layers["hidden.weight"] + layers["hidden.bias"], 0)
            direct = inputs @ layers["direct.weight"] + layers["direct.bias"]
            learnt = self._features.of(new) @ self._learnt
            self._vectors[new] = direct + hidden @ layers["output.weight"] + learnt
            self._topics[new] = unit(np.einsum("svd,v->sd", views, _TOPIC_WEIGHTS))
            self._is_made[new] = True
