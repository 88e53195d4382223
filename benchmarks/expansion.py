"""Expanding a search collection's queries, a call to each, on a build of its documents."""

import csv
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from timing import DATA, Comparison, measure

import lexgraft


def queries(collection: str) -> list[str]:
    with (DATA / "retrieval" / collection / "queries.tsv").open(encoding="utf-8") as file:
        return [row["text"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def ours(build: Path, texts: list[str]) -> Callable[[], object]:
    """The build is loaded by one query. Each timed query is new to it."""
    ontology = lexgraft.open(build)
    ontology.expand(texts[0])
    return lambda: [ontology.expand(text) for text in texts[1:]]


def with_nltk(texts: list[str]) -> Callable[[], object]:
    """The usual recipe: Lesk chooses each word's sense, whose synonyms and hypernyms are added."""
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    from lexgraft.uses.expansion.words import content_words

    def expand(text: str) -> list[str]:
        words = content_words(text)
        senses = filter(None, (lesk(words, word) for word in dict.fromkeys(words)))
        near = (synset for sense in senses for synset in (sense, *sense.hypernyms()))
        return [name for synset in near for name in synset.lemma_names()]

    wordnet.ensure_loaded()
    expand(texts[0])
    return lambda: [expand(text) for text in texts[1:]]


def compare(collection: str, build: Path) -> Comparison:
    texts = queries(collection)
    cost, timed = measure(ours, build, texts), len(texts) - 1
    each = f"{1000 * cost.seconds / timed:.1f} ms ({1000 * cost.cpu_seconds / timed:.1f} CPU ms)"
    return Comparison(
        f"expand {timed} queries of {collection}, {each} each",
        cost,
        "NLTK's Lesk and WordNet, which weighs nothing",
        measure(with_nltk, texts),
        "under 10 ms each",
    )


def run(collections: Sequence[str] = ("cranfield",)) -> list[Comparison]:
    comparisons = []
    for collection in collections:
        with tempfile.TemporaryDirectory() as folder:
            documents = DATA / "retrieval" / collection / "docs.jsonl.gz"
            build = lexgraft.build(corpus=documents, out=Path(folder, "build")).folder
            comparisons.append(compare(collection, build))
    return comparisons


if __name__ == "__main__":
    print(*run(sys.argv[1:] or ["cranfield"]), sep="\n")
