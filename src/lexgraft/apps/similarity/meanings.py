"""What a term may mean: synsets, articles, or just what the text says round its mentions."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from math import sqrt

import polars as pl

from lexgraft.apps.comparing.articles import Articles
from lexgraft.apps.comparing.terms import Meaning, Term, Terms
from lexgraft.apps.notes import LONGEST_TERM
from lexgraft.core.schemas import Origin
from lexgraft.core.spelling import as_word
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.lookup import Lookup, Sense
from lexgraft.text.function_words import FUNCTION_WORDS, PREPOSITIONS

MOST_MEANINGS = 10

_OTHER_WORD = 0.3  # the prior of a verb's senses under a form that is a word too: building
_MODIFIER = 0.3  # the prior of a phrase's other words, beside its head


class TermFinder:
    """`mentions` reads the texts that nothing else knows."""

    def __init__(
        self,
        lookup: Lookup,
        inventory: Inventory,
        articles: Articles,
        mentions: Callable[[Sequence[str]], Terms],
    ) -> None:
        self._lookup, self._inventory, self.articles = lookup, inventory, articles
        self._fallbacks = (articles, partial(_from_words, lookup=lookup), mentions)

    def __call__(self, texts: Iterable[str | None], *, namesakes: bool = False) -> Terms:
        """The texts that mean something, each with its likeliest meanings by the first to know.

        With `namesakes`, a text that names synsets gets the articles of that name too.
        """
        asked = sorted(text for text in set(texts) if text and len(text) <= LONGEST_TERM)
        terms = _from_synsets(asked, self._lookup)
        if namesakes:
            for text, articles in self.articles(list(terms)).items():
                terms[text].meanings.extend(articles.meanings)
        for source in self._fallbacks:
            if left := [text for text in asked if text not in terms]:
                terms |= source(left)
        synsets = _numbers_and_glosses(terms, self._inventory)
        return {text: _likeliest(terms[text], synsets) for text in sorted(terms)}


def _numbers_and_glosses(terms: Terms, inventory: Inventory) -> dict[str, tuple[int, str]]:
    ids = list({one.synset for term in terms.values() for one in term.meanings if one.synset})
    numbers = inventory.numbers(pl.Series(ids, dtype=pl.String))
    glosses = inventory.synsets["text"].gather(numbers)
    return dict(zip(ids, zip(numbers, glosses, strict=True), strict=True))


def _likeliest(term: Term, synsets: dict[str, tuple[int, str]]) -> Term:
    """Each gloss once, in order."""

    def glossed(meaning: Meaning) -> Meaning:
        number, gloss = synsets[meaning.synset] if meaning.synset else (None, meaning.gloss)
        return meaning._replace(number=number, gloss=gloss)

    def order(meaning: Meaning) -> tuple[float, str, str, str]:
        return -meaning.prior, meaning.gloss, meaning.title or "", meaning.synset or ""

    by_gloss: dict[str, Meaning] = {}
    for meaning in sorted(map(glossed, term.meanings), key=order):
        by_gloss.setdefault(meaning.gloss, meaning)
    return term._replace(meanings=list(by_gloss.values())[:MOST_MEANINGS])


def _from_synsets(texts: Iterable[str], lookup: Lookup) -> Terms:
    named = lookup.terms(texts)
    return {
        text: _of_senses(term.senses, term.is_id) for text, term in named.items() if term.senses
    }


def _of_senses(senses: Sequence[Sense], is_id: bool) -> Term:
    # "Cars" is a film, but a plural first.
    is_own = [not sense.inflected and sense.origin == Origin.WORDNET for sense in senses]
    is_a_word = any(is_own)

    def prior(sense: Sense) -> float:
        use = sqrt(((sense.tagged or 0) + 1) / (sense.rank or 1)) + 2 * sqrt(sense.usage or 0)
        return use * _OTHER_WORD if is_a_word and sense.inflected and sense.pos != "n" else use

    priors = list(map(prior, senses))
    *_, word = max(zip(is_own, priors, (sense.word for sense in senses), strict=True))
    highest = max(priors)
    meanings = [
        Meaning(prior / highest, synset=sense.synset)
        for prior, sense in zip(priors, senses, strict=True)
    ]
    inflects = frozenset(sense.word for sense in senses if sense.inflected and not is_a_word)
    return Term(word, "id" if is_id else "synset", meanings, inflects)


def _from_words(texts: Sequence[str], lookup: Lookup) -> Terms:
    """A phrase means what its words do. A name does not."""
    phrases = {text: _parts(as_word(text)) for text in texts if not _is_name(text)}
    words = _from_synsets({word for parts in phrases.values() for word in parts}, lookup)

    def meanings(parts: dict[str, float]) -> list[Meaning]:
        return [
            meaning._replace(prior=meaning.prior * weight)
            for word, weight in parts.items()
            for meaning in words[word].meanings
        ]

    return {
        text: Term(as_word(text), "words", meanings(parts))
        for text, parts in phrases.items()
        if parts and parts.keys() <= words.keys()
    }


def _is_name(text: str) -> bool:
    """
    >>> _is_name("Jan van Rock"), _is_name("Rock van")
    (True, False)
    """
    words = text.split()
    return not any(word.islower() for word in words[:1] + words[-1:])


def _parts(phrase: str) -> dict[str, float]:
    """The weight of each content word. The head is the last before any preposition.

    >>> _parts("old map of the coast")
    {'old': 0.3, 'map': 1.0, 'coast': 0.3}
    """
    words = phrase.replace("-", " ").replace("'s ", " ").split()
    opening = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    content = (word for word in words if word not in FUNCTION_WORDS)
    return {word: 1.0 if [word] == opening[-1:] else _MODIFIER for word in content}
