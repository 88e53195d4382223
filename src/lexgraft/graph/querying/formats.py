"""The media types that an answer comes in."""

import codecs
import csv
import re
from typing import BinaryIO

import pyoxigraph as ox

from lexgraft.core.errors import QueryError

TABLE_FORMATS = {
    "application/sparql-results+json": ox.QueryResultsFormat.JSON,
    "application/sparql-results+xml": ox.QueryResultsFormat.XML,
    "text/csv": ox.QueryResultsFormat.CSV,
    "text/tab-separated-values": ox.QueryResultsFormat.TSV,
    "application/json": ox.QueryResultsFormat.JSON,
}
GRAPH_FORMATS = {
    "text/turtle": ox.RdfFormat.TURTLE,
    "application/ld+json": ox.RdfFormat.JSON_LD,
    "application/n-triples": ox.RdfFormat.N_TRIPLES,
    "application/rdf+xml": ox.RdfFormat.RDF_XML,
}

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class FormatError(QueryError):
    """An answer that none of the formats asked for can hold."""


def write_csv(solutions: ox.QuerySolutions, output: BinaryIO) -> None:
    """Oxigraph's own writer quotes a literal that holds a comma, but not an IRI."""
    writer = csv.writer(codecs.getwriter("utf-8")(output))
    writer.writerow(variable.value for variable in solutions.variables)
    writer.writerows(
        [term.value if isinstance(term, ox.NamedNode | ox.Literal) else term for term in solution]
        for solution in solutions
    )


def well_formed(media_type: str, document: bytes) -> bytes:
    """Oxigraph writes control characters into XML as they are. Parsers refuse or change them."""
    if not media_type.endswith("+xml"):
        return document
    if _NOT_XML.search(document):
        raise FormatError("the answer has a control character, which XML cannot hold; ask for JSON")
    return document.replace(b"\r", b"&#13;")
