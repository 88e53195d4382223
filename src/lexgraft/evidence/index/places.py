"""Places in a shard's text: finding them, and cutting them out."""

from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Ints
from lexgraft.core.compiling import inner, kernel
from lexgraft.evidence.index.arrays import Ragged
from lexgraft.evidence.index.batches import Pairs, Terms
from lexgraft.evidence.index.counting import is_barred
from lexgraft.evidence.index.finding import Occurrences
from lexgraft.evidence.index.intersection import Intersections
from lexgraft.evidence.index.shard import BLOCK_BITS, Shard, Text
from lexgraft.evidence.index.strings import as_lines


class Places(NamedTuple):
    rows: Ints  # of the batch
    bounds: Ints  # for each place, the start and end of its term, or of both its terms


class Cuttings(NamedTuple):
    """The text round some places."""

    titles: list[bytes]
    texts: list[bytes]  # a token to a line
    starts: Ints


def uses(shard: Shard, terms: Terms) -> Places:
    """Every occurrence of the terms. A row is a distinct term."""
    found = terms.find(shard)
    rows = np.arange(terms.count).repeat(found.high - found.low)
    return Places(rows, np.column_stack([found.starts[: len(rows)], found.ends[: len(rows)]]))


def close_uses(shard: Shard, pairs: Pairs, gap: int) -> Places:
    """Every place where the terms of a pair have at most `gap` tokens between them, on one line."""
    met, found = pairs.find(shard)
    asked = (pairs.first, pairs.bars.on(shard), gap, pairs.terms.longest)
    room, count = -1, len(found.starts) // 2
    while count > room:  # once, unless that guess was too low
        room = count
        places = Places(np.empty(room, np.int64), np.empty((room, 4), np.int32))
        count = _find_close(shard.text, found, met, *asked, places)
    return Places(places.rows[:count], places.bounds[:count])


def cut_out(shard: Shard, bounds: Ints, width: int) -> Cuttings:
    """With `width` tokens either side of each place, or as many as its line has."""
    starts, tokens = _surroundings(shard.text, bounds, width)
    pages = Ragged(np.arange(len(starts) + 1), shard.page_at(starts))
    return Cuttings(as_lines(shard.titles, pages), as_lines(shard.vocabulary, tokens), starts)


@kernel
def _find_close(
    text: Text,
    found: Occurrences,
    met: Intersections,
    first: Ints,
    barred: Ragged,
    gap: int,
    longest: int,
    out: Places,
) -> int:
    """Count the places, and write as many as fit to `out`. No term is longer than `longest`."""
    # For each block of the text, the common term's first occurrence in it, from 1.
    marks = np.zeros(len(text.passage_of_block), np.int32)
    places = 0
    for pair, row in enumerate(met.rows):
        common, rare = met.common[pair], met.rare[pair]
        low, high = found.low[common], found.high[common]
        if pair == 0 or common != met.common[pair - 1]:
            for k in range(high - 1, low - 1, -1):
                marks[found.starts[k] >> BLOCK_BITS] = k + 1
        for k in range(found.low[rare], found.high[rare]):
            start, end = found.starts[k], found.ends[k]
            block = max(start - gap - longest, 0) >> BLOCK_BITS
            last_block = min((end + gap) >> BLOCK_BITS, len(marks) - 1)
            while block < last_block and not low < marks[block] <= high:
                block += 1
            other = marks[block] - 1
            while low <= other < high and found.starts[other] <= end + gap:
                one, two = (other, k) if common == first[row] else (k, other)
                after, before = min(end, found.ends[other]), max(start, found.starts[other])
                if (
                    0 <= before - after <= gap
                    and (common != rare or one < two)  # a term with itself is found both ways
                    and _line_end(text, after, before) == before
                    and not is_barred(barred, row, text.page_of_passage[found.passages[k]])
                ):
                    if places < len(out.rows):
                        out.rows[places] = row
                        out.bounds[places, 0], out.bounds[places, 1] = _bounds(found, one)
                        out.bounds[places, 2], out.bounds[places, 3] = _bounds(found, two)
                    places += 1
                other += 1
    return places


@inner
def _bounds(found: Occurrences, k: int) -> tuple[int, int]:
    return found.starts[k], found.ends[k]


@inner
def _line_end(text: Text, at: int, farthest: int) -> int:
    while at < farthest and text.word_of_token[text.tokens[at]] != 0:
        at += 1
    return at


@kernel
def _surroundings(text: Text, bounds: Ints, width: int) -> tuple[Ints, Ragged]:
    """Where the text round each place starts, and its tokens."""
    starts, offsets = np.empty(len(bounds), np.int64), np.zeros(len(bounds) + 1, np.int64)
    for k in range(len(bounds)):
        start, end = min(bounds[k, 0], bounds[k, -2]), max(bounds[k, 1], bounds[k, -1])
        first = max(start - width, 0)
        while start > first and text.word_of_token[text.tokens[start - 1]] != 0:
            start -= 1
        starts[k], offsets[k + 1] = start, offsets[k] + _line_end(text, end, end + width) - start
    tokens = np.empty(offsets[-1], np.int64)
    for k, start in enumerate(starts):
        for at in range(offsets[k + 1] - offsets[k]):
            tokens[offsets[k] + at] = text.tokens[start + at]
    return starts, Ragged(offsets, tokens)
