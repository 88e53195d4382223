"""No change of code, model or library may leave a stale step."""

import sys
import threading
from pathlib import Path

import grimp
import pytest
from sources.wiki_files import saved

from lexgraft.core.locations import ONTOLOGY
from lexgraft.pipeline import dependencies as module
from lexgraft.pipeline import running
from lexgraft.pipeline.dependencies import GIVING_SETTINGS, PACKAGE, code_digest, dependencies
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.order import steps_of

STEPS = {step.name: dependencies(step.code) for step in steps_of(Recipe(corpus=(Path("a"),)))}
RUNNER = {PACKAGE / f"pipeline/{name}.py" for name in ("running", "checksums", "fingerprints")}


def file_of(name):
    return PACKAGE.parent / f"{name.replace('.', '/')}.py"


def test_every_import_that_a_parser_finds_is_followed():
    graph = grimp.build_graph("lexgraft", cache_dir=None)
    for name in graph.modules:
        imported = set(map(file_of, graph.find_modules_directly_imported_by(name)))
        if file_of(name).exists():
            expected = set(filter(Path.exists, imported)) - GIVING_SETTINGS
            assert expected <= dependencies([file_of(name)]).files, name


@pytest.mark.slow
def test_a_step_depends_on_all_the_code_that_it_runs(project, monkeypatch):
    run, unlisted = running._run, {}

    def traced(step, *arguments):
        called = set()
        for start in (sys.settrace, threading.settrace):
            start(lambda frame, *_: called.add(frame.f_code))
        try:
            run(step, *arguments)
        finally:
            sys.settrace(None)
            threading.settrace(None)
        files = {Path(code.co_filename) for code in called if code.co_name != "<module>"}
        own = {file for file in files if PACKAGE in file.parents}
        unlisted[step.name] = own - dependencies(step.code).files - GIVING_SETTINGS - RUNNER

    monkeypatch.setattr(running, "_run", traced)
    saved(project.folder / "a.txt", b"The company sells an apple to a python.")
    saved(project.folder / "review.csv", b"decision,id\n")
    dates = '[[snapshots]]\ndate = "2015"\ncorpus = "a.txt"\n[[snapshots]]\ndate = "2023"\n'
    project.build(f'corpus = "a.txt"\nreview = "review.csv"\n{dates}', out=project.folder / "new")
    assert len(unlisted) > len(STEPS)
    assert not any(unlisted.values()), unlisted


def test_models_templates_and_the_data_of_libraries_count():
    assert set((PACKAGE / "senses").rglob("*.json")) <= STEPS["senses"].files
    assert set((PACKAGE / "relations").rglob("*.json")) <= STEPS["relations"].files
    assert {*(PACKAGE / "core").rglob("*.html")} <= STEPS["report"].files
    assert ONTOLOGY / "lexgraft.ttl" in STEPS["store"].files
    assert "lemminflect" in STEPS["lexicon"].libraries


def test_the_version_of_every_library_is_known():
    libraries = {name for step in STEPS.values() for name in step.libraries}
    assert [name for name in libraries if module._version(name) is None] == []


def test_the_commands_are_no_part_of_a_step_and_the_store_none_of_an_earlier_one():
    folders = {
        name: {file.parts[len(PACKAGE.parts)] for file in step.files if PACKAGE in file.parents}
        for name, step in STEPS.items()
    }
    assert not set.union(*folders.values()) & {"cli", "api", "server", "training"}
    assert not folders["pages"] & {"graph", "relations"} and "graph" not in folders["senses"]


def test_a_changed_model_changes_the_digest(tmp_path):
    model, code = saved(tmp_path / "models/a.json", b"1"), saved(tmp_path / "a.py", b"")
    before = code_digest([code])
    saved(tmp_path / "__pycache__/a.pyc", b"compiled")
    assert code_digest([tmp_path]) == before
    model.write_bytes(b"2")
    assert code_digest([code]) != before
