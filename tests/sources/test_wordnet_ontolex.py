"""Wordnets in OntoLex RDF: our own exports, and the shapes that publishers use."""

import gzip

import polars as pl
import pytest
from graph.miniature import BASE, write_miniature
from sources.fuzzing import outcomes, with_fields_changed
from sources.wiki_files import entity_bomb

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import CREDITS, EDGES, SENSES, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.writing import export
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

PREFIXES = """@prefix ontolex: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix vartrans: <http://www.w3.org/ns/lemon/vartrans#> .
@prefix lime: <http://www.w3.org/ns/lemon/lime#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix wn: <{wn}> .
@prefix id: <{ids}> .
"""
POND = """<> a lime:Lexicon ; owl:versionInfo "7" .
<#newt-n> ontolex:canonicalForm [ ontolex:writtenRep "newt"@en ] ; wn:partOfSpeech wn:noun ;
  ontolex:otherForm [ ontolex:writtenRep "newten"@en ] ; ontolex:sense <#newt-2>, <#newt-1> .
<#newt-n> ontolex:canonicalForm [ ontolex:writtenRep "newt"@en ] .
<#eft-n> ontolex:canonicalForm [ ontolex:writtenRep "eft"@en ] ; ontolex:sense <#eft-1> .
<#molch-n> ontolex:canonicalForm [ ontolex:writtenRep "Molch"@de ] ; ontolex:sense <#molch-1> .
<#newt-1> ontolex:isLexicalizedSenseOf id:00000010-n ; wn:count [ rdf:value 4 ] .
<#newt-2> ontolex:reference id:00000020-n ; wn:derivation <#eft-1> .
<#eft-1> ontolex:isLexicalizedSenseOf id:00000010-n .
<#molch-1> ontolex:isLexicalizedSenseOf id:00000010-n .
id:00000010-n a ontolex:LexicalConcept ; wn:partOfSpeech wn:noun ; wn:lexfile "noun.animal" ;
  wn:ili <http://ili.globalwordnet.org/ili/i7> ; wn:memberList ( <#eft-n> <#newt-n> ) ;
  wn:definition [ rdf:value "ein Lurch"@de ], [ rdf:value "a small salamander"@en ] ;
  wn:example [ rdf:value "a newt swam"@en ] ; wn:hypernym id:00000020-n, id:00000099-n .
id:00000020-n owl:sameAs <http://globalwordnet.org/ili/i8> .
[] vartrans:source id:00000010-n ; vartrans:category wn:hypernym ; vartrans:target id:00000020-n .
[] vartrans:source id:00000020-n ; vartrans:category wn:hyponym ; vartrans:target id:00000010-n .
"""
RDF_XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
BOMB = f"{entity_bomb('rdf:RDF')}{RDF_XML}</rdf:RDF>"
GWA = "https://globalwordnet.github.io/schemas/wn#"
PRINCETON = "http://wordnet-rdf.princeton.edu/"


def read(path):
    return read_wordnet(locate_wordnet(str(path)))


def rows(frame, table):
    kept = table.conform(frame).drop("origin", "confidence", "pattern", "snippets", strict=False)
    return kept.sort(table.order).with_columns(pl.col(pl.List(pl.String)).fill_null([])).to_dicts()


@pytest.fixture(scope="module")
def miniature(tmp_path_factory):
    return write_miniature(tmp_path_factory.mktemp("miniature"))


@pytest.mark.parametrize("name", ["a.ttl", "a.NT.gz", "a.nq", "a.rdf", "a.jsonld"])
def test_an_export_reads_back_with_its_additions_and_credits(miniature, tmp_path, name):
    export(miniature, BASE, tmp_path / name)
    again = read(tmp_path / name)
    columns = ["id", "pos", "lexfile"] + (["definition"] if name != "a.rdf" else [])
    assert again.synsets.select(columns).equals(miniature.read(SYNSETS).select(columns))
    assert rows(again.edges, EDGES) == rows(miniature.read(EDGES), EDGES)
    assert rows(again.senses, SENSES) == rows(miniature.read(SENSES), SENSES)
    credits = miniature.read(CREDITS).drop("synset_prefix")
    assert rows(again.credits, CREDITS) == rows(credits, CREDITS)


def test_real_synsets_come_back_the_same(small_wordnet, tmp_path):
    first = read(small_wordnet)
    first.write(tmp_path)
    export(Tables([tmp_path]), BASE, tmp_path / "all.nt")
    again = read(tmp_path / "all.nt")
    for table in (SYNSETS, SENSES, EDGES):
        assert rows(getattr(again, table.name), table) == rows(getattr(first, table.name), table)


@pytest.mark.parametrize(
    ("schema", "ids", "credit"),
    [
        (GWA, "https://en-word.net/id/oewn-", ("Open English WordNet", "7")),
        (GWA.replace("https", "http"), "https://pond.example/#pond-", ("pond.ttl.gz", "7")),
        (f"{PRINCETON}ontology#", f"{PRINCETON}id/", ("WordNet", "3.1")),
        (f"{PRINCETON}ontology#", f"{PRINCETON}wn30/1", ("WordNet", "3.0")),
    ],
)
def test_published_shapes(tmp_path, schema, ids, credit):
    text = PREFIXES.format(wn=schema, ids=ids) + POND
    (tmp_path / "pond.ttl.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    pond = read(tmp_path / "pond.ttl.gz")
    assert pond.synsets.select("id", "definition", "examples", "ili", "lexfile").rows() == [
        ("00000010-n", "a small salamander", ["a newt swam"], "i7", "noun.animal"),
        ("00000020-n", "", [], "i8", None),
    ]
    assert pond.senses.select("synset", "lemma", "position", "rank", "tagged").rows() == [
        ("00000010-n", "eft", 1, 1, 0),
        ("00000010-n", "newt", 2, 2, 4),
        ("00000020-n", "newt", 1, 1, 0),
    ]
    assert sorted(pond.edges["relation"]) == ["derivation", "derivation", "hypernym", "hyponym"]
    assert "newten" in pond.forms["form"]
    assert pond.credits.select("name", "version").rows() == [credit]
    left_out = pond.notes.filter(pl.col("note").str.ends_with("left out"))
    assert left_out["count"].to_list() == [1, 1]  # Molch, and the hypernym that is not there


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.ttl", (PREFIXES.format(wn=GWA, ids="urn:") + POND[:90]).encode(), "line 9: .*RDF"),
        ("latin.nt", b'<urn:a> <urn:b> "caf\xe9" .\n', "line 1: .*RDF"),
        ("empty.nq", b"", "no OntoLex sense"),
        ("cut.ttl.gz", gzip.compress(b"# a comment\n" * 99)[:-9], "cut off"),
        ("page.rdf", b"<html><p>not found", "RDF"),
        ("cut.rdf", f"{RDF_XML}<rdf:Description/>".encode(), "line 1: this is not whole"),
        ("bomb.rdf", BOMB.encode(), "line 1: the XML entity e2 stands for over 500"),
        ("late-bomb.owl", (f"<!--{' ' * 300_000}-->{BOMB}").encode(), "entity"),
        ("deep.jsonld", b'{"a:b":' * 10_000 + b'"}"' + b"}" * 10_000, "nested more than"),
        ("quotes.jsonld", b'"' + b'\\"' * 200_000, "not whole"),
        ("deep.rdf", f"{RDF_XML}{'<rdf:Bag><rdf:li>' * 2000}".encode(), "line 1: .* 2,048 deep"),
        ("deep.nt", b"<a:a> <a:b> " + b"<<( <a:a> <a:b>\n" * 200, "triples are nested"),
        ("long.ttl.gz", gzip.compress(b'<a> <b> "' + b"a" * 17_000_000, 1), "over 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)


def test_damaged_triples_are_read_or_refused(tmp_path):
    def read_damaged(random):
        terms = with_fields_changed(random, POND, r"""<[^>]*>|\w+:[\w-]+|(?<= ")[^"]*""")
        (tmp_path / "a.ttl").write_text(PREFIXES.format(wn=GWA, ids="urn:x-") + terms, "utf-8")
        return read(tmp_path / "a.ttl")

    found = outcomes(read_damaged, range(20))
    assert found["read"] > 5 and len(found) > 1


def test_the_owl_view_is_refused(miniature, tmp_path):
    export(miniature, BASE, tmp_path / "all.owl")
    with pytest.raises(InputError, match="any RDF but the owl kind"):
        read(tmp_path / "all.owl")
