"""/sparql with real clients, and what it refuses."""

import csv
import io
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
import rdflib
import SPARQLWrapper
from command import run
from graph.conftest import _server, stand_in  # noqa: F401
from graph.miniature import AWKWARD, BASE, iri
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result
from server.running import RUNAWAY, is_at_rest, publish, serving, wait_until, working

import lexgraft
from lexgraft.graph.querying.formats import GRAPH_FORMATS, TABLE_FORMATS
from lexgraft.graph.querying.queries import named_queries
from lexgraft.server.service import LANES

PARIS = "SELECT ?s { ?s rdfs:label 'Paris' }"
LABEL = "CONSTRUCT WHERE { ?s rdfs:label 'Paris' }"
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


@pytest.mark.parametrize("media_type", list(TABLE_FORMATS)[:4])
def test_every_table_format(site, media_type):
    document = io.BytesIO(site.ask(PARIS, f"a/b, {media_type};q=0.5, */*;q=0.1").content)
    assert [str(s) for (s,) in Result.parse(document, content_type=media_type)] == [iri("paris")]


@pytest.mark.parametrize("media_type", GRAPH_FORMATS)
def test_every_graph_format(site, media_type):
    graph = rdflib.Graph().parse(data=site.ask(LABEL, media_type).content, format=media_type)
    assert list(graph.subjects()) == [rdflib.URIRef(iri("paris"))]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_sparqlwrapper(site, method):
    client = SPARQLWrapper.SPARQLWrapper(f"{site.url}/sparql")
    client.setMethod(method)
    client.setQuery(LABEL)
    assert len(client.queryAndConvert()) == 1
    client.setQuery(PARIS)
    assert iri("paris") in client.queryAndConvert().toxml()
    client.setReturnFormat("json")
    assert client.queryAndConvert()["results"]["bindings"][0]["s"]["value"] == iri("paris")


def test_rdflibs_sparql_store(site):
    store, label = SPARQLStore(f"{site.url}/sparql"), rdflib.Literal("Paris")
    for name, found in (("wordnet", [rdflib.URIRef(iri("paris"))]), ("mined", [])):
        graph = rdflib.Graph(store, f"{BASE}graph/{name}")
        assert list(graph.subjects(rdflib.RDFS.label, label)) == found
    assert len(rdflib.Dataset(store).query(PARIS)) == 1


def test_curl(site, need):
    curl = need(shutil.which("curl"), "curl")
    command = [curl, "-sf", f"{site.url}/sparql", "--data-urlencode", f"query={PARIS}"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert answer["results"]["bindings"] == [{"s": {"type": "uri", "value": iri("paris")}}]


def test_the_service_describes_itself(site):
    graph = rdflib.Graph().parse(f"{site.url}/sparql")
    service = graph.value(None, SD.endpoint, rdflib.URIRef(f"{site.url}/sparql"))
    assert (service, SD.supportedLanguage, SD.SPARQL11Query) in graph
    assert len(set(graph.objects(service, SD.defaultDataset / SD.namedGraph / SD.name))) == 7


def test_the_protocols_dataset_replaces_the_querys(site):
    query = "SELECT (COUNT(*) AS ?n) FROM graph:wordnet { ?s a ontolex:LexicalConcept }"
    new = f"{BASE}graph/wikipedia"
    for field, value, count in (("default", "", 21), ("default", [new] * 2, 3), ("named", new, 0)):
        assert site.ask(query, **{f"{field}-graph-uri": value}).text.split() == ["n", str(count)]


def test_text_survives_or_is_refused(site):
    query = f"SELECT ?d {{ <{iri('odd')}> skos:definition ?d }}"
    assert site.ask(query, "*/*").json()["results"]["bindings"][0]["d"]["value"] == AWKWARD
    assert "XML cannot hold" in site.ask(query, "application/sparql-results+xml").text
    lines = site.ask(r"SELECT ('a\r\nb' AS ?x) {}", "application/sparql-results+xml").content
    assert [str(x) for (x,) in Result.parse(io.BytesIO(lines))] == ["a\r\nb"]


@pytest.mark.parametrize(
    ("query", "options", "status", "message"),
    [
        ("SELECT ?s {\n ?s foaf:name ?o }", {}, 400, "line 2, column 5: the prefix foaf:"),
        ("DROP ALL", {}, 400, "read-only"),
        (PARIS, {"default-graph-uri": "no iri"}, 400, "takes an absolute IRI"),
        (PARIS, {"accept": "text/turtle"}, 406, "text/csv"),
        (b"ASK { ?s ?p '\xe9' }", {}, 400, "not UTF-8"),
        ("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }", {}, 500, "larger than 1 MB"),
        ("CONSTRUCT { [] ?b ?f } { ?a ?b ?c . ?d ?e ?f }", {"accept": "*/*"}, 500, "than 1 MB"),
        ("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?a", {}, 500, "200 MB of memory"),
    ],
)
def test_a_refusal_says_why_and_the_next_query_is_answered(site, query, options, status, message):
    response = site.ask(query, **options)
    assert response.status_code == status and message in response.text, response.text
    assert iri("paris") in site.ask(PARIS).text


def test_a_huge_request_is_refused(site):
    assert site.request("POST", "/sparql", data={"query": "x" * 4_000_001}).status_code == 413


def test_no_request_goes_out(site, stand_in):  # noqa: F811
    url = stand_in.url
    assert "SERVICE is refused" in site.ask(f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}").text
    assert site.ask("ASK { ?s ?p ?o }", **{"default-graph-uri": url}).text == "false"
    assert site.ask(f"ASK FROM <{url}> {{ ?s ?p ?o }}").text == "false"
    assert site.request("POST", "/sparql", data={"update": f"LOAD <{url}>"}).status_code == 403
    assert stand_in.requests == []


def test_the_editor_reads_no_file(site, tmp_path):
    (tmp_path / "mine.rq").write_text("ASK {}")
    malformed = ({"query": 1}, [], {"query": "ASK {}", "parameters": [[1, 2]]})
    for sent in ({"query": str(tmp_path / "mine.rq"), "parameters": {}}, *malformed):
        assert site.request("POST", "/api/query", json=sent).status_code == 400


def test_runaways_starve_nobody_and_end_when_their_clients_leave(miniature_build):
    with serving(miniature_build, "--timeout", "600") as site:
        clients = [
            HTTPConnection(site.url.removeprefix("http://")) for _ in range(LANES[0].workers + 1)
        ]
        for client in clients:
            client.request("POST", "/sparql", RUNAWAY, {"Content-Type": "application/sparql-query"})
        wait_until(lambda: working(site) > 0.3)
        assert all(iri("paris") in site.ask(PARIS).text for _ in range(5))
        assert not is_at_rest(site)
        for client in clients:
            client.close()
        wait_until(lambda: is_at_rest(site))


def test_a_runaway_is_stopped_in_time(miniature_build):
    with serving(miniature_build, "--timeout", "0.4") as site:
        response = site.ask(RUNAWAY)
        assert response.status_code == 500 and "stopped after 0.4 s" in response.text
        assert is_at_rest(site)


def test_the_server_follows_rebuilds(tmp_path):
    def words():
        label = site.ask(f"SELECT ?l {{ <{iri('odd')}> rdfs:label ?l }}")
        shown = site.get("/api/word", q="paris")
        assert label.ok and shown.ok, label.text + shown.text
        return label.text.split()[1]

    publish(tmp_path, "0", ["word0"])
    with serving(tmp_path) as site, ThreadPoolExecutor(1) as pool:
        seen = [words()]
        rebuilding = pool.submit(lambda: [publish(tmp_path, n, [f"word{n}"]) for n in "123"])
        while not rebuilding.done():
            seen.append(words())
        rebuilding.result()
        assert seen == sorted(seen) and (seen[0], words()) == ("word0", "word3")
        assert [row["word"] for row in site.get("/api/words", q="Wór").json()] == ["word3"]

        (tmp_path / "build.json").rename(tmp_path / "away")
        assert site.ask(PARIS).status_code == 503
        (tmp_path / "away").rename(tmp_path / "build.json")
        assert words() == "word3"

        next(tmp_path.glob("steps/lexicon-*/edges.parquet")).write_bytes(b"")
        damaged = site.get("/ontology")
        assert damaged.status_code == 503 and "edges.parquet is missing or damaged" in damaged.text


def test_a_server_that_cannot_start_says_why(site, miniature_build, tmp_path):
    assert "holds no build" in run("serve", "--graph", tmp_path, status=1).stderr
    taken = ["serve", "--graph", miniature_build, "--port", site.url.rpartition(":")[2]]
    assert "choose another host or port" in run(*taken, status=1).stderr


@pytest.mark.parametrize("name", ["senses", "edges", "related", "strongest"])
def test_a_named_query_takes_its_parameters_by_name_or_as_text(site, miniature_build, name):
    query = named_queries()[name]
    given = {"word": "Apple"} if "word" in query.parameters else {}
    with lexgraft.open(miniature_build) as ontology:
        expected = ontology.query(name, **given)
    for answer in (
        site.ask(name, **given),
        site.ask(query.text, **{f"${k}": v for k, v in given.items()}),
    ):
        rows = list(csv.DictReader(io.StringIO(answer.text)))
        assert expected and [list(row) for row in rows] == [list(row) for row in expected]
        first = next(iter(expected[0]))
        assert [row[first] for row in rows] == [str(row[first]) for row in expected]


def test_a_parameter_is_a_value_and_never_code(site):
    assert site.ask("senses", word='x" . ?s ?p ?o } #').text.count("\n") == 1
    refused = site.ask("senses")
    assert refused.status_code == 400 and "needs a value for word" in refused.text
    by_hand = "# @param word: word\nSELECT ?w { VALUES ?word { 'core' } BIND (?word AS ?w) }"
    assert site.ask(by_hand).text.split() == ["w", "core"]
