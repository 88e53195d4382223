"""Builds that are stopped halfway go on to the same bytes as one that never was."""

import hashlib
import os
import shutil
import signal

from command import run, start
from pipeline.projects import STEPS, manifest, steps_run, stray_steps

import lexgraft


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


def test_kill_with_a_cold_cache(small_build, small_wordnet, tmp_path, monkeypatch):
    out = tmp_path / "out"
    arguments = ("build", "--wordnet", small_wordnet, "--out", out)
    monkeypatch.setenv("LEXGRAFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    assert stopped(arguments, signal.SIGKILL, "relations")[1] == -signal.SIGKILL
    assert "holds an unfinished build" in run("show", "apple", "--graph", out, status=1).stderr

    resumed = steps_run(run(*arguments).stderr)
    assert "report" in resumed and set(resumed) <= set(STEPS[5:])
    assert not stray_steps(out)
    assert digests(out) == digests(small_build)
    for name in ("all.owl", "all.ttl", "all.nt"):
        run("export", tmp_path / name, "--graph", out)
        lexgraft.open(small_build).export(tmp_path / f"other-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"other-{name}").read_bytes()


def test_ctrl_c_over_an_older_build(project, small_build, small_wordnet, tmp_path, monkeypatch):
    before = manifest(project.out)
    wordnet = shutil.copytree(small_wordnet, tmp_path / small_wordnet.name)
    arguments = ("build", "--wordnet", wordnet, "--out", project.out)
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    monkeypatch.setenv("POLARS_MAX_THREADS", "1")
    said, status = stopped(arguments, signal.SIGINT, "senses")
    assert status != 0 and "Aborted" in said and "Traceback" not in said
    assert manifest(project.out) == before
    assert lexgraft.open(project.out).show("apple")

    assert set(steps_run(run(*arguments).stderr)) <= set(STEPS[3:])
    assert digests(project.out) == digests(small_build)
