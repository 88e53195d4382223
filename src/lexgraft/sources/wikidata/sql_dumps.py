"""Streaming a wiki's `page_props` and `page` tables out of their SQL dumps."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.errors import InputError
from lexgraft.sources.streams import opened

PAGE_PROPS, PAGE = "page_props", "page"

_HEAD_BYTES = 10_000
_LONGEST_LINE = 50_000_000  # bytes; mysqldump writes about 1 MB to a line
_ROWS_AT_ONCE = 200_000
# Inside a value, a quotation mark has a backslash before it, so no value passes for a row.
_ITEM_ROW = re.compile(rb"\((\d{1,18}),'wikibase_item','(Q\d+)'")
_ARTICLE_ROW = re.compile(rb"\((\d{1,18}),0,'((?:[^'\\]|\\.)*)'")


def table_and_wiki(path: Path) -> tuple[str, str | None]:
    """Which of the two tables a dump holds, and the name of its database, if anything tells."""
    with opened(path) as stream:
        head = stream.read(_HEAD_BYTES).decode(errors="replace")
    table = re.search(r"(?:CREATE TABLE|INSERT INTO) `(\w+)`", head)
    if not table or table[1] not in (PAGE_PROPS, PAGE):
        raise InputError(path, f"this is no SQL dump of a wiki's table {PAGE_PROPS} or {PAGE}")
    wiki = re.search(r"Database: (\w+)", head) or re.match(r"(\w+wiki)-", path.name)
    return table[1], wiki[1] if wiki else None


def read_page_props(path: Path) -> pl.DataFrame:
    """The `page_id` and `item` of each page that has one."""
    return _frame(path, _ITEM_ROW, "item")


def read_titles(path: Path) -> pl.DataFrame:
    """The `page_id` and `title` of each page of the main namespace."""
    title = pl.col("title").str.replace_all(r"\\(.)", "$1").str.replace_all("_", " ")
    return _frame(path, _ARTICLE_ROW, "title").with_columns(title)


def _frame(path: Path, row: re.Pattern[bytes], value: str) -> pl.DataFrame:
    schema = pl.Schema({"page_id": pl.Int64, value: pl.String})
    found = chain.from_iterable(map(row.findall, _lines(path)))
    rows = ((int(page), text.decode(errors="replace")) for page, text in found)
    parts = (pl.DataFrame(part, schema, orient="row") for part in batched(rows, _ROWS_AT_ONCE))
    return pl.concat([schema.to_frame(), *parts])


def _lines(path: Path) -> Iterator[bytes]:
    with opened(path) as stream:
        for number, line in enumerate(iter(partial(stream.readline, _LONGEST_LINE), b""), 1):
            if len(line) == _LONGEST_LINE:
                raise InputError(path, f"a line is over {_LONGEST_LINE // 10**6} MB", number)
            yield line
