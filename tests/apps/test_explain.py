import json

import polars as pl
import pytest
from click.testing import CliRunner
from command import run
from relations.graphs import Graph

import lexgraft
from lexgraft.apps.words.explain import explain, find_edges
from lexgraft.cli.explaining import print_explanation
from lexgraft.cli.main import cli
from lexgraft.core.errors import NotFoundError
from lexgraft.core.schemas import EDGES, WEIGHTS
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.readers import Readers

MOUSE_IS_RODENT = "02330245-n/hypernym/02329401-n"


@pytest.fixture(scope="module")
def ontology(small_build):
    return lexgraft.open(small_build)


def test_an_edge_is_explained_by_its_counts_measures_snippets_and_pages(ontology):
    [edge] = ontology.explain("mice", "rodent")
    [shown] = [one for one in ontology.show("02330245-n")[0]["edges"] if one["id"] == edge["id"]]
    assert (edge["id"], edge["weight"], edge["note"]) == (MOUSE_IS_RODENT, shown["weight"], None)
    assert edge["low"] < edge["weight"] < edge["high"]
    words = edge["words"][0]
    assert (words["first"], words["second"]) == ("mouse", "rodent")
    chance = sum(
        pair["first_share"]
        * pair["first_passages"]
        * pair["second_share"]
        * pair["second_passages"]
        for pair in edge["words"]
    )
    assert edge["chance"] == pytest.approx(chance / edge["text_passages"], abs=1e-6)
    assert None not in [edge[name] for name in ("jaccard", "overlap", "dice", "pmi", "ngd")]
    assert edge["snippets"] and all("rodent" in one["text"].lower() for one in edge["snippets"])
    assert edge["snippets"][0]["page"] in edge["pages"]
    assert "Gloss of 02330245-n" not in edge["pages"]


def test_an_edge_reads_in_the_direction_asked_for(ontology):
    [up], [down] = ontology.explain(MOUSE_IS_RODENT), ontology.explain("rodent", "mouse")
    assert (up["relation"], down["relation"]) == ("hypernym", "hyponym")
    assert up["source_passages"] == down["target_passages"] != up["target_passages"]


def test_an_edge_is_found_by_the_iri_that_a_query_gives(ontology):
    [edge] = ontology.explain(f"https://lexgraft.example/edge/{MOUSE_IS_RODENT}")
    assert edge["id"] == MOUSE_IS_RODENT


def test_edges_between_the_words_synonyms_come_last(tmp_path):
    graph = Graph()
    graph.synset("verb", "build", "construct", pos="v")
    graph.synset("noun", "edifice", "construction")
    graph.edge("verb", "derivation", "noun", lemmas=("build", "edifice"))
    graph.edge("verb", "derivation", "noun", lemmas=("construct", "construction"))
    tables, _ = graph.build(tmp_path)
    ids = tables.read(EDGES)["id"].unique()
    WEIGHTS.write(pl.DataFrame({"id": ids, "passages": ids.str.contains("construct")}), tmp_path)
    readers = Readers({"lexicon": tmp_path, "pages": tmp_path / "none"}, {})
    found = find_edges(readers.tables, readers.lookup, "build", "edifice")
    assert found.select("source_lemma", "passages").rows() == [("build", 0), ("construct", 1)]


def test_a_new_edge_is_explained_too(ontology):
    sense = next(one for one in ontology.show("apple") if one["origin"] == "wikipedia")
    [edge] = ontology.explain(sense["edges"][0]["id"])
    assert edge["origin"] == "wikipedia" and edge["confidence"] > 0


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (("mouse", "warm"), "No edge joins 'mouse' and 'warm'"),
        (("mouse", "rodnet"), "Did you mean 'rodent'"),
        (("a/hypernym/b",), "No edge has the id"),
    ],
)
def test_an_edge_that_is_not_there_is_named(ontology, asked, said):
    with pytest.raises(NotFoundError, match=said):
        ontology.explain(*asked)


def test_the_command_explains_an_edge_by_its_words_or_its_id(ontology, small_build):
    def show(*arguments):
        return CliRunner().invoke(cli, ["show", *arguments, "--graph", str(small_build)]).stdout

    [edge] = ontology.explain(MOUSE_IS_RODENT)
    assert json.loads(show(MOUSE_IS_RODENT, "--format", "json")) == [edge]
    assert f"{edge['weight']:.2f} (95%: {edge['low']:.2f} to" in show("mouse", "--edge", "rodent")


def test_an_edge_that_a_service_weighed_says_so(small_build, tmp_path, capsys):
    own = open_build(small_build).readers()
    live = own.tables.read(WEIGHTS).with_columns(evidence=pl.lit("the web"), text_passages=10**9)
    WEIGHTS.write(live, tmp_path)
    readers = Readers({**own.steps, "weights": tmp_path}, own.settings)
    edges = find_edges(readers.tables, readers.lookup, MOUSE_IS_RODENT, None)
    print_explanation(
        *explain(edges, readers.tables, own.evidence, own.encoder, own.joint_threshold)
    )
    assert "Weighed live by the web" in capsys.readouterr().out


def test_showing_a_word_loads_nothing_that_explaining_needs(small_build):
    imported = run("show", "mouse", "--graph", small_build, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "apps.words.show" in imported
    assert not any(name in imported for name in ("numba", "scipy", "onnxruntime"))
