import json
import lzma

import pytest
from live.stand_ins import Reply
from live.texts import forms_of, marked, pairs_of

from lexgraft.core.errors import DownloadError
from lexgraft.evidence.remote.settings import LiveWiki
from lexgraft.sources.live.client import Client
from lexgraft.sources.live.mediawiki import Wiki
from lexgraft.sources.live.pages import fetch_pages
from lexgraft.sources.live.views import yearly_views


def service_at(url, **settings):
    return LiveWiki(url=url, per_minute=10**9, **settings)


def wiki_at(url):
    return Wiki(Client(service_at(url)))


def evidence_at(url):
    return service_at(url).evidence(Client(service_at(url)), forms_of("apple"))


@pytest.fixture(scope="module")
def recorded(shared_data):
    """The first of Wikipedia's recorded replies to a request with these parameters."""

    def find(file, **wanted):
        path = shared_data / f"wikipedia/api-responses/{file}.jsonl.xz"
        exchanges = map(json.loads, lzma.decompress(path.read_bytes()).splitlines())
        return next(one["response"] for one in exchanges if wanted.items() <= one["params"].items())

    return find


@pytest.fixture
def wikipedia(server, recorded, pauses):
    """It describes itself as Wikipedia did, and finds what that found for Mercury."""
    site = recorded("2017-pymediawiki", siprop="extensions|general")
    site["query"]["statistics"] = {"articles": 7_000_000}
    found = recorded("2026-mercury", list="search")
    server.answer = lambda request: site if "meta" in request.params else found
    return server


@pytest.mark.server
def test_the_meanings_are_fetched_as_leads_through_redirects(wiki):
    pages = {page["title"]: page for page in fetch_pages(wiki_at(wiki), ["apple", "none"], [])}
    assert list(pages) == ["Apple", "Apple (disambiguation)", "Apple (unlisted)", "Apple Inc."]
    assert "Apple Valley" in pages["Apple (disambiguation)"]["text"]
    company = pages["Apple Inc."]
    assert company["text"].endswith("software.\n[[Category:Computer companies]]")
    assert company["redirects"] == {"Apple Computer": None}
    assert "orchard" not in pages["Apple"]["text"]


@pytest.mark.server
def test_a_word_with_no_list_of_meanings_takes_the_titles_that_start_with_it(wiki):
    assert [page["title"] for page in fetch_pages(wiki_at(wiki), ["jaguar"], [])] == ["Jaguar Cars"]


@pytest.mark.server
def test_a_word_that_can_be_no_title_has_no_pages(wiki):
    words = ["~~~", "../up", "google:it", "a\x7fb", "%", "c#", "a|b", "null", "café", "ß" * 100]
    assert fetch_pages(wiki_at(wiki), words, []) == []


@pytest.mark.server
def test_odd_titles_and_more_than_a_batch_of_them(wiki):
    odd = ["loop", "Special:Random", "Category:Fruits", "a<b", "apple_Computer"]
    pages = wiki_at(wiki).pages([*odd, *(f"Village {n}" for n in range(60))], leads=True)
    titles = [page and page["title"] for page in pages]
    assert titles == [*[None] * 4, "Apple Inc.", *(f"Village {n}" for n in range(30)), *[None] * 30]


@pytest.mark.server
def test_the_built_in_search_counts_and_shows_articles(wiki):
    evidence = evidence_at(wiki)
    terms = ["cider", "edible fruit", "fruit edible", "c++", 'a" OR "b']
    assert evidence.counts(terms)["pages"].to_list() == [12, 14, 0, None, None]
    pairs = pairs_of(("apple", "cider"), ("cider", "river"), ("edible fruit", "fruit"))
    assert evidence.joint_counts(pairs)["pages"].to_list() == [12, 0, None]
    contexts = evidence.contexts(["cider"], 5, 3)
    assert contexts["tokens"].list.join("").to_list() == [" edible fruit for cider & juice."] * 5
    assert marked(evidence.snippets(pairs[:1], 1), "second_start", "second_end") == ["cider"]


def test_wikipedias_totals_and_snippets_are_read(wikipedia):
    evidence = evidence_at(wikipedia.url)
    assert evidence.counts(["mercury"]).row(0) == (71_389, 71_389)
    contexts = evidence.contexts(["mercury"], 50, 40)
    assert len(contexts) == 20 and contexts["page"][0] == "Mercury"
    assert not contexts["tokens"].list.join("").str.contains(r"<|&#?\w+;").any()
    asked = wikipedia.requests[-1].params
    assert (asked["srsearch"], asked["srsort"], asked["maxlag"]) == ('"mercury"~', "random", "5")


@pytest.mark.parametrize(
    "fault",
    [
        {"error": {"code": "maxlag", "info": "Lagged"}},
        {"error": {"code": "cirrussearch-too-busy-error", "info": "Busy"}},
        {
            "warnings": {"search": {"warnings": "Partial"}},
            "query": {"searchinfo": {"totalhits": 0}},
        },
    ],
)
def test_a_passing_fault_with_status_200_is_tried_again(wikipedia, fault):
    wikipedia.faults = [fault, fault]
    assert wiki_at(wikipedia.url).totals(["mercury"]) == [71_389]


def test_an_error_or_a_missing_total_is_no_zero(wikipedia, recorded):
    replies = {"search-title-disabled": {"srwhat": "title"}, "no totals": {"srwhat": "nearmatch"}}
    for cause, parameters in replies.items():
        wikipedia.faults = [recorded("2026-wikipedia-api", **parameters)]
        with pytest.raises(DownloadError, match=cause):
            wiki_at(wikipedia.url).totals(["mercury"])


def page_reply(title, **more):
    revisions = [{"slots": {"main": {"content": "Text."}}}]
    return {"query": {"pages": [{"ns": 0, "title": title, "revisions": revisions, **more}]}}


def test_a_page_is_put_together_from_several_replies(server, recorded):
    flagged = recorded("2026-mercury", titles="Mercury")
    flagged["query"]["pages"][0]["redirects"] = [{"title": "Hg", "fragment": "Science"}]
    further = {"rdcontinue": "1|2", "continue": "||"}
    server.faults = [
        flagged | {"continue": further},
        page_reply("Mercury", redirects=[{"title": "M"}]),
    ]
    [page] = wiki_at(server.url).pages(["Mercury"], leads=True)
    assert (page["text"], page["redirects"]) == (
        "Text.\n__DISAMBIG__",
        {"Hg": "Science", "M": None},
    )
    assert further.items() <= server.requests[1].params.items()


def test_views_are_summed_and_no_data_is_no_zero(wikipedia):
    wiki = wiki_at(wikipedia.url)
    assert wiki.site.pages_at.endswith("//en.wikipedia.org/wiki/")
    months = {"items": [{"views": 5}, {"views": 7}]}
    wikipedia.faults = [page_reply("AC/DC live"), months]
    assert yearly_views(wiki, wikipedia.url, ["AC/DC live"]) == [12]
    assert "/en.wikipedia.org/all-access/user/AC%2FDC_live/monthly/" in wikipedia.requests[-1].path
    wikipedia.faults = [page_reply("New"), Reply({"title": "Not found."}, 404)]
    assert yearly_views(wiki, wikipedia.url, ["New", "Absent"]) == [None, None]


@pytest.mark.parametrize(
    ("wiki_host", "views", "expected"),
    [
        ("simple.wikipedia.org", None, "https://wikimedia.org/api/rest_v1"),
        ("wiki.example", None, None),
        ("notwikipedia.org", None, None),
        ("en.wikipedia.org.example", None, None),
        ("wiki.example", "https://wikimedia.org/api/rest_v1", None),
        ("wiki.example", "https://views.example", "https://views.example"),
    ],
)
def test_wikimedia_hears_only_of_wikipedias_titles(monkeypatch, wiki_host, views, expected):
    monkeypatch.delenv("LEXGRAFT_VIEWS")
    settings = LiveWiki(url=f"https://{wiki_host}/w/api.php", views_url=views)
    assert settings.views_address == expected
