"""The inner loops that count one shard's pages and passages.

Each gives a row of pages and a row of passages. `barred` has, for each row of the batch, the pages
that must not testify.
"""

import numpy as np

from lexgraft.core.arrays import Ints
from lexgraft.core.compiling import inner, kernel
from lexgraft.evidence.index.arrays import Ragged
from lexgraft.evidence.index.finding import Occurrences, seek
from lexgraft.evidence.index.intersection import Intersections
from lexgraft.evidence.index.shard import Text

_NOWHERE = 2**31  # a position past any text


@kernel
def count_alone(text: Text, found: Occurrences, terms: Ints, barred: Ragged) -> Ints:
    """How many hold the term of each row."""
    totals, counts = np.zeros((len(found.low), 2), np.int64), np.empty((2, len(terms)), np.int64)
    for row, term in enumerate(terms):
        if not totals[term, 0]:
            totals[term, 0], totals[term, 1] = _held(text, found, found.low[term], found.high[term])
        pages, passages = totals[term, 0], totals[term, 1]
        for bar in range(barred.offsets[row], barred.offsets[row + 1]):
            page, starts = barred.values[bar], found.starts[: found.high[term]]
            low = seek(starts, found.low[term], text.page_starts[page])
            lost = _held(text, found, low, seek(starts, low, text.page_starts[page + 1]))
            pages, passages = pages - lost[0], passages - lost[1]
        counts[0, row], counts[1, row] = pages, passages
    return counts


@inner
def _held(text: Text, found: Occurrences, low: int, high: int) -> tuple[int, int]:
    pages = passages = 0
    last_page = last_passage = -1
    for passage in found.passages[low:high]:
        page = text.page_of_passage[passage]
        pages, passages = pages + (page != last_page), passages + (passage != last_passage)
        last_page, last_passage = page, passage
    return pages, passages


@kernel
def count_shared(text: Text, found: Occurrences, met: Intersections, barred: Ragged) -> Ints:
    """How many hold both terms of each row, apart.

    The common term is marked once for its group, so a pair costs only its rare term's uses.
    """
    counts = np.zeros((2, len(barred.offsets) - 1), np.int64)
    # For each page and each passage, the common term's first occurrence in it, from 1.
    on_page = np.zeros(len(text.page_starts), np.int32)
    in_passage = np.zeros(len(text.passage_starts), np.int32)
    for pair, row in enumerate(met.rows):
        low, high = found.low[met.common[pair]], found.high[met.common[pair]]
        if pair == 0 or met.common[pair] != met.common[pair - 1]:
            for k in range(high - 1, low - 1, -1):
                passage = found.passages[k]
                on_page[text.page_of_passage[passage]] = in_passage[passage] = k + 1
        last_page = last_passage = -1
        for k in range(found.low[met.rare[pair]], found.high[met.rare[pair]]):
            passage = found.passages[k]
            page = text.page_of_passage[passage]
            if page != last_page and low < on_page[page] <= high:
                other, end = _apart(found, k, on_page[page] - 1, high), text.page_starts[page + 1]
                if other < end and not is_barred(barred, row, page):
                    counts[0, row], last_page = counts[0, row] + 1, page
            if page == last_page and passage != last_passage and low < in_passage[passage] <= high:
                other = _apart(found, k, in_passage[passage] - 1, high)
                if other < text.passage_starts[passage + 1]:
                    counts[1, row], last_passage = counts[1, row] + 1, passage
    return counts


@inner
def _apart(found: Occurrences, k: int, low: int, high: int) -> int:
    """The start of the first occurrence from `low` to `high` that does not overlap the `k`th."""
    for other in range(low, high):
        if found.ends[other] <= found.starts[k] or found.ends[k] <= found.starts[other]:
            return int(found.starts[other])
    return _NOWHERE


@inner
def is_barred(barred: Ragged, row: int, page: int) -> bool:
    bar = barred.offsets[row]
    while bar < barred.offsets[row + 1] and barred.values[bar] != page:
        bar += 1
    return bool(bar < barred.offsets[row + 1])
