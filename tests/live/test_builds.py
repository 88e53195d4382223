import json
import re
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest
import requests
from command import run
from live.stand_ins import InfiniGram, Reply
from live.texts import DOCUMENTS, PAGES
from pipeline.projects import new_senses, step
from sources.wiki_files import dump_xml, saved

import lexgraft
from lexgraft.core.errors import DownloadError, InputError
from lexgraft.core.history import SENSE_HISTORY
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.running import run_build

FRUIT = "07739125-n"
DATED = r", \d{4}-\d\d-\d\d"


@pytest.fixture
def build(tmp_path, wordnet, pauses):
    """Build a recipe, or the text of one, for the word apple."""
    (words := tmp_path / "words.txt").write_text("Apple\nnonesuch\n")

    def built(recipe, **options):
        if "[" in recipe:
            (tmp_path / "recipe.toml").write_text(recipe)
            recipe = tmp_path / "recipe.toml"
        usual = {"wordnet": wordnet, "words": words, "out": tmp_path / "out"}
        return lexgraft.build(recipe, **usual | options)

    return built


@pytest.fixture
def dump(tmp_path):
    return saved(tmp_path / "wiki.xml", dump_xml(PAGES))


@pytest.fixture
def web(server, monkeypatch):
    server.answer = InfiniGram(DOCUMENTS)
    monkeypatch.setenv("LEXGRAFT_INFINIGRAM", server.url)
    return server


def table(ontology, name):
    return pl.read_parquet(step(ontology.folder, name) / f"{name}.parquet")


def weighed_by(ontology, name):
    return table(ontology, "weights").filter(pl.col("evidence").str.contains(f"^{name}{DATED}"))


def ran(caplog):
    return [line for line in caplog.messages if re.match(r"\[\d+/(?!.*unchanged)", line)]


def test_a_service_hears_only_the_listed_words_and_the_wordnets(build, web, tmp_path):
    terms = "lemma,definition\nZorblax,a kind of apple that is grown in an orchard\n"
    saved(tmp_path / "terms.csv", terms.encode())
    secret = "'''Quuxware''' is a company that sells apple cider."
    saved(tmp_path / "wiki.xml", dump_xml(PAGES | {"Quuxware": secret}))
    saved(tmp_path / "notes.txt", b"Each Zorblax is an apple. Quuxware sells the apple. " * 9)
    sources = 'wikipedia = "wiki.xml"\ncorpus = "notes.txt"\nterms = "terms.csv"\nsample = true'
    ontology = build(f"{sources}\n[web]")
    assert ontology.show("zorblax")[0]["edges"][0]["target_lemmas"][0].startswith("apple")
    heard = "".join(request.body for request in web.requests).lower()
    assert "edible fruit" in heard and "zorb" not in heard and "quux" not in heard


@pytest.mark.server
def test_the_web_weighs_the_words_on_top_of_a_local_build(build, dump, web, caplog, tmp_path):
    local = build("starter", wikipedia=dump, words=None)
    kept, before = step(local.folder, "senses"), table(local, "usage")
    company = new_senses(local, "apple").get("Apple Inc.")

    web.faults = [None] * 9 + [Reply("Gone", 410)]
    with pytest.raises(DownloadError, match=r"HTTP 410.*build again"):
        build("web", wikipedia=dump)
    assert re.search(r"about 2 words: some [\d,]+ requests, or \d+ \w+ at 60 a minute", caplog.text)
    ontology = build("web", wikipedia=dump)
    asked = [request.body for request in web.requests if "search_docs" not in request.body]
    assert len(asked) - len(set(asked)) <= 1  # only the one that failed
    assert "mercury" not in "".join(asked) and ontology.summary.unknown_words == ["nonesuch"]

    assert step(ontology.folder, "senses") == kept
    assert new_senses(ontology, "apple").get("Apple Inc.") == company
    assert set(table(ontology, "usage").join(before, before.columns, "anti")["word"]) == {"apple"}
    edges = pl.read_parquet(step(ontology.folder, "lexicon") / "edges.parquet")
    weighed = weighed_by(ontology, "infini-gram v4_rpj_llama_s4").join(edges, "id")
    assert weighed.filter(source=FRUIT, relation="hypernym", target="07705931-n")["passages"][0] > 1
    # The service cannot tell "eating apple" with "apple" from "eating apple" alone.
    nested = edges.filter(source=FRUIT, target="07739506-n").join(table(ontology, "weights"), "id")
    assert nested["evidence"].to_list() == ["wiki.xml"]
    assert table(ontology, "weights")["passages"].is_finite().all()

    web.answer = lambda request: Reply("Down", 503)
    sent = len(web.requests)
    again = build("web", wikipedia=dump, out=tmp_path / "again")
    assert table(again, "weights").equals(table(ontology, "weights")) and len(web.requests) == sent

    with pytest.raises(DownloadError, match="HTTP 503"):
        build("web", wikipedia=dump, refresh=True)
    caplog.clear()
    build("web", wikipedia=dump)
    assert not ran(caplog) and "Asking" not in caplog.text

    web.answer = InfiniGram(DOCUMENTS * 2)
    fresh = weighed_by(build("web", wikipedia=dump, refresh=True), "infini-gram.*")
    assert fresh["text_passages"][0] // weighed["text_passages"][0] == 2


@pytest.mark.server
def test_a_service_is_no_part_of_a_history_and_keeps_a_curators_word(build, dump, web, tmp_path):
    firms = [f"Apple, the company, designs computers for {n} shops." for n in range(200)]
    web.answer = InfiniGram([*DOCUMENTS, *firms])
    lines = (json.dumps({"title": text, "text": text}) for text in DOCUMENTS[:35])
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    recipe = 'wikipedia = "wiki.xml"\ncorpus = "texts.jsonl"\nsample = true\n'
    dates = '[[snapshots]]\ndate = "2015"\ncorpus = ["wiki.xml", "texts.jsonl"]\n'
    dates += '[[snapshots]]\ndate = "2025"\n[web]'
    build(recipe + dates).review(tmp_path / "review.csv")
    sheet = pl.read_csv(tmp_path / "review.csv", infer_schema=False)
    sheet.with_columns(decision=pl.lit("accept")).write_csv(tmp_path / "review.csv")
    ontology = build(f'{recipe}review = "review.csv"\n{dates}')

    assert ontology.summary.decisions == len(sheet) > 0 and len(weighed_by(ontology, "infini.*"))
    company = {"word": "apple", "synset": new_senses(ontology, "apple")["Apple Inc."]}
    assert table(ontology, "usage").filter(**company)["usage"][0] > 0.5
    dated = pl.read_parquet(SENSE_HISTORY.path(step(ontology.folder, "history"))).filter(**company)
    assert dated["trend"].to_list() == ["steady", None] and dated["usage"].max() < 0.25


@pytest.mark.server
def test_a_wiki_extends_and_weighs_the_words(build, wiki, server, monkeypatch, tmp_path, wordnet):
    server.answer = lambda request: {"items": [{"views": 9000 if "Inc" in request.path else 1}]}
    monkeypatch.setenv("LEXGRAFT_WIKI", wiki)
    monkeypatch.setenv("LEXGRAFT_VIEWS", server.url)
    monkeypatch.setenv("LEXGRAFT_CONTACT", "me@example.org")
    (words := tmp_path / "two.txt").write_text("apple\nmercury")

    def company_usage(ontology):
        return next(one["usage"] for one in ontology.show("apple") if one["title"] == "Apple Inc.")

    unviewed = company_usage(build("glosses = true\n[live]\nviews = false", words=words))
    assert not server.requests
    ontology = build("live", words=words)
    assert company_usage(ontology) > 1.1 * unviewed
    assert "Mercury (planet)" in [sense["title"] for sense in ontology.show("mercury")]
    assert weighed_by(ontology, "127.0.0.1")["passages"].max() > 0.5

    # An unchanged rebuild loads nothing that could ask.
    shutil.copytree(tmp_path / "answers", tmp_path / "cache/answers")
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path / "cache"))
    script = (
        "import sys, lexgraft; wordnet, words, out = sys.argv[1:];"
        "lexgraft.build('live', wordnet=wordnet, words=words, out=out);"
        "print({'numba', 'requests', 'onnxruntime'} & sys.modules.keys())"
    )
    command = [sys.executable, "-c", script, wordnet, words, ontology.folder]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "set()\n"

    on_top = build("live", wikipedia=saved(tmp_path / "wiki.xml", dump_xml(PAGES)))
    sources = json.loads((on_top.folder / "build.json").read_bytes())["sources"]
    assert [one["name"] for one in sources if one["kind"] == "wikipedia"] == ["wiki.xml"]
    assert len(weighed_by(on_top, "127.0.0.1"))


@pytest.mark.server
def test_opensearch_stands_for_the_text_and_its_login_stays_secret(
    build, dump, opensearch, server, monkeypatch, tmp_path, caplog
):
    def forward(request):
        assert request.headers["Authorization"].startswith("Basic ")
        kind = {"Content-Type": "application/json"}
        url = opensearch + request.path
        reply = requests.request(request.method, url, data=request.body.encode(), headers=kind)
        return Reply(reply.text, reply.status_code)

    server.answer = forward
    monkeypatch.setenv("LEXGRAFT_OPENSEARCH", server.url)
    monkeypatch.setenv("LEXGRAFT_OPENSEARCH_LOGIN", "reader7:open-sesame")
    recipe = f'[opensearch]\nindex = "test-{uuid.uuid4()}"\nload = "wiki.xml"'
    remote = build(recipe, words=None)
    local = build("starter", corpus=dump, words=None, out=tmp_path / "local")
    weights = weighed_by(remote, "OpenSearch test-.*")
    # The two draw different samples, so their counts are shared among the senses differently.
    seen, expected = (
        rows.filter(pl.col("passages") > 0).select("id", "text_passages").rows()
        for rows in (weights, table(local, "weights"))
    )
    assert seen == expected != []

    sent = len(server.requests)
    caplog.clear()
    build(recipe, words=None)
    assert not ran(caplog) and len(server.requests) == sent
    assert 0 < len(weighed_by(build(recipe), "OpenSearch test-.*")) < len(weights)
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    assert not [path for path in files if re.search(b"reader7|sesame", path.read_bytes())]


@pytest.mark.parametrize(
    ("recipe", "options", "cause"),
    [
        ("live", {}, "--contact"),
        ("live", {"contact": "me"}, "--contact"),
        ("live", {"contact": "me@example.org\nX: y"}, "one line"),
        ("live", {"contact": "me@example.org", "words": None}, "--words FILE"),
        ("web", {"words": None, "refresh": True}, "--words FILE"),
        ("starter", {"refresh": True}, "asks no service"),
        ('[[snapshots]]\ndate = "2015"\n[opensearch]\nindex = "a"', {"words": None}, "snapshots"),
    ],
)
def test_what_a_service_needs_is_asked_for_first(build, tmp_path, recipe, options, cause):
    with pytest.raises(InputError, match=cause):
        build(recipe, **options)
    assert not (tmp_path / "out").exists()


def test_a_mirror_is_told_the_contact(build, server, monkeypatch):
    server.answer = lambda request: Reply("", 403)
    monkeypatch.setenv("LEXGRAFT_MIRROR", server.url)
    with pytest.raises(DownloadError, match="HTTP 403"):
        build('[download]\nwiki = "absentwiki"', contact="me@example.org")
    assert "(me@example.org)" in server.requests[0].headers["User-Agent"]


def test_the_command_passes_the_contact_on_and_names_a_refusal(server, tmp_path):
    server.faults = [Reply("<html>Later</html>", 429, [("Retry-After", "3600")])]
    (tmp_path / "words.txt").write_text("apple")
    arguments = ("--words", "words.txt", "--contact", "me@example.org", "--refresh")
    done = run("build", "live", *arguments, cwd=tmp_path, status=1, LEXGRAFT_WIKI=server.url)
    assert "HTTP 429" in done.stderr
    assert "(me@example.org)" in server.requests[0].headers["User-Agent"]


@pytest.mark.parametrize(
    ("recipe", "key", "variable"),
    [
        ('[opensearch]\nindex = "a"', "url", "LEXGRAFT_OPENSEARCH"),
        ('[download]\nwiki = "absentwiki"', "mirror", "LEXGRAFT_MIRROR"),
    ],
)
def test_a_login_in_an_address_is_refused_and_not_shown(
    build, server, monkeypatch, recipe, key, variable
):
    address = server.url.replace("//", "//reader:open-sesame@")
    monkeypatch.setenv(variable, address)
    for line in (f'{key} = "{address}"', f'{key} = ["{address}"]', ""):
        with pytest.raises(InputError, match="must be") as raised:
            build(f"{recipe}\n{line}")
        assert "sesame" not in str(raised.value)


def test_the_manuals_new_source_weighs_edges(server, wordnet, tmp_path):
    def search(request):
        phrases = json.loads(request.body)["phrases"]
        hits = [text for text in DOCUMENTS if all(one in text.lower() for one in phrases)]
        return {"total": len(hits), "hits": [{"title": text, "text": text} for text in hits]}

    server.answer = search
    page = (Path(__file__).parents[2] / "docs/adding-a-source.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example := {"__name__": __name__})

    @dataclass(frozen=True)
    class Extended(Recipe):
        library: object = None

    (words := tmp_path / "words.txt").write_text("apple")
    library = example["Library"](url=server.url, per_minute=10**9)
    run_build(Extended(wordnet=str(wordnet), words=words, library=library), tmp_path / "out")
    assert weighed_by(lexgraft.open(tmp_path / "out"), "127.0.0.1")["passages"].max() > 1
