import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relations.graphs import Graph

from lexgraft.core.schemas import WEIGHTS
from lexgraft.evidence.glosses import gloss_pages
from lexgraft.relations.weights import shrunk_weight, weigh_edges


def graph_of(*pairs):
    graph = Graph()
    for word in dict.fromkeys(word for pair in pairs for word in pair):
        graph.synset(word)
    for source, target in pairs:
        graph.edge(source, "hypernym", target)
    return graph


def weigh(graph, folder):
    weights = weigh_edges(*graph.build(folder), None, "text")
    assert weights.schema == WEIGHTS.empty().schema
    return {row["id"].split("/")[0]: row for row in weights.iter_rows(named=True)}


@pytest.mark.parametrize("other_passages", [0, 10, 2000])
@pytest.mark.parametrize("uses", [3, 40])
def test_three_passages_weigh_more_than_one(tmp_path, uses, other_passages):
    graph = graph_of(("oak", "tree"), ("eel", "animal"))
    for pair, together in (("oak", "tree"), 3), (("eel", "animal"), 1):
        graph.say("The {} is a {}.".format(*pair), together)
        for word in pair:
            graph.say(f"Some {word}s.", uses - together)
    graph.say("Nothing here.", other_passages)
    oak, eel = map(weigh(graph, tmp_path).get, ["oak", "eel"])
    assert 1 >= oak["weight"] > eel["weight"] > 0
    assert (oak["passages"], oak["source_passages"], eel["passages"]) == (3, uses, 1)
    assert oak["frequency"] == pytest.approx(3e6 / len(graph.pages))


@given(st.integers(1, 300), st.integers(1, 300), st.integers(300, 10**9), st.floats(0.01, 0.9))
def test_a_weight_rises_with_every_joint_passage(first, second, total, mean):
    joint = np.arange(min(first, second) + 1.0)
    chance = np.full(len(joint), first * second / (total + 1))
    weight, support = shrunk_weight(joint, chance, np.full(len(joint), mean), total + 1)
    assert (np.diff(weight) > 0).all()
    assert ((weight > 0) & (weight <= 1) & (support > 0) & (support < 1)).all()


def test_no_evidence_is_the_mean_but_words_that_avoid_each_other_are_weak(tmp_path):
    graph = graph_of(("quagga", "equid"), ("gar", "ganoid"), ("oak", "fish"))
    for text in "An oak.", "A fish.", "An equid.":
        graph.say(text, 100)
    quagga, gar, oak = map(weigh(graph, tmp_path).get, ["quagga", "gar", "oak"])
    assert (quagga["support"], gar["support"]) == (0, 0)
    assert quagga["weight"] == gar["weight"] > 0.15
    assert oak["weight"] < 0.01
    assert oak["support"] > 0.9


def test_counts_are_shared_among_a_words_senses(tmp_path):
    graph = Graph()
    graph.synset("slope")
    for sense, share in ("riverside", 0.25), ("lender", 0.75):
        graph.synset(sense, "bank", share=share)
        graph.edge(sense, "hypernym", "slope")
    graph.say("A bank is a slope.", 8)
    weights = weigh(graph, tmp_path)
    assert (weights["riverside"]["passages"], weights["lender"]["passages"]) == (2, 6)


def test_a_synset_edge_counts_each_spelling_once_and_a_sense_edge_only_its_lemmas(tmp_path):
    graph = Graph()
    graph.synset("a", "x-ray", "X ray", "radiogram")
    graph.synset("b", "photo")
    graph.edge("a", "hypernym", "b")
    graph.edge("a", "derivation", "b", lemmas=("X ray", "photo"))
    graph.say("An x-ray is a photo.", 2)
    graph.say("Radiograms are photos.", 3)
    weights = weigh_edges(*graph.build(tmp_path), None, "text")
    assert weights.select("id", "passages", "target_passages").rows() == [
        ("a/X_ray/derivation/b/photo", 2, 5),
        ("a/hypernym/b", 5, 5),
    ]


def test_function_words_and_shared_forms_are_no_evidence(tmp_path):
    graph = graph_of(("in", "unit"))
    graph.synset("build", pos="v")
    graph.synset("building")
    graph.edge("build", "derivation", "building")
    graph.say("They build a building in one unit, and keep building.", 30)
    assert [(row["passages"], row["support"]) for row in weigh(graph, tmp_path).values()] == [
        (0, 0)
    ] * 2


def test_the_page_that_defined_a_synset_does_not_testify(tmp_path):
    graph = Graph()
    graph.synset("tree")
    graph.synset("oak", definition="a tree with acorns")
    graph.synset("elm", article=("Elm", ""))
    graph.synset("w-ent", "ent", article=("Ent", ""))
    for source in "oak", "elm", "w-ent":
        graph.edge(source, "hypernym", "tree")
    graph.pages = gloss_pages(graph.build(tmp_path)[0]).rows()
    assert ("Gloss of oak", "oak: a tree with acorns") in graph.pages
    graph.say("An elm is a tree.", title="Elm")
    graph.say("An ent is a tree.", title="Ent")
    weights = weigh(graph, tmp_path)
    assert {name: row["passages"] for name, row in weights.items()} == {
        "oak": 0,
        "elm": 1,
        "w-ent": 0,
    }
    assert weights["oak"]["support"] == weights["w-ent"]["support"] == 0


def test_no_edges_or_no_text(tmp_path):
    assert weigh(graph_of(("oak", "tree")), tmp_path / "a")["oak"]["support"] == 0
    lonely = Graph()
    lonely.synset("oak")
    assert weigh(lonely, tmp_path / "b") == {}


def test_the_worked_example_of_the_docs():
    weight, support = shrunk_weight(np.array([36.0]), np.array([0.864]), np.array([0.2]), 10**6)
    assert (weight.item(), support.item()) == pytest.approx((0.359, 0.986), abs=5e-4)
