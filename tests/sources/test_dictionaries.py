"""Dictionaries, and PDF and Word files."""

import docx
import pytest
from matplotlib.figure import Figure
from sources.wiki_files import json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.sources.corpora.files import read_as_saved
from lexgraft.sources.dictionaries import read_dictionaries
from lexgraft.sources.terms import Dictionary


def senses_in(path, **credit):
    senses, credits = read_dictionaries([Dictionary(path, **credit)])
    return senses["lemma", "pos", "definition", "labels"].rows(), credits["licence"].item()


def test_wiktextract_gives_the_english_senses_in_use(tmp_path):
    senses = [
        {"glosses": ["A boat.", "A rowing boat."], "tags": ["offensive", "countable"]},
        {"raw_glosses": ["(nautical, countable) A mast."], "glosses": ["A mast."]},
        {"glosses": ["A cart."], "tags": ["obsolete"]},
        {"glosses": ["plural of blic"], "tags": ["form-of", "plural"]},
        {"glosses": ["Misspelling of brick."]},
        {"tags": ["no-gloss"]},
    ]
    entry = {"word": "blick", "pos": "noun", "lang_code": "en", "senses": senses}
    others = entry | {"lang_code": "de"}, entry | {"pos": "intj"}, {"title": "a", "redirect": "b"}
    rows, licence = senses_in(saved(tmp_path / "en.jsonl", json_lines(entry, *others)))
    assert rows == [
        ("blick", "n", "(offensive) a rowing boat", ["offensive"]),
        ("blick", "n", "(nautical) a mast", []),
    ]
    assert "by-sa" in licence


def test_the_real_sample_has_no_inflection_or_old_spelling(shared_data):
    rows, _ = senses_in(shared_data / "wiktionary/kaikki-en-sample.jsonl.xz")
    words = {lemma for lemma, *_ in rows}
    assert {"falcon", "participate", "magical"} <= words and not words & {"synonyme", "1920's"}


def test_a_table_is_private_unless_it_is_credited(tmp_path):
    text = "My words\n\nDefinition;POS;Lemma\nTo rub H<sub>2</sub>O in.;Verb;dax\n;;\n"
    table = saved(tmp_path / "words.csv", text.encode("utf-8-sig"))
    assert senses_in(table) == ([("dax", "v", "to rub H2O in", [])], None)
    assert senses_in(table, source="Us", licence="https://a.example/")[1] == "https://a.example/"
    with pytest.raises(ValueError, match="both source and licence"):
        Dictionary(table, source="Us")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b'\n{"title": "A", "text": "b"}', "line 2.*no entry of Wiktextract"),
        ("a.jsonl", b'{"word": "a", "pos": "noun", "senses": [3]}', "no entry of Wiktextract"),
        ("a.jsonl", b'{"word": "a", "pos', "not one whole JSON object"),
        ("a.csv", b"lemma,pos,definition\n,noun,a thing", "line 2.*lemma is empty"),
        ("a.csv", b"lemma,pos,definition\nouch,interjection,a cry", "defines no English"),
        ("a.csv", b"lemma,definition\ndax,a thing", "pos is missing"),
    ],
)
def test_a_bad_dictionary_is_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        senses_in(saved(tmp_path / name, content))


def test_a_pdfs_lines_are_joined_into_paragraphs(tmp_path):
    figure = Figure()
    lines = [
        "Results",
        "The wing stalls when the bound-",
        "ary layer leaves its surface and",
        "the lift falls.",
        "7",
    ]
    for at, line in enumerate(lines):
        figure.text(0.1, 0.9 - 0.04 * at, line)
    figure.savefig(tmp_path / "a.PDF", format="pdf")
    ((_, text),) = read_as_saved([tmp_path / "a.PDF"])
    assert (
        text
        == "Results\nThe wing stalls when the boundary layer leaves its surface and the lift falls."
    )


def test_a_word_file_gives_its_paragraphs_and_cells(tmp_path):
    document = docx.Document()
    document.add_paragraph("The wing ").add_run("stalls.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "Lift falls."
    document.save(tmp_path / "a.docx")
    assert [text for _, text in read_as_saved([tmp_path])] == ["The wing stalls.\nLift falls."]


@pytest.mark.parametrize("name", ["b.pdf", "b.docx"])
def test_a_damaged_file_is_an_error_alone_and_skipped_in_a_folder(tmp_path, name):
    saved(tmp_path / "a.txt", b"Lift.")
    with pytest.raises(InputError, match=f"{name}.*damaged"):
        list(read_as_saved([saved(tmp_path / name, b"%PDF-1.7 PK")]))
    assert [text for _, text in read_as_saved([tmp_path])] == ["Lift."]
