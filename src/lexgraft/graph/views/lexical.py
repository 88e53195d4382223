"""The lexical view: OntoLex-Lemon with the Global WordNet relation names.

The store and the RDF exports are both written from these blocks. Every triple costs time and disk,
so one that says nothing (a count of zero) or that another implies (an inverse link) is left out.
"""

from collections.abc import Iterator
from urllib.parse import quote

import polars as pl

from lexgraft.core.edges import INVERSE, RELATED
from lexgraft.core.ids import escaped
from lexgraft.core.schemas import IS_ADDED, WORD_CLASS, Origin
from lexgraft.graph.namespaces import (
    DBPEDIA,
    ENGLISH_WIKIPEDIA,
    WEIGHTS_GRAPH,
    WIKIDATA,
    Iris,
    expand,
)
from lexgraft.graph.views import history
from lexgraft.graph.views.blocks import (
    Block,
    Terms,
    addresses,
    integer,
    iri,
    number,
    partitions,
    term,
    text,
    texts,
)
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import sources
from lexgraft.graph.views.decisions import decisions

PARTS_OF_SPEECH = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "s": "adjective_satellite",
    "r": "adverb",
}
JOINED = pl.col("origin") != pl.col("synset_origin")  # a sense that came later than its synset
_WEIGHTS, _WIKIPEDIA = pl.lit(WEIGHTS_GRAPH), pl.lit(Origin.WIKIPEDIA.value)


def relation_name(relation: str) -> str:
    """The prefixed name of a relation of the edges table."""
    return "lg:related" if relation == RELATED else f"wn:{quote(relation, safe='')}"


def synset_properties() -> dict[str, Terms]:
    """What both views say about a synset."""
    ili = expand("ili:") + pl.col("ili").str.extract(r"^(i[0-9]+)$")
    return {
        "rdfs:label": text(pl.col("label")),
        "skos:definition": text(pl.col("definition")),
        "lg:otherDefinition": texts(pl.col("other_definitions")),
        "skos:example": texts(pl.col("examples")),
        "wn:lexfile": text(pl.col("lexfile")),
        "skos:exactMatch": Terms(pl.concat_list(ili, "published")),
        "lg:origin": text(pl.col("origin")),
        "lg:confidence": number(pl.col("confidence")),
    }


def provenance_properties() -> dict[str, Terms]:
    """What both views say about where an edge comes from."""
    return {
        "lg:origin": text(pl.col("origin")),
        "lg:confidence": number(pl.col("confidence")),
        "lg:pattern": text(pl.col("pattern")),
        "lg:role": text(pl.col("role")),
    }


def weight_properties() -> dict[str, Terms]:
    """What both views say about an edge's use. Counts come only if some passage has both ends."""
    seen, measured = pl.col("passages") > 0, pl.col("support") > 0
    return {
        "lg:weight": number(pl.col("weight")),
        "lg:low": number(pl.col("low")).where(measured),
        "lg:high": number(pl.col("high")).where(measured),
        "lg:support": number(pl.col("support")),
        "lg:evidence": text(pl.col("evidence")).where(measured),
        "lg:frequency": number(pl.col("frequency")).where(seen),
        "lg:passages": number(pl.col("passages")).where(seen),
        "lg:sourcePassages": number(pl.col("source_passages")).where(seen),
        "lg:targetPassages": number(pl.col("target_passages")).where(seen),
    }


def dbpedia_matches(links: pl.DataFrame, iris: Iris) -> Block:
    """Links to DBpedia, which names its resources after the titles of English Wikipedia."""
    english = links.filter(pl.col("url").str.starts_with(ENGLISH_WIKIPEDIA))
    unsafe = {mark: f"%{ord(mark):02X}" for mark in '"#%<>?[\\]^`{|}'} | {" ": "_"}
    matches = english.select("synset", url=DBPEDIA + pl.col("title").str.replace_many(unsafe))
    matches = matches.with_columns(addresses(matches["url"])).unique(maintain_order=True)
    subject = iri(iris.of("synset"), pl.col("synset"))
    return Block(matches, subject, {"skos:closeMatch": iri(pl.col("url"))}, graph=_WIKIPEDIA)


def wikidata_matches(items: pl.DataFrame, iris: Iris) -> Block:
    subject = iri(iris.of("synset"), pl.col("synset"))
    return Block(items, subject, {"skos:closeMatch": iri(WIKIDATA, pl.col("item"))})


def lexical_view(content: Content, iris: Iris) -> Iterator[Block]:
    yield sources(content.credits, iris)
    synset = iri(iris.of("synset"), pl.col("id"))
    properties = synset_properties() | {"wn:partOfSpeech": _part_of_speech()}
    yield Block(content.synsets, synset, properties, "ontolex:LexicalConcept")
    yield from _words(content, iris)
    yield from _edges(content, iris)
    yield from _snippets(content.snippets, iris)
    yield from _links(content.links, iris)
    yield wikidata_matches(content.items, iris)
    yield from decisions(content, iris)
    yield history.snapshots(content, iris)
    yield from history.edge_history(content, iris)


def _part_of_speech() -> Terms:
    return iri(expand("wn:"), pl.col("pos").replace_strict(PARTS_OF_SPEECH, default="other_pos"))


def _words(content: Content, iris: Iris) -> Iterator[Block]:
    senses = content.senses.with_columns(WORD_CLASS, segment=escaped(content.senses["lemma"]))
    name = (pl.col("segment"), "-", pl.col("pos"))
    entry, form = iri(iris.of("entry"), *name), iri(iris.of("form"), *name)
    synset = iri(iris.of("synset"), pl.col("synset"))
    sense = iri(iris.of("sense"), pl.col("synset"), "/", pl.col("segment"))

    entries = senses.sort("segment", "pos", IS_ADDED, "origin").unique(
        ["segment", "pos"], keep="first", maintain_order=True
    )
    of_entry = {"ontolex:canonicalForm": form, "wn:partOfSpeech": _part_of_speech()}
    yield Block(entries, entry, of_entry, "ontolex:LexicalEntry")
    yield Block(entries, form, {"ontolex:writtenRep": text(pl.col("lemma"), "en")})

    of_sense = {
        "lg:word": text(pl.col("word")),
        "ontolex:isSenseOf": entry,
        "ontolex:isLexicalizedSenseOf": synset,
        "lg:senseKey": text(pl.col("key")),
        "lg:position": integer(pl.col("position")),
        "lg:rank": integer(pl.col("rank")),
        "lg:origin": text(pl.col("origin")).where(JOINED),
        "lg:tagCount": integer(pl.col("tagged")).where(pl.col("tagged") > 0),
    }
    yield Block(senses, sense, of_sense, "ontolex:LexicalSense")
    yield Block(senses, sense, {"lg:usage": number(pl.col("usage"))}, graph=_WEIGHTS)
    later = senses.filter(pl.col("position") > 1)
    yield Block(later, synset, {"skos:altLabel": text(pl.col("lemma"))})
    yield from history.sense_history(content, senses, iris)


def _edges(content: Content, iris: Iris) -> Iterator[Block]:
    def end(name: str) -> Terms:
        synset, lemma = pl.col(name), pl.col(f"{name}_lemma")
        sense = iris.of("sense") + synset + "/" + lemma
        return iri(sense.fill_null(iris.of("synset") + synset))

    def escaping(edges: pl.DataFrame) -> pl.DataFrame:
        return edges.with_columns(escaped(edges["source_lemma"]), escaped(edges["target_lemma"]))

    stated = dict(partitions(escaping(content.directions), "relation"))
    for relation, rows in stated.items():
        name = relation_name(relation)
        yield Block(rows, end("source"), {name: end("target")})
        if INVERSE.get(relation) in stated:  # so that a query can read an edge's node backwards
            first = rows.sort(IS_ADDED, "origin").head(1)
            yield Block(
                first, term(name), {"owl:inverseOf": term(relation_name(INVERSE[relation]))}
            )

    yield from role_triples(content.directions, iris)

    edge = iri(iris.of("edge"), pl.col("id"))
    for relation, rows in partitions(escaping(content.edges), "relation"):
        ends = {
            "vartrans:source": end("source"),
            "vartrans:category": term(relation_name(relation)),
            "vartrans:target": end("target"),
        }
        yield Block(rows, edge, ends | provenance_properties(), "vartrans:LexicoSemanticRelation")
    yield Block(content.edges, edge, weight_properties(), graph=_WEIGHTS)


def role_triples(directions: pl.DataFrame, iris: Iris) -> Iterator[Block]:
    source, target = (iri(iris.of("synset"), pl.col(end)) for end in ("source", "target"))
    for role, rows in partitions(directions.drop_nulls("role"), "role"):
        yield Block(rows, source, {f"lg:{role}": target})


def _snippets(snippets: pl.DataFrame, iris: Iris) -> Iterator[Block]:
    snippet = iri(iris.of("snippet"), pl.col("id"), "/", pl.col("position").cast(pl.String))
    yield Block(snippets, iri(iris.of("edge"), pl.col("id")), {"lg:snippet": snippet})
    properties = {
        "lg:text": text(pl.col("text")),
        "lg:pageTitle": text(pl.col("page")),
        "lg:page": iri(pl.col("url")),
    }
    yield Block(snippets, snippet, properties, "lg:Snippet")


def _links(links: pl.DataFrame, iris: Iris) -> Iterator[Block]:
    links = links.with_columns(escaped(links["source"]))
    link = iri(iris.of("link"), pl.col("synset"), "/", pl.col("position").cast(pl.String))
    synset = iri(iris.of("synset"), pl.col("synset"))
    yield Block(links, synset, {"lg:article": link}, graph=_WIKIPEDIA)
    properties = {
        "lg:pageTitle": text(pl.col("title")),
        "lg:page": iri(pl.col("url")),
        "lg:position": integer(pl.col("position")),
        "lg:confidence": number(pl.col("confidence")),
        "dcterms:source": iri(iris.of("source"), pl.col("source")),
    }
    yield Block(links, link, properties, "lg:ArticleLink", _WIKIPEDIA)
    yield dbpedia_matches(links, iris)
