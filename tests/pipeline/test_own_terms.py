"""From a folder of documents and a dictionary to a reviewed and exported ontology."""

import re
import shutil

import pytest
from command import run
from pipeline.test_review import rows_of, save
from senses.wind_tunnel import ENTRIES, SECRET, documents, wiktextract
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.core.ids import term_id
from lexgraft.core.schemas import EDGES, PROPOSALS, SYNSETS
from lexgraft.pipeline.folder import open_build

pytestmark = pytest.mark.slow  # they make several builds

LAMINAR, FLOWMETER = term_id("laminar boundary layer", "n"), term_id("flowmeter", "n")
ADVERB, DIFFUSER = term_id("aerodynamically", "r"), term_id("ramjet diffuser", "n")
ADJECTIVE = term_id("thermochemical", "a")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terms")
    (folder / "docs").mkdir()
    for at, text in enumerate(documents()):
        (folder / f"docs/{at}.txt").write_text(text, encoding="utf-8")
    words = re.findall(r"[a-z]{3,}", " ".join([*documents(), *map(str, ENTRIES.values())]).lower())
    phrases = ["boundary layer", "shock wave", "wind tunnel", "Mach number", "measuring instrument"]
    cut_wordnet(folder / "wordnet", senses_of([*words, *phrases, "jet engine", "angle of attack"]))
    wiktextract(folder / "en.jsonl")
    # So little text leaves every term in some doubt.
    (folder / "lax.toml").write_text("senses.min_term_confidence = 0.8", encoding="utf-8")
    sources = ("--wordnet", "wordnet", "--corpus", "docs", "--dictionary", "en.jsonl")
    run("build", "lax.toml", *sources, cwd=folder)
    return folder


def tables_of(folder):
    return open_build(folder / "output/current").tables


def edges_from(tables, synset):
    return dict(tables.read(EDGES).filter(source=synset)["relation", "target_lemma"].rows())


def rebuilt(folder, copy, recipe):
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    (copy / "recipe.toml").write_text(f'wordnet = "wordnet"\n{recipe}', encoding="utf-8")
    lexgraft.build(copy / "recipe.toml", out=copy / "output/current")
    return tables_of(copy)


def test_terms_and_dictionary_words_are_grafted_and_used(folder):
    tables, ontology = tables_of(folder), lexgraft.open(folder / "output/current")
    synsets = {row["id"]: row for row in tables.read(SYNSETS).to_dicts()}
    assert (synsets[LAMINAR]["origin"], synsets[LAMINAR]["definition"]) == ("corpus", None)
    new = {row["label"]: row["hypernym_label"] for row in ontology.query("new-senses")}
    assert new["laminar boundary layer"] == "boundary layer" and "wainwright" not in new
    assert synsets[ADVERB]["origin"] == "dictionary"
    assert edges_from(tables, ADVERB)["pertainym"] == "aerodynamic"
    assert ontology.disambiguate("laminar boundary layer", documents()[0])["id"] == LAMINAR
    listed = {row["lemma"]: row for row in ontology.terms()}
    assert listed["laminar boundary layer"]["id"] == LAMINAR
    assert listed["boundary layer"]["id"][0].isdigit() and len(ontology.terms(3)) == 3


@pytest.mark.parametrize("name", ["a.owl", "a.nq", "a.xml", "a.skos.ttl", "a.wndb"])
def test_an_export_has_the_terms_and_no_private_sentence(folder, tmp_path, name):
    def exported(path, **choice):
        kind = {"a.skos.ttl": "skos", "a.wndb": "wndb"}.get(name)
        lexgraft.open(folder / "output/current").export(path, kind, **choice)
        files = path.iterdir() if path.is_dir() else [path]
        return "".join(file.read_text(encoding="utf-8") for file in files).replace("_", " ")

    text = exported(tmp_path / name)
    assert "laminar boundary layer" in text and "in an aerodynamic manner" in text
    assert "Wiktionary" in text and SECRET not in text and "thickens as the air" not in text
    assert "thickens as the air" in exported(tmp_path / name, quote_own_text=True)


def test_they_are_reviewed_like_any_sense_and_a_table_is_private(folder, tmp_path):
    lines = (f"{word},{pos},{text}\n" for word, (pos, text) in ENTRIES.items())
    (tmp_path / "ours.csv").write_text("lemma,pos,definition\n" + "".join(lines), encoding="utf-8")
    run("review", sheet := tmp_path / "review.csv", "--graph", folder / "output/current")
    rows = rows_of(sheet)
    marks = dict.fromkeys((FLOWMETER, ADJECTIVE, DIFFUSER, term_id("lift coefficient", "n")), "yes")
    marks[ADVERB] = "no"
    assert marks.keys() <= {row["id"] for row in rows}
    save(sheet, [row | {"decision": marks.get(row["id"], "")} for row in rows])
    # So strict that all is only proposed, and stands by the decisions alone.
    recipe = 'corpus = "docs"\ndictionary = "ours.csv"\nreview = "review.csv"'
    recipe += "\n[senses]\nmin_confidence = 1"
    tables = rebuilt(folder, tmp_path, recipe)
    new = tables.read(SYNSETS).remove(origin="wordnet")
    assert set(new["id"]) == marks.keys() - {ADVERB}
    assert LAMINAR in tables.read(PROPOSALS)["id"] and ADVERB not in tables.read(PROPOSALS)["id"]
    assert edges_from(tables, ADJECTIVE)["pertainym"] == "thermochemistry"
    for quoted in ([], ["--quote-own-text"]):
        said = run("export", "a.ttl", *quoted, cwd=tmp_path).stderr
        text = (tmp_path / "a.ttl").read_text(encoding="utf-8")
        assert "flowmeter" in text and ("--quote-own-text" in said) != bool(quoted)
        assert (SECRET in text) == ("rate of flow of a fluid in a pipe" in text) == bool(quoted)


def test_the_list_of_terms_is_a_terms_file(folder, tmp_path):
    listed = run("terms", "--format", "csv", cwd=folder).stdout
    (tmp_path / "terms.csv").write_text(listed, encoding="utf-8")
    new = (
        rebuilt(folder, tmp_path, 'terms = "terms.csv"\nglosses = true')
        .read(SYNSETS)
        .remove(origin="wordnet")
    )
    assert set(new["origin"]) == {"user"} and {LAMINAR, DIFFUSER} <= set(new["id"])
    assert term_id("boundary layer", "n") not in new["id"]
    assert "--corpus" in run("terms", cwd=tmp_path, status=1).stderr
