"""Small indexes for the tests of evidence and relations."""

import tempfile
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import FORMS
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index


def index_of(shards, parent, forms=None):
    """Index lists of (title, text), a shard to a list. `forms` maps words to their forms."""
    folder = Path(tempfile.mkdtemp(dir=parent))
    files = [folder / f"{number}.parquet" for number in range(len(shards))]
    for file, pages in zip(files, shards, strict=True):
        pl.DataFrame(pages, {"title": pl.String, "text": pl.String}, orient="row").write_parquet(
            file
        )
    write_index(files, folder / "index")
    rows = [(word, "n", form) for word, ways in (forms or {}).items() for form in ways]
    return LocalIndex(folder / "index", pl.DataFrame(rows, dict(FORMS.columns), orient="row"))


def pairs_of(*rows):
    columns = [("first", pl.String), ("second", pl.String), ("without", pl.List(pl.String))]
    return pl.DataFrame(rows, columns[: len(rows[0]) if rows else 2], orient="row")
