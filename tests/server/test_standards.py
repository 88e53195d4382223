"""The W3C's tests of the protocol and of the result formats, read from their manifests."""

import csv
import io
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pyoxigraph as ox
import pytest
import rdflib
from rdflib.query import Result
from server.running import publish, serving

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
MEDIA_TYPES = {
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".srj": "application/sparql-results+json",
}


def path_of(node):
    return Path(unquote(urlsplit(node).path))


@pytest.fixture(scope="module")
def manifests(shared_data):
    files = (shared_data / "standards/sparql11").glob("*/manifest.ttl")
    return {file.parent.name: rdflib.Graph().parse(file) for file in files}


@pytest.fixture(scope="module")
def site(manifests, tmp_path_factory):
    """One store with each data file in a graph of its own."""

    def fill(folder):
        store = ox.Store(folder)
        for manifest in manifests.values():
            graphs = {data: data for data in manifest.objects(None, QT.data)}
            for node, data in manifest.subject_objects(UT.graph):
                graphs[manifest.value(node, rdflib.RDFS.label)] = data
            for name, data in graphs.items():
                store.load(path=path_of(data), to_graph=ox.NamedNode(name))
        store.flush()

    with serving(publish(tmp_path_factory.mktemp("w3c"), "one", fill_store=fill)) as running:
        yield running


def entries(manifest):
    (listed,) = manifest.objects(None, MF.entries)
    return [manifest.resource(entry) for entry in manifest.items(listed)]


def send(site, request):
    listed, body = request.value(HT.headers), request.value(HT.body)
    headers = {
        str(header.value(HT.fieldName)): str(header.value(HT.fieldValue))
        for header in (listed.items() if listed else ())
    }
    data = body and str(body.value(CNT.chars)).encode(body.value(CNT.characterEncoding))
    method, path = str(request.value(HT.methodName)), str(request.value(HT.absolutePath))
    return site.request(method, path, headers=headers, data=data)


def test_the_protocol(manifests, site):
    queries = 0
    for test in entries(manifests["protocol"]):
        requests = list(test.value(MF.action).value(HT.requests).items())
        if "update" in test.identifier.fragment:
            assert 400 <= send(site, requests[0]).status_code < 500, test
            continue
        (request,) = requests
        response, expected = send(site, request), request.value(HT.resp)
        statuses = {status.identifier[-3] for status in expected.objects(MF.expectedStatus)}
        assert str(response.status_code)[0] in statuses, (test, response.text)
        media_type = response.headers["Content-Type"].partition(";")[0]
        if (form := str(expected.value(MF.expectedFormat))) == "RDF":
            rdflib.Graph().parse(data=response.content, format=media_type)
        elif form != "None":
            result = Result.parse(io.BytesIO(response.content), content_type=media_type)
            assert result.type == {"boolean": "ASK", "tabular": "SELECT"}[form], test
            if (truth := expected.value(MF.expectedBoolean)) is not None:
                assert result.askAnswer is truth.toPython(), test
        queries += 1
    assert queries == 20


def meaning(document, media_type):
    """Blank nodes have no fixed names. Numbers count by value, since the store keeps only that."""
    if media_type == "text/csv":
        return [list(map(_cell, row)) for row in csv.reader(io.StringIO(document.decode()))]
    result = Result.parse(io.BytesIO(document), content_type=media_type)
    if result.type == "ASK":
        return result.askAnswer
    return [result.vars, *(list(map(_term, row)) for row in result)]


def _cell(text):
    if re.fullmatch(r"-?[\d.]+(E\d+)?", text):
        return float(text)
    return "_:" if text.startswith("_:") else text


def _term(term):
    if isinstance(term, rdflib.Literal) and not isinstance(term.toPython(), rdflib.Literal):
        return term.toPython()
    return "_:" if isinstance(term, rdflib.BNode) else term


@pytest.mark.parametrize(("suite", "count"), [("csv-tsv-res", 6), ("json-res", 4)])
def test_the_result_formats(manifests, site, suite, count):
    tests = entries(manifests[suite])
    assert len(tests) == count
    for test in tests:
        action, expected = test.value(MF.action), path_of(test.value(MF.result).identifier)
        query = path_of(action.value(QT.query).identifier).read_text()
        dataset = {"default-graph-uri": action.value(QT.data).identifier}
        media_type = MEDIA_TYPES[expected.suffix]
        response = site.ask(query, media_type, **dataset)
        assert response.headers["Content-Type"].startswith(media_type), response.text
        assert meaning(response.content, media_type) == meaning(expected.read_bytes(), media_type)
