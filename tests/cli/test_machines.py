"""Machines as they are: with no network, nothing to write to, forks and launchers."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import psutil
import pytest
from command import COMMAND
from server.running import RUNAWAY

import lexgraft
from lexgraft.core.sentence_model import sentence_model
from lexgraft.graph.querying.limits import LimitError, Limits, TooSlowError
from lexgraft.graph.store import Graph
from lexgraft.pipeline.folder import open_build

READING = """
lexgraft show apple --picture apple.png
lexgraft show apple --edge "edible fruit"
lexgraft query senses --set word=apple
for name in a.owl a.xml a.txt; do lexgraft export $name; done
lexgraft place e-bike "a bicycle with an electric motor"
lexgraft disambiguate apple "Apple released a new phone."
lexgraft similarity apple fruit
lexgraft relate apple fruit
printf 'name\\napple\\npython\\njava\\n' > names.csv
lexgraft communities names.csv
lexgraft expand "apple pie"
lexgraft suggest "apple pie"
lexgraft diff output/current output/current --report diff.html
lexgraft review
"""
SERVING = """
lexgraft serve --port 8123 &
trap "kill $!" EXIT
ask='from urllib.request import *; install_opener(build_opener(ProxyHandler({})))
urlopen("http://127.0.0.1:8123/api/similarity?word1=fruit&word2=apple")'
for _ in $(seq 60); do python -c "$ask" 2>/dev/null && break; sleep 1; done
python -c "$ask"
sleep 12  # telemetry is sent on a timer
"""


def isolated(script, namespace, folder, **variables):
    """Run a script in a namespace of its own. The variables that switch telemetry off are unset."""
    kept = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    for name in ("CI", "GITHUB_ACTIONS"):  # ONNX Runtime keeps silent under these
        kept.pop(name, None)
    path = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["unshare", "--map-root-user", namespace, "bash", "-euc", script],
        cwd=folder,
        env=kept | path | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


@pytest.fixture
def model_folder(tmp_path):
    model = sentence_model()
    (tmp_path / "model/onnx").mkdir(parents=True)
    (tmp_path / "model/onnx/model_quantized.onnx").symlink_to(model.weights)
    (tmp_path / "model/tokenizer.json").symlink_to(model.tokenizer)
    return tmp_path / "model"


@pytest.mark.server
def test_a_warm_build_and_the_reading_commands_try_no_connection(
    need, small_build, small_wordnet, tmp_path
):
    for program in ("unshare", "ip", "strace"):
        need(shutil.which(program), program)
    hub = {"HF_HUB_CACHE": str(sentence_model().tokenizer.parents[3])}
    (tmp_path / "home").mkdir()
    (tmp_path / "script").write_text(f"lexgraft build --wordnet {small_wordnet}{READING}{SERVING}")
    calls = "connect,sendto,sendmsg,sendmmsg"
    watched = (
        f"ip link set lo up; strace -f --seccomp-bpf -e trace={calls} -o calls bash -eu script"
    )
    isolated(watched, "--net", tmp_path, HOME=str(tmp_path / "home"), **hub)
    sent = [line for line in (tmp_path / "calls").read_text().splitlines() if "AF_INET" in line]
    assert sent and [line for line in sent if "htons(8123)" not in line] == []
    assert not list((tmp_path / "home").rglob("deviceid*"))


@pytest.mark.server
def test_a_read_only_install_with_no_home_answers(need, small_build, model_folder, tmp_path):
    need(shutil.which("unshare"), "unshare")
    for name in ("work/output", "home", "tmp"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "work/output/current").symlink_to(small_build)
    frozen = (Path(lexgraft.__file__).parent, sys.prefix, small_build, tmp_path / "home")
    mounts = "".join(f"mount --bind -o ro {folder} {folder}\n" for folder in frozen)
    isolated(
        f"unset LEXGRAFT_CACHE NUMBA_CACHE_DIR XDG_CACHE_HOME\n{mounts}{READING}",
        "--mount",
        tmp_path / "work",
        HOME=str(tmp_path / "home"),
        TMPDIR=str(tmp_path / "tmp"),
        LEXGRAFT_MODEL=str(model_folder),
    )
    assert (tmp_path / "work/review.csv").exists()


@pytest.mark.parametrize(
    ("before", "asked", "expected"),
    [
        ("", "show('apple')", "answered"),
        ("ontology.show('apple')", "query('senses', word='apple')", "answered"),
        ("ontology.show('apple')", "show('apple')", "spawn"),
        ("ontology.show('apple')", "relate_all([('apple', 'fruit')])", "spawn"),
        ("polars.LazyFrame({'a': [2, 1]}).sort('a').collect()", "show('apple')", "spawn"),
    ],
)
def test_a_forked_process_answers_or_says_what_to_do(small_build, before, asked, expected):
    script = f"""
        import multiprocessing, polars, lexgraft
        ontology = lexgraft.open({str(small_build)!r})
        {before}
        def ask():
            try:
                return ontology.{asked} and "answered"
            except lexgraft.LexgraftError as error:
                return str(error)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply_async(ask).get(30))
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    assert expected in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("limits", "error", "cause"),
    [
        (Limits(20, cpu_seconds=0.2), TooSlowError, "CPU"),
        (Limits(20, memory_mb=15), LimitError, "memory"),
    ],
)
def test_limits_hold_for_a_worker_behind_a_launcher(
    small_build, tmp_path, monkeypatch, limits, error, cause
):
    """A virtual environment's python.exe starts the real one as its child."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    build, others = open_build(small_build), set(psutil.Process().children(recursive=True))
    graph = Graph(build.step("store"), build.base)
    graph.query("ASK {}")
    started = set(psutil.Process().children(recursive=True)) - others
    with pytest.raises(error, match=cause):
        graph.query(RUNAWAY, timeout=limits)
    _, alive = psutil.wait_procs(started, timeout=3)
    assert len(started) == 2 and all(one.status() == psutil.STATUS_ZOMBIE for one in alive)
