"""The pages step: Wikipedia and corpora in, tables of pages and shards of clean text out."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from tqdm import tqdm

from lexgraft.core.errors import InputError
from lexgraft.core.progress import bar, cores
from lexgraft.core.schemas import ANCHORS, ARTICLES, CREDITS, ENTRIES, NOTES, REDIRECTS, TEXTS
from lexgraft.core.tables import Table
from lexgraft.sources.wikipedia.batches import Harvest, harvest
from lexgraft.sources.wikipedia.markers import marker_names
from lexgraft.sources.wikipedia.notes import Tally
from lexgraft.sources.wikipedia.origins import Source, find_sources
from lexgraft.sources.wikipedia.reading import read_batches
from lexgraft.sources.wikipedia.writers import SortedTable, TextShards

# One thread reads and unpacks, and it cannot keep more than this many others busy.
_MAX_THREADS = 4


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
    markers = marker_names(extra_markers)
    shards = TextShards(folder / "text")
    lists: list[str] = []  # the source and title of each disambiguation page
    with TemporaryDirectory(prefix=".spill-", dir=folder) as scratch:
        tables = _tables(Path(scratch), lists)
        for source in sources:
            for result in _harvests(source, markers, read):
                shards.add(result.rows.pop(TEXTS))
                for table, rows in result.rows.items():
                    tables[table].add(rows)
                lists += [f"{source.name}\n{title}" for title in result.lists]
                cleaned.merge(result.tally)
        shards.close()
        for collected in tables.values():
            collected.write(folder)
    credits = [source.credit() for source in sources]
    CREDITS.write(pl.DataFrame(credits, infer_schema_length=None), folder)
    read.merge(cleaned)
    NOTES.write(read.rows(), folder)


def _tables(scratch: Path, lists: Sequence[str]) -> dict[Table, SortedTable]:
    # Each holds about 100 MB before it spills.
    tables = (
        SortedTable(ARTICLES, scratch, 150_000),
        SortedTable(ENTRIES, scratch, 300_000, partial(_without_links_to, lists)),
        SortedTable(REDIRECTS, scratch, 1_000_000, pl.DataFrame.unique),
        SortedTable(ANCHORS, scratch, 1_000_000, lambda rows: rows.group_by("text", "title").sum()),
    )
    return {collected.table: collected for collected in tables}


def _harvests(source: Source, markers: frozenset[str], tally: Tally) -> Iterator[Harvest]:
    """Each batch's rows, in the order of the input. Few batches are in memory at a time."""
    size = sum(file.stat().st_size for file in source.files)
    threads = min(cores(), _MAX_THREADS)
    pending: deque[Future[Harvest]] = deque()
    counted = tally.counts.total()
    progress: tqdm[None] = bar(None, source.name, size, "B")
    with progress, ThreadPoolExecutor(threads) as pool:
        for batch in read_batches(source, tally, progress.update):
            pending.append(pool.submit(harvest, batch, markers))
            if len(pending) > threads:
                yield pending.popleft().result()
        if not pending and tally.counts.total() == counted:
            raise InputError(source.path, "it holds no pages")
        for future in pending:
            yield future.result()


def _without_links_to(lists: Sequence[str], entries: pl.DataFrame) -> pl.DataFrame:
    """Drop the entries that turn out to lead to another disambiguation page of their source."""
    link = pl.concat_str("source", "title", separator="\n")
    leads_to_list = link.is_in(pl.Series(lists, dtype=pl.String).implode()).fill_null(False)
    return entries.filter(~leads_to_list)
