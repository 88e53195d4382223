"""The SKOS export, by the Reference's integrity conditions and by Skosify."""

import logging

import pytest
import rdflib
import skosify
from graph.miniature import BASE, ID, iri
from rdflib import RDF, SKOS, Literal, URIRef
from rdflib.compare import isomorphic

import lexgraft
from lexgraft.graph.exports.writing import export
from lexgraft.graph.views.slices import Slice


def check(path, caplog):
    graph = rdflib.Graph().parse(path)
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    tops = set(graph.objects(scheme, SKOS.hasTopConcept))
    assert scheme not in concepts and concepts == set(graph.subjects(SKOS.inScheme, scheme))  # S9
    for concept in concepts:
        (label,) = graph.objects(concept, SKOS.prefLabel)  # S14
        assert label.language == "en" and (concept, SKOS.altLabel, label) not in graph  # S13
        above = set(graph.transitive_objects(concept, SKOS.broader))
        assert above.isdisjoint(graph.objects(concept, SKOS.related)) and above & tops  # S27
    for forth, back in (SKOS.broader, SKOS.narrower), (SKOS.related, SKOS.related):
        assert set(graph.subject_objects(forth)) == {(b, a) for a, b in graph.subject_objects(back)}
    with caplog.at_level(logging.WARNING):
        skosify.skosify(str(path), break_cycles=True, keep_related=False)
    assert not caplog.messages
    return graph


@pytest.mark.parametrize("cut", [Slice(), Slice(only_new=True), Slice(around=[ID["apple"]])])
def test_a_scheme_breaks_no_rule_whatever_loops_the_build_has(mined_tables, tmp_path, caplog, cut):
    export(mined_tables, BASE, tmp_path / "out.ttl", "skos", cut)
    check(tmp_path / "out.ttl", caplog)


def test_concepts_have_their_labels_relations_and_mappings(tables, tmp_path):
    export(tables, BASE, tmp_path / "out.skos.ttl")
    graph, apple = rdflib.Graph().parse(tmp_path / "out.skos.ttl"), URIRef(iri("apple"))
    assert graph.value(apple, SKOS.definition) == Literal("the apple", "en")
    assert graph.value(URIRef(iri("company")), SKOS.altLabel) == Literal("firm", "en")
    assert set(graph.objects(apple, SKOS.related)) == {
        URIRef(iri("core")),
        URIRef(iri("apple_tree")),
    }
    assert graph.value(URIRef(iri("paris")), SKOS.broader) == URIRef(iri("city"))
    assert (
        URIRef(iri("doubtful")),
        SKOS.broader | SKOS.related,
        URIRef(iri("company")),
    ) not in graph
    assert (apple, SKOS.exactMatch, URIRef("http://globalwordnet.org/ili/i123")) in graph
    assert (apple, SKOS.closeMatch, URIRef("http://dbpedia.org/resource/Apple")) in graph


@pytest.mark.parametrize("suffix", [".rdf", ".nt", ".jsonld"])
def test_the_suffix_chooses_the_syntax(tables, tmp_path, suffix):
    files = [tmp_path / f"out.skos{one}" for one in (".ttl", suffix)]
    for file in files:
        assert export(tables, BASE, file, cut=Slice(under=[ID["fruit"]])).kind == "skos"
    assert isomorphic(*(rdflib.Graph().parse(file) for file in files))


def test_a_real_build_breaks_no_rule(small_build, tmp_path, caplog):
    lexgraft.open(small_build).export(tmp_path / "out.ttl", "skos")
    assert len(check(tmp_path / "out.ttl", caplog)) > 10_000
