from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relations.graphs import Graph

from lexgraft.core.schemas import COMPANY, EDGES, SENSES, USAGE, WEIGHTS
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.glosses import gloss_pages
from lexgraft.relations.weighing import scale
from lexgraft.relations.weights import count_edges, weigh_by_counts, weigh_edges
from lexgraft.wsd.usage.shares import company_of, measure_usage


@cache
def encoder():
    return Encoder(sentence_model())


def graph_of(*pairs):
    graph = Graph()
    for word in dict.fromkeys(word for pair in pairs for word in pair):
        graph.synset(word)
    for source, target in pairs:
        graph.edge(source, "hypernym", target)
    return graph


def weigh(graph, folder):
    weights = weigh_edges(*graph.build(folder), encoder(), "text")
    assert weights.schema == WEIGHTS.empty().schema
    return {row["id"].split("/")[0]: row for row in weights.iter_rows(named=True)}


@pytest.mark.parametrize("other_passages", [0, 2000])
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


def on_the_scale(
    passages, chance, total, prior=0.2, dispersion=1.0, likeness=None, reliability=0.0
):
    counts = pl.DataFrame({"passages": np.array(passages, float, ndmin=1)}).with_columns(
        chance=chance,
        dispersion=dispersion,
        likeness=pl.lit(likeness, pl.Float64),
        reliability=reliability,
    )
    return scale.weigh(counts, np.full(counts.height, prior), total)


@given(
    st.integers(1, 300),
    st.integers(1, 300),
    st.integers(1000, 10**9),
    st.floats(0, 0.9),
    st.floats(-0.3, 0.7),
    st.floats(0, 0.95),
)
def test_a_weight_rises_with_every_joint_passage(first, second, total, prior, cosine, reliability):
    joint, chance = np.arange(min(first, second) + 1), first * second / total
    rows = on_the_scale(joint, chance, total, prior, 1.0, cosine * reliability, reliability)
    weight, low, high, support = rows.to_numpy().T
    assert (np.diff(weight) > 0).all()
    assert ((low >= 0) & (low <= weight) & (weight <= high) & (high <= 1)).all()
    assert ((weight > 0) & (support > 0) & (support < 1)).all()


def test_the_interval_holds_the_true_weight_though_passages_come_in_runs():
    total, chance, pages, run = 10**6, 2.0, 12, 5
    truth = scale.npmi(np.array([pages * run]), np.array([chance]), total).item()
    counts = np.random.default_rng(0).poisson(pages, 2000) * run

    def coverage(dispersion):
        rows = on_the_scale(counts, chance, total, dispersion=dispersion)
        return ((rows["low"] <= truth) & (rows["high"] >= truth)).mean()

    assert coverage(1.0) < 0.75 < 0.92 < coverage(run) < 0.98


def test_passages_of_one_page_give_a_wider_interval(tmp_path):
    graph = graph_of(("oak", "tree"), ("eel", "animal"))
    filler = "so " * 94
    graph.say(f"The oak is a tree. {filler}", 12)
    graph.say(f"The eel is an animal. {filler}" * 12)
    graph.say("Nothing here.", 2000)
    oak, eel = map(weigh(graph, tmp_path).get, ["oak", "eel"])
    assert (oak["passages"], eel["passages"]) == pytest.approx((12, 12))
    assert (oak["dispersion"], eel["dispersion"]) == pytest.approx((1, 12))
    assert eel["high"] - eel["low"] > 2 * (oak["high"] - oak["low"])


def test_no_evidence_is_the_mean_but_words_that_avoid_each_other_are_weak(tmp_path):
    graph = graph_of(("quagga", "equid"), ("gar", "ganoid"), ("oak", "fish"))
    for text in "An oak.", "A fish.", "An equid.":
        graph.say(text, 100)
    quagga, gar, oak = map(weigh(graph, tmp_path).get, ["quagga", "gar", "oak"])
    assert (quagga["support"], gar["support"]) == (0, 0)
    assert quagga["weight"] == gar["weight"] > 0.15
    assert oak["weight"] < 0.01
    assert oak["support"] > 0.9
    assert (gar["low"], gar["high"]) == (0, 1)
    assert oak["high"] < 0.1


def test_a_passage_that_tells_nothing_is_shared_among_a_words_senses(tmp_path):
    graph = Graph()
    graph.synset("slope")
    for sense, share in ("riverside", 0.25), ("lender", 0.75):
        graph.synset(sense, "bank", share=share)
        graph.edge(sense, "hypernym", "slope")
    graph.say("A bank is a slope.", 8)
    weights = weigh(graph, tmp_path)
    assert (weights["riverside"]["passages"], weights["lender"]["passages"]) == pytest.approx(
        (2, 6), abs=0.5
    )


def test_a_synset_edge_counts_each_spelling_once_and_a_sense_edge_only_its_lemmas(tmp_path):
    graph = Graph()
    graph.synset("a", "x-ray", "X ray", "radiogram")
    graph.synset("b", "photo")
    graph.edge("a", "hypernym", "b")
    graph.edge("a", "derivation", "b", lemmas=("X ray", "photo"))
    graph.say("An x-ray is a photo.", 2)
    graph.say("Radiograms are photos.", 3)
    weights = weigh_edges(*graph.build(tmp_path), encoder(), "text")
    assert weights.select("id", "passages", "target_passages").rows() == [
        ("a/X_ray/derivation/b/photo", 2, 5),
        ("a/hypernym/b", pytest.approx(5, abs=0.05), 5),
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
    graph.pages = gloss_pages(graph.build(tmp_path)[0]).drop("url").rows()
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


RIVER = (
    "Reeds grow in the mud where the river water washes the bank and its slope down to the shore.",
    "Anglers fish the stream from a grassy bank beside the flowing water of the lake.",
    "Snow slid down the steep slope of the hill into the valley below the mountain.",
)
MONEY = (
    "The bank lends money and pays interest on deposits, loans and savings accounts.",
    "Lending money, the bank watches the slope of interest rates on loans, credit and deposits.",
)


ODDS_AND_ENDS = """
    king music war school film church city game horse book engine doctor planet dress bread court
    song army poet virus train castle metal vote dance code tiger opera paint queen radio shoe
""".split()  # noqa: SIM905


def banks(*texts, other_pages=0):
    graph = Graph()
    graph.synset("slope", definition="an elevated geological formation, the side of a hill")
    graph.synset("riverside", "bank", definition="sloping land beside a river or body of water")
    graph.synset("lender", "bank", definition="an institution that accepts deposits, lends money")
    graph.edge("riverside", "hypernym", "slope")
    graph.edge("lender", "related", "slope")
    for text, times in texts:
        graph.say(text, times)
    for words in np.random.default_rng(0).choice(ODDS_AND_ENDS, (other_pages, 4)):
        graph.say("The {} of the {} and the {} of the {}.".format(*words))
    return graph


def measured(graph, folder):
    """The tables with the senses' use measured in the text, and its index."""
    tables, index = graph.build(folder)
    SENSES.write(tables.read(SENSES).with_columns(rank=1), folder)
    usage = measure_usage(tables, index, encoder())
    USAGE.write(usage, folder)
    COMPANY.write(company_of(usage), folder)
    return tables, index


def weigh_measured(graph, folder):
    weights = weigh_edges(*measured(graph, folder), encoder(), "text")
    return {row["id"].split("/")[0]: row for row in weights.iter_rows(named=True)}


def test_a_river_bank_does_not_profit_from_pages_about_money(tmp_path):
    texts = [(text, 30) for text in (*RIVER, MONEY[0])]
    before = weigh_measured(banks(*texts, other_pages=3000), tmp_path / "before")
    graph = banks(*texts, (MONEY[1], 100), other_pages=2900)
    after = weigh_measured(graph, tmp_path / "after")
    assert before["riverside"]["passages"] == pytest.approx(30, abs=3)
    assert after["riverside"]["passages"] < 36
    assert after["riverside"]["weight"] <= before["riverside"]["weight"]
    assert before["lender"]["passages"] < 3 < 90 < after["lender"]["passages"]


def test_a_weight_does_not_move_with_the_size_of_the_text(tmp_path):
    small, large = (
        weigh_measured(
            banks(*((text, 20 * n) for text in (*RIVER, MONEY[0])), other_pages=1000 * n),
            tmp_path / str(n),
        )["riverside"]
        for n in (3, 30)
    )
    assert large["weight"] == pytest.approx(small["weight"], abs=0.04)
    assert large["high"] - large["low"] < small["high"] - small["low"]
    assert large["frequency"] == pytest.approx(small["frequency"], rel=0.1)


def test_what_the_text_shows_of_an_edge_does_not_depend_on_the_graph_having_it(tmp_path):
    tables, index = measured(banks(*((text, 30) for text in RIVER + MONEY)), tmp_path)
    edges = tables.read(EDGES)
    listed = count_edges(edges, tables, index, encoder())
    EDGES.write(edges.clear(), tmp_path)
    assert count_edges(edges, tables, index, encoder()).equals(listed)


def test_ends_that_keep_the_same_company_weigh_more_though_they_never_meet(tmp_path):
    graph = graph_of(("sloop", "yawl"), ("ketch", "tuba"))
    for boat in "sloop", "yawl", "ketch":
        graph.say(f"The {boat} sailed from the harbour with the wind in her sails.", 20)
    graph.say("The tuba played a melody in the orchestra at the concert.", 20)
    graph.say("The price of the house rose.", 2000)
    sloop, ketch = map(weigh_measured(graph, tmp_path).get, ["sloop", "ketch"])
    assert sloop["passages"] == ketch["passages"] == 0
    assert sloop["weight"] > ketch["weight"] + 0.2


class Service:
    """Only counts, and cannot tell how often an eel meets anything."""

    def __init__(self, index):
        self.size, self._index, self.asked = index.size, index, []

    def pair_counts(self, pairs):
        assert "without" not in pairs.columns
        self.asked += pairs.select("first", "second").rows()
        return self._index.pair_counts(pairs).with_columns(
            pl.when(pairs["first"] != "eel").then(pl.col("^joint_.*$"))
        )


def test_a_service_that_only_counts_weighs_on_the_same_scale(tmp_path):
    graph = graph_of(("oak", "tree"), ("eel", "animal"), ("gar", "fish"))
    graph.synset("many", "car", "auto", "motorcar")
    graph.edge("many", "hypernym", "tree")
    graph.say("An oak is a tree, and an eel is an animal.", 30)
    graph.say("A tree.", 50)
    graph.say("Nothing here.", 500)
    tables, index = graph.build(tmp_path)
    WEIGHTS.write(local := weigh_edges(tables, index, encoder(), "text"), tmp_path)
    backwards = tables.read(EDGES).filter(pl.col("target") != "gar", relation="hyponym")
    eel, _, oak = weigh_by_counts(tables, service := Service(index), backwards, "web").to_dicts()
    assert oak == pytest.approx(local.row(-1, named=True) | {"evidence": "web"})
    assert (eel["support"], eel["chance"]) == (0, 0)
    assert len(service.asked) == 4


def test_the_worked_example_of_the_docs():
    row = on_the_scale(36, 0.864, 10**6, dispersion=1.5, likeness=0.4, reliability=0.8).row(0)
    page = (Path(__file__).parents[2] / "docs/weights.md").read_text(encoding="utf-8")
    assert "**{:.3f}**, from {:.3f} to {:.3f}, with support {:.3f}".format(*row) in page
