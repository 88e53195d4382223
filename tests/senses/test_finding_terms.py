"""The terms of a corpus, with the real WordNet and the shipped models."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from senses.wind_tunnel import documents

from lexgraft.senses.corpus import finding
from lexgraft.senses.corpus.finding import find_terms


@pytest.fixture(scope="module")
def terms(wordnet):
    return {row["lemma"]: row for row in find_terms(documents, wordnet).to_dicts()}


def test_inflections_spellings_and_abbreviations_are_one_term(terms):
    text = " ".join(documents()).lower()
    assert terms["lift coefficient"]["frequency"] == text.count("lift coefficient")
    assert terms["turbulent boundary layer"]["forms"] == ["turbulent boundary-layer"]
    assert terms["Reynolds number"]["forms"] == ["RN"] and "RN" not in terms
    assert "lift coefficient" in terms["lift coefficient"]["example"].lower()


def test_fragments_and_everyday_words_rank_below_terms(terms):
    scores = {lemma: row["score"] for lemma, row in terms.items()}
    for other in ("laminar boundary", "high Mach number", "low RN", "rise", "thin", "state"):
        assert scores.get(other, 0) < scores["laminar boundary layer"]
    assert {"n", "a"} <= {row["pos"] for row in terms.values()}


def test_only_a_sentence_that_defines_a_term_is_its_definition(terms):
    assert terms["ramjet diffuser"]["definition"].startswith("a duct that slows the air")
    assert [lemma for lemma, row in terms.items() if row["definition"]] == ["ramjet diffuser"]


def test_a_large_corpus_is_sampled_but_counted_whole(wordnet, terms, monkeypatch):
    monkeypatch.setattr(finding, "MOST_TAGGED", 12_000)
    found = find_terms(lambda: documents() * 5, wordnet).filter(lemma="lift coefficient")
    assert found["frequency"].item() == 5 * terms["lift coefficient"]["frequency"]


@settings(max_examples=8)
@given(
    st.lists(st.lists(st.sampled_from([*"(.-\n", " of", " RN", " wing", " é", " 9"])).map("".join))
)
def test_any_text_gives_distinct_terms(wordnet, texts):
    found = find_terms(lambda: texts, wordnet)
    assert not found.select(pl.struct("lemma", "pos").is_duplicated().any()).item()
