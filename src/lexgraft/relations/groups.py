"""Sequential Pattern Grouping: patterns that join the same pairs say the same thing."""

import numpy as np
from scipy.sparse import csr_array

from lexgraft.core.arrays import Ints, offsets_of
from lexgraft.core.compiling import kernel
from lexgraft.evidence.index.arrays import Ragged


def group_patterns(frequencies: csr_array, similarity: float) -> Ints:
    """Each pattern's group, from a matrix of patterns by pairs.

    Patterns are visited once, commonest first. Each joins the group whose centroid is nearest, if
    their cosine is above `similarity`, and else starts a group. Ties go to the earlier.
    """
    order = np.argsort(-frequencies.sum(axis=1), kind="stable")
    pairs = Ragged(frequencies.indptr.astype(np.int64), frequencies.indices.astype(np.int64))
    room = offsets_of(np.bincount(pairs.values, minlength=frequencies.shape[1]))
    return _assign(order, pairs, frequencies.data.astype(np.int64), room, float(similarity))


def group_weights(frequencies: csr_array, groups: Ints) -> csr_array:
    """A matrix of patterns by groups: each pattern's share of its group's total frequency."""
    totals = frequencies.sum(axis=1)
    group_totals = np.bincount(groups, totals)
    shares = totals / group_totals[groups]
    shape = (len(groups), len(group_totals))
    return csr_array((shares, (np.arange(len(groups)), groups)), shape=shape)


@kernel
def _assign(order: Ints, pairs: Ragged, counts: Ints, room: Ints, similarity: float) -> Ints:
    # The centroids are stored by pair, so a pattern meets only the groups it shares a pair with.
    filled = room[:-1].copy()
    holders, amounts = np.empty(len(counts), np.int64), np.zeros(len(counts), np.int64)
    squares, dots = np.zeros(len(order), np.int64), np.zeros(len(order), np.int64)
    met, group_of = np.empty(len(order), np.int64), np.empty(len(order), np.int64)
    groups = 0
    for pattern in order:
        entries = range(pairs.offsets[pattern], pairs.offsets[pattern + 1])
        square, intersections = 0, 0
        for entry in entries:
            square += counts[entry] * counts[entry]
            for slot in range(room[pairs.values[entry]], filled[pairs.values[entry]]):
                if dots[holders[slot]] == 0:
                    met[intersections] = holders[slot]
                    intersections += 1
                dots[holders[slot]] += counts[entry] * amounts[slot]

        best, best_cosine, best_dot = -1, similarity, 0
        for group in met[:intersections]:
            cosine = dots[group] / np.sqrt(float(square) * squares[group])
            if cosine > best_cosine or (cosine == best_cosine and group < best):
                best, best_cosine, best_dot = group, cosine, dots[group]
            dots[group] = 0
        if best < 0:
            best, groups = groups, groups + 1

        group_of[pattern] = best
        squares[best] += square + 2 * best_dot
        for entry in entries:
            pair = pairs.values[entry]
            slot = room[pair]
            while slot < filled[pair] and holders[slot] != best:
                slot += 1
            filled[pair] = max(filled[pair], slot + 1)
            holders[slot] = best
            amounts[slot] += counts[entry]
    return group_of
