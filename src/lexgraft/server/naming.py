"""Calling the things on a linked-data page by their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote, urlencode

import pyoxigraph as ox

from lexgraft.apps.words.picture import wording
from lexgraft.apps.words.walking import outlines
from lexgraft.core.ids import unescape
from lexgraft.core.tables import Tables
from lexgraft.graph.namespaces import DBPEDIA, WIKIDATA, Iris, expand
from lexgraft.graph.views.lexical import PARTS_OF_SPEECH
from lexgraft.server.protocol import SD
from lexgraft.server.terms import term_of

VOCABULARY = "/vocabulary"  # its IRIs lie outside the base

_SYNSET = re.compile(r"\b\w+-[nvasr]\b")
_LABELS = ("rdfs:label", "lg:pageTitle", "lg:date")
_NOTES = ("skos:definition", "rdfs:comment", "lg:text")
_ELSEWHERE = {DBPEDIA: "DBpedia", WIKIDATA: "Wikidata", expand("ili:"): "Interlingual Index"}


@dataclass(frozen=True)
class Shown:
    """A term on a page."""

    text: str
    href: str | None = None
    note: str | None = None  # tells it from others of that name
    kind: str | None = None  # of a thing under the base: the start of its path
    explorer: str | None = None  # the address of its view there


class Names:
    """`root` is where the base is on this server."""

    def __init__(self, triples: Sequence[ox.Triple], tables: Tables, iris: Iris, root: str) -> None:
        self._iris, self._root = iris, root
        self._values = {(str(one.subject), one.predicate.value): one.object for one in triples}
        ends = {str(end) for one in triples for end in (one.subject, one.object)}
        self._synsets = outlines(tables, {id for end in ends for id in _SYNSET.findall(end)})

    def __call__(self, term: object) -> Shown:
        if not isinstance(term, ox.NamedNode):
            return Shown(term.value if isinstance(term, ox.Literal) else str(term))
        if (path := term.value.removeprefix(self._iris.base)) != term.value:
            kind, _, rest = path.partition("/")
            text, note, view = self._own(term, kind, rest)
            explorer = f"/?{urlencode(view)}" if view else None
            return Shown(text, self._root + path, note, kind, explorer)
        if (name := self.prefixed(term)).startswith("lg:"):
            return Shown(term_of(name).label, f"{VOCABULARY}/{name.removeprefix('lg:')}", name)
        href = term.value if term.value.startswith(("http://", "https://")) else None
        for namespace, site in _ELSEWHERE.items():
            if (key := term.value.removeprefix(namespace)) != term.value:
                return Shown(f"{site}: {unquote(key).replace('_', ' ')}", href)
        label = self.value(term, *_LABELS) or term_of(name).label
        return Shown(unquote(label), href, None if name in (label, term.value) else name)

    def prefixed(self, node: ox.NamedNode) -> str:
        for prefix, namespace in (self._iris.prefixes | {"sd": SD}).items():
            if (local := node.value.removeprefix(namespace)) not in (node.value, ""):
                return f"{prefix}:{local}"
        return node.value

    def value(self, node: object, *properties: str) -> str | None:
        """The text of the first of these properties that the node has."""
        values = (self._values.get((str(node), expand(name))) for name in properties)
        return next((self(value).text for value in values if value is not None), None)

    def _own(
        self, node: ox.NamedNode, kind: str, path: str
    ) -> tuple[str, str | None, dict[str, str] | None]:
        """The words for a thing under the base, a note, and what the explorer shows it by."""
        synset, _, segment = path.partition("/")
        if kind in ("synset", "sense") and (outline := self._synsets.get(synset)):
            word = self._word(synset, segment)
            view = {"word": word, "sense": synset} if outline["lemmas"] else None
            return word, outline["definition"], view
        if kind in ("entry", "form"):
            lemma, _, pos = path.rpartition("-")
            return unescape(lemma), PARTS_OF_SPEECH.get(pos), {"word": unescape(lemma)}
        if kind == "edge" and (ends := self._ends(path)):
            source, relation, target = ends
            view = {"word": source, "sense": synset, "edge": path}
            return f"{source} — {wording(relation)} → {target}", None, view
        if counted := self.value(node, "void:class"):
            return f"{counted} count", None, None
        label = self.value(node, *_LABELS) or unescape(path or kind.rpartition("#")[2])
        # A gloss's page, or a decision without a label, has a synset's id for its name.
        worded = _SYNSET.sub(lambda id: self._word(id[0]), label)
        return worded, self.value(node, *_NOTES), None

    def _ends(self, edge: str) -> tuple[str, str, str] | None:
        match edge.split("/"):
            case [source, relation, target]:
                return self._word(source), relation, self._word(target)
            case [source, first, relation, target, second]:
                return self._word(source, first), relation, self._word(target, second)
        return None

    def _word(self, synset: str, segment: str = "") -> str:
        """WN-LMF allows a synset with no words, which goes by its id."""
        lemmas = self._synsets.get(synset, {}).get("lemmas", [])
        return unescape(segment) or str(next(iter(lemmas), synset))
