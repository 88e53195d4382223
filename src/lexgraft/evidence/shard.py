"""One self-contained part of the index, and its files."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.evidence.arrays import Ints, ints, numbered, offsets_of
from lexgraft.evidence.tokens import fold, tokenise

PASSAGE_TOKENS = 100
BLOCK_BITS = 5


class Text(NamedTuple):
    """A shard's pages end to end. Each ends in a line break, which is word 0."""

    tokens: Ints  # the token at each position
    word_of_token: Ints
    postings: Ints  # all positions, by word
    first_posting: Ints  # of each word


class Units(NamedTuple):
    """A division of the text into pages or passages."""

    starts: Ints  # with the end of the text last
    page: Ints
    of_block: Ints  # the unit at every 32nd position, from which any other is a step or two away


def write_shard(pages: pl.DataFrame, folder: Path) -> None:
    """Index rows of the texts table. A page without text is left out."""
    pages = pages.filter(pl.col("text").str.contains(r"\S"))
    if pages.is_empty():
        return
    lists = pages.select(tokenise(pl.col("text") + "\n")).to_series()
    vocabulary, tokens = numbered(lists.explode())
    words, word_of_token = numbered(pl.select(fold(pl.lit(vocabulary))).to_series())
    text = word_of_token[tokens]
    postings = np.sort(text << 32 | np.arange(len(text))) & 0xFFFFFFFF

    folder.mkdir(parents=True)
    arrays = Text(tokens, word_of_token, postings, offsets_of(np.bincount(text)))
    for name, array in arrays._asdict().items():
        np.save(folder / f"{name}.npy", array.astype(np.int32))
    tables = {
        "vocabulary": vocabulary.to_frame("token"),
        "words": words.to_frame("word"),
        "pages": pages.select(pl.col("title").fill_null(""), tokens=lists.list.len()),
    }
    for name, table in tables.items():
        table.rechunk().write_parquet(folder / f"{name}.parquet")


class Shard:
    """Reads each file when it is first needed. The text itself stays on disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def text(self) -> Text:
        files = (self._folder / f"{name}.npy" for name in Text._fields)
        return Text(*(np.asarray(np.load(file, mmap_mode="r")) for file in files))

    @cached_property
    def vocabulary(self) -> pl.Series:
        return self._column("vocabulary", "token")

    @cached_property
    def words(self) -> pl.Series:
        return self._column("words", "word")

    @cached_property
    def titles(self) -> pl.Series:
        return self._column("pages", "title")

    @cached_property
    def pages(self) -> Units:
        starts = offsets_of(ints(self._column("pages", "tokens")))
        return _units(starts, np.arange(len(starts) - 1))

    @cached_property
    def passages(self) -> Units:
        """Each page in equal parts, as near to 100 tokens as they can be."""
        starts = self.pages.starts
        lengths = np.diff(starts)
        parts = np.maximum((lengths + PASSAGE_TOKENS // 2) // PASSAGE_TOKENS, 1)
        page = np.repeat(self.pages.page, parts)
        part = np.arange(len(page)) - offsets_of(parts)[page]
        within = part * lengths[page] // parts[page]
        return _units(np.append(starts[page] + within, starts[-1]), page)

    def _column(self, table: str, name: str) -> pl.Series:
        path = self._folder / f"{table}.parquet"
        return pl.read_parquet(path, columns=[name], glob=False).to_series().rechunk()


def _units(starts: Ints, page: Ints) -> Units:
    blocks = np.arange(0, starts[-1], 1 << BLOCK_BITS)
    return Units(starts, page, np.searchsorted(starts, blocks, side="right") - 1)
