"""An even sample of the places in all shards, with only a few of them held at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Ints
from lexgraft.core.compiling import kernel
from lexgraft.evidence.index.arrays import MIXER
from lexgraft.evidence.index.places import Places

_LOTS = 1 << 32


class Drawn(NamedTuple):
    """Places with a lot each. The lowest lots make a fair sample."""

    rows: Ints
    lots: Ints
    shards: Ints
    bounds: Ints

    def take(self, positions: Ints) -> "Drawn":
        return Drawn(*(column[positions] for column in self))


class BottomK:
    """Keeps at most `limit` places to a row. A place's lot depends only on where it lies."""

    def __init__(self, rows: int, limit: int) -> None:
        self._limit = limit
        # Each row's lowest lot that is known to have lost. An older value only spares less work.
        self._losing = np.full(rows, _LOTS)

    def draw(self, places: Places, shard: int) -> Drawn:
        """Those of one shard's places that may still win."""
        losing = self._losing.copy()
        hopeful, lots = _hopeful(places, shard, losing)
        shards = np.full(len(lots), shard, np.int32)
        return self._lowest(
            Drawn(places.rows[hopeful], lots, shards, places.bounds[hopeful]), losing
        )

    def winners(self, draws: Iterable[Drawn]) -> Drawn:
        held: list[Drawn] = []
        waiting = 0
        for drawn in draws:
            held.append(drawn)
            waiting += len(drawn.rows)
            if waiting > len(held[0].rows):
                held, waiting = [self._merged(held)], 0
        return self._merged(held)

    def _merged(self, draws: list[Drawn]) -> Drawn:
        return self._lowest(Drawn(*map(np.concatenate, zip(*draws, strict=True))), self._losing)

    def _lowest(self, drawn: Drawn, losing: Ints) -> Drawn:
        """Lower `losing` to each row's first lot past the limit, and keep the places below it."""
        rows, lots = drawn.rows, drawn.lots
        if len(rows) <= self._limit:
            return drawn
        counts = np.bincount(rows, minlength=len(losing))
        crowded = counts > self._limit
        ordered = np.sort((rows * _LOTS + lots)[crowded[rows]])
        first_losers = counts[crowded].cumsum() - counts[crowded] + self._limit
        losing[crowded] = np.minimum(losing[crowded], ordered[first_losers] % _LOTS)
        return drawn.take(np.flatnonzero(lots < losing[rows]))


@kernel
def _hopeful(places: Places, shard: int, losing: Ints) -> tuple[Ints, Ints]:
    """The places whose lot is below their row's losing one, and those lots."""
    hopeful, lots = np.empty(len(places.rows), np.int64), np.empty(len(places.rows), np.int64)
    size, of_pairs = 0, places.bounds.shape[1] > 2
    for place, row in enumerate(places.rows):
        second = places.bounds[place, 2] if of_pairs else 0
        mixed = np.uint64((shard << 44) + places.bounds[place, 0] + 1009 * second) * MIXER
        hopeful[size], lots[size] = place, (mixed ^ mixed >> 29) * MIXER >> 32
        size += lots[size] < losing[row]
    return hopeful[:size], lots[:size]
