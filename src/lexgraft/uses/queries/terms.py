"""Finding a build's words and phrases in a search query."""

import re
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.schemas import FORMS, SENSES, USAGE
from lexgraft.core.spelling import as_word
from lexgraft.core.tables import Tables
from lexgraft.uses.readers import Readers

# Numbers stay whole, letters keep their combining accents, and C++ and C# are not C.
_TOKEN = r"[0-9]+(?:[.,][0-9]+)+|[\w\u0300-\u036f]+(?:\+\+|#)?"
_JOINT = re.compile(r"[\s\-.'’/&]+")  # what may stand between the words of a phrase
_CONTRACTION = re.compile(r"\b\w+n['’]t\b|(?<=\w['’])(?:re|ve|ll)\b", re.IGNORECASE)
_INITIALS = frozenset("bcdefghjklmnopqrstuvwxyz")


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


def tokens_of(text: str) -> list[re.Match[str]]:
    """Where a text's words are. What is contracted is a function word, and is passed over.

    >>> [token[0] for token in tokens_of("We'll use C++ 2.0, won't we?")]
    ['We', 'use', 'C++', '2.0', 'we']
    """
    return list(re.finditer(_TOKEN, _CONTRACTION.sub(lambda found: " " * len(found[0]), text)))


class QueryTerms:
    def __init__(self, readers: Readers) -> None:
        readings = read_readings(readers.tables)
        self._words, self._synsets, self._usage = (
            readings[name].to_list() for name in ("word", "synset", "usage")
        )
        keys, lengths = readings["key"].rle().struct.unnest().select("value", "len")
        self._rows = dict(zip(keys.to_list(), pairwise([0, *lengths.cum_sum()]), strict=True))
        self._openings: set[str] = set()  # all that a longer phrase starts with
        while len(keys := keys.str.extract(r"^(.+) ").drop_nulls().unique()):
            self._openings.update(keys.to_list())

    def __call__(self, text: str) -> list[Term]:
        """The query's terms from left to right. Longer phrases win, and function words go."""
        tokens = tokens_of(text)
        words = [as_word(token[0]) for token in tokens]
        joined = [
            bool(_JOINT.fullmatch(text, token.end(), following.start()))
            for token, following in pairwise(tokens)
        ]
        spans = []
        for first, word in enumerate(words):
            key, stop = word, first + 1
            while True:
                if self._is_term(key, word):
                    spans.append((first - stop, first, stop, key))
                if key not in self._openings or stop == len(words) or not joined[stop - 1]:
                    break
                key, stop = f"{key} {words[stop]}", stop + 1
        free, terms = [bool(word) for word in words], []
        for _, first, stop, key in sorted(spans):  # the longest first
            if all(free[first:stop]):
                free[first:stop] = [False] * (stop - first)
                start, end = tokens[first].start(), tokens[stop - 1].end()
                terms.append(Term(text[start:end], start, end, *self._reading(key)))
        return sorted(terms, key=lambda term: term.start)

    def _is_term(self, key: str, opening: str) -> bool:
        if key == opening:
            return key not in FUNCTION_WORDS
        # "The Price" may be a title, but "the price" in a query is not. "X-ray" is a word.
        return key in self._rows and (opening not in FUNCTION_WORDS or opening in _INITIALS)

    def _reading(self, key: str) -> tuple[str, tuple[Sense, ...]]:
        if key not in self._rows:
            return key, ()
        rows = slice(*self._rows[key])
        return self._words[rows.start], tuple(map(Sense, self._synsets[rows], self._usage[rows]))


def key_of(form: pl.Expr) -> pl.Expr:
    """A form's tokens with spaces between them."""
    return form.str.extract_all(_TOKEN).list.join(" ")


def read_readings(tables: Tables) -> pl.DataFrame:
    """Each `synset` that a `key` may stand for, with its `word` and `usage`."""
    senses = tables.scan(SENSES).select("word", "synset", pl.col("pos").replace("s", "a"))
    # A form of two words, as "leaves" is, goes mostly to the word that more pages use.
    use = pl.col("pages") + pl.col("usage") + 1e-9
    return (
        tables.scan(FORMS)
        .with_columns(key=key_of(pl.col("form")))
        .join(senses, on=["word", "pos"])
        .join(tables.scan(USAGE), on=["word", "synset"])
        .select("key", "word", "synset", use=use)
        .sort("key", -pl.col("use"), "synset", "word")
        .unique(["key", "synset"], keep="first", maintain_order=True)
        .with_columns(usage=(pl.col("use") / pl.col("use").sum().over("key")).round(6))
        .collect()
    )
