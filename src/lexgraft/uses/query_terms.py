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
_LONGEST_PHRASE = 6  # tokens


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
        self._readings = readings.select("word", "synset", "usage")
        spans = readings.with_row_index().group_by("key").agg(pl.col("index").min(), pl.len())
        self._spans = dict(
            zip(spans["key"].to_list(), spans.select("index", "len").iter_rows(), strict=True)
        )

    def __call__(self, text: str) -> list[Term]:
        """The query's terms from left to right. Longer phrases win, and function words go."""
        tokens = tokens_of(text)
        words = [as_word(token[0]) for token in tokens]
        joined = [
            bool(_JOINT.fullmatch(text, token.end(), following.start()))
            for token, following in pairwise(tokens)
        ]
        free = [bool(word) for word in words]
        terms = []
        for length in range(_LONGEST_PHRASE, 0, -1):
            for first in range(len(tokens) - length + 1):
                stop = first + length
                key = " ".join(words[first:stop])
                if not self._is_term(key, words[first]):
                    continue
                if all(free[first:stop]) and all(joined[first : stop - 1]):
                    free[first:stop] = [False] * length
                    terms.append(
                        self._term(text, tokens[first].start(), tokens[stop - 1].end(), key)
                    )
        return sorted(terms, key=lambda term: term.start)

    def _is_term(self, key: str, opening: str) -> bool:
        if key == opening:
            return key not in FUNCTION_WORDS
        # "The Price" may be a title, but "the price" in a query is not. "X-ray" is a word.
        return key in self._spans and (opening not in FUNCTION_WORDS or opening in _INITIALS)

    def _term(self, text: str, start: int, end: int, key: str) -> Term:
        rows = self._readings.slice(*self._spans[key]).rows() if key in self._spans else []
        senses = tuple(Sense(synset, usage) for _, synset, usage in rows)
        return Term(text[start:end], start, end, rows[0][0] if rows else key, senses)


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
