"""Turning one batch of pages into rows for each table. Batches do not depend on one another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from lexgraft.core.schemas import ANCHORS, ARTICLES, ENTRIES, PAGE_KEYS, REDIRECTS, TEXTS
from lexgraft.sources.notes import Note, Tally
from lexgraft.sources.pages.reading import Batch, Style
from lexgraft.sources.wikipedia import leads, wikitext
from lexgraft.sources.wikipedia.disambiguation import Entry, read_entries
from lexgraft.sources.wikipedia.extracted import as_wikitext
from lexgraft.sources.wikipedia.hatnotes import hatnote_entries, short_description
from lexgraft.sources.wikipedia.links import count_anchors
from lexgraft.sources.wikipedia.markers import (
    MAGIC_WORD,
    QUALIFIER,
    SET_INDEX_MARKERS,
    is_marker,
    reads_as_disambiguation,
)
from lexgraft.sources.wikipedia.prose import mend, where
from lexgraft.sources.wikipedia.templates import Template
from lexgraft.sources.wikipedia.titles import article_link, page_url

_OPENING_PARAGRAPHS = 12
_SENTENCE_END = r"""[.!?。]["”’')]*$"""
_ACCENT = "[\u0300-\u036f]"  # apart from its letter, as macOS may save it
_BOLD = r"'''(?:[^']|'[^']|''[^']+'')+'''"

_ARTICLE_CHARACTERS = 1000  # the prose that makes a set index an article too


@dataclass
class Harvest:
    """What one batch adds to the build."""

    source: str
    rows: dict[str, pl.DataFrame] = field(default_factory=dict)  # by the table's name
    lists: list[str] = field(default_factory=list)  # the titles of its disambiguation pages
    tally: Tally = field(default_factory=Tally)


def harvest(batch: Batch, markers: frozenset[str]) -> Harvest:
    """Clean a batch's texts and, if its source gives senses, read what they say of meanings."""
    result = Harvest(batch.source)
    urls = [page_url(batch.site.url_prefix, title) for title in batch.pages["title"]]
    batch = replace(batch, pages=batch.pages.with_columns(pl.col("url").fill_null(_strings(urls))))
    if not batch.style.is_markup:
        _keep_texts(batch.pages.with_columns(text=_prose(batch)), batch, result)
        return result
    pages, templates = _flattened(batch, markers, result)
    blocks = wikitext.blocks(pages["markup"].set(pages["is_list"], ""), batch.site)
    paragraphs = clean_paragraphs(blocks)
    pages = pages.with_columns(text=_by_page(paragraphs, "text", len(pages)).list.join("\n"))
    pages = pages.with_columns(pl.col("is_list") | _is_mere_index(pages, paragraphs))
    if batch.style is Style.EXTRACTED:
        pages = pages.with_columns(pl.col("is_list") | reads_as_disambiguation(pages["text"]))
    lists = pages.filter("is_list")
    result.tally.add(Note.DISAMBIGUATION, lists["title"])
    _keep_texts(pages.filter(~pl.col("is_list")), batch, result)
    if batch.gives_senses:
        result.lists = lists["title"].to_list()
        result.rows[ARTICLES.name] = _articles(pages, paragraphs, templates, batch)
        result.rows[PAGE_KEYS.name] = _page_keys(result.rows[ARTICLES.name], batch)
        result.rows[ENTRIES.name] = _entries(pages, templates, batch)
        result.rows[ANCHORS.name] = count_anchors(
            blocks["markup"].filter(~pages["is_list"].gather(blocks["page"]))
        )
        result.rows[REDIRECTS.name] = _redirects(batch, result)
    return result


def clean_paragraphs(blocks: pl.DataFrame) -> pl.DataFrame:
    """Add each block's plain `text`, and keep the blocks that read as prose."""
    text = pl.col("text")
    length = text.str.len_bytes()
    short = pl.when(length < 80).then(text)
    is_prose = (length >= 80) | short.str.contains(
        rf"\w .*(?:{_SENTENCE_END}|:$)|。| (?:is|are|was) "
    )
    blocks = blocks.with_columns(text=wikitext.plain(blocks["markup"]))
    return blocks.filter(pl.when("listed").then(_is_sentence(text)).otherwise(is_prose))


def _is_sentence(text: pl.Expr) -> pl.Expr:
    return text.str.tail(4).str.contains(_SENTENCE_END) & (text.str.len_bytes() >= 40)


def _flattened(
    batch: Batch, markers: frozenset[str], result: Harvest
) -> tuple[pl.DataFrame, list[list[Template]]]:
    text = batch.pages["text"]
    flat = wikitext.flatten(as_wikitext(text) if batch.style is Style.EXTRACTED else text)
    too_deep = flat.markup.is_null()
    result.tally.add(Note.TOO_DEEP, batch.pages["title"].filter(too_deep))
    templates = [found for found, lost in zip(flat.templates, too_deep, strict=True) if not lost]
    is_list = (
        _marked(templates, partial(is_marker, markers))
        | pl.col("title").str.ends_with(QUALIFIER)
        | pl.col("markup").str.contains(MAGIC_WORD, literal=True)
    )
    pages = batch.pages.with_columns(flat.markup).filter(~too_deep)
    is_index = _marked(templates, SET_INDEX_MARKERS.__contains__)
    return pages.with_columns(is_list=is_list, is_index=is_index), templates


def _marked(templates: list[list[Template]], marks: Callable[[str], bool]) -> pl.Series:
    marked = [any(map(marks, {template.name for template in found})) for found in templates]
    return pl.Series(marked, dtype=pl.Boolean)


def _is_mere_index(pages: pl.DataFrame, paragraphs: pl.DataFrame) -> pl.Series:
    prose = paragraphs.filter(~pl.col("listed")).select("page", pl.col("text").str.len_chars())
    return pages["is_index"] & (
        _by_page(prose, "text", len(pages)).list.sum() < _ARTICLE_CHARACTERS
    )


def _prose(batch: Batch) -> pl.Series:
    text, line = batch.pages["text"], pl.col("text")
    lines = pl.DataFrame({"text": text.str.split("\n")}).with_row_index("page").explode("text")
    lines = lines.with_columns(text=mend(where(lines["text"], _ACCENT, _composed)))
    lines = lines.filter(_is_sentence(line) if batch.style is Style.WEB else line != "")
    return _by_page(lines, "text", len(text)).list.join("\n")


def _composed(lines: pl.Series) -> pl.Series:
    return lines.str.normalize("NFC")


def _by_page(rows: pl.DataFrame, column: str, pages: int) -> pl.Series:
    """For each page, the list of its rows' values."""
    lists = rows.group_by("page").agg(column)
    every = pl.select(page=pl.int_range(pages).cast(lists["page"].dtype))
    return every.join(lists, "page", "left", maintain_order="left")[column].fill_null([])


def _keep_texts(pages: pl.DataFrame, batch: Batch, result: Harvest) -> None:
    is_empty = pages["text"] == ""
    result.rows[TEXTS.name] = pages.filter(~is_empty).select(*TEXTS.columns)
    empty = Note.EMPTY_DOCUMENT if batch.style is Style.PROSE else Note.EMPTY
    result.tally.add(empty, pages["title"].filter(is_empty))
    kept = Note.ARTICLE if batch.gives_senses else Note.DOCUMENT
    result.tally.add(kept, result.rows[TEXTS.name]["title"])


def _articles(
    pages: pl.DataFrame, paragraphs: pl.DataFrame, templates: list[list[Template]], batch: Batch
) -> pl.DataFrame:
    # An article that starts with a heading takes its lead from below it.
    prose = paragraphs.filter(~pl.col("listed"))
    prose = prose.filter(pl.col("opening") | ~pl.col("opening").any().over("page"))
    prose = prose.filter(pl.int_range(pl.len()).over("page") < _OPENING_PARAGRAPHS)
    prose = prose.with_columns(text=wikitext.with_gaps(prose["markup"], prose["text"]))
    bold = prose.select("page", bold=pl.col("markup").str.extract_all(_BOLD)).explode("bold")
    bold = bold.drop_nulls().with_columns(pl.col("bold").map_batches(wikitext.plain, pl.String))
    titles, bolds = pages["title"].to_list(), _by_page(bold, "bold", len(pages)).to_list()
    texts = list(map(leads.lead, titles, _by_page(prose, "text", len(pages)).to_list(), bolds))
    articles = pages.with_columns(
        source=pl.lit(batch.source),
        lead=_strings(texts),
        names=_string_lists(list(map(leads.names, texts, bolds))),
        description=wikitext.plain(_strings(list(map(short_description, templates)))),
        categories=wikitext.categories(pages["markup"], batch.site),
        length=pl.col("text").str.len_chars(),
    )
    return articles.filter(~pl.col("is_list"), pl.col("length") > 0)


def _page_keys(articles: pl.DataFrame, batch: Batch) -> pl.DataFrame:
    language = pl.col("url").str.extract(r"^https?://([a-z-]+)\.wikipedia\.org/")
    keys = articles.select(
        "title",
        wiki=pl.coalesce(pl.lit(batch.site.database), language.str.replace_all("-", "_") + "wiki"),
        page_id=pl.col("page_id").str.strip_chars().cast(pl.Int64, strict=False),
        item=pl.col("item").str.extract(r"^(Q[1-9][0-9]*)$"),
    )
    return keys.filter(pl.any_horizontal(pl.col("page_id", "item").is_not_null()))


def _entries(pages: pl.DataFrame, templates: list[list[Template]], batch: Batch) -> pl.DataFrame:
    is_listing = pages["is_list"] | pages["is_index"]
    lists = wikitext.without_media(pages["markup"].set(~is_listing, ""), batch.site).to_list()
    found: list[tuple[str, int, Entry]] = []
    for page, is_list, markup, notes in zip(
        pages["title"], pages["is_list"], lists, templates, strict=True
    ):
        if not (markup or notes):
            continue
        entries = list(read_entries(page, markup))
        if not is_list:
            # In an article, a list item without a link of its own may be about anything.
            linked = (entry for entry in entries if entry.title)
            entries = [*hatnote_entries(page, notes), *linked]
        found += [(page, position, entry) for position, entry in enumerate(entries, 1)]
    if not found:
        return ENTRIES.empty()
    titles, positions, read = zip(*found, strict=True)
    headings = _strings(list({heading for entry in read for heading in entry.headings}))
    described = _strings([entry.description for entry in read])
    labels = wikitext.plain(_strings([entry.label for entry in read]))
    shown = dict(zip(headings, wikitext.plain(headings).str.strip_chars(": "), strict=True))
    return pl.DataFrame(
        {
            "term": _strings([entry.term for entry in read]),
            "page": titles,
            "position": positions,
            "title": _strings([entry.title for entry in read]),
            "section": _strings([entry.section for entry in read]),
            "url": _strings([page_url(batch.site.url_prefix, entry.title) for entry in read]),
            "label": labels.str.replace(r'^["“]([^"“”]+)["”]', "$1"),
            "description": wikitext.with_gaps(
                described, wikitext.plain(described), in_subject=True
            ),
            "headings": _string_lists([[shown[h] for h in entry.headings] for entry in read]),
            "primary": [entry.primary for entry in read],
        }
    ).with_columns(source=pl.lit(batch.source))


def _redirects(batch: Batch, result: Harvest) -> pl.DataFrame:
    links = [(title, article_link(target)) for title, target in batch.redirects]
    rows = [(title, *link) for title, link in links if link]
    result.tally.add(Note.REDIRECT, [row[0] for row in rows])
    result.tally.add(Note.REDIRECT_ELSEWHERE, [title for title, link in links if not link])
    return pl.DataFrame(rows, dict(REDIRECTS.columns), orient="row")


def _strings(values: Sequence[str | None]) -> pl.Series:
    return pl.Series(values, dtype=pl.String)


def _string_lists(values: Sequence[Sequence[str]]) -> pl.Series:
    # Polars builds nested lists from Python slowly. Clean text has no line ends to clash with.
    joined = _strings(["\n".join(texts) if texts else None for texts in values])
    return joined.str.split("\n").fill_null([])
