"""The query operation of the SPARQL 1.1 Protocol, and the service's description of itself."""

from dataclasses import replace
from urllib.parse import parse_qs

import mimeparse
import pyoxigraph as ox
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from lexgraft.graph.namespaces import Iris, as_iri, is_iri
from lexgraft.graph.querying.formats import GRAPH_FORMATS, TABLE_FORMATS
from lexgraft.graph.querying.limits import Limits
from lexgraft.graph.querying.queries import NamedQuery, named_queries, parse_query
from lexgraft.graph.querying.runner import Reply
from lexgraft.graph.store import Graph
from lexgraft.server.exchange import HTML, accepted, best_format, body_of, rdf
from lexgraft.server.service import Edition, service_of

SD = "http://www.w3.org/ns/sparql-service-description#"

_FORM, _QUERY = "application/x-www-form-urlencoded", "application/sparql-query"
_RDFLIB_DEFAULT = "urn:x-rdflib:default"  # what an rdflib Dataset sends to mean our default graph
_READ_ONLY = "updates are refused: a build is read-only"
_DESCRIPTION = f"""
PREFIX sd: <{SD}>
PREFIX format: <http://www.w3.org/ns/formats/>
CONSTRUCT {{
  $endpoint a sd:Service ; sd:endpoint $endpoint ; sd:supportedLanguage sd:SPARQL11Query ;
    sd:feature sd:UnionDefaultGraph ; sd:defaultDataset $dataset ;
    sd:resultFormat format:SPARQL_Results_JSON, format:SPARQL_Results_XML,
      format:SPARQL_Results_CSV, format:SPARQL_Results_TSV,
      format:Turtle, format:JSON-LD, format:N-Triples, format:RDF_XML .
  $dataset a sd:Dataset ; sd:defaultGraph $ontology ; sd:namedGraph ?graph .
  $ontology a sd:Graph .
  ?graph a sd:NamedGraph ; sd:name ?graph .
}} WHERE {{ NAMES OPTIONAL {{ GRAPH ?graph {{}} }} }}"""


async def sparql(request: Request) -> Response:
    fields = await _fields(request)
    if "update" in fields:
        raise HTTPException(403, _READ_ONLY)
    if not fields and request.method != "POST":
        return await _description(request)
    if len(queries := fields.get("query", [])) != 1:
        raise HTTPException(400, f"give one `query`, not {len(queries)}")
    default, named = (_graphs(fields, name) for name in ("default-graph-uri", "named-graph-uri"))
    formats = accepted(request, [*TABLE_FORMATS, *GRAPH_FORMATS])
    query, parameters = _with_parameters(queries[0], fields)

    def respond(_: Edition, graph: Graph, limits: Limits) -> Reply:
        bindings = graph.bound(query, parameters)
        return graph.document(query.text, formats, limits, default, named, bindings)

    reply = await service_of(request).ask(request, respond)
    return Response(reply.content, media_type=reply.media_type)


def _with_parameters(text: str, fields: dict[str, list[str]]) -> tuple[NamedQuery, dict[str, str]]:
    """A query by its name or text, and the values of its parameters: `word=dog` or `$word=dog`."""
    # Never `resolve`, which would take the text for the name of a file.
    query = named_queries().get(text) or parse_query("the query", text)
    given = {
        name.removeprefix("$"): values[-1]
        for name, values in fields.items()
        if name.startswith("$") or (name in query.parameters and name != "query")
    }
    if text in named_queries():
        return query, given
    # A text may bind a parameter by itself, and still have the comment that declares it.
    used = {
        name: one
        for name, one in query.parameters.items()
        if name in given or one.default is not None
    }
    return replace(query, parameters=used), given


async def _fields(request: Request) -> dict[str, list[str]]:
    """The parameters of the address and of the body together."""
    try:
        encoded = request.scope["query_string"].decode()
        if request.method != "POST":
            return _parsed(encoded)
        media_type, body = _media_type(request), (await body_of(request)).decode("utf-8-sig")
        if media_type == _FORM:
            return _parsed(f"{encoded}&{body}")
        fields = _parsed(encoded)
    except UnicodeDecodeError:
        raise HTTPException(400, "the request is not UTF-8 text") from None
    return fields | {"query": [*fields.get("query", []), body]}


def _parsed(encoded: str) -> dict[str, list[str]]:
    """Empty fields are left out: forms send `default-graph-uri=` to mean none."""
    return parse_qs(encoded, errors="strict")


def _media_type(request: Request) -> str:
    try:
        kind, subtype, options = mimeparse.parse_mime_type(request.headers["content-type"].lower())
    except (KeyError, ValueError):
        kind, subtype, options = "", "", {}
    media_type = f"{kind}/{subtype}"
    if media_type == "application/sparql-update":
        raise HTTPException(403, _READ_ONLY)
    if media_type not in (_FORM, _QUERY) or options.get("charset", "utf-8") != "utf-8":
        raise HTTPException(415, f"the Content-Type must be {_QUERY} or {_FORM}, in UTF-8")
    return media_type


def _graphs(fields: dict[str, list[str]], name: str) -> list[str]:
    for value in fields.get(name, []):
        if not is_iri(value):
            raise HTTPException(400, f"{name} takes an absolute IRI, not {value!r}")
    return [value for value in fields.get(name, []) if value != _RDFLIB_DEFAULT]


async def _description(request: Request) -> Response:
    media_type = best_format(request, [*GRAPH_FORMATS, HTML])
    if media_type == HTML:
        return RedirectResponse("/?query=senses", 303)
    endpoint = as_iri(str(request.url.replace(query="")))
    if endpoint is None:
        raise HTTPException(400, "the Host header names no host")

    def names(iris: Iris) -> str:
        nodes = map(ox.NamedNode, (endpoint, f"{endpoint}#dataset", iris.ontology))
        return f"VALUES (?endpoint ?dataset ?ontology) {{ ({' '.join(map(str, nodes))}) }}"

    return await service_of(request).ask(
        request,
        lambda edition, graph, limits: rdf(
            constructed(graph, _DESCRIPTION.replace("NAMES", names(edition.iris)), limits),
            media_type,
            edition.iris,
        ),
    )


def constructed(graph: Graph, query: str, limits: Limits) -> list[ox.Triple]:
    """The triples of a CONSTRUCT query, each once, in a fixed order."""
    document = graph.document(query, ["application/n-triples"], limits).content
    return sorted({quad.triple for quad in ox.parse(document, ox.RdfFormat.N_TRIPLES)}, key=str)
