import os
import signal
import subprocess
import sys
from itertools import count, islice

import psutil
import pytest

from lexgraft.core import workers
from lexgraft.core.errors import BuildError, InputError
from lexgraft.core.workers import map_shards


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)


@pytest.mark.parametrize("in_python", [False, True])
def test_results_come_in_order_and_few_shards_are_taken_ahead(in_python):
    shards = count()
    results = map_shards(lambda number: (number, os.getpid()), shards, in_python)
    numbers, processes = zip(*islice(results, 50), strict=True)
    results.close()
    assert numbers == tuple(range(50))
    assert next(shards) <= 55
    assert (os.getpid() not in processes) == in_python


def test_an_error_comes_back_from_a_process_as_it_was():
    def refuse(line):
        raise InputError("a.xml", "it is broken", line)

    with pytest.raises(InputError, match=r"^a\.xml, line 1: it is broken$"):
        list(map_shards(refuse, range(1, 9), in_python=True))


def test_a_killed_process_is_an_error():
    parent = os.getpid()

    def die(_):
        assert os.getpid() != parent
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(BuildError, match="a worker process was killed"):
        list(map_shards(die, range(9), in_python=True))


SCRIPT = """
import itertools, os
from lexgraft.core import workers
workers.cores = lambda: 2
for pid in workers.map_shards(lambda _: os.getpid(), itertools.count(), in_python=True):
    print(pid, flush=True)
    input()
"""


def test_processes_end_with_a_killed_build():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SCRIPT], **pipes) as build:
        worker = psutil.Process(int(build.stdout.readline()))
        assert worker.ppid() == build.pid
        build.kill()
        build.communicate(timeout=60)  # returns once no process holds the pipes
