"""The compiled loops behind `Weights`.

Both note in `places` where the current row has each column. Clearing that would cost more than a
short row does, so it is never cleared, and a place is checked before it is believed.
"""

import numpy as np

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.compiling import kernel

Rows = tuple[Ints, Ints, Floats]  # a sparse matrix's offsets, columns and values


@kernel
def product(left: Rows, right: Rows, width: int) -> Rows:
    (offsets, columns, values), (right_offsets, right_columns, right_values) = left, right
    most = 0
    for column in columns:
        most += right_offsets[column + 1] - right_offsets[column]
    ends, reached, sums = np.zeros(len(offsets), np.int32), np.empty(most, np.int32), np.empty(most)
    places, filled = np.empty(width, np.int32), 0
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            for step in range(right_offsets[columns[at]], right_offsets[columns[at] + 1]):
                column = right_columns[step]
                if not (ends[row] <= places[column] < filled and reached[places[column]] == column):
                    places[column], reached[filled], sums[filled] = filled, column, 0
                    filled += 1
                sums[places[column]] += values[at] * right_values[step]
        ends[row + 1] = filled
    return ends, reached[:filled], sums[:filled]


@kernel
def dots(left: Rows, starts: Ints, right: Rows, ends: Ints, order: Ints, width: int) -> Floats:
    """`order` brings equal `starts` together."""
    (offsets, columns, values), (right_offsets, right_columns, right_values) = left, right
    sums, places, row = np.zeros(len(starts)), np.empty(width, np.int32), -1
    for pair in order:
        first, last = offsets[starts[pair]], offsets[starts[pair] + 1]
        if starts[pair] != row:
            row = starts[pair]
            for place in range(first, last):
                places[columns[place]] = place
        for at in range(right_offsets[ends[pair]], right_offsets[ends[pair] + 1]):
            place = places[right_columns[at]]
            if first <= place < last and columns[place] == right_columns[at]:
                sums[pair] += values[place] * right_values[at]
    return sums
