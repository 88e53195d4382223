"""Whole builds, and the commands that read them. No other tool does these jobs, so none has a peer.

As a script it takes `starter`, `reference` or both. The sentence model is fetched beforehand.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import DATA, Cost, measure

from lexgraft.core.sentence_model import sentence_model

WIKIPEDIA = DATA / "wikipedia"
BUILDS = {
    "starter": ([], "120 s"),
    "reference": (
        [
            *("--wikipedia", WIKIPEDIA / "simplewiki-2017"),
            *("--wikipedia", WIKIPEDIA / "assembled"),
            *("--corpus", WIKIPEDIA / "enwiki-2023"),
        ],
        "600 s, 4 GB",
    ),
}
# The arguments of each command. Python asks about the second case, having answered the first.
USES = {
    "show": (["apple"], ["python"]),
    "query": (["senses", "apple"], ["senses", "python"]),
    "place": (
        ["podcast", "an audio programme that is distributed over the internet"],
        ["e-bike", "a bicycle with an electric motor"],
    ),
    "disambiguate": (
        ["apple", "Apple released a new phone."],
        ["python", "The script is written in Python."],
    ),
}


@dataclass(frozen=True)
class Result:
    task: str
    cost: Cost
    target: str = ""

    def __str__(self) -> str:
        seconds = self.cost.seconds
        cost = self.cost if seconds >= 0.1 else f"{seconds * 1000:.0f} ms"
        return f"| {self.task} | {cost} | | | {self.target} |"


def enter(folder):
    """Work in `folder`, with caches that only these runs have filled."""
    os.chdir(folder)
    os.environ["LEXGRAFT_CACHE"] = str(folder / "cache")
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")


def by_command(folder, *arguments):
    enter(folder)
    command = [sys.executable, "-m", "lexgraft", *arguments]

    def work():
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0 and done.stdout, done.stderr

    return work


def in_python(folder, name):
    import lexgraft

    enter(folder)
    ontology = lexgraft.open()

    def ask(*arguments):
        if name == "query":
            assert ontology.query(arguments[0], word=arguments[1])
        else:
            assert getattr(ontology, name)(*arguments)

    first, second = USES[name]
    ask(*first)
    return partial(ask, *second)


def uses(folder: Path, build: str) -> Iterator[Result]:
    for name, (first, _) in USES.items():
        arguments = [first[0], "--set", f"word={first[1]}"] if name == "query" else first
        cost = measure(by_command, folder, name, *arguments)
        yield Result(f"`lexgraft {name}`, {build} build", cost)
        yield Result(f"`{name}` again in Python, {build} build", measure(in_python, folder, name))


def run(names=tuple(BUILDS)) -> Iterator[Result]:
    sentence_model()
    for name in names:
        sources, target = BUILDS[name]
        with TemporaryDirectory() as scratch:
            build = partial(measure, by_command, Path(scratch), "build", *sources)
            yield Result(f"The {name} build, from cold caches", build(), target)
            yield Result(f"The {name} build, unchanged", build(), "2 s")
            yield from uses(Path(scratch), name)
    yield Result("`lexgraft --help`", measure(by_command, Path.cwd(), "--help"), "0.2 s")


if __name__ == "__main__":
    for result in run(sys.argv[1:] or BUILDS):
        print(result, flush=True)
