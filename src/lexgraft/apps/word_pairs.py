"""Tables of pairs, whose two terms are `first` and `second`."""

import polars as pl

ENDS = ("first", "second")
PAIRS_IN_A_SLICE = 20_000  # of a batch: the more there are, the more terms they share


def terms_of(pairs: pl.DataFrame) -> pl.Series:
    """All the first terms, and then all the second."""
    return pl.concat([pairs[end] for end in ENDS])


def in_order(pairs: pl.DataFrame) -> pl.DataFrame:
    """Each pair in alphabetical order, so that it is the same whichever term was given first."""
    return pairs.with_columns(first=pl.min_horizontal(ENDS), second=pl.max_horizontal(ENDS))
