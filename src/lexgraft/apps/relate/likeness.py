"""Features from the vectors of the two words, of their glosses, and of their relatives' glosses."""

from collections.abc import Sequence

import numpy as np

from lexgraft.apps.comparing.batches import Columns
from lexgraft.apps.comparing.vectors import CORPUS, QUICK, GlossVectors, crossed
from lexgraft.apps.comparing.weights import Weights
from lexgraft.apps.relate.pairs import Pairs
from lexgraft.core.vectors import Vectors, unit

_SENSES = [f"sense {place}" for place in range(4)]  # of each term, that are compared one by one


class Likeness:
    """In one space, the cosine of each view of A with each view of B."""

    def __init__(self, pairs: Pairs, views: dict[str, Vectors], kin: Sequence[str]) -> None:
        self._kin, self._views = kin, [*views, "blend"]
        units = np.empty((len(pairs.words), len(self._views), views["word"].shape[1]), np.float32)
        named = dict(zip(self._views, units.swapaxes(0, 1), strict=True))
        for name, view in views.items():
            named[name][:] = unit(view)
        named["blend"][:] = unit(named["gloss"] + sum(named[name] for name in kin) / 2)
        self.glosses, self._cosines = named["gloss"].copy(), crossed(units, pairs.a, pairs.b)

    def own(self) -> Columns:
        senses, word = [self._views.index(name) for name in _SENSES], self._views.index("word")
        from_a, from_b = self._cosines[:, senses], self._cosines.mT[:, senses]
        return {
            **self._between("word", "word"),
            **self._between("gloss", "gloss"),
            **self._between("gloss", "word"),
            "sense to sense": from_a[:, :, senses].max(axis=(1, 2)),
            "a:sense to word": from_a[:, :, word].max(axis=1),
            "b:sense to word": from_b[:, :, word].max(axis=1),
        }

    def of_kin(self) -> Columns:
        columns = self._between("blend", "blend")
        for name in self._kin:
            for other in ("word", "gloss", name):
                columns |= self._between(name, other)
        return columns

    def _between(self, one: str, other: str) -> Columns:
        name, start, end = f"{one} to {other}", self._views.index(one), self._views.index(other)
        forth, back = self._cosines[:, start, end], self._cosines[:, end, start]
        return {name: forth} if one == other else {f"a:{name}": forth, f"b:{name}": back}


def likenesses(
    pairs: Pairs, kin: dict[str, Weights], vectors: GlossVectors
) -> tuple[Likeness, Likeness]:
    """By static embeddings, and by those that the build learnt from its text."""
    weights = {"gloss": pairs.meanings, **kin, **_leading_senses(pairs)}
    sums = np.split(vectors.sums(Weights.stacked(list(weights.values()))), len(weights))
    views = {"word": vectors.of_texts(pairs.words), **dict(zip(weights, sums, strict=True))}
    quick, learnt = (
        Likeness(pairs, {name: view[:, space] for name, view in views.items()}, list(kin))
        for space in (QUICK, CORPUS)
    )
    return quick, learnt


def _leading_senses(pairs: Pairs) -> dict[str, Weights]:
    """Each term's likeliest sense, its next likeliest, and so on."""
    shares = (term.senses or term.head_senses for term in pairs.terms)
    ranked = [sorted(own, key=lambda number: (-own[number], number)) for own in shares]
    synsets = pairs.senses.width
    return {
        name: Weights.of([dict.fromkeys(own[place : place + 1], 1) for own in ranked], synsets)
        for place, name in enumerate(_SENSES)
    }
