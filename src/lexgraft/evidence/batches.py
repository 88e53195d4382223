"""A batch of terms or pairs, prepared once and then put to every shard."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.forms import inflect
from lexgraft.evidence.arrays import Ints, Ragged, ints, look_up, numbered, offsets_of, ranges
from lexgraft.evidence.kernels import Barred, Occurrences, find
from lexgraft.evidence.shard import Shard
from lexgraft.evidence.tokens import fold, tokenise


class Inflections:
    """The ways to write a word, from rows of the forms table."""

    def __init__(self, forms: pl.DataFrame) -> None:
        by_word = forms.select("word", "form").unique().sort("word", "form")
        runs = by_word["word"].rle().struct.unnest()
        self._words, self._forms = runs["value"], by_word["form"]
        self._offsets = offsets_of(ints(runs["len"]))

    def of(self, words: pl.Series) -> pl.DataFrame:
        """Each `form`, with the position of its word as `term`, in order."""
        known = look_up(words, self._words)
        listed, unlisted = np.flatnonzero(known >= 0), np.flatnonzero(known < 0)
        starts = self._offsets[known[listed]]
        lengths = self._offsets[known[listed] + 1] - starts
        forms = self._forms.gather(ranges(starts, lengths))
        rows = pl.DataFrame({"term": np.repeat(listed, lengths), "form": forms})
        if not len(unlisted):
            return rows
        nouns = pl.DataFrame({"term": unlisted, "word": words.gather(unlisted), "pos": "n"})
        plurals = nouns.join(inflect(nouns), "word").select("term", "form")
        return pl.concat([rows, plurals]).sort("term", "form")


class Terms:
    """The distinct terms of a batch. `of_row` leads from the batch's rows to them."""

    def __init__(self, terms: Sequence[str] | pl.Series, inflections: Inflections) -> None:
        given = pl.Series(terms, dtype=pl.String).fill_null("")
        distinct, self.of_row = numbered(given.str.to_lowercase())
        self.count = len(distinct)
        forms = inflections.of(distinct)
        lists = forms.select(tokenise(pl.col("form").str.strip_chars())).to_series()
        tokens = lists.explode(empty_as_null=False)
        self._words, words = numbered(pl.select(fold(pl.lit(tokens))).to_series())
        lengths = ints(lists.list.len())
        self._forms = Ragged(offsets_of(lengths), words)
        self._first_form = offsets_of(np.bincount(ints(forms["term"]), minlength=self.count))
        self.longest = int(lengths.max(initial=0))

    def find(self, shard: Shard) -> Occurrences:
        words = look_up(self._words, shard.words)[self._forms.values]
        return find(shard.text, self._first_form, Ragged(self._forms.offsets, words))


class Bars:
    """The titles of the pages that must not testify for each row of a batch."""

    def __init__(self, without: pl.Series | None, rows: int) -> None:
        if without is None:
            without = pl.Series([[]], dtype=pl.List(pl.String)).new_from_index(0, rows)
        lists = without.cast(pl.List(pl.String)).fill_null([]).list.drop_nulls().list.unique()
        self._names, self._titles = numbered(lists.explode(empty_as_null=False))
        self._offsets = offsets_of(ints(lists.list.len()))

    def on(self, shard: Shard) -> Barred:
        """Those of the titles that a shard has."""
        title_of_page = look_up(shard.titles, self._names)
        here = np.isin(self._titles, title_of_page, kind="table")
        offsets = offsets_of(here.astype(np.int64))[self._offsets]
        return Barred(Ragged(offsets, self._titles[here]), title_of_page)


class Present(NamedTuple):
    """The pairs whose terms a shard both has, grouped by the commoner term."""

    rows: Ints
    common: Ints
    rare: Ints


class Pairs:
    """Pairs of terms, and the titles of the pages that must not testify for each."""

    def __init__(self, pairs: pl.DataFrame, inflections: Inflections) -> None:
        both = pl.concat([pairs[end].cast(pl.String) for end in ("first", "second")])
        self.terms = Terms(both, inflections)
        self.first, self.second = np.split(self.terms.of_row, 2)
        self.bars = Bars(pairs.get_column("without", default=None), pairs.height)

    def present(self, found: Occurrences) -> Present:
        uses = np.diff(found.offsets)
        rows = np.flatnonzero((uses[self.first] > 0) & (uses[self.second] > 0))
        first, second = self.first[rows], self.second[rows]
        common = np.where(uses[first] >= uses[second], first, second)
        order = np.sort(common << 32 | np.arange(len(rows))) & 0xFFFFFFFF
        return Present(rows[order], common[order], (first + second - common)[order])
