"""The default build, whole, as a new user meets it."""

import json
import shlex

import pytest
from command import run
from rdflib import RDFS, Literal, URIRef

import lexgraft


@pytest.fixture(scope="module")
def home(starter_build):
    return starter_build.parents[1]


@pytest.fixture(scope="module")
def printed(starter_build):
    return (starter_build.parent / "printed.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def company(home):
    senses = json.loads(run("show", "apple", "--format", "json", cwd=home).stdout)
    return next(sense for sense in senses if sense["title"] == "Apple Inc.")


def test_the_summary_says_that_it_is_a_sample(printed):
    assert "117,659  synsets from WordNet 3.0" in printed
    assert "This is a sample" in printed and "\n  lexgraft build simplewiki --contact " in printed


def test_the_commands_to_try_next_work(printed, home):
    commands = printed.partition("Try next:\n")[2].splitlines()
    assert len(commands) >= 3
    for command in commands:
        done = run(*shlex.split(command)[1:], cwd=home)
        assert done.stdout or "Wrote" in done.stderr


def test_a_second_build_does_nothing_and_loads_no_stage(printed, home):
    done = run("build", cwd=home, PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout == printed
    assert "unchanged" in done.stderr and "done in" not in done.stderr
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "polars" in loaded
    assert not loaded & {"numba", "onnxruntime", "rdflib", "sklearn", "wn"}


def test_apple_has_the_company(company):
    hypernym = company["edges"][0]
    assert (company["origin"], hypernym["relation"]) == ("wikipedia", "instance_hypernym")
    assert "company" in hypernym["target_lemmas"]
    assert 0 < hypernym["weight"] <= 1 and hypernym["passages"] > 0


def test_sparql_gives_the_company_with_its_weight(company, home):
    answer = run("query", "senses", "--set", "word=apple", "--format", "json", cwd=home)
    (row,) = [row for row in json.loads(answer.stdout) if company["id"] in str(row)]
    assert row["weight"] == pytest.approx(company["edges"][0]["weight"], abs=1e-3)


def test_rdflib_gives_the_company_with_its_weight(company, starter_build):
    dataset = lexgraft.open(starter_build).to_rdflib()
    synset = URIRef(f"https://lexgraft.example/synset/{company['id']}")
    assert (synset, RDFS.label, Literal("Apple Inc.")) in dataset
    source = URIRef("http://www.w3.org/ns/lemon/vartrans#source")
    weight = URIRef("https://w3id.org/lexgraft/ontology#weight")
    weights = [float(dataset.value(edge, weight)) for edge in dataset.subjects(source, synset)]
    assert pytest.approx(company["edges"][0]["weight"], abs=1e-3) in weights


@pytest.fixture(scope="module")
def in_owlready(company, starter_build):
    """The company, and its hypernym."""
    world = lexgraft.open(starter_build).to_owlready(around="apple").world
    ids = company["id"], company["edges"][0]["target"]
    return [world[f"https://lexgraft.example/synset/{one}"] for one in ids]


def test_owlready_gives_the_company_with_its_weight(company, in_owlready):
    query = """SELECT ?weight { ?axiom owl:annotatedSource ??1 ; owl:annotatedTarget ??2 ;
        <https://w3id.org/lexgraft/ontology#weight> ?weight }"""
    ((weight,),) = in_owlready[0].namespace.world.sparql(query, in_owlready)
    assert weight == pytest.approx(company["edges"][0]["weight"], abs=1e-3)


def test_the_class_tree_has_the_company_under_its_hypernym(in_owlready):
    individual, kind = in_owlready
    assert kind in individual.is_a


@pytest.mark.parametrize(
    ("word", "title", "origin"),
    [
        ("python", "Python (programming language)", "wikipedia"),
        ("ruby", "Ruby (programming language)", "wikipedia"),
        ("kernel", "Kernel (operating system)", "wikipedia"),
        ("java", "Java (programming language)", "wordnet"),
        ("mercury", "Mercury (planet)", "wordnet"),
        ("mercury", "Mercury (element)", "wordnet"),
        ("mercury", "Mercury (mythology)", "wordnet"),
    ],
)
def test_missing_senses_are_added_and_known_ones_matched(starter_build, word, title, origin):
    senses = lexgraft.open(starter_build).show(word)
    assert [sense["origin"] for sense in senses if sense["title"] == title] == [origin]
