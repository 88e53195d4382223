"""Words as a search engine sees them."""

import re
from functools import lru_cache

import Stemmer

from lexgraft.apps.queries.tokens import tokens_of
from lexgraft.core.spelling import as_word
from lexgraft.text.function_words import FUNCTION_WORDS

_NO_ACRONYMS = ("A", "I", "AND", "OR", "NOT")
_CHUNK = re.compile(r"[^\W_](?:.*[^\W_])?[\u0300-\u036f]*(?:\+\+|#)?")  # less the signs around it
_LETTER = re.compile(r"(?<!['’.])[b-hj-z](?![\w.])", re.IGNORECASE)  # vitamin d; not it's or e.g.
# What prose and requests on any subject use. In a query they may weigh less; none is ever added.
# They are words, not stems: "interested" is one, but "interest" is not.
FILLER = frozenset(
    """
    able according actually al almost already always anything apparently appear appears available
    become becomes briefly certain concerned concerning consider considered dealing describe
    described describes describing discuss discussed discusses discussing due else enough especially
    et etc even ever exist exists far few find found further furthermore get give given gives hence
    however include included includes including indicate indicated indicates interested involve
    involved involves involving just know known later least less likely made mainly make makes
    making many mentioned moreover most mostly much namely necessary need needed never now obtain
    obtained often once one ones only other others otherwise own particular particularly pertaining
    please possible presented presents previously propose proposed provide provided provides quite
    rather really regarding related relating reported said same say see seem seems seen several
    showed shown simply something sometimes still suggest suggested suggests take taken tell
    therefore thing things three thus together try two unable use used uses using usual usually
    various want way ways whatever wish yet
    """.split()  # noqa: SIM905
)


@lru_cache(100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and a new one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def content_words(text: str) -> list[str]:
    """A text's words in lower case, without function words. Capitals mark an acronym.

    >>> content_words("The price of IT in the US")
    ['price', 'it', 'us']
    >>> content_words("a child's vitamin d, e.g. drops")
    ['child', 'vitamin', 'd', 'drops']
    """
    is_shouted, words = text.isupper(), []
    for token in tokens_of(text):
        written = token[0]
        if (
            written.lower() not in FUNCTION_WORDS
            or (written.isupper() and not is_shouted and written not in _NO_ACRONYMS)
            or _LETTER.match(text, token.start())
        ):
            words.append(written)
    return as_word(" ".join(words)).split()


def typed_terms(text: str) -> dict[str, bool]:
    """All that an engine might search for in a query, each with whether it is part of a name.

    Engines cut words differently, so one with signs in it stands both whole and in pieces.

    >>> typed_terms("the films of Will Smith, AT&T")  # doctest: +NORMALIZE_WHITESPACE
    {'the': False, 'films': False, 'of': False, 'will': True, 'smith': True, 'at&t': True,
     'at': False, 't': False}
    """
    chunks = [found[0] for found in map(_CHUNK.search, text.split()) if found]
    terms: dict[str, bool] = {}
    for place, chunk in enumerate(chunks):
        following = chunks[place + 1][0] if place + 1 < len(chunks) else ""
        is_placed = place > 0 or following.isupper() or following.isdigit()
        is_name = (
            chunk[0].isupper() and is_placed and not text.isupper() and chunk not in _NO_ACRONYMS
        )
        word = "_".join(map(as_word, chunk.split("_")))
        terms[word] = terms.get(word, False) or is_name or "&" in word
        for piece in tokens_of(re.sub("[_'’]", " ", word)):
            terms.setdefault(piece[0], False)
    return terms


def is_topical(word: str) -> bool:
    """Whether a word can tell what a text is about.

    >>> [word for word in ("flutter", "discussed", "1958", "x") if is_topical(word)]
    ['flutter']
    """
    return word[0].isalpha() and len(word) > 1 and word not in FUNCTION_WORDS and word not in FILLER


@lru_cache(100_000)
def stems_of(term: str) -> frozenset[str]:
    return frozenset(map(stem, content_words(term)))
