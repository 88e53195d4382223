"""Queries at an endpoint: a small one on loopback, which answers from an export or misbehaves."""

import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pyoxigraph as ox
import pytest
from graph.miniature import BASE, ID
from hypothesis import given
from hypothesis import strategies as st

from lexgraft.core.errors import InputError, QueryError
from lexgraft.graph.exports.writing import export
from lexgraft.graph.querying.queries import named_queries
from lexgraft.graph.querying.remote import ask
from lexgraft.graph.querying.sparql import substituted

FAULTS = {  # path: status, headers, body
    "/bad": (400, {}, b"no such\x1b function\nin this query"),
    "/busy": (503, {}, b"<html>later</html>"),
    "/page": (200, {}, b"<html>welcome</html>"),
    "/short": (200, {"Content-Length": "99"}, b"{"),
    "/partial": (200, {"X-SQL-State": "S1TAT"}, b""),
}


class Endpoint(BaseHTTPRequestHandler):
    """Its default graph is not the union, as in most stores."""

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if self.path == "/slow":
            self.reply(200, {}, b"")
            with suppress(OSError):
                for _ in range(100):
                    self.wfile.write(b" ")
                    time.sleep(0.02)
        elif self.path in FAULTS:
            self.reply(*FAULTS[self.path])
        else:
            default, named = (
                [ox.NamedNode(name) for name in form.get(f"{kind}-graph-uri", ())] or None
                for kind in ("default", "named")
            )
            store = self.server.stores[self.path]
            result = store.query(form["query"][0], default_graph=default, named_graphs=named)
            self.reply(200, {}, result.serialize(format=ox.QueryResultsFormat.JSON))

    def reply(self, status, headers, body):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("loaded")
    loaded = {"/quads": [(BASE, "a.nq")], "/triples": [(BASE, "a.nt")]}
    loaded["/two"] = [(BASE, "a.nq"), ("https://other.example/", "b.nq")]
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.stores = {path: ox.Store() for path in loaded}
        for path, files in loaded.items():
            for base, name in files:
                export(tables, base, folder / name)
                server.stores[path].load(path=folder / name)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("name", named_queries())
def test_a_named_query_has_the_same_answer_beside_another_build(site, graph, name):
    values = {"word": "Apple", "synset": ID["fruit"], "source": ID["apple"], "target": ID["core"]}
    values |= {"kind": "fruit", "place": "apple"}
    parameters = {key: values[key] for key in named_queries()[name].parameters if key in values}
    here = graph.run(name, parameters)
    assert here.height and ask(f"{site}/two", BASE, name, parameters).equals(here)


@pytest.mark.parametrize("path", ["/quads", "/triples"])
def test_the_base_is_that_of_the_loaded_build(site, path):
    rows = ask(site + path, "urn:other/", "descendants", {"synset": ID["fruit"]})
    assert rows["label"].to_list() == ["apple", "cooking apple"]


@given(st.text() | st.sampled_from(['" } UNION { ?s ?p ?o', "\\", "\\u0022", "?x", "a\n#"]))
def test_any_text_stays_one_value(text):
    query = "SELECT ?x ?y { BIND (?x AS ?y) FILTER (BOUND($x) && ?y != '?x!') } # ?x"
    (row,) = ox.Store().query(substituted(query, {"x": ox.Literal(text)}, {}))
    assert row["x"] == row["y"] == ox.Literal(text)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/bad", "answered 400 Bad Request: no such function$"),
        ("/busy", "answered 503 Service Unavailable$"),
        ("/page", "did not answer with SPARQL results"),
        ("/short", "cut off"),
        ("/partial", "only part of the answer"),
        ("/slow", "timeout: .* in 0.3 s"),
        ("/two", "holds several builds"),
    ],
)
def test_a_failure_is_explained(site, path, message):
    with pytest.raises(QueryError, match=message):
        ask(site + path, "urn:other/", "sources", timeout=0.3 if path == "/slow" else None)


def test_a_closed_port_and_a_bad_address_are_explained(tmp_path):
    with (
        socket.socket() as reserved,
        pytest.raises(QueryError, match=r"cannot be queried: .*refused"),
    ):
        reserved.bind(("127.0.0.1", 0))
        ask(f"http://127.0.0.1:{reserved.getsockname()[1]}/", BASE, "sources")
    with pytest.raises(InputError, match="give an address"):
        ask(tmp_path.as_uri(), BASE, "sources")


@pytest.mark.parametrize("query", ["DROP ALL", "SELECT * { ?s ?p }", "senses"])
def test_a_faulty_query_is_never_sent(stand_in, query):
    with pytest.raises(QueryError):
        ask(stand_in.url, BASE, query)
    assert stand_in.requests == []
