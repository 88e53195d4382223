"""Answering a table of pairs in batches that fit in memory."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from lexgraft.apps.notes import UNKNOWN, pair_note
from lexgraft.apps.word_pairs import ENDS, PAIRS_IN_A_SLICE
from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.progress import bar

Pair = tuple[str, str]
Columns = dict[str, Floats]  # features, with a row to a pair

_MOST_TERMS = 6_000  # in a batch; they take most of its time and memory


class Batch(NamedTuple):
    """`first` and `second` lead from each pair to its terms, among the distinct `texts`."""

    texts: list[str]
    first: Ints
    second: Ints

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> Self:
        texts = sorted({text for pair in pairs for text in pair})
        number = {text: at for at, text in enumerate(texts)}
        ends = (np.array([number[pair[end]] for pair in pairs], np.int64) for end in (0, 1))
        return cls(texts, *ends)


def as_words(words: Sequence[str], first: Ints, second: Ints) -> pl.DataFrame:
    """The pairs as the evidence takes them, from a word to each term."""
    ends = zip(ENDS, (first, second), strict=True)
    return pl.DataFrame(
        [pl.Series(end, [words[at] for at in rows.tolist()], pl.String) for end, rows in ends]
    )


def batches(pairs: Sequence[Pair]) -> Iterable[Batch]:
    """The pairs in order, with a progress bar. No pairs give one empty batch."""
    return bar(_halved(pairs), "pairs", unit="batch")


def _halved(pairs: Sequence[Pair]) -> list[Batch]:
    if len(pairs) <= PAIRS_IN_A_SLICE and len((batch := Batch.of(pairs)).texts) <= _MOST_TERMS:
        return [batch]
    return _halved(pairs[: len(pairs) // 2]) + _halved(pairs[len(pairs) // 2 :])


def answer_pairs(
    pairs: pl.DataFrame,
    known: Collection[str],
    answer: Callable[[Batch], pl.DataFrame],
    lack: str = UNKNOWN,
) -> pl.DataFrame:
    """A row to each `first` and `second`. Unless both are `known`, it has only a `note`.

    `answer` gets each distinct pair once.
    """
    asked = pairs[ENDS].rows()
    distinct = sorted({pair for pair in asked if pair[0] in known and pair[1] in known})
    answers = pl.concat(map(answer, batches(distinct)))
    row_of = {pair: row for row, pair in enumerate(distinct)}
    rows = pl.Series([row_of.get(pair) for pair in asked], dtype=pl.UInt32)
    notes = [None if pair in row_of else pair_note(pair, known, lack) for pair in asked]
    return answers[rows].hstack([pl.Series("note", notes, pl.String)])
