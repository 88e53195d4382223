"""Every feature through the command line, Python and HTTP, on one input and on batches.

The inputs are drawn afresh from the build's own words and sentences, so nobody has tuned to them.
`LEXGRAFT_GRAPH` names the build. A command's time includes starting Python; the others are warm.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import requests
from timing import Comparison, Result, by_command, measure

import lexgraft
from lexgraft.core.schemas import SENSES, SYNSETS, USAGE
from lexgraft.pipeline.folder import open_build

GRAPH = Path(os.environ.get("LEXGRAFT_GRAPH", "output/current")).absolute()
ROWS = [int(count) for count in os.environ.get("LEXGRAFT_ROWS", "10000,100000").split(",")]
_WARM_UP, _CALLS = 5, 40

# Each feature's parameters, as columns of `sample`.
SINGLE = {
    "show": {"word": "word1"},
    "place": {"term": "lemma", "definition": "definition"},
    "disambiguate": {"word": "word", "text": "text"},
    "similarity": {"word1": "word1", "word2": "word2"},
    "relate": {"word1": "word1", "word2": "word2"},
    "expand": {"query": "text"},
    "suggest": {"query": "text"},
}
BATCH = {
    "similarity": "--pairs",
    "relate": "--pairs",
    "expand": "--queries",
    "disambiguate": "--texts",
    "place": "--terms",
}
NLTK_LOOKUP = (
    "from nltk.corpus import wordnet;"
    "print([(s.definition(), s.hypernyms()) for s in wordnet.synsets('{}')])"
)


def sample(count: int, seed: int) -> pl.DataFrame:
    """Rows that every batch command can read: common words, example sentences and definitions."""
    tables = open_build(GRAPH).tables
    used = tables.read(USAGE).group_by("word").agg(pl.col("pages").sum())
    words = used.filter(pl.col("word").str.len_chars() > 2).sort(-pl.col("pages"), "word")["word"]
    uses = (
        tables.read(SENSES)
        .join(tables.read(SYNSETS), left_on="synset", right_on="id", maintain_order="left")
        .select(
            "word", "definition", text=pl.col("examples").list.first(), is_noun=pl.col("pos") == "n"
        )
        .filter("is_noun", pl.col("text").str.contains(pl.col("word"), literal=True))
        .sample(count, with_replacement=True, seed=seed)
    )
    first, second = (
        words.head(5_000).sample(count, with_replacement=True, seed=seed + n) for n in (1, 2)
    )
    return uses.with_row_index("id").with_columns(word1=first, word2=second, lemma="word")


def questions(name: str, seed: int) -> list[dict[str, str]]:
    return sample(_WARM_UP + _CALLS, seed).select(**SINGLE[name]).to_dicts()


def in_python(name):
    method, asked = getattr(lexgraft.open(GRAPH), name), questions(name, seed=10)
    for one in asked[:_WARM_UP]:
        method(*one.values())
    return lambda: [method(*one.values()) for one in asked[_WARM_UP:]]


@contextmanager
def served() -> Iterator[str]:
    command = [sys.executable, "-m", "lexgraft", "serve", "--graph", GRAPH, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stderr.readline())[0]
        finally:
            server.terminate()


def over_http(address: str, name: str) -> float:
    asked = questions(name, seed=20)
    with requests.Session() as session:
        for number, one in enumerate(asked):
            if number == _WARM_UP:
                started = time.perf_counter()
            session.get(f"{address}/api/{name}", params=one, timeout=120).raise_for_status()
    return time.perf_counter() - started


def in_a_new_python(code):
    return lambda: subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def run() -> Iterator[Result | Comparison]:
    def command(*arguments):
        return measure(by_command, *arguments, "--graph", GRAPH)

    yield Result("`lexgraft --help`", measure(by_command, "--help"), "0.2 s")
    word = next(one["word"] for one in questions("show", seed=0) if one["word"].isalpha())
    peer = measure(in_a_new_python, NLTK_LOOKUP.format(word))
    yield Comparison("`lexgraft show`", command("show", word), "NLTK's first lookup", peer, "4x")
    with served() as address:
        for name in SINGLE:
            yield Result(f"`lexgraft {name}`", command(name, *questions(name, seed=0)[0].values()))
            cost = measure(in_python, name)
            calls = (cost.seconds, over_http(address, name))
            python, http = (f"{seconds / _CALLS * 1000:.1f} ms" for seconds in calls)
            yield Result(f"`{name}`, warm", f"Python {python}, {cost.peak_mb:.0f} MB; HTTP {http}")
    with TemporaryDirectory() as scratch:
        rows, names = Path(scratch, "rows.tsv"), Path(scratch, "names.tsv")
        for count in ROWS:
            sample(count, seed=count).write_csv(rows, separator="\t")
            for name, option in BATCH.items():
                cost = command(name, option, rows, "--format", "tsv")
                yield Result(f"`lexgraft {name} {option}`, {count:,} rows", cost, "linear")
        sample(1_000, seed=0).select(name="word1").write_csv(names, separator="\t")
        yield Result("`lexgraft communities`, 1,000 names", command("communities", names))
        yield Result("`lexgraft review`", command("review", Path(scratch, "review.csv")))
        yield Result("`lexgraft diff`", measure(by_command, "diff", GRAPH, GRAPH))
        for kind in ("synonyms", "edges", "ntriples", "owl", "lmf"):
            cost = command("export", Path(scratch, "exported"), "--as", kind)
            yield Result(f"`lexgraft export --as {kind}`", cost)


if __name__ == "__main__":
    for result in run():
        print(result, flush=True)
