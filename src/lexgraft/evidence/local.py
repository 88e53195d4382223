"""Evidence from an index on disk."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from lexgraft.core.errors import BuildError
from lexgraft.core.progress import cores
from lexgraft.evidence import places
from lexgraft.evidence.arrays import Ints, owners
from lexgraft.evidence.batches import Bars, Inflections, Pairs, Terms
from lexgraft.evidence.indexing import SHARD_FOLDERS
from lexgraft.evidence.kernels import Barred, Presence, count_shared, presence
from lexgraft.evidence.protocol import PAIR_BOUNDS, TERM_BOUNDS, Size
from lexgraft.evidence.shard import Shard, Units

T = TypeVar("T")

SNIPPET_MARGIN = 10  # tokens either side of a pair
_OPEN_SHARDS = 32  # each holds about 15 MB and four open files


class LocalIndex:
    """Answers the evidence protocol from a folder that `write_index` wrote.

    `forms` has rows of the forms table. A term that is not among them matches itself and its
    plural.
    """

    def __init__(self, folder: Path, forms: pl.DataFrame) -> None:
        if not folder.is_dir():
            raise BuildError(f"{folder}: the index is missing; build again")
        self._folders = sorted(folder.glob(SHARD_FOLDERS))
        self._inflections = Inflections(forms)
        self._open = lru_cache(_OPEN_SHARDS)(Shard)

    @cached_property
    def size(self) -> Size:
        def measure(number: int) -> Ints:
            shard = self._shard(number)
            return np.array([len(shard.pages.page), len(shard.passages.page)])

        return Size(*sum(self._each_shard(measure), np.zeros(2, np.int64)).tolist())

    def counts(
        self, terms: Sequence[str] | pl.Series, without: pl.Series | None = None
    ) -> pl.DataFrame:
        batch, bars = Terms(terms, self._inflections), Bars(without, len(terms))

        def count(number: int) -> Ints:
            shard = self._shard(number)
            found, barred = batch.find(shard), bars.on(shard)
            both = (shard.pages, shard.passages)
            return np.array([_held(presence(found, u), u, batch.of_row, barred) for u in both])

        return self._summed(count, len(terms))

    def joint_counts(self, pairs: pl.DataFrame) -> pl.DataFrame:
        batch = Pairs(pairs, self._inflections)

        def count(number: int) -> Ints:
            shard = self._shard(number)
            found = batch.terms.find(shard)
            present, barred = batch.present(found), batch.bars.on(shard)
            counts = np.zeros((2, pairs.height), np.int64)
            for row, units in zip(counts, (shard.pages, shard.passages), strict=True):
                row[present.rows] = count_shared(presence(found, units), units, *present, barred)
            return counts

        return self._summed(count, pairs.height)

    def snippets(self, pairs: pl.DataFrame, limit: int, gap: int = 5) -> pl.DataFrame:
        batch = Pairs(pairs, self._inflections)
        sample = self._sample(
            lambda shard: places.close_uses(shard, batch, gap),
            PAIR_BOUNDS,
            limit,
            SNIPPET_MARGIN,
        )
        return sample.rename({"row": "pair"})

    def contexts(self, terms: Sequence[str] | pl.Series, limit: int, width: int) -> pl.DataFrame:
        batch = Terms(terms, self._inflections)
        sample = self._sample(lambda shard: places.uses(shard, batch), TERM_BOUNDS, limit, width)
        rows = pl.DataFrame({"term": np.arange(len(batch.of_row)), "row": batch.of_row})
        return rows.join(sample, on="row", maintain_order="left_right").drop("row")

    def _shard(self, number: int) -> Shard:
        return self._open(self._folders[number])

    def _each_shard(self, work: Callable[[int], T]) -> Iterator[T]:
        with ThreadPoolExecutor(cores()) as pool:
            yield from pool.map(work, range(len(self._folders)))

    def _summed(self, count: Callable[[int], Ints], rows: int) -> pl.DataFrame:
        pages, passages = sum(self._each_shard(count), np.zeros((2, rows), np.int64))
        return pl.DataFrame({"pages": pages, "passages": passages})

    def _sample(
        self, find: Callable[[Shard], pl.DataFrame], bounds: tuple[str, ...], limit: int, width: int
    ) -> pl.DataFrame:
        """Choose among the places of all shards first, then cut out only the chosen."""
        columns = {"row": pl.Int64(), "page": pl.String(), "tokens": pl.List(pl.String)}
        nothing = pl.DataFrame(schema=columns | dict.fromkeys(bounds, pl.Int32()))
        if not self._folders:
            return nothing

        def draw(number: int) -> pl.DataFrame:
            found = places.with_lots(find(self._shard(number)), number, bounds)
            return places.lowest_lots(found, limit)

        drawn = self._each_shard(draw)
        chosen = next(drawn)
        for more in drawn:
            chosen = places.lowest_lots(pl.concat([chosen, more]), limit)

        def cut(number: int) -> pl.DataFrame:
            own = chosen.filter(shard=number)
            return places.cut_out(self._shard(number), own, bounds, width)

        sample = pl.concat(self._each_shard(cut)).sort("row", "lot", maintain_order=True)
        return sample.select(nothing.columns)


def _held(held: Presence, units: Units, terms: Ints, barred: Barred) -> Ints:
    """How many units hold each of the terms, less those on its barred pages."""
    counts = np.diff(held.offsets)[terms]
    if len(barred.titles.values):
        title = barred.title_of_page[units.page[held.units[: held.offsets[-1]]]]
        uses = np.sort((owners(held.offsets) << 32 | title)[title >= 0])
        rows = owners(barred.titles.offsets)
        asked = terms[rows] << 32 | barred.titles.values
        np.subtract.at(counts, rows, uses.searchsorted(asked, "right") - uses.searchsorted(asked))
    return counts
