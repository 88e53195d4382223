"""Sharing a word's occurrences among its senses."""

import numpy as np
import polars as pl
import pytest
from relations.graphs import Graph

from lexgraft.core.schemas import SENSES, USAGE
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.vectors import Encoder
from lexgraft.wsd.usage.shares import company_of, measure_usage

OTHER_WORDS = "music school film church city horse doctor bread song poet train metal vote".split()  # noqa: SIM905


def measure(graph, folder):
    tables, index = graph.build(folder)
    SENSES.write(tables.read(SENSES).with_columns(rank=1, tagged=0), folder)
    return measure_usage(tables, index, Encoder(sentence_model()))


@pytest.fixture(scope="module")
def usage(tmp_path_factory):
    graph = Graph()
    graph.synset("limit", definition="the greatest possible degree of something")
    graph.synset("w-limits", "limits", definition="activities that a partner refuses")
    graph.synset("w-knight", "William", definition="an English knight who served five kings")
    graph.synset("w-attack", "group of people", definition="a suicide attack with a bomb")
    graph.synset("w-ve", "ve", definition="a letter of the Cyrillic alphabet")
    graph.synset("rodent", "mouse", definition="a small rodent with a long tail")
    graph.synset("device", "mouse", "computer mouse", definition="a device that moves a cursor")
    graph.synset("fruit", "apple", definition="fruit with red or green skin and sweet flesh")
    graph.synset("w-firm", "Apple", definition="a company that makes computers and software")
    graph.synset("dog")
    graph.synset("sausage", "hot dog")
    for a, b, c in np.random.default_rng(0).choice(OTHER_WORDS, (30, 3)):
        graph.say(f"The {a} has limits, and a {b} met William with a group of people at a {c}.")
        graph.say(f"I've seen a {a}, a computer mouse, a {b}, a hot dog and a {c}.")
        graph.say("They sell computers and software that Apple makes for laptops.")
        graph.say(f"The {a} of the {b} and the {c}.", 30)
    graph.say("She ate a sweet red apple, and other ripe fruit.", 10)
    return measure(graph, tmp_path_factory.mktemp("usage"))


def share(usage, word, synset):
    return usage.filter(word=word, synset=synset)["share"].item()


@pytest.mark.parametrize("word", ["limits", "william", "group of people", "ve", "dog"])
def test_a_words_only_sense_does_not_get_uses_that_mean_something_else(usage, word):
    [row] = usage.filter(word=word).to_dicts()
    assert row["usage"] == 1 and row["share"] < 0.25


def test_a_plural_stays_with_its_singular(usage):
    assert share(usage, "limit", "limit") > 0.8


def test_a_longer_name_of_a_sense_counts_for_it(usage):
    assert share(usage, "mouse", "device") > 0.85


def test_case_and_context_share_a_word_between_an_old_sense_and_a_new_one(usage):
    apple = usage.filter(word="apple").sort("synset")
    assert apple["observed"].to_list() == pytest.approx([0.25, 0.75], abs=0.05)
    assert apple["contexts"].to_list() == [40, 40]


def test_glosses_and_a_new_senses_own_article_are_not_its_company(tmp_path):
    graph = Graph()
    graph.synset("oak")
    graph.synset("elm", article=("Elm", ""))
    graph.synset("w-ent", "ent", definition="a tree that walks", article=("Ent", ""))
    graph.say("An oak is a tree.", title="Gloss of tree")
    graph.say("An elm is a tree.", title="Elm")
    graph.say("An ent is a tree that walks.", title="Ent")
    assert company_of(measure(graph, tmp_path))["word"].to_list() == ["elm"]


def test_with_no_text_the_prior_stands(tmp_path):
    graph = Graph()
    graph.synset("oak")
    usage = measure(graph, tmp_path)
    assert USAGE.conform(usage).select(pl.exclude("word", "synset")).rows() == [(1, 1, 0, 0, 0)]
    assert company_of(usage).is_empty()
