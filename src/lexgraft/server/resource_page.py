"""A thing's description as a page for people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pyoxigraph as ox
from starlette.responses import Response

from lexgraft.server.exchange import page
from lexgraft.server.naming import Names, Shown
from lexgraft.server.terms import Term, term_of

_SENSES = ("ontolex:isLexicalizedSenseOf", "ontolex:isSenseOf")
_FIRST = (
    *("skos:definition", "lg:text", "skos:example", *_SENSES),
    *("vartrans:source", "vartrans:category", "vartrans:target", "lg:weight", "lg:low", "lg:high"),
    *("prov:wasDerivedFrom", "dcterms:license"),
    *("wn:hypernym", "wn:instance_hypernym", "wn:hyponym"),
)
_MOST_LINES = 12  # more values than these run on in one paragraph, after the other properties


@dataclass(frozen=True)
class Property:
    name: str
    href: str | None
    term: Term
    values: list[Shown]

    @property
    def is_long(self) -> bool:
        return len(self.values) > _MOST_LINES


def resource_page(thing: ox.NamedNode, triples: Sequence[ox.Triple], names: Names) -> Response:
    """`names` may know more of the neighbours than `triples`, which are all that is listed."""
    links = [triple for triple in triples if triple.object == thing != triple.subject]
    senses = [triple for triple in links if names.prefixed(triple.predicate) in _SENSES]
    others = [triple for triple in links if triple not in senses]
    by_subject = defaultdict(list)
    for triple in triples:
        by_subject[triple.subject].append(triple)
    own, shown = by_subject.pop(thing, []), names(thing)
    sections = [
        (Shown("Senses"), _senses(senses, shown, names)),
        (Shown("Properties"), _properties(own, names)),
        (Shown("Linked from"), _properties(others, names, backwards=True)),
    ]
    # The dataset and the vocabulary describe their parts too. Other neighbours have only a label.
    sections += [
        (names(part), _properties(said, names))
        for part, said in by_subject.items()
        if any(names.prefixed(triple.predicate) == "rdf:type" for triple in said)
    ]
    return page(
        "resource.html",
        title=shown.text,
        thing=shown,
        iri=thing.value,
        lead=names.value(thing, "skos:definition", "rdfs:comment") or shown.note,
        sections=[(heading, properties) for heading, properties in sections if properties],
    )


def _senses(links: Sequence[ox.Triple], whole: Shown, names: Names) -> list[Property]:
    """A synset's in the order of its lemmas, and a word's in the order of their numbers."""
    order = "lg:position" if whole.kind == "synset" else "lg:rank"
    ranked = sorted(links, key=lambda link: int(names.value(link.subject, order) or 0))
    values = []
    for link in ranked:
        sense, usage = names(link.subject), names.value(link.subject, "lg:usage")
        share = usage and f"{float(usage):.0%} of the word's uses"
        definition = None if whole.kind == "synset" else sense.note
        note = " · ".join(filter(None, (definition, share)))
        values.append(Shown(sense.text, sense.href, note))
    return [_property(link.predicate, values, names, True) for link in links[:1]]


def _properties(
    triples: Sequence[ox.Triple], names: Names, backwards: bool = False
) -> list[Property]:
    values = defaultdict(list)
    for triple in triples:
        values[triple.predicate].append(names(triple.subject if backwards else triple.object))
    properties = [
        _property(predicate, sorted(shown, key=lambda one: one.text.lower()), names, backwards)
        for predicate, shown in values.items()
    ]
    return sorted(properties, key=_reading_order)


def _property(node: ox.NamedNode, values: list[Shown], names: Names, backwards: bool) -> Property:
    name = names.prefixed(node)
    return Property(name, names(node).href, term_of(name, backwards), values)


def _reading_order(one: Property) -> tuple[bool, int, bool, str]:
    place = _FIRST.index(one.name) if one.name in _FIRST else len(_FIRST)
    return one.is_long, place, not any(value.kind for value in one.values), one.term.label
