"""A slower and surer choice of a query's senses, since a suggestion shows its sense to a person."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.vectors import unit
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.senses.scorer import Scorer
from lexgraft.uses.queries.senses import QuerySenses, without
from lexgraft.uses.queries.terms import Term
from lexgraft.uses.readers import Readers


class CloseReading(QuerySenses):
    MODEL = Path(__file__).parent / "models/close_reading.json"
    FEATURES = (*QuerySenses.FEATURES, "sentence", "company", "own_words", "neighbours_words")

    def __init__(self, readers: Readers) -> None:
        super().__init__(readers)
        self._word_vectors = WordVectors(readers.steps["vectors"])

    def __call__(
        self, text: str, terms: Sequence[Term], scorer: Scorer | None = None
    ) -> list[dict[str, float]]:
        """With no other word to go by, a term's senses are as likely as they are used."""
        return [
            chances if any(_content_words(without(text, term))) else dict(term.senses)
            for term, chances in zip(terms, super().__call__(text, terms, scorer), strict=True)
        ]

    def features(self, text: str, terms: Sequence[Term]) -> list[NDArray[np.float64]]:
        return [
            np.column_stack([quick, *self._likenesses(text, term)]) if term.senses else quick
            for term, quick in zip(terms, super().features(text, terms), strict=True)
        ]

    def _likenesses(self, text: str, term: Term) -> list[NDArray[np.float32]]:
        numbers = [self._numbers[sense.synset] for sense in term.senses]
        # Every sense's description has the word itself, which would drown what sets them apart.
        itself = re.compile(rf"\b{re.escape(term.word)}s?\b", re.IGNORECASE)
        own = [itself.sub("", self._descriptions[one]) for one in numbers]
        around = [itself.sub("", self._around(one)) for one in numbers]
        rest = without(text, term)
        glosses = self._encoder([self._glosses[one] for one in numbers])
        context, *described = self._word_vectors.of_texts([rest, *own, *around])
        company = unit(np.add(*np.split(np.array(described), 2)))
        return [
            glosses @ self._encoder.one(text),
            company @ context,
            *(self._nearest_words(rest, descriptions) for descriptions in (own, around)),
        ]

    def _nearest_words(self, rest: str, descriptions: Sequence[str]) -> NDArray[np.float32]:
        """How near each description's nearest word comes to each word of `rest`, on average."""
        asked = self._encoder.quick(_content_words(rest))
        offered = (self._encoder.quick(_content_words(text)) for text in descriptions)
        return np.array([(asked @ words.T).max(axis=1).mean() for words in offered])


def _content_words(text: str) -> list[str]:
    """A text with none has the empty word, which is like no other."""
    return sorted(set(re.findall(r"\w+", text.lower())) - FUNCTION_WORDS) or [""]
