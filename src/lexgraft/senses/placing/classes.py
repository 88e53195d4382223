"""Class embeddings: how likely each synset is as the hypernym, given a whole definition."""

import numpy as np
import polars as pl
from scipy.special import logsumexp

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.packed import read_packed
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.reader import SHIPPED_READER
from lexgraft.wsd.sense_inputs import LearntFeatures

_QUERIES_AT_ONCE = 512


def hypernyms_in(inventory: Inventory) -> Ints:
    """The synsets that have others below them, which is where most new ones go too."""
    visible = (~inventory.synsets["hidden"]).cast(pl.Float32).to_numpy()
    return np.flatnonzero(visible @ inventory.parents)


class ClassEmbeddings:
    """One is made of the synset's gloss, and of learnt vectors of it and its ancestors."""

    def __init__(self, inventory: Inventory, glosses: Glosses) -> None:
        self._weights, self._glosses = read_packed(SHIPPED_READER, "class."), glosses
        self._features = LearntFeatures(
            bytes(self._weights["names"]).decode().split("\n"), inventory
        )
        self._hypernyms = hypernyms_in(inventory)
        if not len(self._hypernyms):
            self._hypernyms = np.arange(inventory.synsets.height)
        learnt = self._features.of(self._hypernyms).sum(axis=0) > 0
        self.is_unfamiliar = bool(learnt.mean() < 0.5)  # it has no sense keys, or is a small part
        self._vectors = self._of(self._hypernyms)
        self._pos = inventory.synsets["pos"].gather(self._hypernyms)

    def likeliest(self, queries: Floats, count: int) -> tuple[pl.DataFrame, Floats]:
        """Each `term`'s best `number`s with their `share`; and the log of its total odds."""
        count, parts, totals = min(count, len(self._hypernyms)), [], []
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            scores = queries[start : start + _QUERIES_AT_ONCE] @ self._vectors.T
            best = np.argpartition(scores, -count)[:, -count:]
            scores = np.take_along_axis(scores, best, 1)
            totals.append(logsumexp(scores, axis=1))
            found = {
                "term": np.arange(start, start + len(best), dtype=np.uint32).repeat(count),
                "number": self._hypernyms[best].ravel().astype(np.uint32),
                "pos": self._pos.gather(best.ravel()),
                "share": np.exp(scores - totals[-1][:, None]).ravel().round(5),
            }
            parts.append(pl.DataFrame(found))
        return pl.concat(parts).sort("term", "number"), np.concatenate(totals)

    def scores(self, queries: Floats, rows: Ints, numbers: Ints) -> Floats:
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.asarray(np.einsum("ij,ij->i", queries[rows], self._of(distinct)[places]))

    def _of(self, numbers: Ints) -> Floats:
        own = self._glosses.of(numbers).astype(np.float64) @ self._weights["gloss"]
        return np.asarray(own + self._features.of(numbers) @ self._weights["learnt"])
