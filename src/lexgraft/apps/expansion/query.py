"""Reading a query: all that can be known of it before any weight is chosen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexgraft.apps.expansion.background_frequency import EVERYDAY
from lexgraft.apps.expansion.neighbours import NEIGHBOURS, Neighbour
from lexgraft.apps.expansion.passages import Passages
from lexgraft.apps.expansion.ranking import best
from lexgraft.apps.expansion.words import content_words, stem, stems_of, typed_terms
from lexgraft.apps.queries.senses import sense_probabilities
from lexgraft.apps.queries.terms import QueryTerms, Sense, Term
from lexgraft.apps.queries.tokens import tokens_of
from lexgraft.core.arrays import Floats
from lexgraft.core.edges import SYNONYM
from lexgraft.core.spelling import as_word
from lexgraft.core.vectors import Vectors
from lexgraft.wsd.disambiguator import Disambiguator

# How many terms have their edges followed. Beside feedback, edges add little for their time.
_TERMS_FOLLOWED, _TERMS_FOLLOWED_WITH_PASSAGES = 4, 2
_MOST_SENSES, _LEAST_USAGE = 4, 0.02  # to choose among; each costs time when it is first met
_MOST_WORDS_ENCODED = 12  # the sentence model's time grows with them
_SYNONYMS_LIKENESS = 0.3  # at the least
_LEAST_SENSE = 0.5  # the probability of a sense whose edges are followed

Placed = tuple[Term, list[int]]  # a term, and the places of its words among the query's


class Lead(NamedTuple):
    """A way from a term of the query to another word."""

    term: Term
    place: int  # of the term's last word among the query's words
    synset: str
    sense: float  # the probability that the term means `synset`
    neighbour: Neighbour
    likeness: float  # of the two words' vectors

    @property
    def strength(self) -> float:
        found = self.neighbour
        # The vectors do not know that aspirin is acetylsalicylic acid, but the wordnet does.
        likeness = max(self.likeness, _SYNONYMS_LIKENESS if found.kind == SYNONYM else 0)
        return self.sense * found.weight * found.usage * likeness

    @property
    def path(self) -> str:
        found = self.neighbour
        edge = f"{'mined ' * found.mined}{found.relation}"
        return f"{as_word(self.term.text)} [{self.synset}] > {edge} > {found.word}"


@dataclass(frozen=True)
class Query:
    """`words` has one spelling of each stem; the arrays go with it."""

    typed: dict[str, bool]  # see `typed_terms`
    words: list[str]
    stems: list[str]
    repeats: Floats
    tagged: Floats  # how often the wordnet's corpus of everyday English has the stem
    phrases: dict[str, list[int]]  # and the places of their words
    leads: list[Lead]  # the strongest first
    vector: Vectors | None  # where the passages have vectors to compare it with


class QueryReader:
    def __init__(self, terms: QueryTerms, wsd: Disambiguator) -> None:
        self._terms, self._wsd, tables = terms, wsd, wsd.inventory.tables
        self._neighbours, self._encoder = tables.sorted_rows(NEIGHBOURS), wsd.inventory.encoder
        self._tagged: dict[str, int] = dict(tables.read(EVERYDAY).iter_rows())

    def __call__(self, text: str, passages: Passages | None) -> Query:
        # "To be or not to be" has only function words, and is searched for as it is.
        content, typed = content_words(text), typed_terms(text)
        written = content or list(typed)
        counts = Counter(map(stem, written))
        spelling = {stem(word): word for word in reversed(written)}
        stems, repeats = list(counts), np.array(list(counts.values()), float)
        words = [spelling[one] for one in stems]
        tagged = np.array([self._tagged.get(one, 0) if content else 0 for one in stems])

        importance = repeats / np.log(tagged + 3)
        if passages:
            numbers = passages.find(stems)
            topical = repeats * passages.rarity[numbers] * passages.burstiness[numbers]
            importance = np.where(numbers < 0, importance / 10, topical)
        is_compared = passages and passages.vectors is not None
        vector = self._encoder.one(_gist(text, words, importance)) if is_compared else None

        terms = self._placed_terms(text, stems)
        phrases = {as_word(term.text): at for term, at in terms if len(tokens_of(term.text)) > 1}
        ranked = sorted(terms, key=lambda term: -max(map(importance.item, term[1])))
        most = _TERMS_FOLLOWED_WITH_PASSAGES if passages else _TERMS_FOLLOWED
        leads = self._leads(text, ranked[:most])
        return Query(typed, words, stems, repeats, tagged, phrases, leads, vector)

    def _placed_terms(self, text: str, stems: Sequence[str]) -> list[Placed]:
        """Each term that has senses, once."""
        place = {one: at for at, one in enumerate(stems)}
        distinct = {as_word(term.text): term for term in self._terms(text) if term.senses}
        return [
            (term, places)
            for term in distinct.values()
            if (places := sorted(place[one] for one in stems_of(term.text) if one in place))
        ]

    def _leads(self, text: str, terms: Sequence[Placed]) -> list[Lead]:
        ways = list(self._ways(text, terms))
        if not ways:
            return []
        words = [word for term, *_, found in ways for word in (term.word, found.word)]
        vectors = self._encoder.static(words)
        likenesses = (vectors[::2] * vectors[1::2]).sum(axis=1).round(4).tolist()
        leads = [Lead(*way, likeness) for way, likeness in zip(ways, likenesses, strict=True)]
        return sorted(leads, key=lambda lead: -lead.strength)

    def _ways(
        self, text: str, terms: Sequence[Placed]
    ) -> Iterator[tuple[Term, int, str, float, Neighbour]]:
        likely = [term._replace(senses=_likely(term.senses)) for term, _ in terms]
        chosen = sense_probabilities(text, likely, self._wsd)
        for term, probabilities, (_, places) in zip(likely, chosen, terms, strict=True):
            synset, sense = next(iter(probabilities.items()))
            if sense >= _LEAST_SENSE:
                own = stems_of(term.text)
                for found in map(Neighbour._make, self._neighbours(synset)):
                    # Whatever has "general election" in it is found by "election" already.
                    if found.only_from in (None, term.word) and not own <= stems_of(found.word):
                        yield term, places[-1], synset, sense, found


def _gist(text: str, words: Sequence[str], importance: Floats) -> str:
    """A short query as it is, and the most telling words of a long one."""
    if len(text.split()) <= _MOST_WORDS_ENCODED:
        return text
    return " ".join(words[at] for at in sorted(best(importance, _MOST_WORDS_ENCODED)))


def _likely(senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
    return senses[:1] + tuple(one for one in senses[1:_MOST_SENSES] if one.usage >= _LEAST_USAGE)
