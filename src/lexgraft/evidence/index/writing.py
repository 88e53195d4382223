"""Writing the local index."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from lexgraft.core.arrays import Ints, offsets_of
from lexgraft.core.progress import bar
from lexgraft.core.workers import map_shards
from lexgraft.evidence.index.arrays import ints, numbered
from lexgraft.evidence.index.shard import BLOCK_BITS, Text, hint_bits, save_shard
from lexgraft.evidence.passages import passage_bounds, with_tokens
from lexgraft.text.tokens import fold

SHARD_FOLDERS = "shard-*"


def write_index(texts: Sequence[Path], folder: Path) -> None:
    """Index Parquet files that have the columns of the texts table, a shard to a file.

    A page without text is left out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    shards = [
        (text.absolute(), folder.absolute() / SHARD_FOLDERS.replace("*", f"{number:05}"))
        for number, text in enumerate(texts)
    ]
    list(bar(map_shards(_write_shard, shards), "indexing", len(shards), unit="shard"))


def _write_shard(paths: tuple[Path, Path]) -> None:
    file, folder = paths
    pages = with_tokens(pl.read_parquet(file, columns=["title", "text"], glob=False)).drop("text")
    if pages.is_empty():
        return
    vocabulary, tokens = numbered(pages["tokens"].explode())
    words, word_of_token = numbered(pl.select(fold(pl.lit(vocabulary))).to_series())
    text = _text(tokens, word_of_token, ints(pages["tokens"].list.len()))
    save_shard(text, words, vocabulary, pages["title"].fill_null(""), folder)


def _text(tokens: Ints, word_of_token: Ints, page_lengths: Ints) -> Text:
    words, bits = word_of_token[tokens], hint_bits(len(tokens))
    hints = (words & (1 << bits) - 1).astype(np.int32)
    postings = np.arange(len(words), dtype=np.int32) << 2 * bits
    postings[1:] |= hints[:-1] << bits
    postings[:-1] |= hints[1:]
    passage_starts, page_of_passage = passage_bounds(page_lengths)
    blocks = np.arange(0, len(tokens), 1 << BLOCK_BITS)
    return Text(
        tokens=tokens,
        hint_bits=bits,
        postings=np.sort(words << 32 | postings) & 0xFFFFFFFF,
        first_posting=offsets_of(np.bincount(words)),
        word_of_token=word_of_token,
        page_starts=offsets_of(page_lengths),
        passage_starts=passage_starts,
        page_of_passage=page_of_passage,
        passage_of_block=passage_starts.searchsorted(blocks, "right") - 1,
    )
