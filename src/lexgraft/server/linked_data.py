"""Every IRI under the base, at the same path on this server, as HTML or RDF."""

import re
from collections import defaultdict
from dataclasses import dataclass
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
from lexgraft.server.exchange import HTML, best_format, page, rdf
from lexgraft.server.protocol import SD, constructed
from lexgraft.server.service import Edition, service_of

_SHORT_NAMES = {"turtle": "text/turtle", "jsonld": "application/ld+json"}
_NAMES = [ox.NamedNode(expand(name)) for name in ("rdfs:label", "ontolex:writtenRep", "lg:word")]
_DEFINITIONS = [ox.NamedNode(expand(name)) for name in ("skos:definition", "rdfs:comment")]
_VOCABULARY = "/vocabulary"  # its IRIs lie outside the base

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


@dataclass(frozen=True)
class Shown:
    """A term on a page."""

    text: str
    href: str | None = None
    label: str | None = None


async def resource(request: Request) -> Response:
    short_name = request.query_params.get("format", "")  # a link cannot set a header
    media_type = _SHORT_NAMES.get(short_name) or best_format(request, [*GRAPH_FORMATS, HTML])
    path = _normalised(request.scope["raw_path"])

    def respond(edition: Edition, graph: Graph, limits: Limits) -> Response:
        iris = edition.iris
        name = iris.base + path.removeprefix(_base_path(iris)).removeprefix("/")
        if name in (iris.base, iris.ontology) or name.startswith(iris.part("")):
            name, triples = iris.ontology, edition.metadata
        elif path == _VOCABULARY or path.startswith(f"{_VOCABULARY}/"):
            name, triples = _our_term(path.removeprefix(_VOCABULARY).strip("/"), iris)
        else:
            triples = _description(graph, name, iris, limits) if is_iri(name) else []
        if not triples:
            raise HTTPException(404, f"this build says nothing about {name}")
        if media_type == HTML:
            return _as_page(ox.NamedNode(name), triples, iris)
        return rdf(triples, media_type, iris)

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


def _as_page(thing: ox.NamedNode, triples: list[ox.Triple], iris: Iris) -> Response:
    texts = {
        (t.subject, t.predicate): t.object.value
        for t in triples
        if isinstance(t.object, ox.Literal)
    }
    prefixes, root = iris.prefixes | {"sd": SD}, _base_path(iris)

    def name_of(term: ox.NamedNode) -> str | None:
        return next(filter(None, (texts.get((term, name)) for name in _NAMES)), None)

    def shown(term: object) -> Shown:
        if not isinstance(term, ox.NamedNode):
            return Shown(term.value if isinstance(term, ox.Literal) else str(term))
        if (path := term.value.removeprefix(iris.base)) != term.value:
            return Shown(path, root + path, name_of(term))
        if (ours := term.value.removeprefix(expand("lg:"))) != term.value:
            return Shown(f"lg:{ours}", f"{_VOCABULARY}/{ours}")
        href = term.value if term.value.startswith(("http://", "https://")) else None
        for prefix, namespace in prefixes.items():
            if term.value.startswith(namespace):
                return Shown(f"{prefix}:{term.value.removeprefix(namespace)}", href)
        return Shown(term.value, href)

    sections: dict[str, dict[Shown, list[Shown]]] = defaultdict(lambda: defaultdict(list))
    sections[""] = defaultdict(list)
    for triple in triples:
        predicate = shown(triple.predicate)
        if triple.subject == thing:
            sections[""][predicate].append(shown(triple.object))
        elif triple.object == thing:
            sections["Linked from"][predicate].append(shown(triple.subject))
        elif triple.predicate not in _NAMES:
            sections[shown(triple.subject).text][predicate].append(shown(triple.object))
    synset = thing.value.removeprefix(iris.of("synset"))
    return page(
        "resource.html",
        title=name_of(thing) or shown(thing).text,
        iri=thing.value,
        definition=next(filter(None, (texts.get((thing, one)) for one in _DEFINITIONS)), None),
        synset=None if synset == thing.value else synset,
        sections=sections,
    )
