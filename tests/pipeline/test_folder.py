"""The build folder stays usable, and nothing else is written over."""

import shutil

import pytest
from command import run
from pipeline.projects import PAGES, manifest, new_senses, step, stray_steps
from sources.wiki_files import dump_xml, saved

import lexgraft
from lexgraft.core.errors import BuildError, InputError
from lexgraft.pipeline.folder import claim


def test_failed_builds_leave_the_old_one_and_do_not_pile_up(project, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    before = manifest(project.out)
    monkeypatch.setattr("lexgraft.senses.grafting.graft_senses", full_disk)
    for attempt in "ab":
        saved(project.folder / "wiki.xml", dump_xml(PAGES | {"More": f"Text {attempt}."}))
        with pytest.raises(BuildError, match="is full"):
            project.build()
    assert manifest(project.out) == before
    assert sorted(name.split("-")[0] for name in stray_steps(project.out)) == [
        "index",
        "items",
        "pages",
    ]
    with lexgraft.open(project.out) as ontology:
        assert "Apple Inc." in new_senses(ontology, "apple")
        assert ontology.query("senses", word="apple")


def test_a_bad_list_of_terms_fails_before_any_step(project):
    saved(project.folder / "terms.csv", b"lemma,definition\nwidget,\n")
    saved(project.folder / "wiki.xml", dump_xml(PAGES | {"More": "Text."}))
    with pytest.raises(InputError, match=r"terms\.csv, line 2: the definition is empty"):
        project.build('terms = "terms.csv"')
    assert not stray_steps(project.out)


def test_the_summary_tells_of_files_that_were_not_read(project):
    saved(project.folder / "texts/a.txt", b"The apple is a fruit.")
    saved(project.folder / "texts/b.odt", b"%PDF")
    [warning] = project.build('corpus = "texts"').summary.skipped
    assert warning == "Files skipped: no format that can be read (1, such as b.odt)."


def test_the_summary_tells_of_listed_words_that_match_nothing(project):
    summary = project.build(words=saved(project.folder / "words.txt", b"Apple\npyhton\n")).summary
    assert "The build has no sense of 1 of the listed words: pyhton." in summary.warnings()


def test_a_cut_off_dump_leaves_the_old_build(project):
    saved(project.folder / "wiki.xml", dump_xml(PAGES)[:-200])
    with pytest.raises(InputError, match=r"wiki\.xml"):
        project.build()
    assert not stray_steps(project.out)
    assert lexgraft.open(project.out).show("apple")


def test_a_second_build_is_turned_away_while_readers_go_on(project):
    with claim(project.out):
        refused = run("build", project.recipe(), "--out", project.out, status=1)
        assert lexgraft.open(project.out).show("apple")
    assert "another build is writing" in refused.stderr
    assert project.rerun() == []


def test_an_open_ontology_follows_a_rebuild(project):
    with lexgraft.open(project.out) as ontology:
        ontology.query("senses", word="apple")
        project.build('base = "https://example.org/"')
        assert "https://example.org/" in str(ontology.query("senses", word="apple"))


@pytest.mark.parametrize(
    ("out", "cause"),
    [("wordnet", "holds other files"), ("wiki.xml", "is a file"), ("wiki.xml/a/b", "is a file")],
)
def test_other_files_are_left_alone(project, out, cause):
    project.recipe()
    before = sorted(project.folder.rglob("*"))
    with pytest.raises(BuildError, match=cause):
        project.build(out=project.folder / out)
    assert sorted(project.folder.rglob("*")) == before


def test_a_build_does_not_go_inside_its_own_source(project):
    with pytest.raises(BuildError, match="lies inside the source"):
        project.build(corpus=project.folder)


def test_a_build_does_not_delete_its_own_source(project):
    with pytest.raises(BuildError, match="would delete the source"):
        project.build(corpus=step(project.out, "pages") / "text")


def test_steps_may_lie_elsewhere_among_other_files(project):
    (project.out / "steps").symlink_to((project.out / "steps").rename(project.folder / "disk"))
    photo = saved(project.folder / "disk/photos-2020/a.jpg", b"")
    works = step(project.out, "works")
    works.symlink_to(works.rename(project.folder / "works"))
    for name in ("works", "report"):
        (step(project.out, name) / "contents.json").unlink()
    saved(step(project.out, "usage") / "._usage.parquet", b"as macOS leaves them")
    assert project.rerun() == ["works", "report"] and photo.exists()


def test_links_that_lead_nowhere_and_names_that_are_no_text(project):
    (loop := project.folder / "loop").symlink_to("loop")
    with pytest.raises(BuildError, match="a link that leads nowhere"):
        project.build(out=loop / "out")
    with pytest.raises(InputError, match="no such file"):
        project.build(corpus=loop)
    for attempt in (lambda out: project.build(out=out), lexgraft.open):
        with pytest.raises(BuildError, match="must be UTF-8"):
            attempt(project.folder / "caf\udce9")


def test_a_tilde_that_no_shell_expanded_is_a_name(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("HOME", str(project.folder / "home"))
    shutil.rmtree(step(project.out, "report"))
    project.out.rename("~")
    assert project.rerun(out="~") == ["report"]


def test_a_mistyped_source_leaves_no_folder(project):
    with pytest.raises(InputError, match="nowhere: there is no such file"):
        project.build(wikipedia="nowhere", out=project.folder / "new")
    assert not (project.folder / "new").exists()


def test_a_newer_format_is_neither_read_nor_replaced(project):
    (project.out / "build.json").write_text('{"format": 3}')
    for attempt in (project.build, lambda: lexgraft.open(project.out)):
        with pytest.raises(BuildError, match=r"has format 3.*Upgrade"):
            attempt()
    assert manifest(project.out) == {"format": 3}


def test_a_moved_build_answers_without_its_sources(project, tmp_path):
    moved = project.out.rename(tmp_path / "Zoë's [best] build*")
    shutil.rmtree(project.folder)
    with lexgraft.open(moved) as ontology:
        assert "Apple Inc." in [row["label"] for row in ontology.query("senses", word="apple")]
        assert "Apple Inc." in new_senses(ontology, "apple")
        assert ontology.export(tmp_path / "all.ttl").synsets > 3


def test_the_manifest_records_format_sources_and_settings(project):
    recorded = manifest(project.out)
    assert recorded["format"] == 2
    assert [(one["kind"], one["name"]) for one in recorded["sources"]] == [
        ("wordnet", "wordnet"),
        ("wikipedia", "wiki.xml"),
    ]
    assert recorded["settings"]["sample"] and len(recorded["model"]["sha256"]) == 64
