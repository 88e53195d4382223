import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relations.graphs import Graph

import lexgraft
from lexgraft.core.edges import UPWARD, with_inverses
from lexgraft.core.schemas import EDGES, SYNSETS
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.pipeline.folder import open_build
from lexgraft.relations.extraction.consistency import consistent
from lexgraft.relations.extraction.descriptions import clauses
from lexgraft.relations.extraction.lists import listed
from lexgraft.relations.extraction.mentions import described
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.knowledge.concepts import Concepts

NOUNS = "drink gin lime city island cord band law poet painter paralysis fruit pear plum tin virus"
EDGE = ["source", "relation", "target"]


def lexicon():
    graph = Graph()
    for noun in [*NOUNS.split(), "kind", "source", "Peru"]:
        graph.synset(noun)
    for verb in "make", "cause", "grow":
        graph.synset(verb, pos="v")
    graph.synset("false", pos="a")
    return graph


def cues(folder, **description):
    graph = lexicon()
    graph.synset("zorb", **description)
    tables, _ = graph.build(folder)
    rows = described(clauses(tables), Concepts(tables).phrases).drop_nulls("cue")
    return ", ".join(f"{cue}: {head}" for cue, head in rows.select("cue", "spelling").rows())


def edges_of(*rows):
    return pl.DataFrame(list(rows), dict.fromkeys(EDGE, pl.String), orient="row")


@pytest.mark.parametrize(
    ("definition", "found"),
    [
        ("a kind of drink made from gin and lime", "kind: drink, made of: gin, made of: lime"),
        ("(law) a city in Peru", "kind: city, in: peru, field: law"),
        ("a drink not made from gin", "kind: drink"),
        ("a virus; causes paralysis", "kind: virus"),
        ("a fruit that grows in Peru", "kind: fruit"),
        ("a source of tin", "kind: source"),
        ("a false fruit", ""),
    ],
)
def test_a_definition_gives_cues_only_for_what_it_says_of_its_synset(tmp_path, definition, found):
    assert cues(tmp_path, definition=definition) == found


@pytest.mark.parametrize(
    ("lead", "found"),
    [
        ("Jo Zorb (1900–1950) was a poet. She was also a painter.", "kind: poet, kind: painter"),
        ("In law, zorbs are a kind of band.", "kind: band, field: law"),
        ("The zorb virus is a virus. Peru is an island.", ""),
        ("Zorb, a city in Peru", "kind: city, in: peru"),
    ],
)
def test_a_lead_defines_only_where_its_subject_is_the_synset(tmp_path, lead, found):
    assert cues(tmp_path, article=("Zorb", lead)) == found


def test_a_synset_without_words_is_not_described(tmp_path):
    graph = lexicon()
    gap = {"id": "gap", "pos": "n", "definition": "a drink made of gin", "origin": "wordnet"}
    graph.rows[SYNSETS].append(gap)
    sources = clauses(graph.build(tmp_path)[0])["source"]
    assert "gin" in sources and "gap" not in sources


def test_lists_in_the_text_name_a_kind_and_its_members(tmp_path):
    graph = lexicon()
    graph.say("We grow fruits such as pears and plums here. We make gin and other drinks there.")
    tables, index = graph.build(tmp_path)
    rows = listed(Concepts(tables), index).select("source", "spelling").rows()
    assert sorted(rows) == [("gin", "drinks"), ("pear", "fruits"), ("plum", "fruits")]


@pytest.mark.parametrize(
    ("source", "target", "implied"),
    [
        ("taxi", "vehicle", True),
        ("taxi", "wheel", True),
        ("spoke", "vehicle", True),
        ("taxi", "transport", True),
        ("taxi", "cart", False),
        ("meter", "cart", False),
    ],
)
def test_what_is_inherited_is_implied(source, target, implied):
    edges = edges_of(
        ("taxi", "hypernym", "car"),
        ("car", "hypernym", "vehicle"),
        ("cart", "hypernym", "vehicle"),
        ("wheel", "holo_part", "vehicle"),
        ("spoke", "holo_part", "wheel"),
        ("meter", "holo_part", "taxi"),
        ("vehicle", "domain_topic", "transport"),
    )
    closure = Closure(pl.concat([edges["source"], edges["target"]]).unique(), edges)
    both_ways = edges_of((source, "", target), (target, "", source))
    assert closure.implied(both_ways).tolist() == [implied, implied]


def test_the_surer_of_two_clashing_edges_stays_and_a_redundant_one_goes():
    graph = edges_of(("novelist", "hypernym", "writer"))
    candidates = edges_of(
        ("Jo", "instance_hypernym", "writer"),
        ("Jo", "instance_hypernym", "novelist"),
        ("cup", "mero_part", "rim"),
        ("lip", "holo_part", "rim"),
        ("cup", "holo_part", "lip"),
    )
    assert consistent(candidates, graph).rows() == candidates.rows()[1:4]


nodes = st.sampled_from("abcdef")
steps = st.tuples(nodes, st.sampled_from(["hypernym", "holo_part", "mero_part"]), nodes)


@given(st.lists(steps, max_size=14))
def test_no_choice_of_candidates_closes_a_loop(rows):
    graph = edges_of(("a", "hypernym", "b"), ("b", "holo_part", "c"))
    edges = with_inverses(EDGES.conform(pl.concat([graph, consistent(edges_of(*rows), graph)])))
    rising = edges.with_columns(pl.col("relation").replace("holo_part", "hypernym"))
    assert Hierarchy(rising).loops() == []


@pytest.mark.slow
def test_the_starter_gets_typed_edges_that_keep_the_rules(starter_build):
    tables = open_build(starter_build).tables
    edges = tables.read(EDGES)
    mined, rest = edges.filter(origin="mined"), edges.filter(pl.col("origin") != "mined")
    typed = mined.filter(pl.col("relation") != "related")
    assert typed["id"].n_unique() > 2_000
    assert typed["relation"].n_unique() >= 12
    assert not Closure(tables.read(SYNSETS)["id"], rest).implied(mined).any()
    assert Hierarchy(edges).loops() == Hierarchy(rest).loops()
    instances = edges.filter(relation="instance_hypernym")["source"].implode()
    assert not typed.filter(pl.col("relation").is_in(UPWARD))["target"].is_in(instances).any()
    assert not typed.filter(relation="hypernym")["source"].is_in(instances).any()
    assert mined["snippets"].list.len().is_between(1, 3).all()
    assert mined["pattern"].str.contains("X.*Y|Y.*X").all()
    with lexgraft.open(starter_build) as ontology:
        shown = [edge for sense in ontology.show("gunpowder") for edge in sense["edges"]]
    assert "mero_substance" in {edge["relation"] for edge in shown if edge["origin"] == "mined"}
