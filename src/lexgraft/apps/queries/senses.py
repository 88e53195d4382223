"""Which sense each term of a search query means, from its usage and the rest of the query.

A query is too short for the disambiguator's signs, and has a millisecond to spare.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexgraft.apps.queries.meanings import Meanings
from lexgraft.apps.queries.terms import Term
from lexgraft.apps.readers import Readers
from lexgraft.core.models import load_model
from lexgraft.core.scorer import Scorer
from lexgraft.text.function_words import FUNCTION_WORDS

_BEFORE_A_VERB = re.compile(r"\b(?:to|i|you|we|they|not|can|should|will)\s+$", re.IGNORECASE)
_AFTER_A_VERB = re.compile(r"\s+(?:an?|the|my|your)\b", re.IGNORECASE)
_REACH = 20  # characters either side of a term in which to look for signs


class QuerySenses:
    MODEL = Path(__file__).parent / "models/query_senses.json"
    FEATURES: tuple[str, ...] = (
        *("log_usage", "fit", "noun", "capital_name"),
        *("verb_as_verb", "opening_verb", "stray_verb", "modifier", "stray_adjective"),
    )

    def __init__(self, readers: Readers) -> None:
        self._meanings, self._encoder = readers.one(Meanings), readers.encoder

    def __call__(
        self, text: str, terms: Sequence[Term], scorer: Scorer | None = None
    ) -> list[dict[str, float]]:
        """Each term's synsets with their probabilities, the likeliest first."""
        chosen = {}
        if unclear := [term for term in terms if self._is_unclear(text, term)]:
            scorer = scorer or load_model(self.MODEL, Scorer.read)
            log_odds = iter(scorer.log_odds(self.features(text, unclear)).tolist())
            chosen = {one: _ranked(one, list(islice(log_odds, len(one.senses)))) for one in unclear}
        return [dict(chosen.get(term, term.senses)) for term in terms]

    def features(self, text: str, terms: Sequence[Term]) -> NDArray[np.float64]:
        """A row of FEATURES to each sense of each term."""
        contexts = self._encoder.quick([without(text, term) for term in terms])
        rows: list[tuple[float, ...]] = []
        vectors = iter(
            self._meanings.vectors([one.synset for term in terms for one in term.senses])
        )
        for term, context in zip(terms, contexts, strict=True):
            rows += self._describe(text, term, [next(vectors) @ context for _ in term.senses])
        return np.array(rows, float)

    def _is_unclear(self, text: str, term: Term) -> bool:
        """Whether to ask the model. If not, a term's senses are as likely as they are used."""
        return len(term.senses) > 1

    def _describe(
        self, text: str, term: Term, fits: Sequence[float]
    ) -> Iterator[tuple[float, ...]]:
        before = text[max(term.start - _REACH, 0) : term.start]
        like_verb = bool(_BEFORE_A_VERB.search(before) or _AFTER_A_VERB.match(text, term.end))
        is_bare = term.text.lower() == term.word  # "passes" and "running" may well be verbs
        verb_signs = like_verb, not term.start, is_bare and term.start > 0 and not like_verb
        following = text[term.end : term.end + _REACH].lower().split()[:1]
        modifies = bool(following) and following[0] not in FUNCTION_WORDS
        # Titles and shouting have capitals too, but then no word of the query lacks one.
        capital = term.text[0].isupper() and re.search(r"\b[a-z]{4}", text) is not None
        for (synset, usage), fit in zip(term.senses, fits, strict=True):
            pos = synset[-1]
            yield (
                math.log(usage + 1e-3),
                fit,
                pos == "n",
                capital and self._meanings.is_instance(synset),
                *(verb_signs if pos == "v" else (False, False, False)),
                *((modifies, not modifies) if pos in "as" else (False, False)),
            )


def _ranked(term: Term, log_odds: Sequence[float]) -> list[tuple[str, float]]:
    highest = max(log_odds)
    odds = [math.exp(one - highest) for one in log_odds]
    total, pairs = sum(odds), zip(term.senses, odds, strict=True)
    chances = [(sense.synset, round(one / total, 6)) for sense, one in pairs]
    return sorted(chances, key=lambda pair: -pair[1])


def without(text: str, term: Term) -> str:
    """The rest of the query."""
    return f"{text[: term.start]} {text[term.end :]}".strip()
