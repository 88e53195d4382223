"""Filling an OpenSearch index from a corpus, a batch at a time, with nothing kept on this disk."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.errors import InputError
from lexgraft.core.progress import log
from lexgraft.core.schemas import TEXTS
from lexgraft.evidence.passages import passage_texts, with_tokens
from lexgraft.evidence.remote.opensearch import PASSAGE_FIELD, Index, Json, check_reply
from lexgraft.sources.live.client import BusyError
from lexgraft.sources.notes import Tally
from lexgraft.sources.pages.batches import harvest
from lexgraft.sources.pages.origins import find_sources
from lexgraft.sources.pages.reading import Batch, read_batches
from lexgraft.sources.wikipedia.markers import marker_names

_DOCUMENTS_AT_ONCE = 2_000

# The words of evidence/tokens.py, in Java's dialect. A hyphen before a word only joins it on.
_WORDS = (
    r"[0-9]+(?:[.,][0-9]+)+|[\p{L}\p{M}\p{N}]+(?:'[tT]\b)?|'[sS]\b|\n"
    r"|(?!-[\p{L}\p{M}\p{N}])[^\s\p{Z}]"
)
_ANALYSIS = {
    "char_filter": {"apostrophe": {"type": "mapping", "mappings": ["’=>'"]}},
    "tokenizer": {"words": {"type": "pattern", "pattern": _WORDS, "group": 0}},
    "analyzer": {
        "default": {"char_filter": ["apostrophe"], "tokenizer": "words", "filter": ["lowercase"]}
    },
}
_FIELDS = {"title": {"type": "keyword"}, "text": {"type": "text"}, PASSAGE_FIELD: {"type": "text"}}


def load_corpus(index: Index, paths: Sequence[Path], checksum: str) -> None:
    """Have the index hold the corpus of this checksum. A load that broke off goes on."""
    state = _state(index)
    if state.get("corpus") != checksum:
        index.client.answers.forget()
        _create(index, checksum, replacing=bool(state))
    elif state.get("whole"):
        return
    log.info("Loading the corpus into %s", index.settings.name)
    for number, batch in enumerate(_batches(paths)):
        index.client.each("loading", [(checksum, number)], partial(_send, index, batch))
    index.request("POST", "/_refresh", _check_shards)
    index.request("PUT", "/_mapping", bool, json=_marked(checksum, whole=True))


def _state(index: Index) -> Json:
    """What an earlier load has left, which is nothing if there is no such index."""
    options = {"params": {"ignore_unavailable": "true", "expand_wildcards": "all"}}
    mappings: Json = index.request("GET", "/_mapping", dict, **options)
    name = index.settings.index
    state: Json = mappings.get(name, {}).get("mappings", {}).get("_meta", {}).get("lexgraft", {})
    if mappings and not state:
        cause = "lexgraft did not make this index, and will not replace it. Remove the key load"
        raise InputError(index.settings.name, f"{cause}, or name another index")
    return state


def _create(index: Index, checksum: str, replacing: bool) -> None:
    if replacing:
        index.request("DELETE", "", bool)
    mappings = {"properties": _FIELDS, **_marked(checksum, whole=False)}
    index.request("PUT", "", bool, json={"settings": {"analysis": _ANALYSIS}, "mappings": mappings})


def _marked(checksum: str, whole: bool) -> Json:
    return {"_meta": {"lexgraft": {"corpus": checksum, "whole": whole}}}


def _batches(paths: Sequence[Path]) -> Iterator[Batch]:
    tally = Tally()
    for source in find_sources([], paths, tally):
        yield from read_batches(source, tally)


def _send(index: Index, batch: Batch, question: tuple[str, int]) -> bool:
    """The documents have fixed ids, so a request can be repeated."""
    documents = enumerate(_documents(harvest(batch, marker_names()).rows[TEXTS.name]))
    for some in batched(documents, _DOCUMENTS_AT_ONCE):
        lines = [({"index": {"_id": f"{question[1]}-{at}"}}, document) for at, document in some]
        index.post_lines("/_bulk", [line for both in lines for line in both], _check_items)
    return True


def _documents(pages: pl.DataFrame) -> Iterator[Json]:
    """Each page, and each of the passages that the local index would cut it into."""
    pages = with_tokens(pages.drop("url"))
    yield from pages.drop("tokens").iter_rows(named=True)
    for title, text in passage_texts(pages).iter_rows():
        yield {"title": title, PASSAGE_FIELD: text}


def _check_items(body: Any) -> None:
    for item in body["items"]:
        check_reply(item["index"])


def _check_shards(body: Any) -> None:
    if body["_shards"]["failed"]:
        raise BusyError("some shards could not be refreshed")
