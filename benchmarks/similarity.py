"""Scoring a file of pairs, beside NLTK's Wu & Palmer over the same pairs' senses.

`python benchmarks/similarity.py DIR` uses the build in DIR; without one it makes the starter.
Set NLTK_DATA to a folder with corpora/wordnet. The two measures differ, so their scores do too.
"""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import DATA, Comparison, by_command, measure

PAIRS = DATA / "similarity/men-dev.tsv"


def with_lexgraft(build):
    import lexgraft

    ontology = lexgraft.open(build)
    return lambda: [row["similarity"] for row in ontology.similarity_all(PAIRS)]


def with_nltk():
    """The best of the pairs of senses that share a part of speech."""
    from nltk.corpus import wordnet

    def best(first, second):
        senses = [(wordnet.synsets(first, pos), wordnet.synsets(second, pos)) for pos in "nvar"]
        scores = (a.wup_similarity(b) for ones, others in senses for a in ones for b in others)
        return max(filter(None, scores), default=0)

    def work():
        with PAIRS.open(encoding="utf-8") as file:
            return [
                best(row["word1"], row["word2"]) for row in csv.DictReader(file, delimiter="\t")
            ]

    return work


def loaded(job, *arguments):
    """The file once untimed, which loads everything and fills the cache of sentence vectors."""
    work = job(*arguments)
    scores = work()
    assert len(scores) == 2_000 and None not in scores, "some pairs have no score"
    return work


def from_the_start(job, *arguments):
    return lambda: job(*arguments)()


def compare(build) -> list[Comparison]:
    ways = {"warm": (loaded, "2x"), "with imports and loading": (from_the_start, "")}
    return [
        Comparison(
            f"score 2,000 pairs, {name}",
            measure(way, with_lexgraft, build),
            "NLTK's Wu & Palmer",
            measure(way, with_nltk),
            target,
        )
        for name, (way, target) in ways.items()
    ]


def run() -> list[Comparison]:
    with TemporaryDirectory() as name:
        by_command("build", "--out", name)()
        return compare(Path(name))


if __name__ == "__main__":
    print(*(compare(sys.argv[1]) if sys.argv[1:] else run()), sep="\n")
