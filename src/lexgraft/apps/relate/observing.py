"""Everything that the model is told of a pair."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexgraft.apps.comparing.batches import Batch, Columns, as_words
from lexgraft.apps.comparing.edges import classes
from lexgraft.apps.comparing.vectors import GlossVectors
from lexgraft.apps.comparing.weights import overlaps
from lexgraft.apps.relate.counts import text_counts
from lexgraft.apps.relate.cues import Sightings, sightings
from lexgraft.apps.relate.glosses import gloss_features
from lexgraft.apps.relate.likeness import likenesses
from lexgraft.apps.relate.pairs import Pairs
from lexgraft.apps.relate.paths import Paths
from lexgraft.apps.relate.terms import Term
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.vectors import cosines
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory

# Marks in a feature's name: it needs the graph's edges; it needs vectors learnt from the text.
BY_EDGES, LEARNT = "[edges]", "[learnt]"

_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "a", "anti", "de", "mis")


class Observed(NamedTuple):
    """The arrays have a row to a pair."""

    names: tuple[str, ...]  # of the features
    features: NDArray[np.float32]
    counts: Ints
    vectors: NDArray[np.float16]  # by the pair's two terms, by dimensions

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        names, *arrays = zip(*parts, strict=True)
        return cls(names[0], *map(np.concatenate, arrays))

    def only(self, rows: slice | NDArray[np.bool_]) -> Self:
        return type(self)(self.names, self.features[rows], self.counts[rows], self.vectors[rows])

    def marked(self, mark: str) -> NDArray[np.bool_]:
        return np.array([mark in name for name in self.names])

    def without_edges(self) -> Self:
        return self._replace(features=self.features * ~self.marked(BY_EDGES))


class Observer:
    def __init__(
        self, inventory: Inventory, paths: Paths, vectors: GlossVectors, evidence: Evidence
    ) -> None:
        self._inventory, self._paths = inventory, paths
        self._vectors, self._evidence = vectors, evidence
        self._classes = {
            column: classes(inventory.synsets[column].fill_null("none"))
            for column in ("pos", "lexfile")
        }

    def pairs(self, batch: Batch, terms: Mapping[str, Term]) -> Pairs:
        return Pairs(batch, terms, self._inventory.synsets.height)

    def __call__(self, pairs: Pairs) -> tuple[Observed, list[Sightings]]:
        """What is observed of the pairs, and the sightings that their patterns come from."""
        paths, kin = self._paths.reach(pairs)
        quick, learnt = likenesses(pairs, kin, self._vectors)
        word_vectors = self._inventory.encoder(pairs.words)
        own_glosses, kin_glosses = gloss_features(pairs, kin, self._inventory)
        of_edges = {
            **self._paths.features(pairs, paths),
            **kin_glosses,
            **quick.of_kin(),
            **_marked(learnt.of_kin(), LEARNT),
            "shown": np.ones(len(pairs.a)),
        }
        features = {
            "sentence model": cosines(word_vectors, pairs.a, word_vectors, pairs.b),
            **self._senses(pairs),
            **_spelling(pairs),
            **own_glosses,
            **quick.own(),
            **_marked(learnt.own(), LEARNT),
            **_marked(of_edges, BY_EDGES),
        }

        words = as_words(pairs.words, pairs.a, pairs.b)
        seen = sightings(words, self._evidence)
        vectors = np.hstack([word_vectors, quick.glosses], dtype=np.float16)
        observed = Observed(
            tuple(features),
            np.array(list(features.values()), np.float32).T,
            text_counts(words, seen, self._evidence),
            vectors[np.column_stack([pairs.a, pairs.b])],
        )
        return observed, seen

    def _senses(self, pairs: Pairs) -> Columns:
        """How each term's use divides among parts of speech and lexicographer files."""
        shares = {"senses": np.log1p(np.diff(pairs.senses.indptr))}
        roots = pairs.senses.holding(np.sqrt(pairs.senses.data))
        same = pairs.intersections("same sense", pairs.senses, pairs.senses)
        same["same use"] = overlaps(roots, pairs.a, roots, pairs.b)
        for column, (names, members) in self._classes.items():
            by_class = np.sqrt((pairs.meanings @ members).matrix().toarray())
            shares |= {
                f"{column} {name}": share for name, share in zip(names, by_class.T, strict=True)
            }
            same[f"same {column}"] = (by_class[pairs.a] * by_class[pairs.b]).sum(axis=1)
        return pairs.each(shares) | same


def _marked(columns: Columns, mark: str) -> Columns:
    return {f"{name} {mark}": column for name, column in columns.items()}


def _spelling(pairs: Pairs) -> Columns:
    words = np.array(pairs.words, object)

    def compared(test: Callable[[str, str], float], starts: Ints, ends: Ints) -> Floats:
        return np.fromiter(map(test, words[starts], words[ends]), np.float32)

    def negates(a: str, b: str) -> bool:
        return a.endswith(b) and a.removesuffix(b) in _NEGATIONS

    def shared_opening(a: str, b: str) -> float:
        return sum(a[:n] == b[:n] for n in range(3, min(len(a), len(b), 6) + 1)) / 4

    return {
        "same opening": compared(shared_opening, pairs.a, pairs.b),
        **pairs.both_ways("negates", partial(compared, negates)),
        **pairs.both_ways("ends in", partial(compared, str.endswith)),
    }
