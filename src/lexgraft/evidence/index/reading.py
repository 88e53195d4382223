"""Evidence from an index on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from lexgraft.core.arrays import Ints, offsets_of, owners
from lexgraft.core.errors import BuildError
from lexgraft.core.workers import map_shards
from lexgraft.evidence.glosses import is_gloss_title
from lexgraft.evidence.index.arrays import Ragged
from lexgraft.evidence.index.batches import Bars, Inflections, Pairs, Terms
from lexgraft.evidence.index.bottom_k import BottomK, Drawn
from lexgraft.evidence.index.counting import count_alone, count_shared
from lexgraft.evidence.index.intersection import intersections
from lexgraft.evidence.index.places import Cuttings, Places, close_uses, cut_out, uses
from lexgraft.evidence.index.shard import Shard
from lexgraft.evidence.index.strings import as_series, decoded
from lexgraft.evidence.index.writing import SHARD_FOLDERS
from lexgraft.evidence.protocol import PAIR_BOUNDS, PAIR_COUNTS, TERM_BOUNDS, Size

T = TypeVar("T")
R = TypeVar("R")

SNIPPET_MARGIN = 10  # tokens either side of a pair
# The first few stay open, each with two files and up to 40 MB of them mapped. Every question
# visits the shards in order, so keeping the most recent ones would keep none that it needs.
_OPEN_SHARDS = 20
_FEWEST_ROWS_TO_SHARE = 300  # fewer are done before threads have started


class LocalIndex:
    """Answers the evidence protocol from a folder that `write_index` wrote.

    `forms` has rows of the forms table. A term that is not among them matches itself and its
    plural.
    """

    def __init__(self, folder: Path, forms: pl.DataFrame) -> None:
        if not folder.is_dir():
            raise BuildError(f"{folder}: the index is missing; build again")
        self._folders = sorted(folder.glob(SHARD_FOLDERS))
        self._forms = forms
        self._open = [Shard(path) for path in self._folders[:_OPEN_SHARDS]]

    @cached_property
    def size(self) -> Size:
        return Size(*sum(map(_size, self._shards()), np.zeros(2, np.int64)).tolist())

    def counts(self, terms: Sequence[str] | pl.Series) -> pl.DataFrame:
        count = partial(_counts, Terms(terms, self._inflections), Bars(None, len(terms)))
        return self._summed(count, len(terms), Size._fields)

    def joint_counts(self, pairs: pl.DataFrame) -> pl.DataFrame:
        count = partial(_joint_counts, Pairs(pairs, self._inflections))
        return self._summed(count, pairs.height, Size._fields)

    def pair_counts(self, pairs: pl.DataFrame) -> pl.DataFrame:
        count = partial(_pair_counts, Pairs(pairs, self._inflections))
        return self._summed(count, pairs.height, PAIR_COUNTS)

    def snippets(self, pairs: pl.DataFrame, limit: int, gap: int = 5) -> pl.DataFrame:
        find = partial(close_uses, pairs=Pairs(pairs, self._inflections), gap=gap)
        chosen = self._sample(find, pairs.height, limit)
        order = _by_row(chosen)
        cuttings = self._cut_out(chosen, order, PAIR_BOUNDS, SNIPPET_MARGIN)
        return pl.DataFrame({"pair": chosen.rows[order], **cuttings})

    def contexts(self, terms: Sequence[str] | pl.Series, limit: int, width: int) -> pl.DataFrame:
        batch = Terms(terms, self._inflections)
        chosen = self._sample(partial(uses, terms=batch), batch.count, limit)
        sizes = np.bincount(chosen.rows, minlength=batch.count)
        offsets, order = Ragged(offsets_of(sizes), _by_row(chosen)).take(batch.of_row)
        cuttings = self._cut_out(chosen, order, TERM_BOUNDS, width)
        return pl.DataFrame({"term": owners(offsets), **cuttings})

    def running_text(self, tokens: int) -> Iterator[str]:
        """Passages of about so many tokens in all, spread evenly. A wordnet's glosses are none."""
        total = sum(int(np.diff(_prose(shard)).sum()) for shard in self._shards())
        for shard in self._shards():
            bounds = _prose(shard)
            # A passage is taken whenever its number times the share passes a whole number.
            steps = np.arange(len(bounds) + 1) * min(tokens, total) // max(total, 1)
            text, written = shard.text, as_series(shard.vocabulary)
            for start, end in bounds[np.diff(steps) > 0].tolist():
                yield "".join(written.gather(text.tokens[start:end]))

    @cached_property
    def _inflections(self) -> Inflections:
        return Inflections(self._forms)

    def _shard(self, number: int) -> Shard:
        return self._open[number] if number < len(self._open) else Shard(self._folders[number])

    def _shards(self) -> Iterator[Shard]:
        return map(self._shard, range(len(self._folders)))

    def _summed(
        self, count: Callable[[Shard], Ints], rows: int, names: Sequence[str]
    ) -> pl.DataFrame:
        totals = np.zeros((len(names), rows), np.int64)
        for counts in _each(count, self._shards(), rows):
            totals += counts
        return pl.DataFrame(dict(zip(names, totals, strict=True)))

    def _sample(self, find: Callable[[Shard], Places], rows: int, limit: int) -> Drawn:
        """At most `limit` places to a row, in the order of their shards."""
        if not self._folders:
            return Drawn(*np.zeros((4, 0), np.int64))
        sampler = BottomK(rows, limit)
        draws = _each(partial(_draw, find, sampler), enumerate(self._shards()), rows)
        return sampler.winners(draws)

    def _cut_out(
        self, chosen: Drawn, order: Ints, names: Sequence[str], width: int
    ) -> dict[str, pl.Series | Ints]:
        """The columns of the chosen places in this order. `names` are those of their bounds."""
        bounds = chosen.bounds.reshape(-1, len(names))
        numbers, firsts = np.unique(chosen.shards, return_index=True)
        parts = zip(map(self._shard, numbers), np.split(bounds, firsts)[1:], strict=True)
        cuttings = list(_each(partial(_cut, width), parts, len(bounds)))
        starts = np.concatenate([np.zeros(0, np.int64), *(part.starts for part in cuttings)])
        titles = decoded(list(chain.from_iterable(part.titles for part in cuttings)))
        texts = decoded(list(chain.from_iterable(part.texts for part in cuttings)))
        within = (bounds - starts[:, None]).astype(np.int32)[order]
        return {
            "page": titles.gather(order),
            "tokens": texts.gather(order).str.split("\n"),
            **dict(zip(names, within.T, strict=True)),
        }


def _each(work: Callable[[T], R], shards: Iterable[T], rows: int) -> Iterator[R]:
    return map_shards(work, shards) if rows >= _FEWEST_ROWS_TO_SHARE else map(work, shards)


def _size(shard: Shard) -> Ints:
    return np.array([len(shard.titles.starts), len(shard.text.page_of_passage)])


def _prose(shard: Shard) -> Ints:
    """The start and end of each passage that is no gloss."""
    text = shard.text
    is_gloss = pl.select(is_gloss_title(pl.lit(as_series(shard.titles)))).to_series().to_numpy()
    bounds = np.column_stack([text.passage_starts[:-1], text.passage_starts[1:]])
    return np.asarray(bounds[~is_gloss[text.page_of_passage]])


def _counts(terms: Terms, bars: Bars, shard: Shard) -> Ints:
    return count_alone(shard.text, terms.find(shard), terms.of_row, bars.on(shard))


def _joint_counts(pairs: Pairs, shard: Shard) -> Ints:
    met, found = pairs.find(shard)
    return count_shared(shard.text, found, met, pairs.bars.on(shard))


def _pair_counts(pairs: Pairs, shard: Shard) -> Ints:
    found, barred = pairs.terms.find(shard), pairs.bars.on(shard)
    alone = [count_alone(shard.text, found, end, barred) for end in (pairs.first, pairs.second)]
    met = intersections(pairs.first, pairs.second, found.high - found.low)
    return np.concatenate([*alone, count_shared(shard.text, found, met, barred)])


def _draw(find: Callable[[Shard], Places], sampler: BottomK, numbered: tuple[int, Shard]) -> Drawn:
    number, shard = numbered
    return sampler.draw(find(shard), number)


def _cut(width: int, part: tuple[Shard, Ints]) -> Cuttings:
    return cut_out(*part, width)


def _by_row(chosen: Drawn) -> Ints:
    """An order in which the first places of each row are a fair sample too."""
    return (chosen.rows << 32 | chosen.lots).argsort(kind="stable")
