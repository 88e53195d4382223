"""The pages about some words, fetched from a wiki and saved as a small dump."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from lexgraft.core.schemas import ARTICLES, ENTRIES
from lexgraft.core.tables import Tables
from lexgraft.sources.live.mediawiki import Page, Site, Wiki
from lexgraft.sources.pages.writing import write_pages
from lexgraft.sources.wikipedia.markers import QUALIFIER
from lexgraft.sources.wikipedia.titles import article_link, page_url

_LONGEST_ACRONYM = 6
_LONGEST_TITLE = 200  # in bytes, which leaves room for a qualifier
_HEADER = "<siteinfo><sitename>{}</sitename><base>{}Main_Page</base></siteinfo>\n"
_PAGE = "<page><title>{}</title><ns>0</ns>{}<revision><text>{}</text></revision></page>\n"
_ITEM = "<wikibase_item>{}</wikibase_item>"  # an element of our own
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def fetch_pages(wiki: Wiki, words: Sequence[str], markers: Sequence[str]) -> list[Page]:
    """The words' disambiguation pages, and the lead of each article that may be a meaning.

    `markers` names further templates that mark a disambiguation page.
    """
    names = [spellings for word in words if (spellings := _spellings(word))]
    titles = [name + end for spellings in names for name in spellings for end in ("", QUALIFIER)]
    found = dict(zip(titles, wiki.pages(titles, leads=False), strict=True))
    named = _distinct(found.values())
    articles, listed = _read(wiki.site, named, markers)
    disambiguated = {
        title.removesuffix(QUALIFIER)
        for title, page in found.items()
        if page and page["title"] not in articles
    }
    # Where no page lists a word's meanings, any title that starts with it may be one.
    prefixes = [own[0] + (" " if disambiguated.isdisjoint(own) else " (") for own in names]
    meanings = articles.union(listed, *wiki.titles_starting(prefixes))
    # A whole article would outweigh all other uses of the word that it is about.
    lists = [page for page in named if page["title"] not in articles]
    return _distinct([*wiki.pages(sorted(meanings), leads=True), *lists])


def write_dump(site: Site, pages: Iterable[Page], path: Path) -> None:
    """Write the pages and their redirects as MediaWiki exports them."""
    parts = [_HEADER.format(escape(site.name), escape(site.pages_at))]
    for page in pages:
        item = _ITEM.format(escape(stated)) if (stated := page.get("item")) else ""
        parts.append(_PAGE.format(escape(page["title"]), item, escape(page["text"])))
        for title, section in sorted(page["redirects"].items()):
            text = f"#REDIRECT [[{page['title']}{f'#{section}' if section else ''}]]"
            parts.append(_PAGE.format(escape(title), "", escape(text)))
    path.write_text(_NOT_XML.sub("", f"<mediawiki>{''.join(parts)}</mediawiki>"), encoding="utf-8")


def snippet_lines(wiki: Wiki, words: Sequence[str], limit: int) -> list[str]:
    """Uses of the words all over the wiki, as the lines of a corpus with a record to an article."""
    searches = [search for word in words if limit and (search := wiki.search_for([word]))]
    texts: dict[str, dict[str, None]] = {}
    for found in wiki.snippets(searches, limit):
        for title, text in found:
            texts.setdefault(title, {})[text] = None
    records = (
        {"title": title, "url": page_url(wiki.site.pages_at, title), "text": "\n".join(lines)}
        for title, lines in sorted(texts.items())
    )
    return [f"{json.dumps(record)}\n" for record in records]


def _spellings(word: str) -> list[str]:
    """The titles that a word in lower case may have.

    >>> _spellings("red sea"), _spellings("ada"), _spellings("a|b")
    (['Red sea', 'Red Sea'], ['Ada', 'ADA'], [])
    """
    spellings = [word, " ".join(map(str.capitalize, word.split()))]
    spellings += [word.upper()] if len(word) <= _LONGEST_ACRONYM else []
    if "#" in word or len(word.encode()) > _LONGEST_TITLE:
        return []
    return list(dict.fromkeys(link[0] for link in map(article_link, spellings) if link))


def _distinct(pages: Iterable[Page | None]) -> list[Page]:
    """In the order of their titles. Of two with one title, the later stays."""
    by_title = {page["title"]: page for page in pages if page}
    return [by_title[title] for title in sorted(by_title)]


def _read(site: Site, pages: Sequence[Page], markers: Sequence[str]) -> tuple[set[str], set[str]]:
    """The titles of those that are articles, and of the meanings that any of them lists."""
    if not pages:
        return set(), set()
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_dump(site, pages, folder / "pages.xml")
        write_pages([folder / "pages.xml"], [], folder, markers)
        tables = Tables([folder])
        return set(tables.read(ARTICLES)["title"]), set(tables.read(ENTRIES)["title"].drop_nulls())
