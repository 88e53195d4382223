"""Lines of N-Triples, rewritten a chunk at a time in the other RDF syntaxes.

Oxigraph writes each chunk. It lists prefixes in a random order, so the head of a file is ours.
"""

from collections.abc import Iterable, Iterator, Mapping
from xml.sax.saxutils import quoteattr

import polars as pl
import pyoxigraph as ox

from lexgraft.graph.triples import as_bytes

# XML 1.0 has no way to write these. An escaped backslash is listed so that it starts no escape.
_NOT_IN_XML = {f"\\u{code:04X}": " " for code in range(0x20)} | {
    "\ufffe": " ",
    "\uffff": " ",
    "\\\\": "\\\\",
}
_END_OF_XML = b"\n</rdf:RDF>"


def ntriples(chunks: Iterable[pl.Series], prefixes: Mapping[str, str]) -> Iterator[bytes]:
    return map(as_bytes, chunks)


def turtle(chunks: Iterable[pl.Series], prefixes: Mapping[str, str]) -> Iterator[bytes]:
    head = "".join(f"@prefix {name}: <{namespace}> .\n" for name, namespace in prefixes.items())
    yield head.encode()
    for lines in chunks:
        yield (
            b"\n" + _rewritten(lines, ox.RdfFormat.TURTLE, prefixes).split(b"\n", len(prefixes))[-1]
        )


def rdf_xml(chunks: Iterable[pl.Series], prefixes: Mapping[str, str]) -> Iterator[bytes]:
    declared = "".join(f"\n\txmlns:{name}={quoteattr(iri)}" for name, iri in prefixes.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{declared}>'.encode()
    for lines in chunks:
        document = _rewritten(lines.str.replace_many(_NOT_IN_XML), ox.RdfFormat.RDF_XML, prefixes)
        body = document[document.index(b"\n\t<") : -len(_END_OF_XML)]
        yield body.replace(b"\r", b"&#13;")  # a parser would read a bare one as a line feed
    yield _END_OF_XML + b"\n"


def _rewritten(lines: pl.Series, syntax: ox.RdfFormat, prefixes: Mapping[str, str]) -> bytes:
    triples = ox.parse(as_bytes(lines), ox.RdfFormat.N_TRIPLES, lenient=True)
    return ox.serialize(triples, format=syntax, prefixes=dict(prefixes)) or b""
