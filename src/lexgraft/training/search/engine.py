"""An ordinary BM25 engine over a collection, and the baselines that expansion is compared with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

import bm25s
import numpy as np
import polars as pl
import Stemmer
from scipy.sparse import csc_array

from lexgraft.apps.expansion.ranking import best
from lexgraft.apps.expansion.words import content_words
from lexgraft.apps.queries.terms import QueryTerms
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.schemas import SENSES
from lexgraft.core.tables import Tables

Weights = dict[int, float]  # by the engine's number for a stem

_RM3_DOCUMENTS, _RM3_TERMS, _RM3_SHARE = 10, 10, 0.5  # as in Anserini
_SYNONYM_WEIGHT = 0.3


class Engine:
    """bm25s with k1 1.2, b 0.75, Snowball stems and its own English stop words."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._stemmer = Stemmer.Stemmer("english")
        stemmed = self._stemmed(texts)
        self._numbers = {stem: at for at, stem in enumerate(sorted(set().union(*stemmed)))}
        self._documents = [[self._numbers[stem] for stem in stems] for stems in stemmed]
        index = bm25s.BM25(k1=1.2, b=0.75)
        index.index((self._documents, dict(self._numbers)), show_progress=False)
        parts = tuple(index.scores[name] for name in ("data", "indices", "indptr"))
        self._scores = csc_array(parts, shape=(len(texts), len(parts[2]) - 1))
        self._found = cache(self._numbers_of)

    def weights(self, terms: Iterable[tuple[str, float]]) -> Weights:
        """The engine has no phrases, so each word of a term gets the term's weight."""
        weights: Weights = defaultdict(float)
        for term, weight in terms:
            for number in self._found(term):
                weights[number] += weight
        return weights

    def scores(self, weights: Weights) -> Floats:
        return np.asarray(self._scores[:, list(weights)] @ np.array(list(weights.values())))

    def table(self, terms: Sequence[str], documents: Ints) -> Floats:
        """What each term, a row, gives to each of these documents."""
        found = [self._found(term) for term in terms]
        owners = np.repeat(np.eye(len(terms)), list(map(len, found)), axis=1)
        return np.asarray(owners @ self._scores[:, list(chain(*found))][documents].toarray().T)

    def plain(self, text: str) -> Weights:
        """The query as typed, less the function words that expansion drops too."""
        return self.weights((word, 1.0) for word in content_words(text))

    def rm3(self, text: str) -> Weights:
        """The query mixed with a relevance model of its best documents."""
        query = self.plain(text)
        scores, model = self.scores(query), np.zeros(len(self._numbers))
        for document in best(scores, _RM3_DOCUMENTS):
            numbers = self._documents[document]
            np.add.at(model, numbers, scores[document] / len(numbers))
        # As in Anserini, a word that over a tenth of the documents hold is a stop word.
        model *= np.diff(self._scores.indptr)[: len(model)] <= len(self._documents) / 10
        chosen, length = best(model, _RM3_TERMS), sum(query.values())
        mixed = Counter({at: (1 - _RM3_SHARE) * count / length for at, count in query.items()})
        mixed.update({at: _RM3_SHARE * model[at] / model[chosen].sum() for at in chosen.tolist()})
        return dict(mixed)

    def _numbers_of(self, term: str) -> list[int]:
        return [self._numbers[stem] for stem in self._stemmed([term])[0] if stem in self._numbers]

    def _stemmed(self, texts: Sequence[str]) -> list[list[str]]:
        settings = {"stopwords": "en", "return_ids": False, "show_progress": False}
        return list(bm25s.tokenize(list(texts), stemmer=self._stemmer, **settings))


class PlainWordnet:
    """Expansion with every synonym of every sense that the wordnet itself has."""

    def __init__(self, wordnet: Tables, terms: QueryTerms) -> None:
        members = wordnet.read(SENSES).group_by("synset").agg(pl.col("word"))
        self._members: dict[str, list[str]] = dict(members.iter_rows())
        self._terms = terms

    def synsets(self, text: str) -> list[list[str]]:
        """Those of each of the query's terms."""
        return [
            [sense.synset for sense in term.senses if sense.synset in self._members]
            for term in self._terms(text)
        ]

    def weights(self, engine: Engine, text: str) -> Weights:
        words = [word for one in chain(*self.synsets(text)) for word in self._members[one]]
        synonyms = engine.weights((word, 1) for word in words)
        return dict.fromkeys(synonyms, _SYNONYM_WEIGHT) | engine.plain(text)
