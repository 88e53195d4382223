"""Finding a build's words and phrases in a search query."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexgraft.apps.queries.readings import READINGS
from lexgraft.apps.queries.tokens import tokens_of
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.text.keys import name_key

_JOINT = re.compile(r"[\s\-.'’/&]+")  # what may stand between the words of a phrase
_MAY_OPEN_A_PHRASE = {*"bcdefghjklmnopqrstuvwxyz", "can", "may", "will"}  # X-ray, can opener


class Sense(NamedTuple):
    synset: str
    usage: float


class Term(NamedTuple):
    """`text` is `query[start:end]`, and `word` the build's word that it most often is a form of.

    `senses` has the most used first, and their usage adds up to 1. An unknown word has none.
    """

    text: str
    start: int
    end: int
    word: str
    senses: tuple[Sense, ...]


class QueryTerms:
    def __init__(self, tables: Tables) -> None:
        self._readings = tables.sorted_rows(READINGS)

    def __call__(self, text: str) -> list[Term]:
        """The query's terms from left to right. Longer phrases win, and function words go."""
        tokens = tokens_of(text)
        words = [as_word(token[0]) for token in tokens]
        is_free, terms = [bool(word) for word in words], []
        spans = self._spans(text, tokens, words)
        for first, stop, key in sorted(spans, key=lambda span: span[0] - span[1]):
            if all(is_free[first:stop]):
                is_free[first:stop] = [False] * (stop - first)
                start, end = tokens[first].start(), tokens[stop - 1].end()
                rows = [] if _is_fragment(text, start, end) else self._rows(key)
                senses = tuple(Sense(synset, usage) for _, synset, usage in rows)
                terms.append(Term(text[start:end], start, end, rows[0][0] if rows else key, senses))
        return sorted(terms, key=lambda term: term.start)

    def _rows(self, key: str) -> list[tuple[str, str, float]]:
        return next(filter(None, map(self._readings, _spellings(key))), [])

    def _spans(
        self, text: str, tokens: Sequence[re.Match[str]], words: Sequence[str]
    ) -> Iterator[tuple[int, int, str]]:
        """The first token, the stop and the key of each content word and each known phrase."""
        for first, key in enumerate(words):
            if key not in FUNCTION_WORDS:
                yield first, first + 1, key
            elif key not in _MAY_OPEN_A_PHRASE:
                continue  # "The Price" may be a title, but not in a query
            for last in range(first + 1, len(words)):
                key = f"{key} {words[last]}"
                is_joined = _JOINT.fullmatch(text, tokens[last - 1].end(), tokens[last].start())
                if not (is_joined and any(map(self._readings.has_key_starting, _spellings(key)))):
                    break
                if self._rows(key):
                    yield first, last + 1, key
        for first, (one, other) in enumerate(pairwise(tokens)):
            solid = words[first] + words[first + 1]  # as the wordnet may spell "non-linear"
            if text[one.end() : other.start()] == "-" and self._rows(solid):
                yield first, first + 2, solid


def _is_fragment(text: str, start: int, end: int) -> bool:
    """Two letters of a compound, as in "co-host", are no abbreviation unless they are capitals."""
    is_hyphenated = "-" in (text[start - 1 : start], text[end : end + 1])
    return is_hyphenated and end - start <= 2 and not text[start:end].isupper()


def _spellings(key: str) -> tuple[str, ...]:
    """Princeton's wordnet has *cafe au lait*, and no accents."""
    return (key,) if key.isascii() else (key, name_key(key))
