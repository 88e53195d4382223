"""Words as a search engine sees them."""

from functools import lru_cache

import Stemmer

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.spelling import as_word
from lexgraft.uses.query_terms import tokens_of

_NO_ACRONYMS = ("A", "I", "AND", "OR", "NOT")


@lru_cache(100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and a new one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def content_words(text: str) -> list[str]:
    """A text's words in lower case, without function words. Capitals mark an acronym.

    >>> content_words("The price of IT in the US")
    ['price', 'it', 'us']
    """
    shouted, words = text.isupper(), []
    for token in tokens_of(text):
        written, word = token[0], as_word(token[0])
        is_acronym = written.isupper() and not shouted and written not in _NO_ACRONYMS
        if is_acronym or word not in FUNCTION_WORDS:
            words += word.split()
    return words


@lru_cache(100_000)
def stems_of(term: str) -> frozenset[str]:
    return frozenset(map(stem, content_words(term)))
