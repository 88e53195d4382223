"""Cutting the user's documents into passages, and counting the stems of each."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil

import polars as pl

from lexgraft.apps.expansion.passages import COUNTS, Passages
from lexgraft.apps.expansion.words import content_words, stem
from lexgraft.core.vectors import Encoder

MOST_CHARACTERS = 30_000_000  # a larger corpus is sampled
MOST_ENCODED = 15_000  # passages; the sentence model takes nearly all of the step's time

_PASSAGE_WORDS = 400


def index_passages(texts: Iterable[str], characters: int, encoder: Encoder) -> Passages | None:
    """Index texts that are so many `characters` long in all. None if they hold no word."""
    stride = max(ceil(characters / MOST_CHARACTERS), 1)
    sample = map(" ".join, islice(_passages(texts), 0, None, stride))
    rows = [(text, words) for text in sample if (words := " ".join(content_words(text)))]
    if not rows:
        return None
    passages = pl.DataFrame(rows, ["text", "words"], orient="row").with_row_index("passage")
    uses = passages.select("passage", word=pl.col("words").str.split(" ")).explode("word")
    spellings = uses.group_by("word", maintain_order=True).len()
    spellings = spellings.with_columns(stem=pl.Series(map(stem, spellings["word"])))
    stems = (
        spellings.sort("stem", "len", descending=[False, True], maintain_order=True)
        .unique("stem", keep="first", maintain_order=True)
        .select("stem", "word")
    )
    numbers = spellings.select("word", pl.col("stem").rank("dense") - 1)
    counts = uses.join(numbers, "word").group_by("passage", "stem").len("count")
    vectors = encoder(passages["text"].to_list()) if len(passages) <= MOST_ENCODED else None
    return Passages(stems, COUNTS.conform(counts).sort(COUNTS.order), vectors)


def _passages(texts: Iterable[str]) -> Iterator[list[str]]:
    """The words of each text, in equal parts that are short enough to be about one thing."""
    for text in texts:
        words = text.split()
        parts = ceil(len(words) / _PASSAGE_WORDS)
        for part in range(parts):
            yield words[len(words) * part // parts : len(words) * (part + 1) // parts]
