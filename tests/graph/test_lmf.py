"""The WN-LMF export, checked against the DTD, and installed and queried by `wn`."""

import polars as pl
import pytest
import wn
from graph.miniature import BASE, ID, NOTICE, OWN_ID, with_own_terms
from lxml import etree

import lexgraft
from lexgraft.core.errors import NotFoundError
from lexgraft.core.schemas import CREDITS, EDGES, SENSES, SYNSETS, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.writing import export
from lexgraft.graph.views.slices import Slice
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">"""


@pytest.fixture
def install(tmp_path):
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path / "wn"
    yield lambda *paths: [wn.add(path, progress_handler=None) for path in paths]
    wn.config.data_directory = before


@pytest.fixture(scope="module")
def dtd(shared_data):
    return etree.DTD(shared_data / "standards/gwa/WN-LMF-1.4.dtd")


def write_base(tables, path, name, version, spell=str):
    """The miniature's own words and synsets, under ids like the Open Multilingual Wordnet's."""
    about = {"id": name, "version": version, "label": name, "language": "en"}
    lexicon = etree.Element("Lexicon", about, email="", license="https://example.org/")
    senses = (
        tables.read(SENSES).filter(origin="wordnet").with_columns(pl.col("pos").replace("s", "a"))
    )
    for number, ((lemma, pos), rows) in enumerate(
        senses.group_by("lemma", "pos", maintain_order=True)
    ):
        word = lemma.replace(" ", "_") if lemma.replace(" ", "").isalpha() else f"escaped{number}"
        entry = etree.SubElement(lexicon, "LexicalEntry", id=spell(f"{name}-{word}-{pos}"))
        etree.SubElement(entry, "Lemma", writtenForm=lemma, partOfSpeech=pos)
        for synset in rows["synset"]:
            sense = {"id": f"{name}-{word}-{synset}", "synset": spell(f"{name}-{synset}")}
            etree.SubElement(entry, "Sense", sense)
    for synset in senses["synset"].unique(maintain_order=True):
        id_ = spell(f"{name}-{synset}")
        etree.SubElement(lexicon, "Synset", id=id_, ili="", partOfSpeech=synset[-1])
    path.write_text(f"{HEAD}{etree.tostring(lexicon).decode()}</LexicalResource>")
    return path


def read_into(folder, path):
    read_wordnet(locate_wordnet(str(path))).write(folder)
    return Tables([folder])


@pytest.fixture(scope="module")
def baseless(own_tables, tmp_path_factory):
    """The miniature, as if its wordnet were known to no one."""
    folder = tmp_path_factory.mktemp("baseless")
    for table in (SYNSETS, SENSES, EDGES, WEIGHTS):
        table.write(own_tables.read(table), folder)
    CREDITS.write(own_tables.read(CREDITS).drop("synset_prefix"), folder)
    return Tables([folder])


def test_extensions_and_whole_lexicons_are_valid(own_tables, baseless, tmp_path, dtd):
    for tables in (own_tables, baseless):
        for options in ({}, {"under": [ID["core"]]}, {"around": [ID["phone"]], "only_new": True}):
            export(tables, BASE, tmp_path / "out.xml", cut=Slice(**options))
            assert dtd.validate(etree.parse(tmp_path / "out.xml")), dtd.error_log


def test_wn_queries_the_extension_on_top_of_princetons_wordnet(own_tables, tmp_path, install):
    exported = export(own_tables, BASE, tmp_path / "new.xml.gz")
    install(write_base(own_tables, tmp_path / "base.xml", "omw-en", "1.4"), tmp_path / "new.xml.gz")
    wordnet = wn.Wordnet(exported.lexicons)

    (company,) = wordnet.synsets("Apple Inc.")
    assert company in wordnet.synsets("apple") and len(wordnet.synsets("apple")) == 3
    assert company.lemmas() == ["Apple Inc.", "Apple"]
    assert company.definition() == "the apple_inc"
    assert company.metadata()["source"] == "https://en.wikipedia.org/wiki/Apple_Inc."
    (firm,) = wordnet.synsets("firm")
    assert company.hypernyms() == [firm] and company in firm.hyponyms()
    ((related, smartphone),) = [
        pair for pair in company.relations(data=True).items() if pair[0].subtype == "related"
    ]
    assert smartphone.lemmas() == ["smartphone"]
    assert (related.metadata()["note"], related.confidence()) == ("weight 0.95", 0.85)

    assert wordnet.synset(f"omw-en-{ID['phone']}").lemmas() == ["phone", "blower"]
    senses = wordnet.word("omw-en-core-n").senses()
    assert [sense.synset().id for sense in senses] == [f"omw-en-{ID[n]}" for n in ("core", "city")]
    assert NOTICE in company.lexicon().metadata()["rights"]
    assert company.lexicon().license == "https://creativecommons.org/licenses/by-sa/4.0/"


def test_a_wordnet_in_lmf_is_extended_under_its_own_ids(tables, tmp_path, install):
    def spell(id_):  # the entries' ids, and one synset's, are of no known shape
        return id_.replace(ID["tree"], "tree").replace("core-n", "e7")

    base = write_base(tables, tmp_path / "base.xml", "pond", "2", spell)
    built = with_own_terms(read_into(tmp_path / "lexicon", base), tmp_path)
    tree = built.read(SENSES).filter(lemma="tree").with_columns(lemma=pl.lit("oak"), position=2)
    built = Tables(built.folders, {SENSES: tree.with_columns(origin=pl.lit("user"))})
    exported = export(built, BASE, tmp_path / "new.xml")
    assert exported.lexicons.startswith("pond:2 lexgraft:")
    install(base, tmp_path / "new.xml")
    wordnet = wn.Wordnet(exported.lexicons)
    assert wordnet.synset("pond-tree").lemmas() == ["tree", "oak"]
    assert len(wordnet.word("pond-e7").senses()) == 2
    assert wordnet.synset(f"pond-{ID['phone']}").hyponyms()[0].id == f"lexgraft-{OWN_ID}"


def test_with_no_base_the_whole_wordnet_is_written(baseless, tmp_path, install):
    exported = export(baseless, BASE, tmp_path / "all.xml")
    install(tmp_path / "all.xml")
    (hot,) = wn.Wordnet(exported.lexicons).senses("hot")
    assert [sense.word().lemma() for sense in hot.get_related("antonym")] == ["cold"]

    again = read_into(tmp_path / "again", tmp_path / "all.xml")
    for table, columns in ((SENSES, ["synset", "position", "lemma"]), (EDGES, EDGES.order)):
        rows = (
            again.read(table)
            .select(columns)
            .with_columns(pl.col(pl.String).replace("other_related", "related"))
        )
        assert set(rows.rows()) == set(baseless.read(table).select(columns).rows())


def test_other_content_has_another_version(tables, own_tables, tmp_path):
    versions = {export(one, BASE, tmp_path / "new.xml").lexicons for one in (tables, own_tables)}
    assert len(versions) == 2


def test_a_lexicon_without_words_is_refused(tmp_path):
    with pytest.raises(NotFoundError, match="no word"):
        export(Tables([]), BASE, tmp_path / "empty.xml")


def test_old_synsets_gain_mined_hypernyms_only_if_asked(mined_tables, tmp_path):
    def hypernyms(**options):
        export(mined_tables, BASE, tmp_path / "out.xml", **options)
        path = "//ExternalSynset/SynsetRelation[@relType='hypernym']"
        return len(etree.parse(tmp_path / "out.xml").xpath(path))

    assert (hypernyms(), hypernyms(mined_hypernyms=True)) == (0, 4)


def test_to_wn_needs_no_base_and_adds_one_lexicon(small_build, install):
    ontology = lexgraft.open(small_build)
    labels = [one.lemmas()[0] for one in ontology.to_wn().synsets("apple")]
    assert "apple" in labels and "Apple Inc." in labels
    assert ontology.to_wn().lexicons() == wn.lexicons() and len(wn.lexicons()) == 1
