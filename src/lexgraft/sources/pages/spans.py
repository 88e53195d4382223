"""Which of the texts in the shards came from which source."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import CREDITS, IS_PRIVATE, TEXTS
from lexgraft.core.tables import Table, Tables
from lexgraft.sources.pages.spilling import text_shards

SPANS = Table(  # the texts are numbered from 0, through all the shards
    "spans", {"source": pl.String, "start": pl.Int64, "texts": pl.Int64}, order=("start",)
)


def spans(counts: Mapping[str, int]) -> pl.DataFrame:
    """`counts` has each source's number of texts, in the order of reading."""
    rows = pl.DataFrame(
        list(counts.items()), {"source": pl.String, "texts": pl.Int64}, orient="row"
    )
    return rows.with_columns(start=pl.col("texts").cum_sum() - pl.col("texts"))


def own_texts(tables: Tables, folder: Path, apart: Collection[str] = ()) -> Iterator[str]:
    """The texts of the private corpora that the pages step in `folder` read, but those `apart`."""
    sources = set(tables.read(CREDITS).filter(IS_PRIVATE, kind="corpus")["name"]) - set(apart)
    texts = pl.scan_parquet(text_shards(folder), glob=False).select("text")
    for source, start, count in Tables([folder]).read(SPANS).iter_rows():
        if source in sources:
            for rows in texts.slice(start, count).collect_batches():
                yield from rows["text"]


def texts_titled(titles: pl.Series, folder: Path) -> Iterator[pl.DataFrame]:
    """The texts of these titles, each with its `source`, a shard at a time."""
    starts, first = Tables([folder]).read(SPANS).filter(pl.col("texts") > 0), 0
    for shard in text_shards(folder):
        # Few shards have any of a few titles, and only those are worth unpacking.
        held = pl.read_parquet(shard, columns=["title"], glob=False).to_series()
        numbers = held.is_in(titles.implode()).arg_true()
        texts = pl.read_parquet(shard, glob=False)[numbers] if len(numbers) else TEXTS.empty()
        wanted = TEXTS.conform(texts).with_columns(start=numbers.cast(pl.Int64) + first)
        yield wanted.join_asof(starts, on="start").drop("start", "texts")
        first += len(held)
