"""A second build does just the steps that a change touches."""

import os

import pytest
from pipeline.projects import PAGES, SOURCES, steps_from, stray_steps
from sources.wiki_files import dump_xml, json_lines, saved
from wordnet_cutting import cut_wordnet, senses_of

from lexgraft.pipeline import fingerprints, running
from lexgraft.pipeline.inputs import gather_inputs
from lexgraft.pipeline.recipe import load_recipe
from lexgraft.pipeline.steps.order import steps_of

pytestmark = pytest.mark.slow  # they make several builds


def test_nothing_runs_when_sources_were_only_moved_or_touched(project):
    (project.folder / "wiki.xml").touch()
    assert project.rerun() == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ('base = "https://example.org/"', ["store", "report"]),
        ("[relations]\nmin_confidence = 0.9", steps_from("relations", but="works")),
        ("[senses]\nmin_confidence = 0.6", steps_from("senses", but="vectors")),
        ("glosses = true", steps_from("index", but="taxonomy")),
    ],
)
def test_a_setting_reruns_what_depends_on_it(project, change, expected):
    assert project.rerun(change) == expected
    assert not stray_steps(project.out)


def test_an_edit_that_keeps_size_and_date_is_noticed(project):
    project.build()
    dump = project.folder / "wiki.xml"
    before = dump.stat()
    dump.write_bytes(dump_xml(PAGES).replace(b"American", b"Canadian"))
    os.utime(dump, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.rerun() == steps_from("pages", but="taxonomy")


def test_another_wordnet_keeps_the_pages_and_the_index(project):
    other = cut_wordnet(project.folder / "other", senses_of(["apple", "company"], "n"))
    assert project.rerun(wordnet=other) == ["lexicon", *steps_from("taxonomy")]


def test_names_that_reach_the_tables_count_as_input(project):
    """A text file's name is its title, a folder's can tell the wiki, and a PDF's is noted."""
    saved(project.folder / "notes.txt", b"The apple is a fruit.")
    (project.folder / "texts").mkdir()
    (project.folder / "texts/a.txt").symlink_to("../notes.txt")
    for wiki in ("enwiki-2020", "simplewiki-2020"):
        saved(project.folder / wiki / "a.jsonl", json_lines({"title": "A", "text": "An apple."}))
    sources = SOURCES.replace("wiki.xml", "enwiki-2020/a.jsonl") + 'corpus = "texts"\n'

    def pages_key(text):
        recipe = load_recipe(project.recipe(sources=text))
        return running._folder_names(steps_of(recipe), gather_inputs(recipe, project.out))["pages"]

    keys = {pages_key(sources), pages_key(sources.replace("enwiki", "simplewiki"))}
    (project.folder / "texts/a.txt").rename(project.folder / "texts/b.txt")
    keys.add(pages_key(sources))
    saved(project.folder / "texts/c.odt", b"")
    assert len(keys | {pages_key(sources)}) == 4


def test_an_untouched_file_is_not_read_again(tmp_path, monkeypatch):
    files = [saved(tmp_path / name, name.encode()) for name in "ab"]
    first = fingerprints.checksums(files)
    monkeypatch.setattr(fingerprints, "sha256", lambda file: "read again")
    files[1].write_bytes(b"longer")
    assert fingerprints.checksums(files) == [first[0], "read again"]
