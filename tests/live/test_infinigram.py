import json

import polars as pl
import pytest
from live.stand_ins import InfiniGram
from live.texts import forms_of, marked, pairs_of

from lexgraft.core.errors import DownloadError
from lexgraft.evidence.remote.settings import Web
from lexgraft.sources.live.client import Client

FILLER = "and so on " * 4000


@pytest.fixture
def web(server):
    def opened(*documents, scale=1, forms=None, **settings):
        server.answer = InfiniGram([*documents, FILLER], scale)
        service = Web(url=server.url, per_minute=10**9, **settings)
        return service.evidence(Client(service), forms_of("oak") if forms is None else forms)

    return opened


def test_a_term_is_counted_in_its_cases_and_forms_but_not_in_longer_words(web):
    evidence = web("Pears and a pear, a pear and more pears.", "A pearl.")
    assert evidence.counts(["pear", "PEAR", "plum"])["passages"].to_list() == [4, 4, 0]


def test_the_commonest_spellings_are_among_the_four(web):
    forms = pl.DataFrame({"word": "man", "pos": "v", "form": ["manned", "manning", "men"]})
    evidence = web("A man and two men in New York.", forms=forms)
    assert evidence.counts(["man", "new york"])["passages"].to_list() == [2, 1]


def test_a_term_that_is_lost_among_longer_words_is_unknown(web):
    evidence = web("A bass by a bassoon, a basset and a bassinet in an oak.")
    assert evidence.counts(["bass", ""])["passages"].to_list() == [None, None]
    assert evidence.joint_counts(pairs_of(("bass", "oak")))["passages"].to_list() == [None]


def test_a_pair_must_be_near_and_apart(web):
    evidence = web("An oak by an elm.", f"An oak {FILLER} a fir.", "An oak tree.")
    pairs = pairs_of(("oak", "elm"), ("elm", "oak"), ("oak", "fir"), ("oak tree", "tree"))
    assert evidence.joint_counts(pairs)["passages"].to_list() == [1, 1, 0, None]


def test_a_zero_from_a_sample_is_unknown_and_a_scaled_count_says_how_little_was_seen(web):
    evidence = web(*["oak elm"] * 40, *["fir"] * 40, scale=25_000)
    counts = evidence.joint_counts(pairs_of(("oak", "fir"), ("oak", "elm")))
    assert counts.row(0) == (None, None)
    assert counts["passages"][1] == pytest.approx(1_000_000, rel=0.4)
    assert counts["pages"][1] == counts["passages"][1] / 4


def test_and_and_or_in_a_term_are_words(web, server):
    lemmas = {"word": ["and gate", "this or that"], "form": ["AND gate", "this OR that"]}
    forms = pl.DataFrame(lemmas).with_columns(pos=pl.lit("n"))
    evidence = web("An AND gate in an oak.", "A gate. Just this.", "Do this or that.", forms=forms)
    assert evidence.counts(lemmas["word"])["passages"].to_list() == [1, 1]
    assert evidence.joint_counts(pairs_of(("oak", "and gate")))["passages"].to_list() == [1]
    texts = [json.loads(request.body).get("query", "") for request in server.requests]
    assert not [text for text in texts if " AND " in text or " OR " in text]


def test_snippets_show_whole_words(web):
    evidence = web(*["A ripe pear, from an oak."] * 9, *["A pearl from an oak."] * 4)
    contexts = evidence.contexts(["pear"], 30, 3)
    assert set(contexts["tokens"].list.join("")) == {"A ripe pear, from an"}
    assert set(marked(contexts, "start", "end")) == {"pear"}
    snippets = evidence.snippets(pairs_of(("oak", "pear")), 2)
    assert marked(snippets, "first_start", "first_end") == ["oak", "oak"]


def test_an_error_is_no_count_whatever_its_status(web, server):
    with pytest.raises(DownloadError, match="no index v0"):
        web("oak", index="v0").counts(["oak"])
    evidence = web("oak")
    server.faults = [{"error": "Please wait", "count": 0}]
    with pytest.raises(DownloadError, match="Please wait"):
        evidence.counts(["oak"])
    assert evidence.counts(["oak"])["passages"].to_list() == [1]
