"""The inner loops of the index. Each works on one shard and a whole batch."""

from typing import NamedTuple

import numpy as np

from lexgraft.evidence.arrays import Ints, Ragged, kernel
from lexgraft.evidence.shard import BLOCK_BITS, Text, Units


class Occurrences(NamedTuple):
    """Where each term starts and ends, in the order of the text."""

    offsets: Ints
    starts: Ints
    ends: Ints


class Presence(NamedTuple):
    """The pages or passages that hold each term."""

    offsets: Ints
    units: Ints
    first_end: Ints
    last_start: Ints


class Barred(NamedTuple):
    """The pages that must not testify."""

    titles: Ragged  # of each pair
    title_of_page: Ints


@kernel
def find(text: Text, first_form: Ints, forms: Ragged) -> Occurrences:
    """Find every form of every term. Where two forms start together, the longer one counts."""
    anchors, room = _rarest_words(text, forms)
    offsets = np.zeros(len(first_form), np.int64)
    starts, ends = np.empty(room, np.int32), np.empty(room, np.int32)
    held_starts, held_ends = np.empty(room, np.int32), np.empty(room, np.int32)
    found = 0
    for term in range(len(first_form) - 1):
        for form in range(first_form[term], first_form[term + 1]):
            if anchors[form] < 0:
                continue
            # Set the earlier forms' occurrences aside, and merge them back in.
            held, merged = found - offsets[term], 0
            found -= held
            for k in range(held):
                held_starts[k], held_ends[k] = starts[found + k], ends[found + k]
            first, length = forms.offsets[form], forms.offsets[form + 1] - forms.offsets[form]
            anchor = forms.values[first + anchors[form]]
            for posting in range(text.first_posting[anchor], text.first_posting[anchor + 1]):
                start = text.postings[posting] - anchors[form]
                end = start + length
                if length > 1:
                    # The text ends in a line break, which no form holds: the scan stops there.
                    at = max(start, 0)
                    while (
                        at < end
                        and text.word_of_token[text.tokens[at]] == forms.values[first + at - start]
                    ):
                        at += 1
                    if at < end or start < 0:
                        continue
                while merged < held and held_starts[merged] <= start:
                    if held_starts[merged] == start:
                        end = max(end, held_ends[merged])
                    else:
                        starts[found], ends[found] = held_starts[merged], held_ends[merged]
                        found += 1
                    merged += 1
                starts[found], ends[found] = start, end
                found += 1
            for k in range(merged, held):
                starts[found], ends[found] = held_starts[k], held_ends[k]
                found += 1
        offsets[term + 1] = found
    return Occurrences(offsets, starts[:found], ends[:found])


@kernel
def _rarest_words(text: Text, forms: Ragged) -> tuple[Ints, int]:
    """Where each form has its rarest word (-1 if the shard lacks one), and their postings' sum."""
    anchors = np.empty(len(forms.offsets) - 1, np.int64)
    total = 0
    for form in range(len(anchors)):
        anchors[form], fewest = -1, 0
        for k in range(forms.offsets[form], forms.offsets[form + 1]):
            word = forms.values[k]
            if word <= 0:
                anchors[form], fewest = -1, 0
                break
            uses = text.first_posting[word + 1] - text.first_posting[word]
            if anchors[form] < 0 or uses < fewest:
                anchors[form], fewest = k - forms.offsets[form], uses
        total += fewest
    return anchors, total


@kernel
def presence(found: Occurrences, units: Units) -> Presence:
    """Gather occurrences by the page or passage in which they start."""
    offsets = np.zeros(len(found.offsets), np.int64)
    room = len(found.starts)
    held = Presence(
        offsets, np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.int32)
    )
    last = -1
    for term in range(len(offsets) - 1):
        unit_end = 0
        for k in range(found.offsets[term], found.offsets[term + 1]):
            start = found.starts[k]
            if start >= unit_end:
                unit = units.of_block[start >> BLOCK_BITS]
                while units.starts[unit + 1] <= start:
                    unit += 1
                last, unit_end = last + 1, units.starts[unit + 1]
                held.units[last], held.first_end[last] = unit, found.ends[k]
            held.first_end[last] = min(held.first_end[last], found.ends[k])
            held.last_start[last] = start
        offsets[term + 1] = last + 1
    return held


@kernel
def count_shared(
    held: Presence, units: Units, rows: Ints, common: Ints, rare: Ints, barred: Barred
) -> Ints:
    """How many units hold both terms of each pair, apart. Pairs come grouped by `common`.

    The common term's units are marked once for its group, so a pair costs only its rare term's.
    """
    counts = np.zeros(len(rows), np.int64)
    marks = np.zeros(len(units.page), np.int32)  # where `held` has the unit, from 1
    for pair in range(len(rows)):
        low, high = held.offsets[common[pair]], held.offsets[common[pair] + 1]
        if pair == 0 or common[pair] != common[pair - 1]:
            for k in range(low, high):
                marks[held.units[k]] = k + 1
        bars = range(barred.titles.offsets[rows[pair]], barred.titles.offsets[rows[pair] + 1])
        for k in range(held.offsets[rare[pair]], held.offsets[rare[pair] + 1]):
            other = marks[held.units[k]] - 1
            if low <= other < high and (
                held.first_end[k] <= held.last_start[other]
                or held.first_end[other] <= held.last_start[k]
            ):
                allowed = True
                for bar in bars:
                    page = units.page[held.units[k]]
                    allowed &= barred.titles.values[bar] != barred.title_of_page[page]
                counts[pair] += allowed
    return counts


@kernel
def find_close(
    text: Text, found: Occurrences, common: Ints, rare: Ints, gap: int, longest: int, out: Ints
) -> int:
    """Count the places where a pair's terms stand close together on one line.

    As many as fit are written to `out`, as the pair and its common and rare occurrence. Pairs come
    grouped by `common`, and no occurrence is longer than `longest`.
    """
    # For each block of the text, the common term's first occurrence in it, from 1.
    marks = np.zeros((len(text.tokens) >> BLOCK_BITS) + 1, np.int32)
    places = 0
    for pair in range(len(common)):
        low, high = found.offsets[common[pair]], found.offsets[common[pair] + 1]
        if pair == 0 or common[pair] != common[pair - 1]:
            for k in range(high - 1, low - 1, -1):
                marks[found.starts[k] >> BLOCK_BITS] = k + 1
        for k in range(found.offsets[rare[pair]], found.offsets[rare[pair] + 1]):
            start, end = found.starts[k], found.ends[k]
            block = max(start - gap - longest, 0) >> BLOCK_BITS
            last_block = min((end + gap) >> BLOCK_BITS, len(marks) - 1)
            while block < last_block and not low < marks[block] <= high:
                block += 1
            other = marks[block] - 1
            while low <= other < high and found.starts[other] <= end + gap:
                at, stop = min(end, found.ends[other]), max(start, found.starts[other])
                if 0 <= stop - at <= gap:
                    while at < stop and text.word_of_token[text.tokens[at]] != 0:
                        at += 1
                    if at == stop:
                        if places < len(out):
                            out[places, 0], out[places, 1], out[places, 2] = pair, other, k
                        places += 1
                other += 1
    return places


@kernel
def widen(text: Text, starts: Ints, ends: Ints, width: int) -> None:
    """Move each start and end outwards by `width` tokens, or as far as its line goes."""
    for k in range(len(starts)):
        first, last = max(starts[k] - width, 0), ends[k] + width
        while starts[k] > first and text.word_of_token[text.tokens[starts[k] - 1]] != 0:
            starts[k] -= 1
        while ends[k] < last and text.word_of_token[text.tokens[ends[k]]] != 0:
            ends[k] += 1
