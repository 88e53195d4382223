"""Words as a search engine sees them."""

import re
from functools import lru_cache

import Stemmer

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.spelling import as_word
from lexgraft.uses.query_terms import tokens_of

_NO_ACRONYMS = ("A", "I", "AND", "OR", "NOT")
_LETTER = re.compile(r"(?<!['’.])[b-hj-z](?![\w.])", re.IGNORECASE)  # vitamin d; not it's or e.g.
# What prose and requests on any subject use. In a query they weigh less, and none is ever added.
_FILLER = """
    able according actually al almost already always anything apparently appear available become
    briefly certain come concern consider deal describe discuss due else enough especially et etc
    even ever exist far few find found further furthermore get give given go hence however include
    indicate interested involve just keep kind know known last later least less let likely made
    mainly make many mention moreover most mostly much namely necessary need never now obtain often
    once one ones only other otherwise own particular pertain please possible present previously
    propose provide quite rather really regard relate report respect result said same say see seem
    several show shown simply something sometimes still suggest take taken tell therefore thing
    three thus together try two unable use usual various want way well whatever wish yet
"""


@lru_cache(100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and a new one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


_FILLER_STEMS = frozenset(map(stem, _FILLER.split()))


def content_words(text: str) -> list[str]:
    """A text's words in lower case, without function words. Capitals mark an acronym.

    >>> content_words("The price of IT in the US")
    ['price', 'it', 'us']
    >>> content_words("a child's vitamin d, e.g. drops")
    ['child', 'vitamin', 'd', 'drops']
    """
    shouted, words = text.isupper(), []
    for token in tokens_of(text):
        written = token[0]
        is_acronym = written.isupper() and not shouted and written not in _NO_ACRONYMS
        if (
            written.lower() not in FUNCTION_WORDS
            or is_acronym
            or _LETTER.match(text, token.start())
        ):
            words += as_word(written).split()
    return words


def is_filler(word: str) -> bool:
    return stem(word) in _FILLER_STEMS


def is_topical(word: str) -> bool:
    """Whether a word can tell what a text is about.

    >>> [word for word in ("flutter", "discussed", "1958", "x") if is_topical(word)]
    ['flutter']
    """
    return word[0].isalpha() and len(word) > 1 and not (word in FUNCTION_WORDS or is_filler(word))


@lru_cache(100_000)
def stems_of(term: str) -> frozenset[str]:
    return frozenset(map(stem, content_words(term)))
