"""The commands that read a build: their rows, messages and manners."""

import csv
import io
import json
import os
import shutil
import subprocess
from itertools import pairwise

import pytest
from click.testing import CliRunner
from command import COMMAND, run

import lexgraft
from lexgraft.cli.main import cli
from lexgraft.core.errors import NotFoundError

MOUSE = "02330245-n"


@pytest.fixture
def ask(small_build):
    """Run a command in this process, which is quicker."""

    def printed(*arguments, status=0):
        arguments = [*map(str, arguments), "--graph", str(small_build)]
        done = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.stderr if status else done.stdout

    return printed


def test_help_loads_no_tables():
    done = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "build" in done.stdout and "click" in done.stderr
    assert "polars" not in done.stderr and "numpy" not in done.stderr


@pytest.mark.parametrize("typed", ["mouse", " MOUSE ", "mice", MOUSE, "mouse%1:05:00::"])
def test_a_sense_is_found_by_word_form_id_or_key(small_build, typed):
    assert MOUSE in [sense["id"] for sense in lexgraft.open(small_build).show(typed)]


def test_senses_come_by_usage_and_satellites_by_either_id(small_build):
    ontology = lexgraft.open(small_build)
    senses = ontology.show("warm")
    usage = [sense["usage"] for sense in senses]
    assert usage == sorted(usage, reverse=True) and sum(usage) == pytest.approx(1, abs=1e-3)
    satellite = next(sense["id"] for sense in senses if sense["pos"] == "s")
    assert [sense["id"] for sense in ontology.show(satellite[:-1] + "a")] == [satellite]
    assert ontology.show("Computer_Mouse") == ontology.show("computer  mouse")


def test_an_unknown_word_suggests_the_nearest(small_build):
    with pytest.raises(NotFoundError, match=r"'aple' is not in this build\. Did you mean 'apple'"):
        lexgraft.open(small_build).show("aple")


def test_every_format_gives_the_same_senses(ask, small_build):
    senses = lexgraft.open(small_build).show("apple")
    assert json.loads(ask("show", "apple", "--format", "json")) == senses
    for style, delimiter in (("csv", ","), ("tsv", "\t")):
        text = io.StringIO(ask("show", "apple", "--format", style))
        rows = list(csv.DictReader(text, delimiter=delimiter))
        assert [row["lemmas"].split("|") for row in rows] == [one["lemmas"] for one in senses]
        assert json.loads(rows[0]["edges"]) == senses[0]["edges"]
    assert all(sense["id"] in ask("show", "apple") for sense in senses[:2])


def test_long_lists_of_edges_are_cut_unless_all_are_asked_for(ask):
    assert "more; --all lists them" in ask("show", "person")
    assert "--all" not in ask("show", "person", "--all")


def test_place_answers_one_term_or_a_file_in_order(ask, tmp_path):
    assert (
        "dog"
        in ask("place", "labradoodle", "a dog that is a cross of two breeds").split(
            "target_lemmas"
        )[1]
    )
    terms = tmp_path / "terms.csv"
    terms.write_text("lemma,pos,definition\nshiny,adj,bright\nkindle,,a computer for reading\n")
    bad, good = json.loads(ask("place", "--terms", terms, "--format", "json"))
    assert bad["target"] is None and "only nouns and verbs" in bad["note"]
    assert good["target"] and good["note"] is None and 0 < good["confidence"] <= 1


def test_disambiguate_answers_one_text_or_a_file_in_order(ask, tmp_path):
    assert "Apple Inc." in ask("disambiguate", "apple", "Apple sells the iPhone and computers.")
    texts = tmp_path / "texts.tsv"
    texts.write_text("word\ttext\nzzz\tA zzz.\napple\tShe ate a sweet red apple and other fruit.\n")
    bad, good = json.loads(ask("disambiguate", "--texts", texts, "--format", "json"))
    assert bad["id"] is None and "zzz" in bad["note"]
    assert good["id"] == "07739125-n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["place", "widget"],
        ["place", "a", "b", "--terms", "c"],
        ["place", "caf\udce9", "a place"],
        ["disambiguate"],
        ["relate", "--pairs", ""],
        ["train", "gold.csv", "--out", __file__],
        ["disambiguate", "apple", "caf\udce9"],
    ],
)
def test_wrong_arguments_show_the_usage(ask, arguments):
    assert "Usage:" in ask(*arguments, status=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", b"caf\xe9"], "is not in this build"),
        (["place", "--terms", "nowhere.csv"], "nowhere.csv: No such file"),
        (["place", " ", "a thing"], "the lemma is empty"),
    ],
)
def test_an_error_is_one_line(small_build, tmp_path, arguments, cause):
    done = run(*arguments, "--graph", small_build, cwd=tmp_path, status=1)
    assert done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1
    assert cause in done.stderr and not done.stdout


@pytest.mark.parametrize(
    "name", ["review.csv", "build/build.json", "build/report.html", "starter-sample.xml"]
)
def test_an_output_replaces_no_sheet_source_or_part_of_the_build(small_build, tmp_path, name):
    ontology = lexgraft.open(shutil.copytree(small_build, tmp_path / "build"))
    (tmp_path / "starter-sample.xml").write_text("the source, seen from another folder")
    ontology.review(tmp_path / "review.csv", limit=1)
    before = (file := tmp_path / name).read_bytes()
    with pytest.raises(lexgraft.LexgraftError, match="give another name"):
        ontology.export(file, "edges")
    with pytest.raises(lexgraft.LexgraftError, match="give another name"):
        ontology.diff(ontology, report=file)
    assert file.read_bytes() == before


def test_without_a_build_the_error_says_how_to_make_one(tmp_path):
    said = run("show", "apple", cwd=tmp_path, status=1).stderr
    assert said.endswith("holds no build. Make one with: lexgraft build\n")


@pytest.mark.parametrize("style", ["table", "csv"])
def test_a_closed_pipe_ends_quietly(small_build, style):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [COMMAND, "show", "apple", "--graph", small_build, "--format", style]
    with os.fdopen(writing, "wb") as pipe:
        assert not subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE).stderr


def test_programs_get_utf8_in_any_locale(small_build):
    arguments = ("query", 'SELECT ("\\u732b" AS ?cat) {}', "--graph", small_build)
    assert run(*arguments, "--format", "csv", PYTHONIOENCODING="cp1252").stdout == "cat\n猫\n"


def test_a_form_of_two_words_shows_one_and_names_the_other(starter_build):
    ontology = lexgraft.open(starter_build)
    for form, word, other in (("saw", "saw", "see"), ("data", "data", "datum")):
        senses = ontology.show(form)
        assert {(one["word"], *one["other_words"]) for one in senses} == {(word, other)}
        assert sum(one["usage"] for one in senses) == pytest.approx(1, abs=1e-3)
    assert "also a form of 'see'" in run("show", "saw", "--graph", starter_build).stdout


def test_an_edge_with_a_snippet_is_not_called_unseen(small_build):
    lines = run("show", "Amazon Kindle", "--all", "--graph", small_build).stdout.splitlines()
    quoting = [line for line, below in pairwise(lines) if below.lstrip().startswith("“")]
    assert any("only in its snippets" in line for line in quoting)
    assert not any("not seen together" in line for line in quoting)


def test_a_repeated_under_keeps_both_branches(small_build, tmp_path):
    tops = ("--under", "02084071-n", "--under", "07739125-n")
    run("export", tmp_path / "a.csv", *tops, "--graph", small_build)
    assert all(top in (tmp_path / "a.csv").read_text("utf-8") for top in tops[1::2])
