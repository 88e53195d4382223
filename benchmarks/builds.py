"""Whole builds. No other tool does this job, so there is no peer.

As a script it takes `starter`, `reference` or both. The sentence model is fetched beforehand.
`LEXGRAFT_KEEP` names a folder in which to keep the builds and their caches.
"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import DATA, Result, by_command, measure

from lexgraft.core.sentence_model import sentence_model
from lexgraft.training.builds import reference_sources

REFERENCE = [
    part
    for role, paths in reference_sources(DATA).items()
    for path in paths
    for part in (f"--{role}", path)
]
BUILDS = {"starter": ([], "120 s"), "reference": (REFERENCE, "600 s, 4 GB")}


def building(folder, *sources):
    """Build in `folder`, with caches that only these runs have filled."""
    os.environ["LEXGRAFT_CACHE"] = str(folder / "cache")
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
    return by_command("build", *sources, "--out", folder / "build")


def run(names=tuple(BUILDS)) -> Iterator[Result]:
    sentence_model()
    with TemporaryDirectory() as scratch:
        for name in names:
            sources, target = BUILDS[name]
            folder = Path(os.environ.get("LEXGRAFT_KEEP", scratch), name)
            folder.mkdir(parents=True)
            build = partial(measure, building, folder, *sources)
            yield Result(f"The {name} build, from cold caches", build(), target)
            yield Result(f"The {name} build, unchanged", build(), "2 s")


if __name__ == "__main__":
    for result in run(sys.argv[1:] or BUILDS):
        print(result, flush=True)
