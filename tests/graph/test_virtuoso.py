"""The N-Quads export in a real Virtuoso, which must answer as the build's own store does."""

import json
import shutil

import polars as pl
import pytest
from command import run
from graph.miniature import BASE, ID
from graph.virtuoso import virtuoso
from polars.testing import assert_frame_equal

import lexgraft
from lexgraft.core.errors import NotFoundError, QueryError
from lexgraft.graph.exports.writing import export
from lexgraft.graph.querying.queries import named_queries
from lexgraft.graph.querying.remote import ask

pytestmark = pytest.mark.server

MOST_ROWS = 20_000
OF_HISTORY_AND_REVIEW = ["decisions", "faded", "history", "rising-senses", "strengthened"]
WORDS = ["apple", "Apple Inc.", "python", "computer", "dog", "warm", 'a "b" \\u0022 } #', "café"]


@pytest.fixture(scope="module")
def ontology(small_build):
    with lexgraft.open(small_build) as opened:
        yield opened


@pytest.fixture(scope="module")
def endpoint(ontology, tmp_path_factory, need):
    need(shutil.which("virtuoso-t"), "Virtuoso (.ci/virtuoso installs it)")
    folder = tmp_path_factory.mktemp("virtuoso")
    ontology.export(folder / "all.nq.gz")
    with virtuoso(folder, MOST_ROWS) as url:
        yield url


@pytest.mark.parametrize("name", sorted(set(named_queries()) - set(OF_HISTORY_AND_REVIEW)))
def test_a_named_query_has_the_same_answer(ontology, endpoint, name):
    edges = ontology.query_frame("edges", {"word": "apple"})
    mined = ontology.query_frame(
        """SELECT (MIN(?word) AS ?first) { [ lg:origin "mined" ; vartrans:source ?synset ] .
        [ ontolex:isLexicalizedSenseOf ?synset ; lg:word ?word ] }"""
    )
    parts = ontology.query_frame(
        """SELECT ?kind ?place { ?whole wn:mero_part/wn:hypernym ?class .
        [ ontolex:isLexicalizedSenseOf ?whole ; lg:word ?place ] .
        [ ontolex:isLexicalizedSenseOf ?class ; lg:word ?kind ] } ORDER BY ?kind ?place LIMIT 3"""
    )
    cases = {
        "word": [{"word": word} for word in (*WORDS, mined.item())],
        "synset": [{"synset": synset} for synset in edges["target"].head(4)],
        "source": edges.select("target", source="synset").to_dicts(),
        "kind": [{"kind": kind, "place": place} for kind, place in parts.rows()],
        "min_passages": [{"min_passages": 0.5}, {}],
    }
    parameters = named_queries()[name].parameters
    rows = 0
    for case in next((cases[key] for key in parameters if key in cases), [{}]):
        here, there = (ontology.query_frame(name, case, endpoint=url) for url in (None, endpoint))
        assert_same_rows(here, there)
        rows += here.height
    assert rows


def test_history_and_decisions_have_the_same_answers(tables, graph, tmp_path, need):
    need(shutil.which("virtuoso-t"), "Virtuoso (.ci/virtuoso installs it)")
    export(tables, BASE, tmp_path / "all.nq.gz")
    values = {"source": ID["apple"], "target": ID["core"], "since": "2009"}
    with virtuoso(tmp_path, MOST_ROWS) as url:
        for name in OF_HISTORY_AND_REVIEW:
            case = {key: values[key] for key in named_queries()[name].parameters}
            here, there = graph.run(name, case), ask(url, BASE, name, case)
            assert here.height
            assert_same_rows(here, there)


def assert_same_rows(here, there):
    """Virtuoso prints six digits of a double, and orders unbound values and IRIs its own way."""
    order = [column for column, kind in here.schema.items() if kind != pl.Float64]
    assert_frame_equal(here.sort(order), there.sort(order), rel_tol=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "ASK { ?sense lg:word ?word }",
        "ASK { ?sense rdfs:comment ?word }",
        "SELECT ?word (COUNT(*) AS ?senses) { ?sense lg:word ?word } GROUP BY ?word",
        "CONSTRUCT { ?sense lg:word ?word } { ?sense lg:word ?word }",
        "SELECT ?sense FROM graph:wikipedia { ?sense lg:word ?word }",
    ],
)
def test_a_query_of_ones_own_has_the_same_answer(ontology, endpoint, text):
    here, there = (ontology.query(text, word="apple", endpoint=url) for url in (None, endpoint))
    assert sorted(here, key=str) == sorted(there, key=str) != []


def test_the_command_needs_no_build(endpoint, tmp_path):
    asked = ["query", "senses", "--set", "word=apple", "--format", "json"]
    rows = json.loads(run(*asked, "--endpoint", endpoint, cwd=tmp_path).stdout)
    assert {row["origin"] for row in rows} == {"wordnet", "wikipedia"}


def test_a_cut_answer_and_an_unknown_synset_are_errors(ontology, endpoint):
    with pytest.raises(QueryError, match=f"cut the answer at {MOST_ROWS} rows"):
        ontology.query("SELECT * { ?s ?p ?o }", endpoint=endpoint)
    with pytest.raises(NotFoundError, match="no synset 99999999-n"):
        ontology.query("descendants", synset="99999999-n", endpoint=endpoint)
