"""Streaming the pages of a MediaWiki XML dump, whatever its schema version."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple

from lxml import etree

from lexgraft.core.errors import InputError, OtherContentError
from lexgraft.sources.listing import unpacked
from lexgraft.sources.streams import CUT_OFF, Progress, opened, tail_of, unwatched
from lexgraft.sources.wikipedia.titles import article_link

_CHUNK_BYTES = 1 << 18
_MOST_PAGE_BYTES = 10_000_000  # libxml2's own limit for a text
_TOO_LARGE = "a page is larger than 10 MB or nested too deeply, or this is no dump of pages"
_NO_DUMP = "this is no MediaWiki dump: <mediawiki> is not its root"
_REDIRECT = re.compile(r"\s*#(\w+)[\s:]*\[\[([^\[\]|]+)")
_FILE_NAMESPACE, _CATEGORY_NAMESPACE = "6", "14"


@dataclass(frozen=True)
class Site:
    """What a dump's header says of its wiki."""

    name: str | None = None
    url_prefix: str | None = None  # before a title, it gives the page's address
    namespaces: dict[str, str] = field(default_factory=dict)  # names by number
    database: str | None = None  # enwiki

    @property
    def file_namespace(self) -> str:
        return self.namespaces.get(_FILE_NAMESPACE, "File")

    @property
    def category_namespace(self) -> str:
        return self.namespaces.get(_CATEGORY_NAMESPACE, "Category")


class Page(NamedTuple):
    """A page as its newest revision has it."""

    site: Site
    title: str
    in_main_namespace: bool
    text: str
    redirect: str | None  # the link that it redirects by
    page_id: str | None = None
    item: str | None = None  # Wikidata's; only the dumps that we save from an API have it


def read_dump(path: Path, progress: Progress = unwatched) -> Iterator[Page]:
    """Every page of a dump, in order. Only one page is held in memory."""
    site, newest, text = Site(), "", ""
    with opened(path, progress) as stream:
        for element in _elements(stream, path):
            if element.tag.endswith("siteinfo"):
                site = _site(element)
            elif element.tag.endswith("revision"):
                if (timestamp := element.findtext("{*}timestamp", "")) >= newest:
                    newest, text = timestamp, _text(element, path)
            elif title := element.findtext("{*}title", "").strip():
                is_main = _in_main_namespace(element, title, site)
                keys = element.findtext("{*}id"), element.findtext("{*}wikibase_item")
                yield Page(site, title, is_main, text, _redirect(element, text), *keys)
                newest = text = ""
            else:
                raise InputError(path, "a page has no title", element.sourceline)
            element.clear()
            while (before := element.getprevious()) is not None and before.tag == element.tag:
                element.getparent().remove(before)


def check_closed(path: Path) -> None:
    """Refuse a dump that is not packed, and lacks its last tag."""
    # Without its zeros, UTF-16 spells the tag as UTF-8 does.
    if unpacked(path) == path and b"mediawiki>" not in tail_of(path).replace(b"\0", b""):
        raise InputError(path, CUT_OFF)


def _elements(stream: IO[bytes], path: Path) -> Iterator[Any]:
    """The header, revisions and pages, each as soon as it is complete."""
    parser: Any = etree.XMLPullParser(
        ("start", "end"),
        tag=("{*}mediawiki", "{*}siteinfo", "{*}page", "{*}revision"),
        # With False, an unknown entity would pass for the file's end.
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_comments=True,
        remove_pis=True,
    )
    is_dump = ended = False
    pending = 0  # bytes since the last whole element, which the parser holds many times over
    try:
        while chunk := stream.read(_CHUNK_BYTES):
            if pending > _MOST_PAGE_BYTES:
                raise InputError(path, _TOO_LARGE)
            parser.feed(chunk)
            pending += len(chunk)
            for event, element in parser.read_events():
                if element.getparent() is None:
                    is_dump = element.tag.endswith("mediawiki")
                    if is_dump and element.getroottree().docinfo.doctype:
                        raise InputError(path, "it has a DOCTYPE, which no MediaWiki dump has")
                elif is_dump and event == "end":
                    pending = 0
                    yield element
            if not is_dump:
                raise OtherContentError(path, _NO_DUMP)
        if not is_dump:
            raise InputError(path, "the file is empty")
        ended = True
        parser.close()
    except etree.XMLSyntaxError as error:
        if not (is_dump or b"<mediawiki" in chunk):
            raise OtherContentError(path, _NO_DUMP) from None
        raise InputError(path, _cause(error.msg, ended), error.lineno) from None


def _cause(message: str, ended: bool) -> str:
    if ended:
        return CUT_OFF
    if "XML_PARSE_HUGE" in message or "huge text node" in message:
        return _TOO_LARGE
    return f"the XML is malformed ({message.partition(', line')[0].strip()})"


def _text(revision: Any, path: Path) -> str:
    if (tag := revision.find("{*}text/*")) is not None:
        raise InputError(path, "a page's text holds a tag; a dump writes < as &lt;", tag.sourceline)
    return str(revision.findtext("{*}text", ""))


def _site(header: Any) -> Site:
    # The base is the main page's address, ending in /wiki/Main_Page or ?title=Main_Page.
    base = re.match(r"https?://[^/]+(/wiki/|.*[/=])", header.findtext("{*}base", "").strip())
    prefix = re.sub(r"^http(?=://[\w-]+\.wikipedia\.org/)", "https", base[0]) if base else None
    namespaces = {space.get("key"): space.text for space in header.iterfind(".//{*}namespace")}
    named = {number: name for number, name in namespaces.items() if name}
    return Site(header.findtext("{*}sitename"), prefix, named, header.findtext("{*}dbname"))


def _in_main_namespace(page: Any, title: str, site: Site) -> bool:
    if (number := page.findtext("{*}ns")) is not None:
        return bool(number.strip() == "0")
    if not site.namespaces:
        return article_link(title) is not None
    prefix, colon, _ = title.partition(":")
    return not (colon and prefix in site.namespaces.values())


def _redirect(page: Any, text: str) -> str | None:
    # Only the text names the section, and only the element is the same in every language.
    element, written = page.find("{*}redirect"), _REDIRECT.match(text)
    if written and (element is not None or written[1].lower() == "redirect"):
        return written[2]
    return element.get("title") if element is not None and text.lstrip()[:1] in ("#", "") else None
