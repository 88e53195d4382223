"""Builds that are stopped halfway go on to the same bytes as one that never was."""

import hashlib
import os
import shutil
import signal
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from command import run, start
from pipeline.projects import STEPS, manifest, steps_from, steps_run, stray_steps
from pyoxigraph import Store

import lexgraft
from lexgraft.core.errors import BuildError
from lexgraft.core.tables import Table
from lexgraft.pipeline.folder import Workspace


def stopped(arguments, how, at_step):
    with start(*arguments) as process:
        heading = f"[{STEPS.index(at_step) + 1}/"
        assert any(line.startswith(heading) for line in process.stderr)
        os.killpg(process.pid, how)
        return process.stderr.read(), process.wait()


def digests(folder):
    """The store's own files vary, so its contents are compared through the exports."""
    files = [path for path in folder.rglob("*") if path.is_file() and "store-" not in str(path)]
    return {
        path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest()
        for path in files
        if path.name != "build.json"
    }


@pytest.mark.slow
def test_kill_with_a_cold_cache(small_build, small_wordnet, tmp_path, monkeypatch):
    out = tmp_path / "out"
    arguments = ("build", "--wordnet", small_wordnet, "--out", out)
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    assert stopped(arguments, signal.SIGKILL, "relations")[1] == -signal.SIGKILL
    assert "holds an unfinished build" in run("show", "apple", "--graph", out, status=1).stderr

    resumed = steps_run(run(*arguments).stderr)
    assert "report" in resumed and set(resumed) <= set(steps_from("vectors"))
    assert not stray_steps(out)
    assert digests(out) == digests(small_build)
    for name in ("all.owl", "all.ttl", "all.nt"):
        run("export", tmp_path / name, "--graph", out)
        lexgraft.open(small_build).export(tmp_path / f"other-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"other-{name}").read_bytes()


@pytest.mark.slow
def test_ctrl_c_over_an_older_build(project, small_build, small_wordnet, tmp_path, monkeypatch):
    before = manifest(project.out)
    wordnet = shutil.copytree(small_wordnet, tmp_path / small_wordnet.name)
    arguments = ("build", "starter", "--wordnet", wordnet, "--out", project.out)
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    monkeypatch.setenv("POLARS_MAX_THREADS", "1")
    said, status = stopped(arguments, signal.SIGINT, "senses")
    assert status != 0 and "Aborted" in said and "Traceback" not in said
    assert manifest(project.out) == before
    assert lexgraft.open(project.out).show("apple")

    assert set(steps_run(run(*arguments).stderr)) <= set(steps_from("senses"))
    assert digests(project.out) == digests(small_build)


@pytest.mark.slow
def test_a_kill_at_each_step_leaves_the_older_build(project):
    before = manifest(project.out)
    recipe = project.recipe("glosses = true\ndisambiguation_templates = 'Other'\n")
    other = shutil.copytree(project.folder / "wordnet", project.folder / "other")
    arguments = ("build", recipe, "--wordnet", other, "--out")
    for step in STEPS:
        assert stopped((*arguments, project.out), signal.SIGKILL, step)[1] == -signal.SIGKILL
        assert manifest(project.out) == before
        assert lexgraft.open(project.out).show("apple")
    for out in (project.out, project.folder / "unbroken"):
        run(*arguments, out)
    assert digests(project.out) == digests(project.folder / "unbroken")


def test_a_full_disk_is_named_and_loses_nothing(project, need, monkeypatch):
    before, full = manifest(project.out), need(Path("/dev/full"), "Linux's full device")
    change, place = "[relations]\nmin_confidence = 0.9", Table.path
    with monkeypatch.context() as patch, pytest.raises(BuildError, match="is full"):
        patch.setattr(
            Table, "path", lambda table, at: full if "unfinished" in at.name else place(table, at)
        )
        project.build(change)
    assert manifest(project.out) == before
    assert project.rerun(change)[0] == "relations"


def test_a_full_disk_is_named_where_a_library_does_not_say_so(tmp_path, monkeypatch):
    def write(folder):
        raise OSError("32640 requested and 12256 written")

    with pytest.raises(OSError, match="requested"):
        Workspace(tmp_path).make("a", write)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with pytest.raises(BuildError, match="is full"):
        Workspace(tmp_path).make("a", write)


def test_a_step_can_run_again_while_its_failed_store_is_still_open(tmp_path):
    stores = []

    def write(folder):
        stores.append(Store(folder))
        raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            Workspace(tmp_path).make("a", write)


def test_no_network_for_the_model_is_named_before_anything_is_written(project):
    with socket.socket() as silent:  # ours, and it accepts no connection
        silent.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}", "LEXGRAFT_MODEL": ""}
        cache = dict.fromkeys(("HF_HOME", "HF_HUB_CACHE"), str(project.folder / "hub"))
        out = project.folder / "new"
        done = run("build", project.recipe(), "--out", out, status=1, **hub, **cache)
    assert "LEXGRAFT_MODEL" in done.stderr and not out.exists()
