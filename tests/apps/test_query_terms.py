"""Finding words and phrases in a query."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.pipeline.folder import open_build


@pytest.fixture(scope="module")
def terms(small_build):
    return open_build(small_build).readers().query_terms


def test_phrases_and_inflections_are_found_and_function_words_are_not(terms):
    found = terms("Why won't the Domestic  dogs eat zzqx?")
    assert [term.text for term in found] == ["Domestic  dogs", "eat", "zzqx"]
    assert found[0].word == "domestic dog"
    assert found[0].senses[0].synset == "02084071-n"
    assert found[2].senses == ()


def test_a_phrase_does_not_cross_a_comma(terms):
    assert [term.text for term in terms("domestic, dogs")] == ["domestic", "dogs"]


def test_accents_that_the_wordnet_lacks_do_not_hide_a_word_or_phrase(terms):
    found = terms("Doméstic dögs, ápples")
    assert [(term.text, term.word) for term in found] == [
        ("Doméstic dögs", "domestic dog"),
        ("ápples", "apple"),
    ]


def test_a_compound_is_found_spelled_solid_and_its_fragments_mean_nothing(terms):
    assert [(term.text, term.word) for term in terms("soft-ware")] == [("soft-ware", "software")]
    assert terms("go")[0].senses and not any(term.senses for term in terms("zzq-go go-zzq"))


def test_senses_come_most_used_first_and_add_up(terms):
    usage = [sense.usage for sense in terms("apples")[0].senses]
    assert len(usage) > 2
    assert usage == sorted(usage, reverse=True)
    assert sum(usage) == pytest.approx(1, abs=1e-4)


@given(st.lists(st.sampled_from(["hot", "dog", " ", "-", "İ", "'s", "_"]) | st.text(max_size=3)))
def test_terms_are_slices_that_never_overlap(terms, parts):
    text = "".join(parts)
    found = terms(text)
    assert all(term.text == text[term.start : term.end] != "" for term in found)
    assert all(one.end <= other.start for one, other in pairwise(found))
