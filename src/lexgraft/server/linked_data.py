"""Every IRI under the base, at the same path on this server, as HTML or RDF."""

import re
from urllib.parse import quote, urlsplit

import pyoxigraph as ox
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lexgraft.graph.namespaces import Iris, expand, is_iri
from lexgraft.graph.querying.formats import GRAPH_FORMATS
from lexgraft.graph.querying.limits import Limits
from lexgraft.graph.store import Graph
from lexgraft.graph.views.vocabulary import vocabulary
from lexgraft.server.exchange import HTML, best_format, rdf
from lexgraft.server.naming import VOCABULARY, Names
from lexgraft.server.protocol import SD, constructed
from lexgraft.server.resource_page import resource_page
from lexgraft.server.service import Edition, service_of

_SHORT_NAMES = {"turtle": "text/turtle", "jsonld": "application/ld+json"}

# Of the links to a thing, these are those that have no inverse, so a client can walk everywhere.
_ABOUT = """
CONSTRUCT { THING ?property ?value . ?value rdfs:label ?label . ?other ?link THING }
WHERE {
  { THING ?property ?value OPTIONAL { ?value rdfs:label ?label } }
  UNION {
    VALUES ?link { ontolex:isLexicalizedSenseOf ontolex:isSenseOf ontolex:canonicalForm
      vartrans:source vartrans:target lg:article lg:snippet lg:reading prov:wasInfluencedBy }
    ?other ?link THING
  }
}"""
_ABOUT_GRAPH = f"""
CONSTRUCT {{ THING a <{SD}NamedGraph>, void:Dataset ; <{SD}name> THING ; dcterms:isPartOf WHOLE }}
WHERE {{ GRAPH THING {{ ?s ?p ?o }} }} LIMIT 1"""
# What a page needs beside that, to name and order its links.
_NEIGHBOURS = """
CONSTRUCT { ?other ?property ?value }
WHERE {
  { THING lg:article|lg:snippet|lg:reading ?other }
  UNION { ?other ontolex:isLexicalizedSenseOf|ontolex:isSenseOf THING }
  ?other ?property ?value
}"""


async def resource(request: Request) -> Response:
    short_name = request.query_params.get("format", "")  # a link cannot set a header
    media_type = _SHORT_NAMES.get(short_name) or best_format(request, [*GRAPH_FORMATS, HTML])
    path = _normalised(request.scope["raw_path"])

    def respond(edition: Edition, graph: Graph, limits: Limits) -> Response:
        iris = edition.iris
        name = iris.base + path.removeprefix(_base_path(iris)).removeprefix("/")
        if name in (iris.base, iris.ontology) or name.startswith(iris.part("")):
            name, triples = iris.ontology, edition.metadata
        elif path == VOCABULARY or path.startswith(f"{VOCABULARY}/"):
            name, triples = _our_term(path.removeprefix(VOCABULARY).strip("/"), iris)
        else:
            triples = _description(graph, name, iris, limits) if is_iri(name) else []
        if not triples:
            raise HTTPException(404, f"this build says nothing about {name}")
        if media_type != HTML:
            return rdf(triples, media_type, iris)
        thing = ox.NamedNode(name)
        known = [*triples, *_neighbours(graph, thing, limits)]
        return resource_page(thing, triples, Names(known, edition.tables, iris, _base_path(iris)))

    return await service_of(request).ask(request, respond)


def _our_term(term: str, iris: Iris) -> tuple[str, list[ox.Triple]]:
    """The IRI and the triples of one term of the vocabulary, or else of all of it."""
    name, triples = expand(f"lg:{term}").removesuffix("#"), [one.triple for one in vocabulary(iris)]
    return name, [one for one in triples if not term or str(one.subject) == f"<{name}>"]


def _normalised(raw_path: bytes) -> str:
    """A path as our IRIs spell it. Decoding it would confuse `and%2For` with `and/or`.

    >>> _normalised(b"/entry/C++%2fx_y-n")
    '/entry/C%2B%2B%2Fx_y-n'
    """
    return re.sub("%..", lambda escape: escape[0].upper(), quote(raw_path, safe="/%!"))


def _base_path(iris: Iris) -> str:
    """Where the base is on this server: at its own path, if it has one that a browser can send."""
    parts = urlsplit(iris.base)
    is_plain = parts.netloc and iris.base.endswith(f"{parts.netloc}{parts.path}")
    return _normalised(parts.path.encode()) if is_plain else "/"


def _description(graph: Graph, name: str, iris: Iris, limits: Limits) -> list[ox.Triple]:
    query = _ABOUT_GRAPH if name.startswith(iris.of("graph")) else _ABOUT
    nodes = {"THING": ox.NamedNode(name), "WHOLE": ox.NamedNode(iris.ontology)}
    return constructed(graph, re.sub("THING|WHOLE", lambda gap: str(nodes[gap[0]]), query), limits)


def _neighbours(graph: Graph, thing: ox.NamedNode, limits: Limits) -> list[ox.Triple]:
    return constructed(graph, _NEIGHBOURS.replace("THING", str(thing)), limits)
