"""The pages step: Wikipedia and corpora in, tables of pages and shards of clean text out."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import (
    ANCHORS,
    ARTICLES,
    CREDITS,
    ENTRIES,
    NOTES,
    PAGE_KEYS,
    REDIRECTS,
    TEXTS,
)
from lexgraft.core.workers import map_shards
from lexgraft.sources.notes import Tally
from lexgraft.sources.pages.batches import Harvest, harvest
from lexgraft.sources.pages.origins import Source, find_sources
from lexgraft.sources.pages.reading import Batch, check_source, read_batches
from lexgraft.sources.pages.spans import SPANS, spans
from lexgraft.sources.pages.spilling import SortedTable, TextShards
from lexgraft.sources.wikipedia.markers import marker_names


def write_pages(
    wikipedia: Sequence[Path],
    corpus: Sequence[Path],
    folder: Path,
    extra_markers: Sequence[str] = (),
) -> None:
    """Read every source once, and write its tables and `text/part-*.parquet` into `folder`.

    `wikipedia` gives articles, entries, redirects, anchors and text; `corpus` gives text alone.
    `extra_markers` names further templates that mark a disambiguation page.
    """
    read, cleaned = Tally(), Tally()
    sources = find_sources(wikipedia, corpus, read)
    for source in sources:
        check_source(source)
    shards = TextShards(folder)
    lists: list[str] = []  # the source and title of each disambiguation page
    counts = {source.name: 0 for source in sources}  # of texts
    with (
        TemporaryDirectory(prefix=".spill-", dir=folder) as scratch,
        closing(_harvests(_batches(sources, read), marker_names(extra_markers))) as results,
    ):
        tables = _tables(Path(scratch), lists)
        for result in results:
            if len(texts := result.rows.pop(TEXTS.name)):
                counts[result.source] += len(texts)
                shards.add(texts)
            for name, rows in result.rows.items():
                tables[name].add(rows)
            lists += [f"{result.source}\n{title}" for title in result.lists]
            cleaned.merge(result.tally)
        for source in sources:
            if not (source.gives_senses or counts[source.name]):
                raise InputError(source.path, "this corpus holds no running text that can be used")
        shards.close()
        for collected in tables.values():
            collected.write(folder)
    credits = [source.credit() for source in sources]
    CREDITS.write(pl.DataFrame(credits, infer_schema_length=None), folder)
    SPANS.write(spans(counts), folder)
    read.merge(cleaned)
    NOTES.write(read.rows(), folder)


def _harvests(batches: Iterator[Batch], markers: frozenset[str]) -> Generator[Harvest, None, None]:
    """Polars alone cleans plain text, so that needs no processes, nor the copies to and fro."""
    for is_markup, run in groupby(batches, lambda batch: batch.style.is_markup):
        yield from map_shards(partial(harvest, markers=markers), run, in_python=is_markup)


def _tables(scratch: Path, lists: Sequence[str]) -> dict[str, SortedTable]:
    # Each holds about 100 MB before it spills.
    tables = (
        SortedTable(ARTICLES, scratch, 150_000),
        SortedTable(PAGE_KEYS, scratch, 1_000_000),
        SortedTable(ENTRIES, scratch, 300_000, partial(_without_links_to, lists)),
        SortedTable(REDIRECTS, scratch, 1_000_000, pl.DataFrame.unique),
        SortedTable(ANCHORS, scratch, 1_000_000, lambda rows: rows.group_by("text", "title").sum()),
    )
    return {collected.table.name: collected for collected in tables}


def _batches(sources: Sequence[Source], tally: Tally) -> Iterator[Batch]:
    for source in sources:
        counted, batch = tally.counts.total(), None
        for batch in read_batches(source, tally):
            yield batch
        if batch is None and tally.counts.total() == counted:
            raise InputError(source.path, "it holds no pages")


def _without_links_to(lists: Sequence[str], entries: pl.DataFrame) -> pl.DataFrame:
    """Drop the entries that turn out to lead to another disambiguation page of their source."""
    link = pl.concat_str("source", "title", separator="\n")
    leads_to_list = link.is_in(pl.Series(lists, dtype=pl.String).implode()).fill_null(False)
    return entries.filter(~leads_to_list)
