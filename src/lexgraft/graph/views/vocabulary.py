"""Declaring the terms that a file uses. Protégé takes an undeclared property for an annotation."""

from collections.abc import Mapping, Sequence
from functools import cache

import polars as pl
import pyoxigraph as ox

from lexgraft.core.locations import ONTOLOGY
from lexgraft.core.roles import MINED_ROLES
from lexgraft.graph.namespaces import VOCABULARY_GRAPH, Iris, expand
from lexgraft.graph.views.blocks import Block, iri, text

ANNOTATION = "owl:AnnotationProperty"
_ROLES = {f"lg:{role}" for role in MINED_ROLES}
_BUILT_IN = ("owl:", "rdf:", "rdfs:")
_BORROWED = {  # the rest are object properties
    "dcterms:license": ANNOTATION,
    "dcterms:rights": ANNOTATION,
    "dcterms:source": ANNOTATION,
    "dcterms:title": ANNOTATION,
    "dcterms:type": ANNOTATION,
    "ontolex:writtenRep": "owl:DatatypeProperty",
    "skos:altLabel": ANNOTATION,
    "skos:definition": ANNOTATION,
    "skos:example": ANNOTATION,
    "void:entities": "owl:DatatypeProperty",
    "void:triples": "owl:DatatypeProperty",
    "void:uriSpace": "owl:DatatypeProperty",
    "wn:lexfile": "owl:DatatypeProperty",
}


def vocabulary(iris: Iris) -> list[ox.Quad]:
    """Our own terms, in their graph of the store."""
    graph = ox.NamedNode(iris.of("graph", VOCABULARY_GRAPH))
    return [
        ox.Quad(one.subject, one.predicate, one.object, graph)
        for one in ox.parse(path=ONTOLOGY / "lexgraft.ttl")
    ]


@cache
def _definitions() -> dict[tuple[str, str], str]:
    return {
        (triple.subject.value, triple.predicate.value): triple.object.value
        for triple in ox.parse(path=ONTOLOGY / "lexgraft.ttl")
        if isinstance(triple.subject, ox.NamedNode) and not isinstance(triple.object, ox.Triple)
    }


def defined(name: str, aspect: str) -> str | None:
    return _definitions().get((expand(name), expand(aspect)))


def declaration(kinds: Mapping[str, str]) -> Block:
    """Each term's kind, with its label and comment if it is ours."""
    aspects = ("rdfs:label", "rdfs:comment")
    rows = pl.DataFrame(
        [
            (expand(name), expand(kinds[name]), *(defined(name, aspect) for aspect in aspects))
            for name in sorted(kinds)
        ],
        dict.fromkeys(("term", "kind", *aspects), pl.String),
        orient="row",
    )
    said = {"rdf:type": iri(pl.col("kind"))} | {aspect: text(pl.col(aspect)) for aspect in aspects}
    return Block(rows, iri(pl.col("term")), said)


def declarations(blocks: Sequence[Block], only_annotations: bool) -> Block:
    used = [block for block in blocks if block.rows.height]
    kinds = {block.kind: "owl:Class" for block in used if block.kind} | {
        name: ANNOTATION if only_annotations and name not in _ROLES else _property_kind(name)
        for block in used
        for name in block.properties
    }
    return declaration({name: kinds[name] for name in kinds if not name.startswith(_BUILT_IN)})


def _property_kind(name: str) -> str:
    if own := defined(name, "rdf:type"):
        return own.replace(expand("owl:"), "owl:")
    return _BORROWED.get(name, "owl:ObjectProperty")
