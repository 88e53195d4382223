"""Cutting pages into passages."""

import numpy as np
import polars as pl

from lexgraft.core.arrays import Ints, offsets_of, owners
from lexgraft.evidence.index.arrays import ints
from lexgraft.text.tokens import tokenise

PASSAGE_TOKENS = 100


def with_tokens(pages: pl.DataFrame) -> pl.DataFrame:
    """The rows of the texts table that are not blank, with `tokens` that end in a line break."""
    text = pl.col("text")
    return pages.filter(text.str.contains(r"\S")).with_columns(tokens=tokenise(text + "\n"))


def passage_bounds(page_lengths: Ints) -> tuple[Ints, Ints]:
    """Each page in equal parts, as near to 100 tokens as they can be: their starts and pages.

    >>> [part.tolist() for part in passage_bounds(np.array([20, 160]))]
    [[0, 20, 100, 180], [0, 1, 1]]
    """
    parts = np.maximum((page_lengths + PASSAGE_TOKENS // 2) // PASSAGE_TOKENS, 1)
    page, page_starts = owners(offsets_of(parts)), offsets_of(page_lengths)
    part = np.arange(len(page)) - offsets_of(parts)[page]
    within = part * page_lengths[page] // parts[page]
    return np.append(page_starts[page] + within, page_starts[-1]), page


def passage_texts(pages: pl.DataFrame) -> pl.DataFrame:
    """The `title` and `text` of each passage of rows that `with_tokens` gave."""
    starts, page = passage_bounds(ints(pages["tokens"].list.len()))
    tokens = pages.select(pl.col("tokens").explode(empty_as_null=False))
    passages = tokens.with_columns(passage=owners(starts)).group_by("passage", maintain_order=True)
    texts = passages.agg(text=pl.col("tokens").str.join(""))
    return texts.select(pages["title"].fill_null("").gather(page), "text")
