import json
import re
import uuid

import polars as pl
import pytest
import requests
from live.stand_ins import Reply
from live.texts import forms_of, marked, pairs_of

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.evidence.remote.loading import load_corpus
from lexgraft.evidence.remote.opensearch import Index
from lexgraft.evidence.remote.settings import OpenSearch
from lexgraft.sources.live.client import Client
from lexgraft.sources.pages.writing import write_pages

TERMS = ["city", "river", "united states", "state", "new york", "york", "world war", "x-ray", "zzz"]
FORMS = forms_of(*TERMS, "oak")


def index_at(url, name, **settings):
    service = OpenSearch(url=url, index=name, per_minute=10**9, **settings)
    return Index(Client(service), service)


def evidence_at(url, name, **settings):
    index = index_at(url, name, **settings)
    return index.settings.evidence(index.client, FORMS)


def corpus(path, *texts):
    lines = (json.dumps({"title": f"Page {n}", "text": text}) for n, text in enumerate(texts))
    path.write_text("\n".join(lines), encoding="utf-8")
    return [path]


@pytest.fixture
def name():
    return f"test-{uuid.uuid4()}"


@pytest.fixture
def own_index(opensearch, name):
    """Index documents as a user would have, with the standard analyser."""

    def fill(documents, **settings):
        url = f"{opensearch}/{name}"
        requests.put(url, json={"settings": settings}).raise_for_status()
        lines = "".join(f'{{"index":{{}}}}\n{json.dumps(one)}\n' for one in documents)
        headers = {"Content-Type": "application/x-ndjson"}
        requests.post(f"{url}/_bulk?refresh", lines, headers=headers).raise_for_status()

    return fill


@pytest.mark.server
def test_counts_equal_the_local_indexs(opensearch, name, shared_data, tmp_path):
    dump = shared_data / "wikipedia/dumps/enwiki-2015-schema-0.10.xml"
    write_pages([], [dump], tmp_path)
    write_index(sorted(tmp_path.glob("text/*")), tmp_path / "index")
    load_corpus(index_at(opensearch, name), [dump], "first")
    local, remote = LocalIndex(tmp_path / "index", FORMS), evidence_at(opensearch, name)
    assert remote.size == local.size
    pairs = pairs_of(*((first, second) for first in TERMS for second in TERMS if first != second))
    barred = pairs.with_columns(without=pl.lit(["Anarchism", "Alabama"]))
    for ask in (
        lambda evidence: evidence.counts(TERMS),
        lambda evidence: evidence.joint_counts(pairs),
        lambda evidence: evidence.joint_counts(barred),
    ):
        found, expected = ask(remote), ask(local)
        assert found["pages"].to_list() == expected["pages"].to_list() and found["pages"].sum()
        # A phrase that lies across two passages is in neither of their documents.
        assert found["passages"].to_list() == pytest.approx(expected["passages"].to_list(), 0.03, 2)
    close = remote.snippets(pairs_of(("river", "city"), ("new york", "city")), 3)
    assert set(map(str.lower, marked(close, "second_start", "second_end"))) <= {"city", "cities"}
    assert close.group_by("pair").len()["len"].max() == 3


@pytest.mark.server
def test_an_existing_index_is_read_by_its_own_fields(opensearch, name, own_index):
    oaks = [{"head": f"Oak {n}", "doc": {"body": "Oaks grow."}} for n in range(10_500)]
    own_index([*oaks, {"head": "Bank", "doc": {"body": "An oak tree by a river."}}, {"head": "No"}])
    evidence = evidence_at(opensearch, name, text_field="doc.body", title_field="head")
    assert evidence.size == (10_501, 10_501)
    barred = pl.DataFrame({"first": "oak", "second": "river", "without": [[], ["Bank"]]})
    assert evidence.pair_counts(barred)["first_pages"].to_list() == [10_501, 10_500]
    pairs = pairs_of(("oak", "river"), ("oak tree", "oak"))
    assert evidence.joint_counts(pairs)["pages"].to_list() == [1, 0]
    assert evidence.snippets(pairs, 5)["page"].to_list() == ["Bank"]
    assert marked(evidence.contexts(["river", "zzz"], 5, 2), "start", "end") == ["river"]
    with pytest.raises(DownloadError, match=r"no text field 'text'.* doc\.body, head"):
        evidence_at(opensearch, name).counts(["oak"])
    with pytest.raises(DownloadError, match="no such index"):
        evidence_at(opensearch, "absent").counts(["oak"])


@pytest.mark.server
def test_a_missing_shard_is_noticed(opensearch, name, own_index, pauses):
    own_index([{"text": "oak"}])
    one_fits = {"number_of_shards": 2, "routing.allocation.total_shards_per_node": 1}
    mappings = {"properties": {"text": {"type": "text"}}}
    body = {"settings": one_fits, "mappings": mappings}
    requests.put(f"{opensearch}/{name}-2?wait_for_active_shards=0", json=body).raise_for_status()
    try:
        with pytest.raises(DownloadError, match="of 3 shards gave no answer"):
            evidence_at(opensearch, f"{name}*").counts(["oak"])
    finally:
        requests.delete(f"{opensearch}/{name}-2")
    assert evidence_at(opensearch, f"{name}*").counts(["oak"]).row(0) == (1, 1)


@pytest.mark.server
def test_load_replaces_its_own_index_and_no_other(opensearch, name, own_index, tmp_path):
    for count in (3, 2):
        texts = corpus(tmp_path / "texts.jsonl", *["An oak grows by the river."] * count)
        load_corpus(index_at(opensearch, f"{name}-ours"), texts, f"checksum {count}")
        assert evidence_at(opensearch, f"{name}-ours").counts(["oak"]).row(0) == (count, count)
    own_index([{"text": "oak"}])
    requests.put(f"{opensearch}/{name}/_alias/{name}-alias").raise_for_status()
    for theirs in (name, f"{name}-alias"):
        with pytest.raises(InputError, match="will not replace it"):
            load_corpus(index_at(opensearch, theirs), texts, "checksum")
    assert evidence_at(opensearch, name).size == (1, 1)


def found(total, relation="eq", **more):
    hits = {"total": {"value": total, "relation": relation}}
    return {"timed_out": False, "_shards": {"total": 2, "successful": 2}, "hits": hits} | more


@pytest.fixture
def stand_in(server, pauses):
    def answer(request):
        if request.method == "GET":
            return {"fields": {"text": {"text": {}}}}
        return {"responses": [found(9)] * (request.body.count("\n") // 2)}

    server.answer = answer
    return server


@pytest.mark.parametrize("known", ["max_analyzer_offset", "max_analyzed_offset", None])
def test_highlighting_is_limited_in_the_servers_own_spelling(stand_in, known):
    counting, limits = stand_in.answer, []

    def answer(request):
        if "highlight" not in request.body:
            return counting(request)
        limits[:] = re.findall(r"max_analyze._offset", request.body)
        if limits and limits != [known]:
            reason = f"[1:9] [highlight_field] unknown field [{limits[0]}]"
            return Reply({"error": {"type": "x_content_parse_exception", "reason": reason}}, 400)
        hit = {"_id": "Trees", "highlight": {"text": ["An oak grows."]}}
        return {"responses": [found(1) | {"hits": {"hits": [hit]}}]}

    stand_in.answer = answer
    assert evidence_at(stand_in.url, "texts").contexts(["oak"], 5, 5)["page"].to_list() == ["Trees"]
    assert limits == ([known] if known else [])


def test_searches_go_in_batches(stand_in):
    counts = evidence_at(stand_in.url, "texts").counts([f"word{n}" for n in range(500)])
    assert counts["pages"].to_list() == [9] * 500
    assert len(stand_in.requests) == 1 + 3 + 1  # the fields, the counts and the size


@pytest.mark.parametrize(
    ("responses", "cause"),
    [
        ([found(1, timed_out=True)], "cut short"),
        ([found(1, _shards={"total": 2, "successful": 1, "failed": 1})], "1 of 2 shards"),
        ([found(10_000, "gte")], "lower bound"),
        ([{"error": {"type": "rejected", "reason": "queue full"}, "status": 429}], "queue full"),
        ([], "not what this service should give"),
    ],
)
def test_part_of_an_answer_is_no_answer(stand_in, responses, cause):
    stand_in.faults = [None, *[{"responses": responses}] * 6]
    with pytest.raises(DownloadError, match=cause):
        evidence_at(stand_in.url, "texts").counts(["oak"])
    stand_in.faults = []
    assert evidence_at(stand_in.url, "texts").counts(["oak"]).row(0) == (9, 9)


@pytest.mark.parametrize(
    "fault",
    [
        Reply("Unauthorized reader", 401),
        {"responses": [{"error": {"type": "security", "reason": "no reader"}, "status": 403}]},
    ],
)
def test_a_refused_login_is_not_repeated_in_the_message(stand_in, monkeypatch, fault):
    monkeypatch.setenv("LEXGRAFT_OPENSEARCH_LOGIN", "reader:pass:wörd")
    stand_in.faults = [None, fault]
    with pytest.raises(DownloadError, match="login") as raised:
        evidence_at(stand_in.url, "texts").counts(["oak"])
    assert "reader" not in str(raised.value)
    assert stand_in.requests[0].headers["Authorization"] == "Basic cmVhZGVyOnBhc3M6d8O2cmQ="
