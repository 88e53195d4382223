"""Declaring the terms that a file uses. Protégé takes an undeclared property for an annotation."""

from collections.abc import Iterator, Sequence
from functools import cache

import polars as pl
import pyoxigraph as ox

from lexgraft.core.locations import ONTOLOGY
from lexgraft.graph.namespaces import expand
from lexgraft.graph.triples import Block, term, text

ANNOTATION = "owl:AnnotationProperty"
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


@cache
def _definitions() -> dict[tuple[str, str], str]:
    return {
        (triple.subject.value, triple.predicate.value): triple.object.value
        for triple in ox.parse(path=ONTOLOGY / "lexgraft.ttl")
        if isinstance(triple.subject, ox.NamedNode) and not isinstance(triple.object, ox.Triple)
    }


def _defined(name: str, aspect: str) -> str | None:
    return _definitions().get((expand(name), expand(aspect)))


def declaration(name: str, kind: str) -> Block:
    """A term's kind, with its label and comment if it is ours."""
    aspects = ("rdfs:label", "rdfs:comment")
    row = pl.DataFrame([pl.Series(a, [_defined(name, a)], dtype=pl.String) for a in aspects])
    return Block(row, term(name), {aspect: text(pl.col(aspect)) for aspect in aspects}, kind)


def declarations(blocks: Sequence[Block], only_annotations: bool) -> Iterator[Block]:
    used = [block for block in blocks if block.rows.height]
    for name in sorted({name for block in used for name in block.properties}):
        if not name.startswith(_BUILT_IN):
            yield declaration(name, ANNOTATION if only_annotations else _property_kind(name))
    for name in sorted({block.kind for block in used if block.kind}):
        if not name.startswith(_BUILT_IN):
            yield declaration(name, "owl:Class")


def _property_kind(name: str) -> str:
    if own := _defined(name, "rdf:type"):
        return own.replace(expand("owl:"), "owl:")
    return _BORROWED.get(name, "owl:ObjectProperty")
