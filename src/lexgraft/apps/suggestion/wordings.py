"""The ways to say a query with one word in one sense, and which of them are worth offering."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexgraft.apps.queries.terms import Term
from lexgraft.apps.suggestion.focus import Reading
from lexgraft.apps.suggestion.grammar import inflected_like, is_modified, labelled, reworded
from lexgraft.apps.suggestion.substitutes import Kind, Substitute, Substitutes
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.text.keys import name_key

_MOST_TRIED = 12
_WORTH = {Kind.WORK: 1.5, Kind.SYNONYM: 1.0, Kind.NARROWER: 0.7}
_LEAST_COSINE = {Kind.WORK: 0.6, Kind.SYNONYM: 0.6, Kind.NARROWER: 0.7}  # with the query
_USES_OF_HALF_WORTH = 4


class Wording(NamedTuple):
    worth: float
    query: str
    kind: Kind


class Wordings:
    def __init__(self, tables: Tables, encoder: Encoder) -> None:
        self._tables, self._substitutes = tables, Substitutes(tables)
        # What searchers type stays out of the encoder's cache.
        self._vector = encoder.one
        self._query_vector = lru_cache(1)(encoder.one)

    def label(self, query: str, term: Term, sense: str) -> str | None:
        """Even a noun with no other name can be told from its namesakes, by its hypernym."""
        lemmas = [one.lemma for one in self._substitutes(sense, [Kind.LABEL])]
        if not (lemmas and sense.endswith("n")):
            return None
        said = set(query.lower().split())
        label = min(lemmas, key=lambda lemma: not said.isdisjoint(lemma.lower().split()))
        return labelled(query, term, label)

    def best(
        self, query: str, reading: Reading, sense: str, label: str | None, most: int
    ) -> list[Wording]:
        """The best first, and then the `label` if there is room for it."""
        term, meaning = reading.term, sense
        if reading.phrase and reading.is_head:
            term, meaning = reading.phrase, reading.phrase.senses[0].synset
        ranked: list[Wording] = []
        originals = None
        for worth, text, kind in self._tried(query, term, meaning, sense[-1].replace("s", "a")):
            if len(ranked) == most and worth < ranked[-1].worth:
                break  # the sentence model can only lower a worth, and asking it takes the time
            if originals is None:
                labels = [self._vector(label)] if label else []
                originals = np.array([self._query_vector(query), *labels])
            cosine = float((originals @ self._vector(text)).max())
            # A word alone has no meaning to keep but its sense, which every substitute keeps.
            if cosine >= _LEAST_COSINE[kind] or term.text == query:
                ranked = _distinct([*ranked, Wording(worth * cosine**3, text, kind)])[:most]
        if label:
            ranked.append(Wording(ranked[-1].worth if ranked else 1, label, Kind.LABEL))
        return ranked[:most]

    def _tried(self, query: str, term: Term, synset: str, pos: str) -> Iterator[Wording]:
        """The query with each substitute that fits into it, the worthiest first."""
        kinds = [Kind.WORK, Kind.SYNONYM]
        if pos == "n" and not is_modified(query, term):
            kinds.append(Kind.NARROWER)
        for one in sorted(self._substitutes(synset, kinds), key=_worth, reverse=True)[:_MOST_TRIED]:
            phrase = inflected_like(term, one.lemma, pos, self._tables)
            text = phrase and reworded(query, term, phrase)
            if text and name_key(text) != name_key(query):
                yield Wording(_worth(one), text, one.kind)


def _distinct(wordings: list[Wording]) -> list[Wording]:
    """The best of those that differ only in case, the best first."""
    return sorted({one.query.lower(): one for one in sorted(wordings)}.values(), reverse=True)


def _worth(substitute: Substitute) -> float:
    """What the text hardly uses is no natural thing to search for."""
    uses = substitute.uses + 0.5
    currency = uses / (uses + _USES_OF_HALF_WORTH) * (1 + math.log1p(uses) / 10)
    return _WORTH[substitute.kind] * currency * (1 + substitute.weight) / 2
