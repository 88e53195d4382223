"""The one tokeniser.

A *token* keeps the space or hyphen before it, so tokens join up to the text as written. A *word* is
a token without them, in lower case: "X-ray" and "x ray" are the same two words. Punctuation marks
are tokens, and so is a line break, whose word is empty.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

import polars as pl

BREAK = ""

_LETTERS = r"[\p{L}\p{M}\p{N}]+"
_KINDS = (
    r"-?[0-9]+(?:[.,][0-9]+)+",  # 10,000 is not the word 10
    rf"-?{_LETTERS}(?:['’][tT](?-u:\b))?",  # nor is won't the word won
    r"['’][sS](?-u:\b)",
    r"\S",
)
_TOKEN = rf"\s*\n|[^\S\n]*(?:{'|'.join(_KINDS)})"
_SPELLED = r"^[a-z]+(?: [a-z]+)*$"  # most terms are their own spelling


def tokenise(text: pl.Expr) -> pl.Expr:
    """The list of a text's tokens.

    >>> pl.select(tokenise(pl.lit("Bell's X-rays, 1,000"))).item().to_list()
    ['Bell', "'s", ' X', '-rays', ',', ' 1,000']
    """
    return text.str.extract_all(_TOKEN)


def tokens_of(texts: Sequence[str]) -> list[list[str]]:
    column = pl.Series(texts, dtype=pl.String)
    return pl.select(tokenise(pl.lit(column))).to_series().to_list()


def token_spans(tokens: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The first token and the stop of each span of characters.

    >>> token_spans(["A", " hot", " dog", "."], [(2, 9)])
    [(1, 3)]
    """
    ends = list(accumulate(map(len, tokens)))
    return [(bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans]


def fold(token: pl.Expr) -> pl.Expr:
    """A token's word.

    >>> tokens = pl.DataFrame({"token": [" X", "-Rays", " -", "’s"]})
    >>> tokens.select(fold(pl.col("token")))["token"].to_list()
    ['x', 'rays', '-', "'s"]
    """
    bare = token.str.strip_chars_start()
    unjoined = pl.when(bare == "-").then(bare).otherwise(bare.str.strip_prefix("-"))
    return unjoined.str.normalize("NFC").str.to_lowercase().str.replace("’", "'", literal=True)


def spelled(text: pl.Expr) -> pl.Expr:
    """A phrase's words with a space between them. Phrases that match alike are spelled alike.

    >>> pl.select(spelled(pl.lit("Bell's X-rays"))).item()
    "bell 's x rays"
    """
    to_spell = pl.when(~text.str.contains(_SPELLED)).then(text)
    return pl.coalesce(tokenise(to_spell).list.eval(fold(pl.element())).list.join(" "), text)
