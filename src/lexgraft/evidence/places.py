"""Places in the text: finding them in a shard, sampling them evenly and cutting them out."""

import numpy as np
import polars as pl

from lexgraft.evidence.arrays import Ints, ints, owners, ranges
from lexgraft.evidence.batches import Pairs, Terms
from lexgraft.evidence.kernels import find_close, widen
from lexgraft.evidence.protocol import PAIR_BOUNDS
from lexgraft.evidence.shard import Shard

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def uses(shard: Shard, terms: Terms) -> pl.DataFrame:
    """Every occurrence of the terms. `row` is the distinct term."""
    found = terms.find(shard)
    return pl.DataFrame({"row": owners(found.offsets), "start": found.starts, "end": found.ends})


def close_uses(shard: Shard, pairs: Pairs, gap: int) -> pl.DataFrame:
    """Every place where the terms of a pair, `row`, have at most `gap` tokens between them."""
    found = pairs.terms.find(shard)
    rows, common, rare = pairs.present(found)
    places, count = np.empty((0, 3), np.int64), len(found.starts) // 2 + 1
    while count > len(places):  # once, unless that guess was too low
        places = np.empty((count, 3), np.int64)
        count = find_close(shard.text, found, common, rare, gap, pairs.terms.longest, places)
    pair, of_common, of_rare = places[:count].T
    row = rows[pair]
    first = np.where(pairs.first[row] == common[pair], of_common, of_rare)
    second = of_common + of_rare - first
    bounds = (found.starts[first], found.ends[first], found.starts[second], found.ends[second])

    titles, title_of_page = pairs.bars.on(shard)
    title = title_of_page[_page_at(shard, bounds[0])]
    barred = np.isin(row << 32 | title, owners(titles.offsets) << 32 | titles.values)
    repeated = (common == rare)[pair] & (first > second)  # a term with itself is found both ways
    close = pl.DataFrame({"row": row} | dict(zip(PAIR_BOUNDS, bounds, strict=True)))
    return close.filter(~(barred | repeated))


def with_lots(places: pl.DataFrame, shard: int, bounds: tuple[str, ...]) -> pl.DataFrame:
    """Draw a `lot` for each place, from where it lies. The lowest lots make a fair sample."""
    address = np.full(places.height, shard << 44)
    for start, factor in zip(bounds[::2], (1, 1009), strict=False):
        address += ints(places[start]) * factor
    mixed = address.view(np.uint64) * _MIXER
    lots = ((mixed ^ mixed >> 29) * _MIXER >> 32).view(np.int64)
    return places.with_columns(shard=pl.lit(shard, pl.Int32), lot=lots)


def lowest_lots(places: pl.DataFrame, limit: int) -> pl.DataFrame:
    """At most `limit` places to a row."""
    rows = ints(places["row"])
    keys, counts = rows << 32 | ints(places["lot"]), np.bincount(rows)
    crowded = counts > limit
    ordered = np.sort(keys[crowded[rows]])
    first_loser = np.full(len(counts), np.iinfo(np.int64).max)
    first_loser[crowded] = ordered[np.cumsum(counts[crowded]) - counts[crowded] + limit]
    return places.filter(keys < first_loser[rows])


def cut_out(
    shard: Shard, places: pl.DataFrame, bounds: tuple[str, ...], width: int
) -> pl.DataFrame:
    """Add each place's `page` and `tokens`, and count its bounds from the first of those."""
    starts = ints(places.select(pl.min_horizontal(bounds)).to_series())
    ends = ints(places.select(pl.max_horizontal(bounds)).to_series())
    widen(shard.text, starts, ends, width)
    tokens = shard.vocabulary.gather(shard.text.tokens[ranges(starts, ends - starts)])
    lists = (
        pl.DataFrame({"place": np.repeat(np.arange(places.height), ends - starts), "token": tokens})
        .set_sorted("place")
        .group_by("place", maintain_order=True)
        .agg("token")
    )
    return places.with_columns(
        *((pl.col(bound) - starts).cast(pl.Int32) for bound in bounds),
        page=shard.titles.gather(_page_at(shard, starts)),
        tokens=lists["token"],
    )


def _page_at(shard: Shard, positions: Ints) -> Ints:
    return np.searchsorted(shard.pages.starts, positions, side="right") - 1
