"""A slower and surer choice of a query's senses, since a suggestion shows its sense to a person."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexgraft.apps.queries.senses import QuerySenses, without
from lexgraft.apps.queries.terms import Term
from lexgraft.apps.readers import Readers
from lexgraft.core.vectors import Vectors, unit
from lexgraft.evidence.word_vectors import WordVectors
from lexgraft.text.function_words import FUNCTION_WORDS

_WORD = re.compile(r"\w+")


class CloseReading(QuerySenses):
    MODEL = Path(__file__).parent / "models/close_reading.json"
    FEATURES = (*QuerySenses.FEATURES, "sentence", "company", "own_words", "neighbours_words")

    def __init__(self, readers: Readers) -> None:
        super().__init__(readers)
        self._word_vectors = WordVectors(readers.steps["vectors"])
        self.query_vector = lru_cache(1)(self._encoder.one)  # rewording the query needs it again

    def features(self, text: str, terms: Sequence[Term]) -> NDArray[np.float64]:
        glosses = [self._meanings.gloss(sense.synset) for term in terms for sense in term.senses]
        rests = [without(text, term) for term in terms]
        described = [self._described(term) for term in terms]
        vectors = self._word_vectors.of_texts([*rests, *chain(*described)])
        contexts = vectors[: len(terms)].repeat([len(term.senses) for term in terms], axis=0)
        company = unit(vectors[len(terms) :: 2] + vectors[len(terms) + 1 :: 2])
        return np.column_stack(
            [
                super().features(text, terms),
                self._encoder(glosses) @ self.query_vector(text),
                (company * contexts).sum(axis=1),
                np.concatenate(list(map(self._nearest_words, rests, described))).reshape(-1, 2),
            ]
        )

    def _is_unclear(self, text: str, term: Term) -> bool:
        return super()._is_unclear(text, term) and any(_content_words(without(text, term)))

    def _described(self, term: Term) -> list[str]:
        """Two texts for each sense: its description and its surroundings."""
        # All of them have the word itself, which would drown what sets them apart.
        itself = re.compile(rf"\b{re.escape(term.word)}s?\b", re.IGNORECASE)
        kinds = (self._meanings.description, self._meanings.surroundings)
        return [itself.sub("", text_of(one.synset)) for one in term.senses for text_of in kinds]

    def _nearest_words(self, rest: str, texts: Sequence[str]) -> Vectors:
        """How near each text's nearest word comes to each word of `rest`, on average."""
        asked, offered = sorted(_content_words(rest)), list(map(_content_words, texts))
        places = dict(zip(sorted(set().union(*offered)), count()))
        vectors = self._encoder.quick([*asked, *places])
        cosines = vectors[len(asked) :] @ vectors[: len(asked)].T
        rows = [places[word] for word in chain(*offered)]
        starts = np.cumsum([0, *map(len, offered)])[:-1]
        return np.asarray(np.maximum.reduceat(cosines[rows], starts).mean(axis=1))


def _content_words(text: str) -> set[str]:
    """A text with none has the empty word, which is like no other."""
    return set(_WORD.findall(text.lower())) - FUNCTION_WORDS or {""}
