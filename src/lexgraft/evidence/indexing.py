"""Writing the local index."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from lexgraft.core.progress import bar, cores
from lexgraft.evidence.shard import write_shard

SHARD_FOLDERS = "shard-*"
_MOST_AT_ONCE = 4  # a shard takes some 300 MB while it is written


def write_index(texts: Sequence[Path], folder: Path) -> None:
    """Index Parquet files that have the columns of the texts table, a shard to a file."""

    def write(number: int) -> None:
        pages = pl.read_parquet(texts[number], glob=False)
        write_shard(pages, folder / SHARD_FOLDERS.replace("*", f"{number:05}"))

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(min(cores(), _MOST_AT_ONCE)) as pool:
        list(bar(pool.map(write, range(len(texts))), "indexing", len(texts), unit="shard"))
