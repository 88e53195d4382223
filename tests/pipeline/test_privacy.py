"""What exports and servers quote, from a build of today and from one of format 1."""

import csv
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command import run
from pipeline.projects import manifest, new_senses
from pipeline.test_review import rows_of, save
from server.running import serving
from sources.wiki_files import dump_xml, json_lines, saved

import lexgraft
from lexgraft.core.files import sha256
from lexgraft.core.locations import BUILDERS
from lexgraft.core.schemas import LINKS, PROPOSALS
from lexgraft.pipeline.folder import open_build

pytestmark = pytest.mark.slow  # they make several builds

RELEASED = "b27f70d"
SECRETS = ("zebrafish", "Merger plan", "Skunkworks", "wiki.example", "Curator One", "ask legal")
KINDS = [
    "a.owl",
    "a.ttl",
    "a.nt",
    "a.nq",
    "a.rdf",
    "a.jsonld",
    "a.xml",
    "a.csv",
    "a.sssom.tsv",
    "a.txt",
]
RECIPE = """
wordnet = "wordnet"
wikipedia = ["wiki.xml", "simplewiki-2020.jsonl", "intranet.xml"]
corpus = ["devwiki-2024", "Merger plan.txt"]
sample = true
glosses = true
"""
SIMPLE = "Android is an operating system that runs on a smartphone with a keyboard."
COMPILER_EDGE = "06573600-n/hypernym/06568978-n"  # a compiler is a kind of program
INTRANET = {
    "Apple (Skunkworks)": "'''Apple''' is a computer program that has a compiler for zebrafish."
}


@pytest.fixture(scope="module")
def released(need, tmp_path_factory):
    """Run the command of the release that wrote format 1."""
    root, folder = Path(__file__).parents[2], tmp_path_factory.mktemp("released")
    packed = subprocess.run(["git", "archive", RELEASED], cwd=root, capture_output=True)
    need(root if packed.returncode == 0 else None, f"the commit {RELEASED}")
    subprocess.run(["tar", "-x"], cwd=folder, input=packed.stdout, check=True)

    def command(*arguments, cwd):
        variables = os.environ | {"PYTHONPATH": str(folder / "src")}
        line = [sys.executable, "-m", "lexgraft", *arguments]
        subprocess.run(line, cwd=cwd, env=variables, check=True, capture_output=True)

    return command


@pytest.fixture(scope="module", params=[2, 1], ids=["today", "format 1"])
def built(request, small_wordnet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    command = request.getfixturevalue("released") if request.param == 1 else run
    shutil.copytree(small_wordnet, folder / "wordnet")
    base = b"Wikipedia</sitename><base>https://en.wikipedia.org/wiki/Main_Page</base>"
    sample = (BUILDERS / "starter-sample.xml").read_bytes()
    saved(folder / "wiki.xml", sample.replace(b"lexgraft sample</sitename>", base))
    simple = {"title": "Android (operating system)", "text": f"{SIMPLE} {'It is old. ' * 90}"}
    saved(folder / "simplewiki-2020.jsonl", json_lines(simple))
    saved(folder / "intranet.xml", dump_xml(INTRANET).replace(b"en.wikipedia.org", b"wiki.example"))
    for name in ("devwiki-2024/Apple Inc..txt", "Merger plan.txt"):
        saved(folder / name, f"For {len(name)} zebrafish we buy products such as cider.".encode())
    saved(folder / "recipe.toml", RECIPE.encode())
    command("build", "recipe.toml", "--out", "out", cwd=folder)
    command("review", "--graph", "out", cwd=folder)
    marks = {"decision": "accept", "curator": "Curator One", "comment": "ask legal"}
    rows = rows_of(folder / "review.csv")
    save(folder / "review.csv", [row | marks for row in rows if row["articles"] == "Apple Inc."])
    saved(folder / "recipe.toml", f'{RECIPE}review = "review.csv"'.encode())
    command("build", "recipe.toml", "--out", "out", cwd=folder)
    assert manifest(folder / "out")["format"] == request.param
    before = {file: sha256(file) for file in (folder / "out").rglob("*") if file.is_file()}
    yield folder / "out"
    assert before == {file: sha256(file) for file in (folder / "out").rglob("*") if file.is_file()}


def told(text):
    return [secret for secret in SECRETS if secret in text]


def test_only_wikipedia_has_its_licence(built):
    licensed = {row["name"] for row in lexgraft.open(built).query("sources") if row["licence"]}
    assert licensed == {"WordNet", "wiki.xml", "simplewiki-2020.jsonl"}


def test_a_snippet_links_to_the_wiki_that_it_is_from(built):
    query = "SELECT ?text ?page { ?snippet lg:text ?text ; lg:page ?page }"
    pages = {row["page"] for row in lexgraft.open(built).query(query) if row["text"][:-1] in SIMPLE}
    assert pages == {"https://simple.wikipedia.org/wiki/Android_(operating_system)"}


def test_exports_quote_own_text_only_if_asked(built, tmp_path):
    ontology = lexgraft.open(built)
    for name in KINDS:
        ontology.export(tmp_path / name)
        assert told((tmp_path / name).read_text("utf-8")) == [], name
    public = (tmp_path / "a.nt").read_text("utf-8")
    assert SIMPLE[:-1] in public and new_senses(ontology, "apple")["Apple (Skunkworks)"] in public
    assert "--quote-own-text" in run("export", tmp_path / "b.nt", "--graph", built).stderr
    run("export", tmp_path / "b.nt", "--graph", built, "--quote-own-text")
    assert told((tmp_path / "b.nt").read_text("utf-8")) == list(SECRETS)


@pytest.mark.parametrize(
    ("options", "is_quoted"),
    [([], True), (["--public"], False), (["--public", "--quote-own-text"], True)],
    ids=str,
)
def test_a_public_server_quotes_it_only_if_asked(built, options, is_quoted):
    own = new_senses(lexgraft.open(built), "apple")["Apple (Skunkworks)"]
    with serving(built, *options) as site:
        triples = site.ask("SELECT ?o { ?s ?p ?o FILTER(!STRSTARTS(STR(?o), STR(synset:))) }")
        evidence = site.get("/api/edge", q=COMPILER_EDGE)
        answers = [
            evidence,
            site.request("POST", "/api/text", data="The Apple program has a compiler."),
            *(site.get(path, q="apple") for path in ("/api/word", "/")),
            site.get("/api/show", word="apple"),
            site.get(f"/synset/{own}"),
            site.get("/ontology", "text/turtle"),
            site.get("/api/disambiguate", word="apple", text="The Apple program has a compiler."),
            site.get("/api/suggest", query="apple program compiler"),
            site.request(
                "POST",
                "/api/communities",
                json=[{"name": "Apple (Skunkworks)"}, {"name": "compiler"}],
            ),
        ]
    assert all(answer.ok for answer in (triples, *answers))
    assert told(triples.text) == list(SECRETS) * is_quoted
    pages = {one["page"]: one["url"] for one in evidence.json()["pages"]}
    assert ("Apple (Skunkworks)" in pages) == is_quoted != evidence.json()["withheld"]
    assert "https://en.wikipedia.org/wiki/Rust_(programming_language)" in pages.values()
    said = "".join(answer.text for answer in answers)
    assert bool(told(said.replace('"name":"Apple (Skunkworks)"', ""))) == is_quoted


def test_a_rebuild_keeps_its_ids_and_decisions(built, tmp_path):
    folder = shutil.copytree(built.parent, tmp_path / "copy")
    before = new_senses(lexgraft.open(built), "apple")
    ontology = lexgraft.build(folder / "recipe.toml", out=folder / "out")
    tables = open_build(ontology.folder).tables
    after = [
        *tables.read(LINKS)["title", "synset"].rows(),
        *tables.read(PROPOSALS)["title", "id"].rows(),
    ]
    assert len(before) > 1 and before.items() <= set(after)
    if manifest(built)["format"] != 1:  # which gave its senses other lemmas, and proposed none
        assert new_senses(ontology, "apple") == before
    assert (ontology.summary.decisions, ontology.review(folder / "review.csv").decided) == (1, 1)
    assert rows_of(folder / "review.csv")[-1]["status"] == "applied"


def test_csv_quotes_an_iri_with_a_comma(built):
    with serving(built) as site:
        text = site.ask("SELECT * { VALUES (?a ?b ?c) { (<http://x/a,b> 'c\"d' UNDEF) } }").text
    assert list(csv.reader(io.StringIO(text))) == [["a", "b", "c"], ["http://x/a,b", 'c"d', ""]]
