"""A batch of pairs, with its terms as weights on synsets.

Features come as columns with a row to a pair. A name that starts with `a:` tells of A, or reads
from A to B, and `b:` is its mirror image. Any other is the same both ways round.
"""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from lexgraft.apps.comparing.batches import Batch, Columns
from lexgraft.apps.comparing.weights import Weights, overlaps
from lexgraft.apps.relate.labels import LABELS
from lexgraft.apps.relate.terms import Term
from lexgraft.core.arrays import Floats, Ints

_ANY = np.full(len(LABELS), True)
_ONLY = {label: np.isin(LABELS, label) for label in LABELS}


class Pairs:
    """`a` and `b` lead from each pair to its terms, which are the rows of everything else here."""

    def __init__(self, batch: Batch, terms: Mapping[str, Term], synsets: int) -> None:
        self.a, self.b = batch.first, batch.second
        self._starts, self._ends = np.r_[self.a, self.b], np.r_[self.b, self.a]
        self.terms = [terms[text] for text in batch.texts]
        self.words = [term.word for term in self.terms]
        self.senses = Weights.of([term.senses for term in self.terms], synsets)
        self.heads = Weights.of([term.head_senses for term in self.terms], synsets)
        self.meanings = self.senses + self.heads

    def possible(self) -> NDArray[np.bool_]:
        """Pairs by labels: what spelling alone does not rule out."""
        ends = zip(self.a.tolist(), self.b.tolist(), strict=True)
        return np.array([_possible(self.terms[a], self.terms[b]) for a, b in ends])

    def each(self, values: Mapping[str, Floats]) -> Columns:
        """Features that have a value to a term."""
        ends = {"a": self.a, "b": self.b}
        return {
            f"{end}:{name}": one[at] for end, at in ends.items() for name, one in values.items()
        }

    def both_ways(self, name: str, measure: Callable[[Ints, Ints], Floats]) -> Columns:
        """A feature that reads from one term to the other."""
        forth, back = measure(self._starts, self._ends).reshape(2, -1)
        return {f"a:{name}": forth, f"b:{name}": back}

    def intersections(self, name: str, one: Weights, other: Weights) -> Columns:
        """How strongly the weights of one term in `one` meet those of the other in `other`."""
        if one is other:
            return {name: strength(overlaps(one, self.a, one, self.b))}
        return self.both_ways(name, lambda a, b: strength(overlaps(one, a, other, b)))


def _possible(a: Term, b: Term) -> NDArray[np.bool_]:
    if a.base == b.base:
        two_senses = a.senses and b.senses and a.senses.keys().isdisjoint(b.senses)
        return ~_ONLY["synonym"] if two_senses else _ONLY["synonym"]
    if a.head == b.word:
        return _ONLY["hypernym"]
    return _ONLY["hyponym"] if b.head == a.word else _ANY


def strength(amounts: Floats) -> Floats:
    """From 0 to 1, with a step at 0: a tie between two rare senses is still a tie."""
    return np.asarray(0.3 * (amounts > 0) + 0.7 * np.minimum(amounts, 1) ** 0.25)
