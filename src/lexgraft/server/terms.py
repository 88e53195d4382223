"""The properties and classes that a build uses, in plain words."""

from functools import cache
from typing import NamedTuple

from lexgraft.apps.words.picture import wording
from lexgraft.graph.namespaces import Iris, expand
from lexgraft.graph.views.vocabulary import defined, vocabulary


class Term(NamedTuple):
    label: str
    meaning: str | None


_RELATIONS = {  # of the Global WordNet schema, each read from the thing that has it
    "hypernym": "A broader concept, of which this is a kind.",
    "hyponym": "A narrower concept, which is a kind of this.",
    "instance_hypernym": "The class of which this is one particular member.",
    "instance_hyponym": "One particular thing of this class.",
    "mero_part": "A part of this.",
    "holo_part": "A whole of which this is a part.",
    "mero_member": "A member of this group.",
    "holo_member": "A group of which this is a member.",
    "mero_substance": "A substance of which this is made.",
    "holo_substance": "Something that is made of this.",
    "meronym": "A part, member or substance of this.",
    "holonym": "A whole that has this as a part, member or substance.",
    "domain_topic": "The subject in which this is a term.",
    "has_domain_topic": "A term of this subject.",
    "domain_region": "The place where this is said.",
    "has_domain_region": "A term that is said in this place.",
    "exemplifies": "The kind of usage that this is, such as slang.",
    "is_exemplified_by": "A term that has this kind of usage.",
    "entails": "What must also happen if this does.",
    "is_entailed_by": "What cannot happen without this.",
    "causes": "What this brings about.",
    "is_caused_by": "What brings this about.",
    "also": "A concept that is worth comparing.",
    "antonym": "The opposite.",
    "attribute": "Joins a quality to an adjective for one of its values.",
    "derivation": "A word from the same root, with a related meaning.",
    "eq_synonym": "A concept that means the same.",
    "participle": "The verb of which this adjective is a participle.",
    "pertainym": "The word that this adjective or adverb pertains to.",
    "similar": "A concept that is close in meaning.",
}
_BORROWED = {
    **{f"wn:{name}": (wording(name), meaning) for name, meaning in _RELATIONS.items()},
    "dcterms:isPartOf": ("part of", "The dataset that holds it."),
    "dcterms:license": ("licence", "The terms on which it may be used."),
    "dcterms:rights": ("notice", "The text that every copy must carry."),
    "dcterms:source": ("source", "The source that it was read from."),
    "dcterms:title": ("title", "The name of the dataset."),
    "dcterms:type": ("kind", "Which kind of source it is, or what a decision is about."),
    "ontolex:canonicalForm": ("form", "The form under which a dictionary lists the word."),
    "ontolex:isLexicalizedSenseOf": ("synset", "The concept that the word means in this sense."),
    "ontolex:isSenseOf": ("entry", "The word that has this sense."),
    "ontolex:writtenRep": ("spelling", "How the form is written."),
    "owl:inverseOf": ("inverse", "The same relation, read backwards."),
    "owl:versionInfo": ("version", "Its release or date."),
    "prov:used": ("used", "A source that the build read."),
    "prov:wasAssociatedWith": ("done by", "The curator or the program that did it."),
    "prov:wasAttributedTo": ("made by", "The program that made it."),
    "prov:wasDerivedFrom": ("made from", "A source of the dataset."),
    "prov:wasGeneratedBy": ("made in", "The build that made it."),
    "prov:wasInfluencedBy": ("decision", "What a curator decided about it."),
    "rdf:type": ("type", "The class of this node in RDF."),
    "rdfs:comment": ("comment", "A remark on it, or what it means."),
    "rdfs:domain": ("domain", "The class of the things that have this property."),
    "rdfs:label": ("label", "Its name. A synset goes by its first lemma."),
    "rdfs:range": ("range", "The class of this property's values."),
    "rdfs:subClassOf": ("subclass of", "A broader class."),
    "rdfs:subPropertyOf": ("subproperty of", "A broader property."),
    "sd:name": ("name", "The IRI by which a query names the graph."),
    "skos:altLabel": ("other label", "A lemma after the first."),
    "skos:closeMatch": ("close match", "Much the same thing in Wikidata or DBpedia."),
    "skos:definition": ("definition", "What the concept is."),
    "skos:exactMatch": ("exact match", "The same concept, as its wordnet or the ILI names it."),
    "skos:example": ("example", "A phrase that uses one of its words in this sense."),
    "vartrans:category": ("relation", "How the edge reads from its source to its target."),
    "vartrans:source": ("source", "The synset or sense where the edge starts."),
    "vartrans:target": ("target", "The synset or sense where the edge ends."),
    "void:class": ("class", "The class that is counted."),
    "void:classPartition": ("counts", "A class whose members the dataset counts."),
    "void:entities": ("members", "How many the build has."),
    "void:uriSpace": ("base", "What the dataset's own IRIs start with."),
    "void:vocabulary": ("vocabulary", "A vocabulary whose terms the dataset uses."),
    "wn:lexfile": ("lexicographer file", "The broad field under which the wordnet files it."),
    "wn:partOfSpeech": ("part of speech", "Noun, verb, adjective or adverb."),
    "ontolex:LexicalConcept": ("synset", None),
    "ontolex:LexicalEntry": ("entry", None),
    "ontolex:LexicalSense": ("sense", None),
    "vartrans:LexicoSemanticRelation": ("edge", None),
}
_BACKWARDS = {  # on the page of the property's value
    "lg:article": ("synset", "The synset that this article is about."),
    "lg:reading": ("reading of", "The edge or sense that was measured at this date."),
    "lg:snippet": ("evidence for", "The edge that was mined from this text."),
    "ontolex:canonicalForm": ("entry", "The word that has this form."),
    "ontolex:isLexicalizedSenseOf": ("senses", "Each word that has this meaning."),
    "ontolex:isSenseOf": ("senses", "Each meaning of this word."),
    "prov:wasInfluencedBy": ("decided", "The addition that this decision is about."),
    "vartrans:source": ("edges from here", "Each has its weight and its evidence."),
    "vartrans:target": ("edges to here", "Each has its weight and its evidence."),
}


def term_of(name: str, backwards: bool = False) -> Term:
    """What a prefixed name means. A wordnet may have relations that we have no words for.

    >>> term_of("wn:hypernym").label, term_of("lg:pageTitle").label, term_of("wn:co_role").label
    ('kind of', 'page title', 'co role')
    """
    prefix, _, local = name.partition(":")
    if known := (_BACKWARDS if backwards else _BORROWED).get(name):
        return Term(*known)
    if prefix == "lg":
        return Term(defined(name, "rdfs:label") or name, defined(name, "rdfs:comment"))
    if prefix == "wn":
        return Term(wording(local), "A relation of the Global WordNet schema.")
    return Term(name, None)


@cache
def known_terms() -> frozenset[str]:
    subjects = (str(quad.subject)[1:-1] for quad in vocabulary(Iris(expand("lg:"))))
    return frozenset({*_BORROWED, *(one.replace(expand("lg:"), "lg:") for one in subjects)})
