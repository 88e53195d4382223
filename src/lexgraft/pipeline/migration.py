"""Reading a build of format 1 as one of today's. Its folder stays as it is.

It took more sources for Wikipedia's, linked a snippet to any article of its title, prepared slurs
for search like any other word, and did not keep the wordnet's files.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from lexgraft.apps.expansion.neighbours import NEIGHBOURS, find_neighbours
from lexgraft.apps.queries.offence import SENSITIVE, find_sensitive
from lexgraft.apps.suggestion.substitutes import SUBSTITUTES, find_substitutes
from lexgraft.core.schemas import ARTICLES, CITATIONS, CREDITS, ENTRIES
from lexgraft.core.tables import Amendment, Table, Tables
from lexgraft.evidence.citations import cite, quoted
from lexgraft.lexicon.identifiers import PRINCETON_30
from lexgraft.sources.listing import Format, format_of
from lexgraft.sources.pages.licences import (
    DATABASES,
    WIKIPEDIA_TERMS,
    home_by_name,
    home_of,
    is_wikipedia,
)
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.wndb_files import WNDB_FILES, open_database

Settings = Mapping[str, Any]

_TAKEN_FOR_A_WIKI = re.compile(r"(simple|en)wiki([-_.]|$)|[a-z]{2,3}wiki-(\d{4}|latest)")


def migrated(stored: Tables, pages: Path, settings: Settings, has_own_index: bool) -> Tables:
    """Each table is worked out only if it is read."""

    def credits() -> pl.DataFrame:
        rows = stored.read(CREDITS)
        keeps = [_keeps_terms(row, stored, settings) for row in rows.to_dicts()]
        terms = pl.when(pl.Series(keeps, dtype=pl.Boolean)).then(pl.col("url", "licence", "notice"))
        return rows.with_columns(terms)

    def wndb_files() -> pl.DataFrame:
        """Princeton's 3.0 is installed. Any other wordnet is exported from its tables."""
        if PRINCETON_30 not in stored.read(CREDITS)["synset_prefix"]:
            return WNDB_FILES.empty()
        return open_database(locate_wordnet(None)).files_to_keep()

    makers: dict[Table, Callable[[], pl.DataFrame]] = {
        CREDITS: credits,
        WNDB_FILES: wndb_files,
        CITATIONS: lambda: cite(tables, pages, has_own_index),
        SENSITIVE: lambda: find_sensitive(tables),
        NEIGHBOURS: lambda: find_neighbours(tables, tables.read(SENSITIVE)),
        SUBSTITUTES: lambda: find_substitutes(tables, tables.read(SENSITIVE)),
    }
    tables = stored.amended({table: _made_by(make, table) for table, make in makers.items()})
    return tables


def _made_by(make: Callable[[], pl.DataFrame], table: Table) -> Amendment:
    made = cache(lambda: table.ordered(make()))
    return lambda _: made().lazy()


def as_in_its_store(stored: Tables) -> Tables:
    """With the links that format 1 gave its snippets."""

    def by_title(_: pl.LazyFrame) -> pl.LazyFrame:
        pages = stored.scan(ARTICLES).group_by(page="title").agg(pl.col("url").min())
        return CITATIONS.conform(quoted(stored).join(pages.collect(), "page", "left")).lazy()

    return stored.amended({CITATIONS: by_title})


def _keeps_terms(credit: Mapping[str, Any], stored: Tables, settings: Settings) -> bool:
    """Where the build has not kept enough to tell, a source is private."""
    name = credit["name"]
    if credit["kind"] == "wordnet" or credit["licence"] != WIKIPEDIA_TERMS["licence"]:
        return True
    if credit["kind"] == "wikipedia":
        pages = pl.concat(
            stored.scan(table).filter(pl.col("title").is_not_null(), source=name).select("url")
            for table in (ARTICLES, ENTRIES)
        )
        sites = pages.select(pl.col("url").str.extract(r"^([^/]*//[^/]*/?)").unique()).collect()
        return is_wikipedia({site and home_of(site) for site in sites["url"]}, is_declared=True)
    if credit["url"] is None:  # its pages were from several places
        return False
    if _TAKEN_FOR_A_WIKI.match(name):
        return home_by_name(name) is not None
    # The sign was its pages' addresses, or else the name of a folder in it or around it.
    dated = (path for snapshot in settings.get("snapshots", ()) for path in snapshot["corpus"])
    paths = [path for path in map(Path, (*settings["corpus"], *dated)) if path.name == name]
    is_by_name = format_of(Path(name)) is Format.DOCUMENT or any(
        _TAKEN_FOR_A_WIKI.match(path.parent.name) for path in paths if format_of(path)
    )
    is_file = format_of(Path(name)) is not None
    return (is_file or credit["url"] in DATABASES.values()) and not is_by_name
