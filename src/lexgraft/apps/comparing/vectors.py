"""The vectors of synsets' glosses, and comparing terms that have several vectors each."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

import numpy as np

from lexgraft.apps.comparing.weights import Weights
from lexgraft.core.arrays import Ints
from lexgraft.core.vectors import DIMENSIONS, Vectors
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.lexicon.inventory import Inventory

# The columns of a text's static embedding, and of its vector by the words of the build's own text.
QUICK, CORPUS = slice(DIMENSIONS), slice(DIMENSIONS, None)

_GLOSSES_AT_ONCE = 5_000
_PAIRS_AT_ONCE = 64  # their vectors fit the processor's cache


class GlossVectors:
    """A synset's vector is made when it is first asked for, and then kept."""

    def __init__(self, inventory: Inventory, corpus: WordVectors) -> None:
        self.corpus = corpus
        self._encoder, self._glosses = inventory.encoder, inventory.synsets["text"]
        # Rows are filled from the top, so those that are never needed take no memory.
        self._kept = np.empty((len(self._glosses), DIMENSIONS + self.corpus.width), np.float32)
        self._row_of, self._filled = np.full(len(self._glosses), -1, np.int32), 0
        self._filling = Lock()

    def of_texts(self, texts: Sequence[str]) -> Vectors:
        """Two unit vectors side by side: `QUICK` and `CORPUS`."""
        return np.hstack([self._encoder.static(texts), self.corpus.of_texts(texts)])

    def sums(self, weights: Weights) -> Vectors:
        """For each row of weights on synsets, the weighted sum of their glosses' vectors."""
        return replace(weights, indices=self._rows(weights.indices)).mix(self._kept)

    def _rows(self, numbers: Ints) -> Ints:
        with self._filling:
            missing = np.unique(numbers[self._row_of[numbers] < 0])
            for start in range(0, len(missing), _GLOSSES_AT_ONCE):
                part = missing[start : start + _GLOSSES_AT_ONCE]
                rows = self._filled + np.arange(len(part))
                self._kept[rows] = self.of_texts(self._glosses.gather(part).to_list())
                self._row_of[part], self._filled = rows, self._filled + len(part)
        return self._row_of[numbers]


def crossed(views: Vectors, starts: Ints, ends: Ints) -> Vectors:
    """At [i, j, k], the cosine of `views[starts[i], j]` and `views[ends[i], k]`.

    >>> views = np.array([[[1, 0], [0, 1]], [[0, 1], [0, 0]]], np.float32)
    >>> crossed(views, np.array([0]), np.array([1])).tolist()
    [[[0.0, 0.0], [1.0, 0.0]]]
    """
    cosines = np.empty((len(starts), views.shape[1], views.shape[1]), np.float32)
    for start in range(0, len(starts), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        cosines[part] = views[starts[part]] @ views[ends[part]].mT
    return cosines
