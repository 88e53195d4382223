"""The store's shape, and what a query may and may not do."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl
import pytest
import rdflib
import rdflib.plugins.sparql
from graph.miniature import AWKWARD, BASE, ID, ODD_LEMMAS, iri
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, Store

from lexgraft.core.errors import BuildError, InputError, QueryError
from lexgraft.core.tables import Tables
from lexgraft.graph import loading
from lexgraft.graph.loading import write_store
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying import values, worker
from lexgraft.graph.store import Graph

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
SYNSETS = "{ ?s a ontolex:LexicalConcept }"
needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


def test_each_triple_is_in_one_graph(graph):
    quads = graph.query("SELECT ?g ?s ?p ?o { GRAPH ?g { ?s ?p ?o } }")
    names = ("wordnet", "wikipedia", "mined", "weights", "history", "review")
    assert set(quads["g"]) == {f"{BASE}graph/{name}" for name in (*names, "vocabulary")}
    assert quads.select("s", "p", "o").n_unique() == quads.height
    assert graph.query("SELECT * { ?s ?p ?o }").height == quads.height


@pytest.mark.parametrize(
    ("query", "count"),
    [
        (f"SELECT ?s {SYNSETS}", 24),
        (f"SELECT ?s {{ GRAPH graph:wikipedia {SYNSETS} }}", 3),
        (f"SELECT ?s FROM graph:wordnet {SYNSETS}", 21),
        (f"SELECT ?s from graph:wordnet FROM graph:wikipedia {SYNSETS}", 24),
        (f"SELECT*FROMgraph:wikipedia{SYNSETS}", 3),
        (f"SELECT ?s FROM NAMED graph:wikipedia {SYNSETS}", 0),
        (f"SELECT ?s FROM NAMED graph:wikipedia {{ GRAPH ?g {SYNSETS} }}", 3),
        (f'SELECT ?s ?from ("FROM <x:y>" AS ?t) # FROM graph:mined\n{SYNSETS}', 24),
    ],
)
def test_the_union_serves_only_queries_that_name_no_dataset(graph, query, count):
    assert graph.query(query).height == count
    assert len(graph.to_rdflib().query(query)) == count


def test_from_fetches_nothing(graph, stand_in):
    assert graph.query(f"SELECT * FROM <{stand_in.url}> {{ ?s ?p ?o }}").is_empty()
    assert stand_in.requests == []


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "sErViCe SILENT <URL> { ?s ?p ?o }",
        "SERVICESILENT<URL>{?s ?p ?o}",
        "SERVICE:{?s ?p ?o}",
        "OPTIONAL{?s ?p trueSERVICE:{?s ?p ?o}}",
        "FILTER(1<2)SERVICE:#>\n{?s ?p ?o}",
        "BIND('#' AS ?x) SERVICE # why not\n <URL> { ?s ?p ?o }",
        "VALUES ?x { <URL> } SERVICE ?x { ?s ?p ?o }",
        "FILTER EXISTS { { SELECT * { SERVICE <URL> { ?s ?p ?o } } } }",
    ],
)
def test_service_is_refused(graph, stand_in, pattern):
    query = f"PREFIX : <URL> ASK {{ {pattern} }}".replace("URL", stand_in.url)
    for ask in (graph.query, graph.to_rdflib().query):
        with pytest.raises(QueryError, match=r"SERVICE is refused: .*makes no request"):
            ask(query)
    assert stand_in.requests == []


@pytest.mark.parametrize(
    "pattern",
    [
        r"\u0053ERVICE <URL> { ?s ?p ?o }",
        r"SERVIC\U00000045 <URL> { ?s ?p ?o }",
        r'BIND("\u0022 AS ?x) SERVICE <URL> { ?s ?p ?o } #" AS ?x',
        r"# \u000A SERVICE <URL> { ?s ?p ?o } }",
    ],
)
def test_escapes_do_not_smuggle_service_in(graph, stand_in, pattern):
    with pytest.raises(QueryError):
        graph.query(f"ASK {{ {pattern} }}".replace("URL", stand_in.url))
    assert stand_in.requests == []


def test_the_stand_in_would_notice_a_request(stand_in):
    with pytest.raises((OSError, RuntimeError)):
        Store().query(f"ASK {{ SERVICE <{stand_in.url}> {{ ?s ?p ?o }} }}")
    assert stand_in.requests


def test_the_word_service_is_harmless_elsewhere(graph):
    query = """PREFIX service: <urn:SERVICE/>  # SERVICE <urn:x> { }
        SELECT ?service ?add { BIND(service:service AS ?service) BIND('SERVICE {' AS ?add) }"""
    assert graph.query(query).row(0) == ("urn:SERVICE/service", "SERVICE {")


@pytest.mark.parametrize(
    "update", ["PREFIX a: <a:> # add\ninsert DATA { a:a a:b a:c }", "DROP ALL", "LOAD <URL>"]
)
def test_updates_are_refused(graph, stand_in, update):
    for ask in (graph.run, graph.to_rdflib().update):
        with pytest.raises(QueryError, match="read-only"):
            ask(update.replace("URL", stand_in.url))
    assert stand_in.requests == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?s {\n  ?s ?p ?o ?x\n}", r"line [23], column \d+"),
        ("SELECT ?s {\n  ?s foaf:name ?o }", "line 2, column 6: the prefix foaf: is not declared"),
        ("", "line 1, column 1"),
        ("SELECT (<urn:nothing>() AS ?x) {}", "urn:nothing"),
        ("ASK { FILTER " + "(" * 100_000, "nested too deeply"),
        ("#" * 1_000_001, "longer than 1,000,000"),
    ],
    ids=["syntax", "prefix", "empty", "function", "nested", "long"],
)
def test_a_bad_query_says_why_and_the_next_is_answered(graph, query, message):
    with pytest.raises(QueryError, match=message):
        graph.query(query)
    assert graph.query("ASK { ?s ?p ?o }").item() is True


def test_rows_hold_plain_values_in_the_querys_order(graph):
    rows = graph.query(
        "SELECT * { VALUES (?z ?n ?b ?mixed ?x ?huge) "
        "{ ('a'@en 1 true 1 2 99999999999999999999) (<urn:b> UNDEF false 'x' 0.5 1) } }"
    )
    assert rows.columns == ["z", "n", "b", "mixed", "x", "huge"]
    assert rows.rows() == [
        ("a", 1, True, "1", 2.0, "9" * 20),
        ("urn:b", None, False, "x", 0.5, "1"),
    ]
    assert graph.query("SELECT ?z ?a { ?z <urn:never> ?a }").columns == ["z", "a"]


def test_a_value_that_fits_no_type_stays_text(graph):
    rows = graph.query(
        f"SELECT * {{ VALUES (?n ?b) {{ (0.5 true) ({'9' * 400} 'yes'^^xsd:boolean) }} }}"
    )
    assert rows.rows() == [("0.5", "true"), ("9" * 400, "yes")]


def test_a_worker_starts_without_polars():
    script = f"import sys, {worker.__name__}; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_ask_construct_and_describe_give_rows(graph):
    assert graph.query("ASK { ?s lg:word 'pear' }").to_dicts() == [{"answer": False}]
    built = graph.query("CONSTRUCT { ?s <urn:is> 1 } { ?s rdfs:label 'Paris' }")
    assert built.to_dicts() == [{"subject": iri("paris"), "predicate": "urn:is", "object": 1}]
    assert "Paris" in graph.query(f"DESCRIBE synset:{ID['paris']}")["object"]


def test_an_endless_answer_is_refused(store_folder, monkeypatch):
    monkeypatch.setattr(values, "MOST_VALUES", 100)
    with pytest.raises(QueryError, match="more than 100 values; add a LIMIT"):
        worker.answer(Store.read_only(str(store_folder)), Iris(BASE), "SELECT * {?s ?p ?o}", {})


@given(st.text())
def test_a_bound_value_stays_a_value(graph, value):
    assert graph.query("SELECT (STR(?x) AS ?y) {}", {"x": Literal(value)}).rows() == [(value,)]


def test_odd_lemmas_have_distinct_iris_and_keep_their_spelling(graph):
    query = """SELECT ?sense ?entry ?lemma ?key { ?sense lg:word ?word ; lg:senseKey ?key ;
        ontolex:isSenseOf ?entry . ?entry ontolex:canonicalForm/ontolex:writtenRep ?lemma }"""
    rows = pl.concat(graph.query(query, {"word": Literal(odd.lower())}) for odd in ODD_LEMMAS)
    assert rows["lemma"].to_list() == ODD_LEMMAS
    assert rows["key"].to_list() == [f"{odd.lower()}%1:00:00::" for odd in ODD_LEMMAS]
    assert rows["sense"].n_unique() == rows["entry"].n_unique() == len(ODD_LEMMAS)
    assert graph.query(f"SELECT ?d {{ <{iri('odd')}> skos:definition ?d }}").item() == AWKWARD


def test_published_iris_are_spelt_as_their_publishers_do(graph):
    def matches(name):
        query = f"SELECT ?o {{ <{iri(name)}> skos:exactMatch|skos:closeMatch ?o }}"
        return set(graph.query(query)["o"])

    princeton, dbpedia = "http://wordnet-rdf.princeton.edu/pwn30/", "http://dbpedia.org/resource/"
    ili = "http://globalwordnet.org/ili/i123"
    assert matches("apple") == {ili, princeton + ID["apple"], f"{dbpedia}Apple"}
    assert matches("odd") == {princeton + ID["odd"], f"{dbpedia}%22And/or%22_(100%25)"}
    assert matches("apple_inc") == {f"{dbpedia}Apple_Inc."}


def test_rdflib_reads_the_store_in_place(graph):
    dataset = graph.to_rdflib()
    apple, label = rdflib.URIRef(iri("apple_inc")), rdflib.RDFS.label
    assert dataset.default_union
    assert [str(o) for _, _, o in dataset.triples((apple, label, None))] == ["Apple Inc."]
    assert (apple, label, None) in dataset.graph(f"{BASE}graph/wikipedia")
    assert (apple, label, None) not in dataset.graph(f"{BASE}graph/wordnet")
    bound = dataset.query("SELECT ?l { ?s rdfs:label ?l }", initBindings={"s": apple})
    assert [tuple(map(str, row)) for row in bound] == [("Apple Inc.",)]
    prepared = rdflib.plugins.sparql.prepareQuery(f"ASK {{ <{apple}> ?p ?o }}")
    assert dataset.query(prepared).askAnswer


def test_a_moved_read_only_store_serves_several_at_once(store_folder, tmp_path):
    moved = Path(shutil.copytree(store_folder, tmp_path / "moved é"))
    for path in [*moved.iterdir(), moved]:
        path.chmod(0o555)
    before = {path: path.stat().st_mtime_ns for path in moved.iterdir()}
    graphs = [Graph(moved, BASE), Graph(moved, BASE)]
    with ThreadPoolExecutor(3) as pool:
        heights = pool.map(
            lambda n: graphs[n % 2].query(f"SELECT ?s {SYNSETS} LIMIT {n}"), range(9)
        )
        assert [rows.height for rows in heights] == list(range(9))
    assert {path: path.stat().st_mtime_ns for path in moved.iterdir()} == before
    moved.chmod(0o755)


def test_batches_do_not_change_the_store(tables, graph, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_BYTES_AT_ONCE", 30_000)
    write_store(tables, BASE, tmp_path)
    everything = "SELECT * { GRAPH ?g { ?s ?p ?o } }"
    assert set(Graph(tmp_path, BASE).query(everything).rows()) == set(
        graph.query(everything).rows()
    )


def test_empty_tables_give_an_empty_store(tmp_path):
    write_store(Tables([]), BASE, tmp_path)
    assert Graph(tmp_path, BASE).run("senses", {"word": "apple"}).is_empty()


def test_a_missing_or_damaged_store_and_a_bad_base_are_named(tmp_path):
    with pytest.raises(BuildError, match="no store"):
        Graph(tmp_path, BASE)
    (tmp_path / "CURRENT").write_text("nonsense")
    for use in (lambda graph: graph.query("ASK {}"), Graph.to_rdflib):
        with pytest.raises(BuildError, match="cannot be opened"):
            use(Graph(tmp_path, BASE))
    with pytest.raises(InputError, match="must be an IRI"):
        write_store(Tables([]), "no base/", tmp_path)


def _children(parent):
    tasks = Path(f"/proc/{parent}/task").glob("*/children")
    return {int(child) for task in tasks for child in task.read_text().split()}


def _state(process):
    """The letter of a process's state, and the ticks that it has worked."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return "Z", 0
    return fields[0], int(fields[11])


def _wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@needs_proc
def test_a_runaway_query_really_stops(store_folder):
    graph, others = Graph(store_folder, BASE), _children(os.getpid())
    graph.query("ASK {}")
    (process,) = _children(os.getpid()) - others
    graph.query("ASK {}")
    assert _children(os.getpid()) - others == {process}
    with pytest.raises(QueryError, match=r"timeout: .* after 0\.2 s"):
        graph.query(RUNAWAY, timeout=0.2)
    assert _state(process)[0] == "Z"
    assert graph.query("ASK { ?s ?p ?o }").item() is True


@needs_proc
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_work_ends_with_the_script_that_asked(store_folder, tmp_path, ending):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import pathlib\n"
        "from lexgraft.graph.store import Graph\n"
        f"graph = Graph(pathlib.Path({str(store_folder)!r}), {BASE!r})\n"
        "print(graph.query('ASK {}').item(), flush=True)\n"
        "try:\n"
        f"    graph.query({RUNAWAY!r}, timeout=None)\n"
        "except KeyboardInterrupt:\n"
        "    print(graph.query('ASK {}').item())\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "True\n"
        (process,) = _children(parent.pid)
        idle = _state(process)[1]
        _wait_until(lambda: _state(process)[1] > idle + 10)
        parent.send_signal(ending)
        _wait_until(lambda: _state(process)[0] == "Z")
        assert parent.stdout.read() == ("True\n" if ending == signal.SIGINT else "")
