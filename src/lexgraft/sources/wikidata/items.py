"""Finding the Wikidata items of a build's titles, in its pages and in the files of `wikidata`."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.ids import wikidata_item
from lexgraft.core.progress import log
from lexgraft.core.schemas import ARTICLES, ENTRIES, PAGE_ITEMS, PAGE_KEYS
from lexgraft.core.tables import Tables
from lexgraft.sources.listing import unpacked
from lexgraft.sources.pages.licences import DATABASES
from lexgraft.sources.tabular import read_table
from lexgraft.sources.wikidata.sql_dumps import (
    PAGE,
    PAGE_PROPS,
    read_page_props,
    read_titles,
    table_and_wiki,
)
from lexgraft.sources.wikipedia.titles import normalise_title

_SUFFIXES = (".sql", ".tsv", ".csv")


def item_files(path: Path) -> list[Path]:
    """A folder's dumps and tables, or one file. A `page_props` dump brings its `page` dump."""
    if path.is_dir():
        files = [one for one in path.glob("[!.]*") if unpacked(one).suffix.lower() in _SUFFIXES]
        if not files:
            raise InputError(path, f"it holds no {PAGE_PROPS} dump, and no TSV or CSV table")
        return sorted(files)
    if not path.is_file():
        raise InputError(path, "there is no such file or folder")
    beside = path.with_name(path.name.replace(PAGE_PROPS, PAGE))
    return [path, beside] if beside != path and beside.is_file() else [path]


def find_items(files: Sequence[Path], pages: Tables) -> pl.DataFrame:
    """The rows of PAGE_ITEMS. The files go before the pages, and an earlier one before a later."""
    keys = pages.scan(PAGE_KEYS)
    dumps = {one: table_and_wiki(one) for one in files if unpacked(one).suffix.lower() == ".sql"}
    titled = {wiki: file for file, (table, wiki) in dumps.items() if table == PAGE}
    stated = []
    for file in files:
        table, wiki = dumps.get(file, (None, None))
        if table is None:
            stated.append(_listed(file))
        elif table == PAGE_PROPS:
            titles = _titles_of_ids(file, wiki, titled.get(wiki), pages)
            stated.append(
                titles.join(read_page_props(file), "page_id").drop("page_id").sort("item")
            )
        elif (PAGE_PROPS, wiki) not in dumps.values():
            raise InputError(file, f"this has titles, and no items. Give the {PAGE_PROPS} dump")
    own = keys.select("title", "item").drop_nulls()
    known = pl.concat(pages.scan(table).select("title") for table in (ARTICLES, ENTRIES))
    items = pl.concat([*(rows.lazy() for rows in stated), own]).unique("title", keep="first")
    return items.join(known, "title", "semi").collect()


def _titles_of_ids(
    file: Path, wiki: str | None, titles: Path | None, pages: Tables
) -> pl.DataFrame:
    """Page ids collide between wikis, and so do titles between languages."""
    if titles:
        language = pl.col("url").str.extract(r"^https?://([a-z-]+)\.wikipedia\.org/") + "wiki"
        alike = list(DATABASES) if wiki in DATABASES else [wiki]
        foreign = pages.scan(ARTICLES).filter(~language.is_in(alike), wiki is not None)
        return read_titles(titles).join(foreign.select("title").collect(), "title", "anti")
    keys = pages.scan(PAGE_KEYS).drop_nulls("page_id").collect()
    own = keys.filter(pl.col("wiki").eq_missing(wiki))
    if own.is_empty() and keys["wiki"].n_unique() == 1 and not (wiki and keys["wiki"][0]):
        own = keys  # only one of the two names its wiki
    if own.is_empty():
        cause = f"no source gives the page ids of {wiki or 'its wiki'}"
        raise InputError(file, f"{cause}. Put the {PAGE}.sql dump of the same date beside it")
    return own.select("page_id", "title")


def _listed(file: Path) -> pl.DataFrame:
    """A title with several items gets none, since nothing tells which is its article's."""
    rows = []
    for line, title, stated in read_table(file, ["title", "item"]).drop_nulls().iter_rows():
        if not (item := wikidata_item(stated)):
            raise InputError(file, f"{stated[:50]!r} is no Wikidata item, such as Q144", line)
        rows.append((title if "#" in title else normalise_title(title), item))
    items = pl.DataFrame(rows, dict(PAGE_ITEMS.columns), orient="row").unique(maintain_order=True)
    if (unclear := items.filter(pl.col("title").is_duplicated())["title"].unique()).len():
        log.info(
            "%s: titles with several items get none: %s", file, unclear.sort().head().to_list()
        )
    return items.filter(pl.col("title").is_unique())
