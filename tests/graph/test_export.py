"""The exports, read back by a second parser."""

import bz2
import csv
import gzip
import lzma
import os
import subprocess
import sys
from collections import Counter

import polars as pl
import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
import yaml
from command import run
from graph.miniature import AWKWARD, BASE, ID, NOTICE, ODD_LEMMAS, OWN_ID, iri, write_miniature
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import DCTERMS, OWL, PROV, RDF, RDFS, SKOS, VOID, Literal, URIRef

from lexgraft.core.edges import identify
from lexgraft.core.errors import InputError
from lexgraft.core.locations import ONTOLOGY
from lexgraft.core.roles import MINED_ROLES
from lexgraft.core.schemas import EDGES
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.edge_table import sheet_text
from lexgraft.graph.exports.writing import KINDS, Exported, export
from lexgraft.graph.namespaces import PREFIXES
from lexgraft.graph.views.slices import Slice

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

LG, WN, ONTOLEX = (rdflib.Namespace(PREFIXES[name]) for name in ("lg", "wn", "ontolex"))
LEXICAL_FILES = ["all.ttl", "all.nt", "all.nq", "all.rdf", "all.jsonld"]
RDF_FILES = ["all.owl", "all.ttl"]  # a file to each view
SUFFIXES = [".tsv", *(suffixes[0] for kind, suffixes in KINDS.items() if kind != "synonyms")]
SYNTAXES = {".owl": "xml", ".rdf": "xml", ".jsonld": "json-ld", ".nq": "nquads"}
IN_XML = AWKWARD.replace("\x00\x0b\x1b", "   ")
PROPERTIES = {OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty}


def read(path):
    dataset, graph = rdflib.Dataset(), rdflib.Graph()
    dataset.parse(path, format=SYNTAXES.get(path.suffix, path.suffix[1:]))
    graph += (quad[:3] for quad in dataset.quads())
    return graph


def synsets_in(graph):
    names = {iri(name): name for name in ID}
    return {names[str(node)] for node in graph.all_nodes() if str(node) in names}


@pytest.fixture(scope="module")
def files(own_tables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for suffix in SUFFIXES:
        export(own_tables, BASE, folder / f"all{suffix}")
    return folder


@pytest.mark.parametrize("name", LEXICAL_FILES)
def test_every_syntax_holds_the_same_triples_and_weights(files, name):
    triples = set(read(files / "all.nt"))
    if name == "all.rdf":
        triples = {(s, p, Literal(IN_XML) if o == Literal(AWKWARD) else o) for s, p, o in triples}
    written = read(files / name)
    assert set(written) == triples
    assert 0.123456789012 in {weight.value for weight in written.objects(None, LG.weight)}
    strict = ox.parse(path=files / name)  # rdflib lets a bad IRI pass
    assert len(list(strict)) == len(triples)


def test_every_syntax_writes_an_odd_base_and_odd_relations(tables, tmp_path):
    edge = {"source": ID["apple"], "target": ID["core"], "origin": "wordnet"}
    odd = pl.DataFrame(edge | {"relation": name} for name in ("other_a%20b", "other_etc.", "3d"))
    EDGES.write(identify(EDGES.conform(odd)), tmp_path)
    written = {}
    for name in LEXICAL_FILES:
        with_odd = Tables([*tables.folders, tmp_path])
        export(
            with_odd, "https://é.example/?a&b='#", tmp_path / name, cut=Slice(under=[ID["entity"]])
        )
        quads = ox.parse(path=tmp_path / name)
        written[name] = {quad.triple for quad in quads if isinstance(quad.object, ox.NamedNode)}
    assert all(triples == written["all.nt"] for triples in written.values())
    assert str(WN["other_etc."]) in {triple.predicate.value for triple in written["all.nt"]}


@pytest.mark.parametrize("name", RDF_FILES)
def test_words_and_awkward_text_survive(files, name):
    graph, odd = read(files / name), URIRef(iri("odd"))
    assert sorted(map(str, graph.objects(odd, RDFS.label | SKOS.altLabel))) == sorted(ODD_LEMMAS)
    expected = IN_XML if name.endswith(".owl") else AWKWARD
    assert str(graph.value(odd, SKOS.definition)) == expected


@settings(max_examples=5)
@given(st.lists(st.text(min_size=1, max_size=6), min_size=8, max_size=12, unique=True))
def test_any_lemma_is_found_again(tmp_path_factory, lemmas):
    folder = tmp_path_factory.mktemp("lemmas")
    tables = write_miniature(folder, lemmas)
    for name in ("odd.ttl", "odd.owl"):
        export(tables, BASE, folder / name, cut=Slice(under=[ID["odd"]]))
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
    for term in {term for triple in graph for term in triple if term in LG} - {LG[""]}:
        assert vocabulary.value(term, RDFS.label) and vocabulary.value(term, RDFS.comment), term


def test_the_vocabulary_has_no_dead_term(files):
    used = {term for name in RDF_FILES for triple in read(files / name) for term in triple}
    defined = {term for term in read(ONTOLOGY / "lexgraft.ttl").subjects() if term in LG}
    # The miniature has no adverb, and one pair of roles.
    roles = {LG[role] for role in MINED_ROLES} - {LG.produces, LG.produced_by}
    assert defined - used == {LG.AdverbConcept, *roles}


def test_nquads_keep_the_graphs_of_the_store(tables, graph, tmp_path):
    export(tables, BASE, tmp_path / "all.nq")
    written = rdflib.Dataset()
    written.parse(tmp_path / "all.nq")

    def named(dataset):
        quads = (tuple(term.toPython() for term in quad) for quad in dataset.quads() if quad[3])
        return {quad for quad in quads if quad[3].startswith(f"{BASE}graph/")}

    assert (
        named(written)
        == {q for q in named(graph.to_rdflib()) if q[3] != f"{BASE}graph/vocabulary"}
        != set()
    )


@pytest.mark.parametrize("name", RDF_FILES)
def test_void_and_prov_describe_the_file(files, name):
    graph, about = read(files / name), URIRef(f"{BASE}ontology")
    assert graph.value(about, VOID.triples).value == len(graph)
    sources = set(map(str, graph.objects(about, PROV.wasDerivedFrom / RDFS.label)))
    assert sources == {"WordNet", "a wiki", "notes", "own terms"}
    assert graph.value(about, PROV.wasAttributedTo / RDFS.label) == Literal("lexgraft")
    counts = {
        graph.value(part, VOID["class"]): graph.value(part, VOID.entities).value
        for part in graph.objects(about, VOID.classPartition)
    }
    assert len(counts) == (0 if name == "all.owl" else 10)
    assert counts == {kind: len(set(graph.subjects(RDF.type, kind))) for kind in counts}


@pytest.mark.parametrize("name", ["new.owl", "new.ttl"])
def test_only_new_holds_the_additions_and_just_names_what_they_touch(own_tables, tmp_path, name):
    assert export(own_tables, BASE, tmp_path / name, cut=Slice(only_new=True)).edges == 8
    graph, phone = read(tmp_path / name), URIRef(iri("phone"))
    new, touched = {"apple_inc", "smartphone", "doubtful"}, {"company", "phone", "city"}
    assert synsets_in(graph) == {*new, *touched, "entity"}
    above = set(graph.subjects(WN.hypernym | RDFS.subClassOf, URIRef(iri("entity"))))
    assert above == {URIRef(iri(name)) for name in touched}
    assert set(map(str, graph.objects(phone, RDFS.label | SKOS.altLabel))) == {"phone", "blower"}
    assert (phone, SKOS.definition, None) not in graph and Literal("firm") not in graph.all_nodes()
    # A synset, its edge, and the two lemmas that joined older synsets.
    assert len(set(graph.subjects(LG.origin, Literal("user")))) == 4
    if name == "new.ttl":
        conforms, _, report = pyshacl.validate(graph, shacl_graph=read(ONTOLOGY / "shapes.ttl"))
        assert conforms, report


@pytest.mark.parametrize(("name", "separator"), [("all.csv", ","), ("all.tsv", "\t")])
def test_the_edge_table_has_each_edge_once_and_no_formula(files, name, separator):
    with (files / name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    weights = read(files / "all.nt").subject_objects(LG.weight)
    assert {f"{BASE}edge/{row['Id']}": float(row["Weight"]) for row in rows} == {
        str(edge): weight.value for edge, weight in weights
    }
    own, mined = (next(row for row in rows if row["origin"] == o) for o in ("user", "mined"))
    assert (own["Source"], own["Target"], own["Type"]) == (OWN_ID, ID["phone"], "Directed")
    assert (own["source_label"], own["target_label"]) == ("'=fold phone", "phone")
    assert mined["Type"] == "Undirected"
    assert "Keep this notice." in rows[0]["credits"] and "by-sa/4.0" in rows[0]["credits"]


def test_a_semicolon_starts_no_cell():
    rows = pl.DataFrame({"label": ["x;=1+1", "=LOVE"], "weight": [-0.5, None]})
    assert sheet_text(rows, ",", header=False) == b'"x;=1+1",-0.5\n"\'=LOVE",\n'


def test_the_edge_table_has_a_weight_to_each_date(files):
    with (files / "all.csv").open(encoding="utf-8", newline="") as file:
        (mined,) = (row for row in csv.DictReader(file) if row["origin"] == "mined")
    columns = ("weight_2009", "weight_2015-05", "weight_2023", "trend", "low", "evidence")
    assert [mined[name] for name in columns] == ["0.1", "0.95", "0.95", "rose", "0.475", "a wiki"]


def test_a_decision_is_an_activity_that_its_subject_points_to(files):
    graph = read(files / "all.ttl")
    decision = graph.value(URIRef(iri("smartphone")), PROV.wasInfluencedBy)
    assert (decision, RDF.type, PROV.Activity) in graph
    assert graph.value(decision, LG.movedUnder) == URIRef(iri("phone"))
    assert len(set(graph.subjects(PROV.wasInfluencedBy))) == 3
    assert len(set(graph.subjects(RDF.type, LG.Decision))) == 5


def test_every_term_is_documented():
    pages = "".join(page.read_text("utf-8") for page in (ONTOLOGY.parent / "docs").glob("*.md"))
    terms = {
        term.removeprefix(LG) for term in read(ONTOLOGY / "lexgraft.ttl").subjects() if term in LG
    }
    assert [term for term in terms if f"`lg:{term}`" not in pages] == []


def test_the_shapes_accept_an_export_and_catch_a_fault(files):
    graph, shapes = read(files / "all.ttl"), read(ONTOLOGY / "shapes.ttl")
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, report
    graph.set((next(graph.subjects(LG.weight)), LG.weight, Literal(1.5)))
    assert not pyshacl.validate(graph, shacl_graph=shapes)[0]


@pytest.mark.parametrize("name", RDF_FILES)
def test_licences_credits_and_articles_travel_with_a_slice(tables, tmp_path, name):
    export(tables, BASE, tmp_path / name, cut=Slice(around=[ID["apple_inc"]]))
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
        ({"under": [ID["fruit"]]}, "entity fruit apple cooker"),
        ({"under": [ID["fruit"]], "min_weight": 1}, "entity fruit apple cooker"),
        ({"under": [ID["curb"]]}, "curb restrain inhibit"),
        ({"around": [ID["apple"]]}, "entity fruit apple cooker core apple_tree tree"),
        ({"around": [ID["apple"]], "min_weight": 0.5}, "entity fruit apple apple_tree tree"),
        ({"around": [ID["warm"]], "under": [ID["core"]]}, "warm hot core entity"),
    ],
)
def test_a_slice_stands_alone(tables, tmp_path, name, options, kept):
    exported = export(tables, BASE, tmp_path / name, cut=Slice(**options))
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
    exported = export(tables, BASE, tmp_path / "heavy.nt", cut=Slice(min_weight=0.6))
    assert exported == Exported("ntriples", 24, 23, (tmp_path / "heavy.nt").stat().st_size)
    predicates = Counter(read(tmp_path / "heavy.nt").predicates())
    assert predicates[WN.mero_part] == predicates[WN.holo_part] == 1
    assert WN.similar not in predicates


def test_sssom_maps_the_wordnets_own_synsets_to_articles(files):
    lines = (files / "all.sssom.tsv").read_text("utf-8").splitlines()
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


def test_another_process_writes_the_same_bytes(own_tables, files, tmp_path):
    export(own_tables, BASE, files / "all.owl.gz")
    names = [path.name for path in files.iterdir()]
    script = (
        "import pathlib, sys\n"
        "from lexgraft.graph.exports.writing import Tables, export\n"
        "for name in sys.argv[3:]:\n"
        "    tables = Tables([*map(pathlib.Path, sys.argv[1:3])])\n"
        f"    export(tables, {BASE!r}, pathlib.Path(name))"
    )
    other = os.environ | {"PYTHONHASHSEED": "4711", "POLARS_MAX_THREADS": "5"}
    command = [sys.executable, "-c", script, *own_tables.folders, *names]
    subprocess.run(command, cwd=tmp_path, env=other, check=True)
    for name in (path.relative_to(files) for path in files.rglob("*") if path.is_file()):
        assert (tmp_path / name).read_bytes() == (files / name).read_bytes(), name


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_the_suffix_chooses_kind_and_compression(own_tables, files, tmp_path, suffix, module):
    path = tmp_path / "new folder" / f"all.TTL.{suffix}"
    assert export(own_tables, BASE, path).kind == "turtle"
    assert module.decompress(path.read_bytes()) == (files / "all.ttl").read_bytes()


@pytest.mark.parametrize("suffix", [".owl", ".ttl", ".jsonld", ".sssom.tsv", ".csv"])
def test_empty_tables_give_an_empty_export(tmp_path, suffix):
    assert export(Tables([]), BASE, tmp_path / f"empty{suffix}").synsets == 0


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("old.pdf", {}, InputError, r"names no kind of export; the kinds are owl \(\.owl\)"),
        ("old.owl", {"kind": "pdf"}, InputError, "'pdf' is no kind of export"),
        ("old.zip", {"kind": "owl"}, InputError, "compressed only as .gz, .bz2, .xz"),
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
        export(tables, BASE, tmp_path / name, options.pop("kind", None), Slice(**options))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("old.owl", "precious")
    ]


def test_the_commands_write_additions_and_pictures(small_build, tmp_path):
    said = run("export", "new.csv", "--only-new", "--graph", small_build, cwd=tmp_path).stderr
    with (tmp_path / "new.csv").open(encoding="utf-8") as file:
        origins = {row["origin"] for row in csv.DictReader(file)}
    assert "as edges" in said and "wikipedia" in origins and "wordnet" not in origins
    run("show", "apple", "--picture", "apple.svg", "--graph", small_build, cwd=tmp_path)
    assert "Apple Inc." in (tmp_path / "apple.svg").read_text("utf-8")
