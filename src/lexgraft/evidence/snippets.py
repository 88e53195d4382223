"""Reading the rows that `Evidence.snippets` gives."""

import polars as pl

from lexgraft.text.tokens import fold

FIRST_LEADS = pl.col("first_start") < pl.col("second_start")

_TOKENS = pl.col("tokens").list
_STARTS, _ENDS = ("first_start", "second_start"), ("first_end", "second_end")


def tokens_before() -> pl.Expr:
    """Those that stand before both terms."""
    return _TOKENS.head(pl.min_horizontal(_STARTS))


def tokens_between() -> pl.Expr:
    start = pl.min_horizontal(_ENDS)
    return _TOKENS.slice(start, pl.max_horizontal(_STARTS) - start)


def tokens_after() -> pl.Expr:
    return _TOKENS.slice(pl.max_horizontal(_ENDS))


def words_between() -> pl.Expr:
    """The words of `tokens_between`, with a space between them."""
    return tokens_between().list.eval(fold(pl.element())).list.join(" ")
