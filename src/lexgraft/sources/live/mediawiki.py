"""A wiki's Action API. It needs no extension, and uses CirrusSearch where there is one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, NotRequired, TypedDict, TypeVar
from urllib.parse import urljoin

import polars as pl

from lexgraft.core.errors import DownloadError
from lexgraft.sources.live.client import BusyError, Client, RefusedError
from lexgraft.sources.wikipedia import wikitext
from lexgraft.sources.wikipedia.titles import unescaped

T = TypeVar("T")

_TITLES_AT_ONCE = 50

_ALWAYS = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
_PASSING_ERRORS = re.compile(r"maxlag|ratelimited|internal_api_error|.*(?:too-busy|backend)-error")
_MOST_CONTINUATIONS = 200
_SEARCHABLE = re.compile(r"(?=.{1,100}$)\w[\w '.-]*")


class Site(NamedTuple):
    name: str
    host: str
    pages_at: str  # before a title, it gives the page's address
    articles: int
    has_cirrus: bool


class Page(TypedDict):
    title: str
    text: str  # wikitext
    redirects: dict[str, str | None]  # the titles that lead here, and the section of each
    item: NotRequired[str | None]  # Wikidata's; an answer from the cache may lack it


class Wiki:
    def __init__(self, client: Client) -> None:
        self.client = client

    @cached_property
    def site(self) -> Site:
        return Site(*self.client.each("the wiki", [None], lambda _: self._ask_site())[0])

    def pages(self, titles: Sequence[str], *, leads: bool) -> list[Page | None]:
        """The article that each title leads to, if any: whole, or else up to its first heading."""
        return self.client.in_batches(
            "leads" if leads else "pages",
            titles,
            lambda batch: self._ask_pages(batch, leads),
            _TITLES_AT_ONCE,
        )

    def titles_starting(self, prefixes: Sequence[str]) -> list[list[str]]:
        """The titles of up to 200 articles to a prefix."""

        def read(body: Any) -> list[str]:
            return [] if "error" in body else [page["title"] for page in body["query"]["allpages"]]

        def ask(prefix: str) -> list[str]:
            query = {"list": "allpages", "apfilterredir": "nonredirects", "aplimit": 200}
            return self._query(query | {"apprefix": prefix}, read, accept=["invalidtitle"])

        return self.client.each("titles", prefixes, ask)

    def search_for(self, terms: Sequence[str]) -> str | None:
        """The search for pages with all of the terms, unless one has a sign that it would drop."""
        if not all(map(_SEARCHABLE.fullmatch, terms)):
            return None
        stemmed = "~" if self.site.has_cirrus else ""
        return " ".join(f'"{term}"{stemmed}' for term in terms)

    def totals(self, searches: Sequence[str]) -> list[int]:
        """How many articles each search finds."""

        def read(body: Any) -> int:
            if "totalhits" not in body["query"].get("searchinfo", {}):
                raise RefusedError("this wiki's search gives no totals")
            return int(body["query"]["searchinfo"]["totalhits"])

        options = {"srlimit": 1, "srprop": ""}
        return self.client.each(
            "search totals", searches, lambda search: self._search(search, options, read)
        )

    def snippets(self, searches: Sequence[str], limit: int) -> list[list[tuple[str, str]]]:
        """The title and a snippet of up to `limit` articles to a search."""

        def read(body: Any) -> list[tuple[str, str]]:
            hits = body["query"]["search"]
            texts = [unescaped(re.sub(r"<[^<>]*>", "", hit["snippet"])) for hit in hits]
            if not self.site.has_cirrus:  # the built-in search cuts its snippets from wikitext
                texts = wikitext.plain(pl.Series(texts, dtype=pl.String)).to_list()
            return [(hit["title"], text) for hit, text in zip(hits, texts, strict=True)]

        def ask(question: tuple[str, int]) -> list[tuple[str, str]]:
            # The best matches are about a word's namesakes, and so no fair sample of its use.
            order = {"srsort": "random"} if self.site.has_cirrus else {}
            return self._search(question[0], {"srlimit": limit, "srprop": "snippet", **order}, read)

        return self.client.each("snippets", [(search, limit) for search in searches], ask)

    def _ask_site(self) -> Site:
        def read(body: Any) -> Site:
            general, statistics = body["query"]["general"], body["query"]["statistics"]
            server = urljoin(self.client.service.address, general["server"])
            return Site(
                general["sitename"],
                general["servername"],
                server + general["articlepath"].removesuffix("$1"),
                statistics["articles"] or statistics["pages"],  # a page without links is no article
                any(one.get("name") == "CirrusSearch" for one in body["query"]["extensions"]),
            )

        return self._query({"meta": "siteinfo", "siprop": "general|statistics|extensions"}, read)

    def _ask_pages(self, titles: Sequence[str], leads: bool) -> list[Page | None]:
        query = {
            "titles": "|".join(titles),
            "redirects": 1,
            "prop": "revisions|pageprops|redirects|categories",
            **{"rvprop": "content", "rvslots": "main", "ppprop": "disambiguation|wikibase_item"},
            **{"rdprop": "title|fragment", "rdnamespace": 0, "rdlimit": "max"},
            **{"clshow": "!hidden", "cllimit": "max"},
        } | ({"rvsection": 0} if leads else {})
        parts: dict[str, dict[str, Any]] = {}
        leads_to: dict[str, str] = {}
        for reply in self._continued(query):
            for step in (*reply.get("normalized", ()), *reply.get("redirects", ())):
                leads_to[step["from"]] = step["to"]
            for part in reply.get("pages", ()):
                page = parts.setdefault(part["title"], {})
                for key, value in part.items():  # one page's lists may span several replies
                    page[key] = page.get(key, []) + value if isinstance(value, list) else value
        return [_page(parts.get(_followed(title, leads_to), {})) for title in titles]

    def _continued(self, query: Mapping[str, object]) -> Iterator[dict[str, Any]]:
        further: dict[str, object] = {}
        for _ in range(_MOST_CONTINUATIONS):
            reply, further = self._query(
                {**query, **further}, lambda body: (body["query"], body.get("continue", {}))
            )
            yield reply
            if not further:
                return
        raise DownloadError(f"{self.client.service.address}: the reply goes on without end")

    def _search(self, search: str, options: Mapping[str, object], read: Callable[[Any], T]) -> T:
        def read_whole(body: Any) -> T:
            # CirrusSearch only warns that it ran out of time, and gives what it had counted.
            if warning := body.get("warnings", {}).get("search"):
                raise BusyError(f"the search for {search} warns: {warning['warnings']}")
            return read(body)

        # Without `srwhat`, the built-in search looks at titles alone.
        query = {"list": "search", "srsearch": search, "srwhat": "text", "srnamespace": 0}
        return self._query({**query, "srinfo": "totalhits", **options}, read_whole)

    def _query(
        self, query: Mapping[str, object], read: Callable[[Any], T], accept: Sequence[str] = ()
    ) -> T:
        """`accept` has the codes of the errors that `read` should see."""

        def read_unless_error(body: Any) -> T:
            error = body.get("error")  # it comes with status 200
            if error and error["code"] not in accept:
                kind = BusyError if _PASSING_ERRORS.match(error["code"]) else RefusedError
                raise kind(f"the wiki answers {error['code']}: {error['info']}".rstrip("."))
            return read(body)

        # Fifty titles may be too long for an address.
        method, carrier = ("POST", "data") if "titles" in query else ("GET", "params")
        options: dict[str, Any] = {carrier: {**_ALWAYS, **query}}
        address = self.client.service.address
        return self.client.request(method, address, read_unless_error, **options)


def _followed(title: str, leads_to: Mapping[str, str]) -> str:
    for _ in leads_to:  # redirects may form a loop
        title = leads_to.get(title, title)
    return title


def _page(reply: Mapping[str, Any]) -> Page | None:
    """The page as a dump would have it: a lead lacks the marks and categories of a page's foot."""
    if reply.get("ns") != 0 or not reply.get("revisions"):
        return None
    lines = [reply["revisions"][0]["slots"]["main"].get("content", "")]
    lines += ["__DISAMBIG__"] if "disambiguation" in reply.get("pageprops", {}) else []
    lines += [f"[[{category['title']}]]" for category in reply.get("categories", ())]
    redirects = {one["title"]: one.get("fragment") for one in reply.get("redirects", ())}
    item = reply.get("pageprops", {}).get("wikibase_item")
    return Page(title=reply["title"], text="\n".join(lines), redirects=redirects, item=item)
