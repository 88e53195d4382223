"""Every namespace, defined once, and the IRIs of a build's own data."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from pyoxigraph import NamedNode

from lexgraft.core.errors import InputError

PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "ili": "http://globalwordnet.org/ili/",
    "lg": "https://w3id.org/lexgraft/ontology#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "void": "http://rdfs.org/ns/void#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
DBPEDIA = "http://dbpedia.org/resource/"
WIKIDATA = "http://www.wikidata.org/entity/"
ENGLISH_WIKIPEDIA = "https://en.wikipedia.org/wiki/"

# Beside these, each origin has a graph of its name.
WEIGHTS_GRAPH, HISTORY_GRAPH, REVIEW_GRAPH = "weights", "history", "review"
VOCABULARY_GRAPH = "vocabulary"


def expand(name: str) -> str:
    """The IRI that a prefixed name stands for.

    >>> expand("ili:i123")
    'http://globalwordnet.org/ili/i123'
    """
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def as_iri(address: str | None) -> str | None:
    """An address from outside as a valid IRI, or None if it is no address.

    >>> as_iri('https://example.org/wiki/"Heroes" (song)'), as_iri("public domain")
    ('https://example.org/wiki/%22Heroes%22%20(song)', None)
    """
    if address is None or is_iri(address):
        return address
    mended = quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", address), safe="%/:?#@!$&'()*+,;=")
    return next(filter(is_iri, (mended, quote(address, safe="/:"))), None)


@dataclass(frozen=True)
class Iris:
    """Where a build's data sits.

    >>> Iris("https://lexgraft.example/").of("synset", "02084071-n")
    'https://lexgraft.example/synset/02084071-n'
    """

    base: str

    def __post_init__(self) -> None:
        if not (self.base.endswith(("/", "#")) and is_iri(self.base)):
            raise InputError(f"base {self.base!r}", "it must be an IRI that ends in / or #")

    def of(self, kind: str, path: str = "") -> str:
        return f"{self.base}{kind}/{path}"

    @property
    def ontology(self) -> str:
        return f"{self.base}ontology"

    def part(self, name: str) -> str:
        """Something that a file's description of itself names. An IRI has room for one #."""
        return f"{self.ontology}{'/' if '#' in self.base else '#'}{name}"

    @property
    def prefixes(self) -> dict[str, str]:
        """The prefixes that a query or a file may use."""
        return PREFIXES | {kind: self.of(kind) for kind in ("graph", "synset")}
