"""Relating files of random pairs of common words. No other tool does this job, so there is no peer.

`python benchmarks/relating.py DIR` uses the build in DIR; without one it makes the starter.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Result, by_command, measure

from lexgraft.core.schemas import SENSES
from lexgraft.pipeline.folder import open_build

WORDS = 3_000


def timed(build: Path, scratch: Path) -> Iterator[Result]:
    readers = open_build(build).readers()
    senses = readers.wordnet.read(SENSES).sort("tagged", "word", descending=True)
    words = senses["word"].unique(maintain_order=True).head(WORDS).to_list()
    readers.encoder(words)  # a word's sentence vector is made once, then cached
    draw = random.Random(0)
    for rows in (1, 10_000, 100_000):
        lines = ["\t".join(draw.sample(words, 2)) for _ in range(rows)]
        (path := scratch / f"{rows}.tsv").write_text("\n".join(["word1\tword2", *lines]))
        cost = measure(by_command, "relate", "--pairs", path, "--graph", build, "--format", "tsv")
        yield Result(f"relate a file of {rows:,}", cost, "linear, in bounded memory")


def run(build=None) -> Iterator[Result]:
    with TemporaryDirectory() as scratch:
        if not build:
            by_command("build", "--out", build := Path(scratch, "build"))()
        yield from timed(Path(build), Path(scratch))


if __name__ == "__main__":
    for result in run(*sys.argv[1:]):
        print(result, flush=True)
