"""What a build makes of unusual sources, and of a recipe's own words, terms and ids."""

import bz2
import hashlib
import shutil
import threading

import pytest
from command import run
from lxml import html
from pipeline.projects import COMPANY, PAGES, SOURCES, manifest, new_senses, step
from sources.test_download import Mirror
from sources.wiki_files import dump_xml, saved
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.core.errors import BuildError, InputError, NotFoundError

pytestmark = pytest.mark.slow  # they make several builds


def on_the_starter(project, **sources):
    return lexgraft.build(wordnet=project.folder / "wordnet", out=project.out, **sources)


def test_given_pages_replace_the_sample(project):
    ontology = on_the_starter(project, wikipedia=project.folder / "wiki.xml")
    assert (ontology.summary.sample, ontology.summary.articles) == (False, 3)
    assert [one["name"] for one in manifest(project.out)["sources"]] == ["wordnet", "wiki.xml"]
    assert "sample" not in ontology.report.read_text(encoding="utf-8")


def test_a_corpus_alone_gives_weights_and_no_senses(project):
    text = saved(project.folder / "texts/a.txt", b"The apple is an edible fruit.")
    summary = on_the_starter(project, corpus=text.parent).summary
    assert (summary.sample, summary.new_synsets) == (False, 0)
    assert 0 < summary.edges_with_evidence < summary.edges
    assert summary.warnings() == ["No Wikipedia article was read, so none could add a sense."]


def test_an_empty_corpus_is_refused(project):
    with pytest.raises(InputError, match=r"empty\.txt: this corpus holds no running text"):
        on_the_starter(project, corpus=saved(project.folder / "empty.txt", b""))


def test_a_build_without_text_says_so(project):
    talk = dump_xml({"Talk:A": "Hello."}).replace(b"<ns>0", b"<ns>1")
    ontology = on_the_starter(project, wikipedia=saved(project.folder / "talk.xml", talk))
    assert len(ontology.summary.warnings()) == 2
    assert "No edge was seen in the text" in ontology.report.read_text(encoding="utf-8")
    edges = ontology.show("apple")[0]["edges"]
    assert {(edge["passages"], edge["support"]) for edge in edges} == {(0, 0)}


def test_a_wordnet_of_three_synsets(project):
    three = cut_wordnet(project.folder / "three", senses_of(["physical object"]))
    with project.build(wordnet=three) as ontology:
        assert ontology.summary.synsets == 3
        assert len(ontology.query("ancestors", word="physical object")) == 2
        assert ontology.place("pebble", "a small physical object")["target"]


def test_a_word_list_limits_the_new_senses(project):
    assert new_senses(lexgraft.open(project.out), "python")
    ontology = project.build(words=saved(project.folder / "words.txt", b"Apple\nquince\n"))
    assert "Apple Inc." in new_senses(ontology, "apple")
    assert not new_senses(ontology, "python")
    assert "quince" in ontology.report.read_text(encoding="utf-8")


def test_own_terms_are_grafted_and_stay_text_in_the_report(project):
    definition = "an apple that is grown for <script>alert(1)</script> & cider"
    saved(project.folder / "terms.csv", f"lemma,definition\n<b>kingston,{definition}\n".encode())
    with pytest.raises(NotFoundError):
        lexgraft.open(project.out).show("<b>kingston")
    ontology = project.build('terms = "terms.csv"')
    (sense,) = ontology.show("<b>kingston")
    assert (sense["origin"], sense["definition"]) == ("user", definition)
    assert sense["edges"][0]["relation"].endswith("hypernym")
    report = html.parse(ontology.report)
    assert {"<b>kingston", definition} <= set(report.xpath("//td/text()"))
    assert not report.xpath("//script | //b")


@pytest.mark.parametrize("earlier", ["out", "archive"])
def test_ids_outlast_a_change_of_title(project, earlier):
    old_id = new_senses(lexgraft.open(project.out), "apple")["Apple Inc."]
    archive = shutil.copytree(project.out, project.folder / "archive")
    shutil.rmtree(step(archive, "store"))  # the bulk of a build, and not needed for its ids
    pages = {
        title: text.replace("[[Apple Inc.]]", "[[Apple (company)]]")
        for title, text in PAGES.items()
    }
    pages |= {"Apple (company)": COMPANY, "Apple Inc.": "#REDIRECT [[Apple (company)]]"}
    saved(project.folder / "wiki.xml", dump_xml(pages))
    ontology = project.build(f'keep_ids = "{earlier}"')
    assert new_senses(ontology, "apple") == {"Apple (company)": old_id}


def test_only_a_builds_own_folder_may_lack_ids_to_keep(project):
    shutil.rmtree(project.out)
    with pytest.raises(BuildError, match="elsewhere holds no build"):
        project.build('keep_ids = "elsewhere"')
    assert project.build('keep_ids = "out"').summary.new_synsets


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """Serves a dump of each shipped recipe's wiki. Downloads go to a folder of this test's."""
    body = bz2.compress(dump_xml(PAGES))
    with Mirror() as server:
        for wiki in ("simplewiki", "enwiki"):
            name = f"{wiki}-20260801-pages-articles-multistream.xml.bz2"
            listing = f"{hashlib.sha1(body).hexdigest()}  {name}\n"
            server.files[f"/{wiki}/20260801/{name}"] = body
            server.files[f"/{wiki}/latest/{wiki}-latest-sha1sums.txt"] = listing.encode()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEXGRAFT_MIRROR", server.url)
        monkeypatch.setattr("lexgraft.pipeline.inputs._WIKIMEDIA", f"{server.url}/wikimedia")
        monkeypatch.setattr("lexgraft.pipeline.inputs.cache_folder", tmp_path.joinpath)
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("wiki", ["simplewiki", "enwiki"])
def test_shipped_recipes_download_their_dump_once(project, mirror, wiki):
    mirror.faults = [{"cut": 100}]
    for _ in range(2):
        summary = lexgraft.build(wiki, wordnet=project.folder / "wordnet", out=project.out).summary
    assert (summary.sample, summary.articles) == (False, 3)
    assert len(mirror.ranges()) == 2  # the one that broke off, and its sequel
    assert manifest(project.out)["sources"][1]["name"].startswith(f"{wiki}-20260801")


def test_a_recipes_own_mirror_comes_first(project, mirror):
    with pytest.raises(lexgraft.LexgraftError, match=f"{mirror.url}/own/enwiki"):
        project.build(f'[download]\nwiki = "enwiki"\nmirror = "{mirror.url}/own"', SOURCES)


def test_a_model_that_cannot_be_fetched_is_one_message(project, mirror, tmp_path):
    said = run(
        *("build", project.recipe(), "--out", tmp_path / "new"),
        status=1,
        HF_ENDPOINT=mirror.url,
        HF_HOME=str(tmp_path / "hub"),
        HF_HUB_CACHE=str(tmp_path / "hub"),
        LEXGRAFT_MODEL="",
    ).stderr
    assert "could not fetch the sentence model" in said and "LEXGRAFT_MODEL" in said
    assert not (tmp_path / "new").exists()
