"""Evidence from an OpenSearch index.

A document is a page. An index that lexgraft filled has each page's passages as documents too, with
their text in a field of its own.
"""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import polars as pl

from lexgraft.core.errors import DownloadError
from lexgraft.evidence.protocol import Size
from lexgraft.evidence.remote.base import RemoteEvidence, Search
from lexgraft.evidence.remote.excerpts import Excerpt, Term
from lexgraft.evidence.remote.settings import OpenSearch
from lexgraft.sources.live.client import BusyError, Client, RefusedError

T = TypeVar("T")
Json = dict[str, Any]

PASSAGE_FIELD = "lexgraft_passage"
_COUNTS_AT_ONCE, _SAMPLES_AT_ONCE = 200, 20
_FRAGMENT_CHARACTERS = 300
# A longer text would fail the whole search. The option is spelled one way in OpenSearch, another in
# Elasticsearch, and is unknown to their early versions.
_HIGHLIGHTED_CHARACTERS = 999_999
_OFFSET_NAMES = ("max_analyzer_offset", "max_analyzed_offset")


class Index:
    """Requests to one index."""

    def __init__(self, client: Client, settings: OpenSearch) -> None:
        self.client, self.settings = client, settings

    def request(self, method: str, path: str, read: Callable[[Any], T], **options: Any) -> T:
        def read_unless_error(body: Any) -> T:
            check_reply(body)
            return read(body)

        url = f"{self.settings.address.rstrip('/')}/{self.settings.index}{path}"
        return self.client.request(method, url, read_unless_error, accept=[400, 404], **options)

    def post_lines(self, path: str, lines: Sequence[Json], read: Callable[[Any], T]) -> T:
        body = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
        headers = {"Content-Type": "application/x-ndjson"}
        return self.request("POST", path, read, data=body, headers=headers)

    def search(self, bodies: Sequence[Json], read: Callable[[Any], T]) -> list[T]:
        """What `read` makes of each search's hits, once every shard has answered them all."""

        def read_all(body: Any) -> list[T]:
            for reply in body["responses"]:
                check_reply(reply)
                shards = reply["_shards"]
                # A shard that is not there at all is neither successful nor failed.
                if lacking := shards["total"] - shards["successful"]:
                    raise BusyError(f"{lacking} of {shards['total']} shards gave no answer")
                if reply["timed_out"] or reply.get("terminated_early"):
                    raise BusyError("a search was cut short")
            return [read(reply["hits"]) for reply, _ in zip(body["responses"], bodies, strict=True)]

        return self.post_lines(
            "/_msearch", [one for body in bodies for one in ({}, body)], read_all
        )


def check_reply(reply: Json) -> None:
    """Raise the error of a whole reply, or of one of its items."""
    if error := reply.get("error"):
        cause = (error.get("root_cause") or [error])[0]
        if reply.get("status") in (401, 403):  # the reason would name the user
            raise RefusedError("the login is not allowed to do this")
        kind = BusyError if reply.get("status", 400) >= 429 else RefusedError
        raise kind(f"OpenSearch answers {cause['type']}: {cause['reason']}")


class _Fields(NamedTuple):
    units: list[str]  # with the pages' text, and then with the passages' if there are any
    title: str | None  # with exact titles


class OpenSearchIndex(RemoteEvidence):
    SEPARATES_TERMS = True

    def __init__(self, index: Index, forms: pl.DataFrame) -> None:
        super().__init__(forms)
        self._index, self._client, self._settings = index, index.client, index.settings
        self._offset_names = list(_OFFSET_NAMES)  # those that this server has not refused

    def measure(self) -> Size:
        def ask(units: list[str]) -> list[int]:
            return self._index.search([_count({"exists": {"field": one}}) for one in units], _total)

        [totals] = self._client.each("the size", [self._fields.units], ask)
        return Size(totals[0], totals[-1])

    def count(self, searches: Sequence[Search]) -> list[Size]:
        def ask(batch: Sequence[tuple[str, Search]]) -> list[int]:
            return self._index.search([_count(self._query(*one)) for one in batch], _total)

        units = self._fields.units
        questions = [(field, search) for search in searches for field in units]
        totals = self._client.in_batches("counts", questions, ask, _COUNTS_AT_ONCE)
        step = len(units)
        return list(map(Size, totals[::step], totals[step - 1 :: step]))

    def excerpts(self, searches: Sequence[Search], limit: int, gap: int) -> list[list[Excerpt]]:
        field, title = self._fields.units[-1], self._settings.title_field
        most = min(limit, self._settings.snippets)

        def body(search: Search) -> Json:
            lots = {"random_score": {"seed": 0, "field": "_seq_no"}, "boost_mode": "replace"}
            query = {"function_score": {"query": self._query(field, search, gap), **lots}}
            sample = {"query": query, "size": most, "track_total_hits": False, "_source": False}
            if field == PASSAGE_FIELD:  # short enough to take whole, which is quicker
                return sample | {"fields": [title, field]}
            reach = dict.fromkeys(self._offset_names[:1], _HIGHLIGHTED_CHARACTERS)
            return sample | {"fields": [title], "highlight": _fragments(field, search, reach)}

        def read(hits: Json) -> list[Excerpt]:
            found = (
                {title: [hit["_id"]], **hit.get("fields", {}), **hit.get("highlight", {})}
                for hit in hits["hits"]
            )
            return [(str(one[title][0]), text) for one in found for text in one.get(field, ())]

        def ask(batch: Sequence[tuple[object, Search]]) -> list[list[Excerpt]]:
            while True:
                try:
                    return self._index.search([body(search) for _, search in batch], read)
                except DownloadError as error:
                    if not (self._offset_names and f"[{self._offset_names[0]}]" in str(error)):
                        raise
                    del self._offset_names[0]

        questions = [((field, title, most, gap), search) for search in searches]
        return self._client.in_batches("snippets", questions, ask, _SAMPLES_AT_ONCE)

    @cached_property
    def _fields(self) -> _Fields:
        text, title = self._settings.text_field, self._settings.title_field

        def read(body: Any) -> _Fields:
            kinds = body["fields"]
            texts = sorted(name for name, kind in kinds.items() if "text" in kind)
            if text not in texts:  # a search in it would find nothing, and not fail
                known = ", ".join(texts[:20]) or "none"
                raise RefusedError(
                    f"it has no text field {text!r}. Set text_field to one of: {known}"
                )
            exact = (one for one in (title, f"{title}.keyword") if "keyword" in kinds.get(one, ()))
            return _Fields([text, *[PASSAGE_FIELD] * (PASSAGE_FIELD in kinds)], next(exact, None))

        def ask(_: object) -> _Fields:
            return self._index.request("GET", "/_field_caps", read, params={"fields": "*"})

        return _Fields(*self._client.each("the fields", [(text, title)], ask)[0])

    def _query(self, field: str, search: Search, gap: int | None = None) -> Json:
        needed = [_any(field, term) for term in search.terms]
        if len(search.terms) == 2 and (gap is not None or _share_a_word(*search.terms)):
            needed.append(_apart(field, search.terms, gap))
        title = self._fields.title
        barred = [{"terms": {title: search.without}}] if title and search.without else []
        return {"bool": {"filter": needed, "must_not": barred}}


def _count(query: Json) -> Json:
    return {"query": query, "size": 0, "track_total_hits": True}


def _total(hits: Json) -> int:
    if hits["total"]["relation"] != "eq":
        raise RefusedError("it gives only a lower bound for a total")
    return int(hits["total"]["value"])


def _any(field: str, forms: Sequence[str]) -> Json:
    return {"bool": {"should": [{"match_phrase": {field: form}} for form in forms]}}


def _fragments(field: str, search: Search, reach: Json) -> Json:
    """The best bit of a page for a term, or the best three for a pair, with no marks in them."""
    options = {
        "highlight_query": _any(field, [form for term in search.terms for form in term]),
        "number_of_fragments": 1 if len(search.terms) == 1 else 3,
        "fragment_size": _FRAGMENT_CHARACTERS,
        **reach,
    }
    return {"pre_tags": [""], "post_tags": [""], "fields": {field: options}}


def _share_a_word(first: Term, second: Term) -> bool:
    one, other = (" ".join(term).lower().replace("-", " ").split() for term in (first, second))
    return not set(one).isdisjoint(other)


def _apart(field: str, terms: Sequence[Term], gap: int | None) -> Json:
    """One term after the other, as only ordered intervals may not overlap."""

    def any_of(rules: list[Json]) -> Json:
        return {"any_of": {"intervals": rules}}

    rules = [
        any_of([{"match": {"query": form, "max_gaps": 0, "ordered": True}} for form in term])
        for term in terms
    ]
    in_turn = {"ordered": True, "max_gaps": -1 if gap is None else gap}
    orders = [{"all_of": {"intervals": order, **in_turn}} for order in (rules, rules[::-1])]
    return {"intervals": {field: any_of(orders)}}
