"""The exports, read back by a second parser."""

import bz2
import csv
import gzip
import lzma
import os
import subprocess
import sys
from collections import Counter

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
import yaml
from graph.miniature import AWKWARD, BASE, ID, NOTICE, ODD_LEMMAS, iri, write_miniature
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal, URIRef

from lexgraft.core.errors import InputError, NotFoundError
from lexgraft.core.locations import ONTOLOGY
from lexgraft.core.tables import Tables
from lexgraft.graph.export import KINDS, Exported, export
from lexgraft.graph.namespaces import PREFIXES

LG, WN, ONTOLEX = (rdflib.Namespace(PREFIXES[name]) for name in ("lg", "wn", "ontolex"))
RDF_FILES = ["all.owl", "all.ttl", "all.nt"]
PROPERTIES = {OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty}


def read(path):
    return rdflib.Graph().parse(
        path, format={".owl": "xml", ".ttl": "ttl", ".nt": "nt"}[path.suffix]
    )


def synsets_in(graph):
    names = {iri(name): name for name in ID}
    return {names[str(node)] for node in graph.all_nodes() if str(node) in names}


@pytest.fixture(scope="module")
def files(tables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for suffix in KINDS:
        export(tables, BASE, folder / f"all{suffix}")
    return folder


def test_turtle_ntriples_and_the_store_hold_the_same_triples(files, graph):
    triples = set(read(files / "all.nt"))
    assert set(read(files / "all.ttl")) == triples
    strict = ox.parse(path=files / "all.ttl")  # rdflib lets a bad IRI pass
    assert len(list(strict)) == len(triples) == len((files / "all.nt").read_bytes().splitlines())

    def plain(rows):
        return {tuple(term.toPython() for term in row) for row in rows}

    stored = plain(graph.to_rdflib().triples((None, None, None)))
    assert stored < plain(triples)
    assert not any(
        s.startswith(BASE) for s, _, _ in plain(triples) - stored if s != f"{BASE}ontology"
    )


@pytest.mark.parametrize("name", RDF_FILES)
def test_words_and_awkward_text_survive(files, name):
    graph, odd = read(files / name), URIRef(iri("odd"))
    assert sorted(map(str, graph.objects(odd, RDFS.label | SKOS.altLabel))) == sorted(ODD_LEMMAS)
    in_xml = AWKWARD.replace("\x00\x0b\x1b", "   ")
    assert str(graph.value(odd, SKOS.definition)) == (in_xml if "owl" in name else AWKWARD)


@settings(max_examples=5)
@given(st.lists(st.text(min_size=1, max_size=6), min_size=8, max_size=12, unique=True))
def test_any_lemma_is_found_again(tmp_path_factory, lemmas):
    folder = tmp_path_factory.mktemp("lemmas")
    tables = write_miniature(folder, lemmas)
    for name in ("odd.ttl", "odd.owl"):
        export(tables, BASE, folder / name, under=ID["odd"])
        assert list(
            ox.parse(path=folder / name, format=ox.RdfFormat.RDF_XML if "owl" in name else None)
        )
    assert "odd" in synsets_in(read(folder / "odd.owl"))
    written = read(folder / "odd.ttl").objects(None, ONTOLEX.writtenRep)
    assert set(map(str, written)) == {*lemmas, "entity"}


@pytest.mark.parametrize("name", RDF_FILES)
def test_everything_is_declared_once_and_our_terms_are_defined(files, name):
    graph, vocabulary = read(files / name), read(ONTOLOGY / "lexgraft.ttl")
    built_in = (str(RDF), str(RDFS), str(OWL))
    for predicate in set(graph.predicates()):
        if not str(predicate).startswith(built_in):
            (kind,) = set(graph.objects(predicate, RDF.type)) & PROPERTIES
            literals = {isinstance(value, Literal) for value in graph.objects(None, predicate)}
            assert kind == OWL.AnnotationProperty or literals == {kind == OWL.DatatypeProperty}
    for kind in graph.objects(None, RDF.type | RDFS.subClassOf):
        assert str(kind).startswith(built_in) or (kind, RDF.type, OWL.Class) in graph
    assert (None, OWL.imports, None) not in graph
    for term in {term for triple in graph for term in triple if term in LG}:
        assert vocabulary.value(term, RDFS.label) and vocabulary.value(term, RDFS.comment), term


def test_the_vocabulary_has_no_dead_term(files):
    used = {term for name in RDF_FILES for triple in read(files / name) for term in triple}
    defined = {term for term in read(ONTOLOGY / "lexgraft.ttl").subjects() if term in LG}
    assert defined - used == {LG.AdverbConcept}  # the miniature has no adverb


def test_the_shapes_accept_an_export_and_catch_a_fault(files):
    graph, shapes = read(files / "all.ttl"), read(ONTOLOGY / "shapes.ttl")
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, report
    graph.set((next(graph.subjects(LG.weight)), LG.weight, Literal(1.5)))
    assert not pyshacl.validate(graph, shacl_graph=shapes)[0]


@pytest.mark.parametrize("name", RDF_FILES)
def test_licences_credits_and_articles_travel_with_a_slice(tables, tmp_path, name):
    export(tables, BASE, tmp_path / name, around=[ID["apple_inc"]])
    graph, about = read(tmp_path / name), URIRef(f"{BASE}ontology")
    assert set(map(str, graph.objects(about, DCTERMS.license))) == {
        "https://creativecommons.org/licenses/by-sa/4.0/",
        "https://wordnet.example/licence",
    }
    rights = "\n".join(graph.objects(about, DCTERMS.rights))
    assert NOTICE in rights and "Licence: ours" in rights
    pages = {str(page).rpartition("/")[2] for page in graph.objects(None, LG.page)}
    assert pages >= {"Apple_Inc.", "Apple_Computer", "Smartphone"}
    assert any("Apple makes a smartphone" in text for text in graph.objects(None, LG.text))


@pytest.mark.parametrize("name", ["slice.owl", "slice.ttl"])
@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"under": ID["fruit"]}, "entity fruit apple cooker"),
        ({"under": ID["fruit"], "min_weight": 1}, "entity fruit apple cooker"),
        ({"under": ID["curb"]}, "curb restrain inhibit"),
        ({"around": [ID["apple"]]}, "entity fruit apple cooker core apple_tree tree"),
        ({"around": [ID["apple"]], "min_weight": 0.5}, "entity fruit apple apple_tree tree"),
        ({"around": [ID["warm"].replace("-s", "-a")], "under": ID["core"]}, "warm hot core entity"),
    ],
)
def test_a_slice_stands_alone(tables, tmp_path, name, options, kept):
    exported = export(tables, BASE, tmp_path / name, **options)
    graph = read(tmp_path / name)
    assert synsets_in(graph) == set(kept.split())
    assert exported.synsets == len(kept.split())
    assert exported.edges == len(list(graph.subjects(LG.weight)))
    ours = {node for node in graph.objects() if isinstance(node, URIRef) and node.startswith(BASE)}
    assert ours <= set(graph.subjects())
    if "apple" in kept:
        above = graph.transitive_objects(URIRef(iri("apple")), WN.hypernym | RDFS.subClassOf)
        assert URIRef(iri("entity")) in set(above)


def test_min_weight_drops_light_edges_but_for_the_hierarchy(tables, tmp_path):
    exported = export(tables, BASE, tmp_path / "heavy.nt", min_weight=0.6)
    assert exported == Exported("ntriples", 24, 23, (tmp_path / "heavy.nt").stat().st_size)
    predicates = Counter(read(tmp_path / "heavy.nt").predicates())
    assert predicates[WN.mero_part] == predicates[WN.holo_part] == 1
    assert WN.similar not in predicates


def test_sssom_maps_the_wordnets_own_synsets_to_articles(files):
    lines = (files / "all.tsv").read_text("utf-8").splitlines()
    head = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#")))
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))

    def expand(curie):
        prefix, _, local = curie.partition(":")
        return head["curie_map"][prefix] + local

    assert head["license"] == "https://creativecommons.org/licenses/by-sa/4.0/"
    assert NOTICE in head["comment"]
    assert [(expand(r["subject_id"]), expand(r["object_id"]), r["object_label"]) for r in rows] == [
        (iri("apple"), "https://en.wikipedia.org/wiki/Apple", "Apple"),
        (iri("paris"), f"{BASE}article/Paris%2C_France", "Paris, France"),
        (iri("odd"), "https://en.wikipedia.org/wiki/%22And/or%22_(100%25)", '"And/or" (100%)'),
    ]
    assert {row["confidence"] for row in rows} == {"0.75"}


def test_another_process_writes_the_same_bytes(tables, files, tmp_path):
    export(tables, BASE, files / "all.owl.gz")
    names = [path.name for path in files.iterdir()]
    script = (
        "import pathlib, sys\n"
        "from lexgraft.graph.export import Tables, export\n"
        "for name in sys.argv[2:]:\n"
        f"    export(Tables([pathlib.Path(sys.argv[1])]), {BASE!r}, pathlib.Path(name))"
    )
    other = os.environ | {"PYTHONHASHSEED": "4711", "POLARS_MAX_THREADS": "5"}
    command = [sys.executable, "-c", script, tables.folders[0], *names]
    subprocess.run(command, cwd=tmp_path, env=other, check=True)
    for name in names:
        assert (tmp_path / name).read_bytes() == (files / name).read_bytes(), name


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_the_suffix_chooses_kind_and_compression(tables, files, tmp_path, suffix, module):
    path = tmp_path / "new folder" / f"all.TTL.{suffix}"
    assert export(tables, BASE, path).kind == "turtle"
    assert module.decompress(path.read_bytes()) == (files / "all.ttl").read_bytes()


@pytest.mark.parametrize("suffix", KINDS)
def test_empty_tables_give_an_empty_export(tmp_path, suffix):
    assert export(Tables([]), BASE, tmp_path / f"empty{suffix}").synsets == 0


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("old.txt", {}, InputError, r"names no kind of export; the kinds are owl \(\.owl\)"),
        ("old.owl", {"kind": "pdf"}, InputError, "'pdf' is no kind of export"),
        ("old.owl", {"under": "99999999-n"}, NotFoundError, "no synset 99999999-n"),
        ("old.owl", {"min_weight": 50}, InputError, "weights run from 0 to 1"),
        ("old.owl/inside.owl", {}, InputError, "cannot be written"),
        (".", {"kind": "owl"}, InputError, "not a file"),
    ],
)
def test_a_failed_export_says_why_and_loses_nothing(
    tables, tmp_path, name, options, error, message
):
    (tmp_path / "old.owl").write_text("precious")
    with pytest.raises(error, match=message):
        export(tables, BASE, tmp_path / name, **options)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("old.owl", "precious")
    ]
