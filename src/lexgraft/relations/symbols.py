"""Snippets as patterns see them: stems, with X and Y for the pair and D for any number."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl
import Stemmer

from lexgraft.core.arrays import Ints, offsets_of
from lexgraft.core.compiling import kernel
from lexgraft.evidence.index.arrays import ints, numbered
from lexgraft.evidence.index.strings import as_series, as_strings, distinct
from lexgraft.evidence.protocol import PAIR_BOUNDS
from lexgraft.text.tokens import fold

# A pattern may skip any symbol from REPEAT on, and take any but EDGE and REPEAT.
EDGE, X, Y, NOT, REPEAT = range(5)
_RESERVED = ("<edge>", "X", "Y", "not", "<repeat>")

_NUMBER = re.compile(r"[0-9][0-9.,]*")
_NEGATED = {"cannot": "can", "can't": "can", "won't": "will", "shan't": "shall", "ain't": "is"}


class Symbols(NamedTuple):
    names: pl.Series
    text: Ints  # the snippets end to end, with an EDGE either side of each
    openings: Ints  # where each snippet has the earlier of X and Y


def stems(words: Iterable[str]) -> list[str]:
    """What each word is in a pattern.

    >>> stems(["used", "1,000", "isn't", "won't"])
    ['use', 'D', 'is not', 'will not']
    """
    stemmer, words = Stemmer.Stemmer("english", 0), list(words)
    stemmed: list[str] = stemmer.stemWords(words)
    for at, word in enumerate(words):
        if word.isalpha() and word not in _NEGATED:  # nearly every word
            continue
        if word in _NEGATED or word.endswith("n't"):
            stemmed[at] = f"{stemmer.stemWord(_NEGATED.get(word, word[:-3]))} not"
        elif _NUMBER.fullmatch(word):
            stemmed[at] = "D"
    return stemmed


def symbols_of(snippets: pl.DataFrame) -> Symbols:
    """Read rows that `Evidence.snippets` gave."""
    vocabulary, tokens = numbered(snippets["tokens"].explode(empty_as_null=False))
    words = pl.select(fold(pl.lit(vocabulary))).to_series()
    stemmed = pl.Series([*_RESERVED, *stems(words.to_list())])
    names, symbols = distinct(as_strings(stemmed.str.strip_suffix(" not")))
    negated = ints(stemmed.str.ends_with(" not"))
    text, openings = _substitute(
        tokens,
        offsets_of(ints(snippets["tokens"].list.len())),
        np.column_stack([ints(snippets[bound]) for bound in PAIR_BOUNDS]),
        symbols[len(_RESERVED) :],
        negated[len(_RESERVED) :],
    )
    return Symbols(as_series(names), text, openings)


@kernel
def _substitute(
    tokens: Ints, offsets: Ints, bounds: Ints, symbol_of: Ints, negated: Ints
) -> tuple[Ints, Ints]:
    text = np.zeros(2 * len(tokens) + len(offsets), np.int32)
    openings = np.zeros(len(bounds), np.int64)
    size = 1
    for snippet in range(len(bounds)):
        base = offsets[snippet]
        x, x_end = base + bounds[snippet, 0], base + bounds[snippet, 1]
        y, y_end = base + bounds[snippet, 2], base + bounds[snippet, 3]
        # A pattern holds each of the two words once, so it must skip any other use of them.
        x_word = symbol_of[tokens[x]] if x_end - x == 1 else EDGE
        y_word = symbol_of[tokens[y]] if y_end - y == 1 else EDGE
        at = base
        while at < offsets[snippet + 1]:
            if at == min(x, y):
                openings[snippet] = size
            if at == x:
                text[size], at = X, x_end
            elif at == y:
                text[size], at = Y, y_end
            else:
                symbol = symbol_of[tokens[at]]
                repeats = symbol > REPEAT and (symbol == x_word or symbol == y_word)  # noqa: SIM109
                text[size] = REPEAT if repeats else symbol
                if negated[tokens[at]]:
                    size += 1
                    text[size] = NOT
                at += 1
            size += 1
        size += 1
    return text[:size], openings
