"""Articles and entries, a range of titles at a time, so that a wiki of any size can be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.schemas import ARTICLES, ENTRIES
from lexgraft.core.tables import Tables
from lexgraft.lexicon.redirects import followed, read_redirects

ARTICLES_PER_SLICE = 8_000
_SLICES_PER_SCAN = 12  # a scan reads through all the redirects and entries


class Slice(NamedTuple):
    """All that the sources say of some titles."""

    articles: pl.DataFrame  # with the titles that redirect to each, as `aliases`
    entries: pl.DataFrame  # under the titles that their links lead to


@dataclass(frozen=True)
class _Range:
    low: str
    high: str | None

    def holds(self, title: pl.Expr) -> pl.Expr:
        return (title >= self.low) & (True if self.high is None else title < self.high)


def read_slices(tables: Tables) -> Iterator[Slice]:
    """In the order of the titles. Each title is in one slice alone."""
    for ranges in batched(_ranges(tables), _SLICES_PER_SCAN):
        yield from _scan(tables, ranges)


def _ranges(tables: Tables) -> list[_Range]:
    batches = tables.scan(ARTICLES).select("title").collect_batches(chunk_size=ARTICLES_PER_SLICE)
    firsts = sorted(title for batch in batches for title in batch["title"].head(1))
    lows = ["", *dict.fromkeys(firsts[1:])]
    return [*(_Range(low, high) for low, high in pairwise(lows)), _Range(lows[-1], None)]


def _scan(tables: Tables, ranges: Sequence[_Range]) -> Iterator[Slice]:
    title, whole = pl.col("title"), _Range(ranges[0].low, ranges[-1].high)
    redirects = read_redirects(tables, whole.holds)
    aliases = redirects.group_by(title="target").agg(aliases=title.sort())
    entries = (
        tables.scan(ENTRIES)
        .filter(whole.holds(title) | title.is_in(redirects["title"].implode()))
        .filter(pl.col("section").is_null())
        .collect(engine="streaming")
        .with_columns(followed(redirects))
    )
    for part in ranges:
        articles = tables.scan(ARTICLES).filter(part.holds(title)).collect(engine="streaming")
        yield Slice(
            articles.join(aliases, on="title", how="left", maintain_order="left"),
            entries.filter(part.holds(title)),
        )
