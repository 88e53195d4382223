"""One build, and the same quads in rdflib, for the benchmarks of queries and of the server.

LEXGRAFT_GRAPH names the build; without it the starter is built. rdflib needs minutes and gigabytes
to load it, so `python benchmarks/run.py named_queries serving` does that once for both.
"""

import gc
import os
import random
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

LEXGRAFT = [sys.executable, "-m", "lexgraft"]

_scratch = cache(TemporaryDirectory)  # kept until the process ends


@cache
def build_folder() -> Path:
    if given := os.environ.get("LEXGRAFT_GRAPH"):
        return Path(given)
    folder = Path(_scratch().name, "build")
    subprocess.run([*LEXGRAFT, "build", "--out", folder], check=True, capture_output=True)
    return folder


@cache
def rdflib_dataset():
    """Jobs get it by a fork, so that each can be ended."""
    import rdflib

    warnings.filterwarnings("ignore", module="rdflib")  # it uses its own deprecated names
    quads = Path(_scratch().name, "all.nq")
    export = [*LEXGRAFT, "export", quads, "--graph", build_folder()]
    subprocess.run(export, check=True, capture_output=True)
    dataset = rdflib.Dataset(default_union=True)
    dataset.parse(quads)
    quads.unlink()
    gc.freeze()  # or the collector would walk the whole graph in rdflib's time
    return dataset


def words(count: int) -> list[str]:
    """Words drawn as often as the wordnet's own corpus uses them, so mostly ones of many senses."""
    from lexgraft.core.schemas import SENSES
    from lexgraft.pipeline.folder import open_build

    senses = open_build(build_folder()).tables.read(SENSES)
    return random.Random(0).choices(senses["word"], senses["tagged"] + 0.01, k=count)
