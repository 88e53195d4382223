"""Which of a query's words is the one to reword: the one that a searcher could mean two ways."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexgraft.apps.queries.meanings import Meanings
from lexgraft.apps.queries.senses import sense_probabilities, without
from lexgraft.apps.queries.terms import QueryTerms, Term
from lexgraft.apps.suggestion.rarity import RARITY
from lexgraft.core.schemas import EDGES
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.wsd.disambiguator import Disambiguator

FEATURES = (
    *("spread", "concrete_spread", "shift", "sureness", "fit", "rarity", "noun", "concrete"),
    *("capital", "last", "inflected", "in_phrase", "head", "idiom"),
)
_ABSTRACT = ("act", "attribute", "cognition", "event", "feeling", "process", "relation", "state")


class Reading(NamedTuple):
    """A word of a query, with the probability of each of its senses, the likeliest first."""

    term: Term
    probabilities: dict[str, float]
    phrase: Term | None = None  # that it is a part of
    is_head: bool = False  # the phrase names a kind of it, as "traffic jam" does of jam
    is_idiom: bool = False  # the phrase is not defined by it, as a hot dog is by no dog


class Focus:
    def __init__(self, terms: QueryTerms, wsd: Disambiguator, meanings: Meanings) -> None:
        self._terms, self._wsd, self._meanings = terms, wsd, meanings
        self._encoder, self._tables = wsd.inventory.encoder, wsd.inventory.tables
        self._rarity = self._tables.sorted_rows(RARITY)

    def readings(self, text: str) -> list[Reading]:
        """The query's known terms, and the words of those that are phrases."""
        inner = {term: list(self._words_of(term)) for term in self._terms(text) if term.senses}
        terms = [*inner, *chain(*inner.values())]
        probabilities = dict(zip(terms, sense_probabilities(text, terms, self._wsd), strict=True))
        found = []
        for term, words in inner.items():
            parts = [
                self._in_phrase(word, probabilities[word], term) for word in words if word.senses
            ]
            # The head of a phrase is reworded as the whole phrase.
            has_head = any(part.is_head for part in parts)
            found += parts if has_head else [Reading(term, probabilities[term]), *parts]
        return found

    def features(self, text: str, readings: Sequence[Reading]) -> NDArray[np.float64]:
        rows = [self._describe(text, one) for one in readings]
        return np.array(rows, np.float64).reshape(-1, len(FEATURES))

    @cached_property
    def _hierarchy(self) -> Hierarchy:
        columns = ("source", "relation", "target", "source_lemma")
        return Hierarchy(self._tables.scan(EDGES).select(columns).collect())

    def _words_of(self, phrase: Term) -> Iterator[Term]:
        for part in re.finditer(r"\S+", phrase.text) if " " in phrase.text else ():
            start = phrase.start + part.start()
            for word in self._terms(part[0]):
                yield word._replace(start=word.start + start, end=word.end + start)

    def _in_phrase(self, word: Term, probabilities: dict[str, float], phrase: Term) -> Reading:
        meanings = [sense.synset for sense in phrase.senses]
        above = self._hierarchy.ancestors(*meanings)
        if kinds := {
            sense: chance + 1e-6 for sense, chance in probabilities.items() if sense in above
        }:
            settled = {sense: chance / sum(kinds.values()) for sense, chance in kinds.items()}
            return Reading(word, settled, phrase, is_head=True)
        is_literal = any(
            word.word in (self._meanings.definition(one) or "").lower() for one in meanings
        )
        return Reading(word, probabilities, phrase, is_idiom=not is_literal)

    def _describe(self, text: str, reading: Reading) -> tuple[float, ...]:
        term = reading.term
        synsets = [sense.synset for sense in term.senses]
        usage = np.array([sense.usage for sense in term.senses])
        likely = np.array([reading.probabilities.get(synset, 0) for synset in synsets])
        vectors = self._meanings.vectors(synsets)
        apart = 1 - vectors @ vectors.T
        is_noun = np.array([synset.endswith("n") for synset in synsets])
        files = map(self._meanings.lexfile, synsets)
        concrete = is_noun & [file.removeprefix("noun.") not in _ABSTRACT for file in files]
        [(rarity,)] = self._rarity(term.word)

        def spread(weights: NDArray[np.float64]) -> float:
            return float(weights @ apart @ weights / max(weights.sum() ** 2, 1e-9))

        return (
            spread(np.sqrt(usage)),
            spread(np.sqrt(usage) * concrete),
            float(usage @ apart @ likely),
            float(likely.max()),
            float(likely @ vectors @ self._encoder.static([without(text, term)])[0]),
            rarity,
            float(likely @ is_noun),
            float(likely @ concrete),
            term.text != term.text.lower(),
            term.end == len(text.rstrip()),
            term.text.lower() != term.word,
            reading.phrase is not None,
            reading.is_head,
            reading.is_idiom,
        )
