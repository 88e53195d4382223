"""Reading a source's files into batches of pages."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from tqdm import tqdm

from lexgraft.core.errors import OtherContentError
from lexgraft.core.progress import bar
from lexgraft.sources.corpora.documents import document_text
from lexgraft.sources.corpora.files import read_records
from lexgraft.sources.corpora.office import UnreadableDocumentError
from lexgraft.sources.corpora.records import (
    ARTICLE_TITLES,
    DOCUMENT_TITLES,
)
from lexgraft.sources.listing import Format, format_of, shown_name
from lexgraft.sources.notes import Note, Tally
from lexgraft.sources.pages.licences import DATABASES, ELSEWHERE, home_of
from lexgraft.sources.pages.origins import SAMPLE_SITE, Source
from lexgraft.sources.streams import Progress, check_ending, unwatched
from lexgraft.sources.tabular import MissingHeaderError
from lexgraft.sources.wikipedia.dumps import Site, check_closed, read_dump
from lexgraft.sources.wikipedia.titles import normalise_title

_SKIPPED = {MissingHeaderError: Note.FILE_WITHOUT_TEXT, UnreadableDocumentError: Note.FILE_DAMAGED}

BATCH_CHARACTERS = 8_000_000
MAX_PAGE_CHARACTERS = 4_000_000  # MediaWiki's own limit is 2 MB

_RECENT_TITLES = 250_000
_CHARACTERS_PER_ROW = 200  # so that pages without text fill a batch too
_COLUMNS = dict.fromkeys(("title", "text", "url", "redirect", "page_id", "item"), pl.String)


class Style(Enum):
    """How a text is written, which decides how much cleaning it gets."""

    WIKITEXT = auto()
    EXTRACTED = auto()  # from Wikipedia, by some other tool
    PROSE = auto()
    WEB = auto()  # all the text of a web page, with its menus

    @property
    def is_markup(self) -> bool:
        return self in (Style.WIKITEXT, Style.EXTRACTED)


@dataclass(frozen=True)
class Batch:
    """Consecutive pages of one style from one wiki."""

    source: str
    gives_senses: bool
    style: Style
    site: Site
    pages: pl.DataFrame  # title, text, url, page_id, item
    redirects: list[tuple[str, str]]  # title, link


class _Row(NamedTuple):
    style: Style
    site: Site
    title: str
    text: str
    url: str | None = None
    redirect: str | None = None
    page_id: str | None = None
    item: str | None = None


def check_source(source: Source) -> None:
    """Refuse now, and not after an hour of reading, a file whose start or end shows a fault."""
    for file in source.files:
        check_ending(file)
        if format_of(file) is Format.DOCUMENT:
            document_text(file)
            continue
        with closing(_rows(file, source, tally := Tally(), unwatched)) as rows:
            next(rows, None)
        if format_of(file) is Format.DUMP and not tally.counts[Note.FILE_STRAY]:
            check_closed(file)


def read_batches(source: Source, tally: Tally) -> Iterator[Batch]:
    """The source's pages, in order. Where batches end depends on the pages alone."""
    seen = _Titles()
    for (style, site), run in groupby(_all_rows(source, tally), lambda row: row[:2]):
        for pages in _frames(run, tally):
            if source.gives_senses:
                is_new = seen.add(pages["title"])
                tally.add(Note.REPEATED, pages["title"].filter(~is_new))
                pages = pages.filter(is_new)
            redirects = pages.select("title", "redirect").drop_nulls().rows()
            pages = pages.filter(pl.col("redirect").is_null()).drop("redirect")
            yield Batch(source.name, source.gives_senses, style, site, pages, redirects)


def _all_rows(source: Source, tally: Tally) -> Iterator[_Row]:
    size = sum(file.stat().st_size for file in source.files)
    progress: tqdm[None] = bar(None, source.name, size, "B")
    with progress:
        for file in source.files:
            yield from _rows(file, source, tally, progress.update)


def _rows(
    file: Path, source: Source, tally: Tally, progress: Progress
) -> Generator[_Row, None, None]:
    named = source.home_by_name(file)
    read = _dump_rows if format_of(file) is Format.DUMP else _record_rows
    try:
        for row, home in read(file, source, named, tally, progress):
            source.homes.add(home)
            source.named_homes.add(named)
            source.site_names.add(row.site.name)
            yield row
    except OtherContentError as error:
        if len(source.files) == 1:
            raise
        tally.add(_SKIPPED.get(type(error), Note.FILE_STRAY), [shown_name(file, source.path)])


def _record_rows(
    file: Path, source: Source, named: str | None, tally: Tally, progress: Progress
) -> Iterator[tuple[_Row, str | None]]:
    """Each row with its page's home."""
    style = Style.WEB if format_of(file) is Format.WET else Style.EXTRACTED
    titles = ARTICLE_TITLES if source.gives_senses else DOCUMENT_TITLES
    for record in read_records(file, source.path, titles, tally, progress):
        if not record.is_article:
            tally.add(Note.OTHER_NAMESPACE, [record.title])
            continue
        home = _home(record.url, record.wiki)
        # One page from elsewhere shows that a corpus is not Wikipedia, whatever came before it.
        is_from_wiki = source.gives_senses or (home or named or ELSEWHERE) != ELSEWHERE
        if style is Style.EXTRACTED and not is_from_wiki:
            style = Style.PROSE
        site = _site_at(None if home == ELSEWHERE else DATABASES.get(record.wiki or "", named))
        # Only in a link does # bring in a section. An article may be called "C#".
        is_title = source.gives_senses and "#" not in record.title
        title = normalise_title(record.title) if is_title else record.title
        url = record.url if (record.url or "").startswith(("http://", "https://")) else None
        row = _Row(Style.WIKITEXT if record.is_wikitext else style, site, title, record.text, url)
        yield row._replace(page_id=record.page_id, item=record.item), home
        for alias in record.redirects if source.gives_senses else ():
            yield row._replace(title=normalise_title(alias), text="", redirect=title), home


def _dump_rows(
    file: Path, source: Source, named: str | None, tally: Tally, progress: Progress
) -> Iterator[tuple[_Row, str | None]]:
    for header, pages in groupby(read_dump(file, progress), lambda page: page.site):
        wiki = header.database or (None if header.name == "Wikipedia" else header.name)
        home = _home(header.url_prefix, wiki)
        assumed = _site_at(None if home else DATABASES.get(wiki or "", named)).url_prefix
        prefix = None if header.name == SAMPLE_SITE else header.url_prefix or assumed
        site = replace(header, url_prefix=prefix)
        for page in pages:
            if page.in_main_namespace:
                title = normalise_title(page.title)
                row = _Row(Style.WIKITEXT, site, title, page.text, redirect=page.redirect)
                yield row._replace(page_id=page.page_id, item=page.item), home
            else:
                tally.add(Note.OTHER_NAMESPACE, [page.title])


def _home(address: str | None, wiki: str | None) -> str | None:
    """Anyone may call a wiki enwiki, so a name can only show that a page is from elsewhere."""
    if address:
        return home_of(address)
    return ELSEWHERE if wiki and wiki not in DATABASES else None


@cache
def _site_at(home: str | None) -> Site:
    return Site(url_prefix=home and f"{home}wiki/")


def _frames(rows: Iterator[_Row], tally: Tally) -> Iterator[pl.DataFrame]:
    held: list[tuple[object, ...]] = []
    size = 0
    for row in rows:
        if len(row.text) > MAX_PAGE_CHARACTERS and row.style.is_markup:
            tally.add(Note.TOO_LONG, [row.title])
            continue
        held.append(row[2:])
        size += len(row.text) + _CHARACTERS_PER_ROW
        if size >= BATCH_CHARACTERS:
            yield pl.DataFrame(held, _COLUMNS, orient="row")
            held, size = [], 0
    if held:
        yield pl.DataFrame(held, _COLUMNS, orient="row")


class _Titles:
    """The titles met so far, at eight bytes each."""

    def __init__(self) -> None:
        # Two sorted arrays, so that a batch need not move the long one.
        self.older = self.recent = np.zeros(1, np.uint64)

    def add(self, titles: pl.Series) -> pl.Series:
        """Note these titles, and say which of them are new."""
        hashes = titles.hash().to_numpy()
        is_new = titles.is_first_distinct()
        for known in (self.older, self.recent):
            is_new &= pl.Series(known[known.searchsorted(hashes, "right") - 1] != hashes)
        self.recent = _merged(self.recent, np.sort(hashes[is_new.to_numpy()]))
        if len(self.recent) > _RECENT_TITLES:
            self.older, self.recent = _merged(self.older, self.recent), np.zeros(1, np.uint64)
        return is_new


def _merged(ordered: NDArray[np.uint64], more: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return np.insert(ordered, ordered.searchsorted(more), more)
