"""Finding the two terms of each pair in one shard, and as little else as may be."""

from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Ints
from lexgraft.core.compiling import kernel
from lexgraft.evidence.index.finding import ANYWHERE, Forms, Occurrences, find, room_for
from lexgraft.evidence.index.shard import Text

_COST_OF_A_PAGE = 3  # to seek a term on one page takes as long as to read this many of its uses


class Intersections(NamedTuple):
    """The pairs whose terms a shard both has, grouped by the commoner term."""

    rows: Ints
    common: Ints
    rare: Ints


def find_pairs(
    text: Text, forms: Forms, first: Ints, second: Ints
) -> tuple[Intersections, Occurrences]:
    """The occurrences are at least those on the pages that hold both terms of a pair."""
    likely, found = intersections(first, second, forms.most_uses), room_for(forms)
    rare = np.bincount(likely.rare).nonzero()[0]
    find(text, forms, rare, np.full(len(rare), ANYWHERE), found)
    sought = np.sort(_where_to_seek(text, forms.most_uses, likely, rare, found))
    find(text, forms, sought >> 32, (sought & 0xFFFFFFFF) + ANYWHERE, found)
    return intersections(first, second, found.high - found.low), found


@kernel
def intersections(first: Ints, second: Ints, uses: Ints) -> Intersections:
    """`uses` has a count to each term."""
    commoner, free = np.empty(len(first), np.int64), np.zeros(len(uses) + 1, np.int64)
    for row in range(len(first)):
        one, other = first[row], second[row]
        commoner[row] = -1
        if uses[one] and uses[other]:
            commoner[row] = one if uses[one] >= uses[other] else other
            free[commoner[row] + 1] += 1
    for term in range(len(uses)):
        free[term + 1] += free[term]
    size = free[-1]
    met = Intersections(
        np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    )
    for row, common in enumerate(commoner):
        if common >= 0:
            at, free[common] = free[common], free[common] + 1
            met.rows[at], met.common[at] = row, common
            met.rare[at] = first[row] + second[row] - common
    return met


@kernel
def _where_to_seek(
    text: Text, most_uses: Ints, likely: Intersections, done: Ints, found: Occurrences
) -> Ints:
    """The common terms that are not `done`, each with a page in its lower 32 bits, from 1.

    A term with many more uses than all its partners together is sought on their pages alone.
    """
    partner_uses = np.zeros(len(most_uses), np.int64)
    for pair, rare in enumerate(likely.rare):
        partner_uses[likely.common[pair]] += found.high[rare] - found.low[rare]
    for term in done:
        partner_uses[term] = 0
    room = 0
    for term in range(len(most_uses)):
        room += min(partner_uses[term], most_uses[term])
    sought, size = np.empty(room, np.int64), 0
    for pair, term in enumerate(likely.common):
        if partner_uses[term] * _COST_OF_A_PAGE > most_uses[term]:
            sought[size], size, partner_uses[term] = term << 32, size + 1, 0
        elif partner_uses[term]:
            for k in range(found.low[likely.rare[pair]], found.high[likely.rare[pair]]):
                sought[size] = term << 32 | text.page_of_passage[found.passages[k]] - ANYWHERE
                size += size == 0 or sought[size] != sought[size - 1]
    return sought[:size]
