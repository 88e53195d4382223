"""A batch of terms or pairs, prepared once and then put to every shard."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexgraft.core.arrays import Ints, offsets_of, owners
from lexgraft.evidence.index.arrays import Ragged, ints
from lexgraft.evidence.index.finding import ANYWHERE, Forms, Occurrences, anchor, find, room_for
from lexgraft.evidence.index.intersection import Intersections, find_pairs
from lexgraft.evidence.index.shard import Shard
from lexgraft.evidence.index.strings import (
    Directory,
    Strings,
    as_series,
    as_strings,
    distinct,
    split_words,
)
from lexgraft.lexicon.forms import inflect
from lexgraft.text.tokens import spelled

_SPELLED_FORM = spelled(pl.col("form").str.strip_chars())


class Inflections:
    """The ways to write a word, from rows of the forms table."""

    def __init__(self, forms: pl.DataFrame) -> None:
        self._words, self._forms = Directory(forms["word"]), forms.select("form").rechunk()

    def of(self, words: Strings) -> tuple[Ints, pl.DataFrame]:
        """The position of each form's word, and a row with that `form`. A form may repeat."""
        offsets, rows = self._words.rows(words)
        terms, forms = owners(offsets), self._forms[rows]
        if len(unlisted := np.flatnonzero(offsets[1:] == offsets[:-1])):
            nouns = {"term": unlisted, "word": as_series(words.take(unlisted)), "pos": "n"}
            plurals = pl.DataFrame(nouns).join(inflect(pl.DataFrame(nouns)), "word")
            terms, forms = np.append(terms, plurals["term"]), forms.vstack(plurals.select("form"))
        return terms, forms


class Terms:
    """The distinct terms of a batch. `of_row` leads from the batch's rows to them."""

    def __init__(self, terms: Sequence[str] | pl.Series, inflections: Inflections) -> None:
        given = pl.Series(terms, dtype=pl.String).fill_null("").str.to_lowercase()
        words, self.of_row = distinct(as_strings(given))
        self.count = len(words.starts)
        term_of_form, written = inflections.of(words)
        forms = as_strings(written.select(_SPELLED_FORM).to_series())
        # A noun and a verb may share a form, and x-ray is spelled like x ray.
        _, kept = np.unique(term_of_form << 32 | distinct(forms)[1], return_index=True)
        self._first_form = offsets_of(np.bincount(term_of_form[kept], minlength=self.count))
        words, offsets = split_words(forms)
        self._words, numbers = distinct(words)
        self._forms = Ragged(offsets, numbers).take(kept)
        self.longest = int(np.diff(offsets).max(initial=0))

    def forms(self, shard: Shard) -> Forms:
        words = shard.word_numbers(self._words)[self._forms.values]
        return anchor(shard.text, self._first_form, Ragged(self._forms.offsets, words))

    def find(self, shard: Shard) -> Occurrences:
        """The terms' occurrences, which lie end to end in the terms' order."""
        found = room_for(forms := self.forms(shard))
        find(shard.text, forms, np.arange(self.count), np.full(self.count, ANYWHERE), found)
        return found


class Bars:
    """The titles of the pages that must not testify for each row of a batch."""

    def __init__(self, without: pl.Series | None, rows: int) -> None:
        self._none = self._titles = Ragged(np.zeros(rows + 1, np.int64), np.zeros(0, np.int64))
        if without is not None:
            lists = without.cast(pl.List(pl.String)).fill_null([]).list.drop_nulls().list.unique()
            self._names, numbers = distinct(as_strings(lists.explode(empty_as_null=False)))
            self._titles = Ragged(offsets_of(ints(lists.list.len())), numbers)

    def on(self, shard: Shard) -> Ragged:
        """For each row, the shard's pages that have these titles."""
        if not len(self._titles.values):
            return self._none
        by_name = shard.pages_by_title.rows(self._names)
        if not len(by_name.values):
            return self._none
        by_title = by_name.take(self._titles.values)
        return Ragged(by_title.offsets[self._titles.offsets], by_title.values)


class Pairs:
    """Pairs of terms, and the titles of the pages that must not testify for each."""

    def __init__(self, pairs: pl.DataFrame, inflections: Inflections) -> None:
        both = pl.concat([pairs[end].cast(pl.String) for end in ("first", "second")])
        self.terms = Terms(both, inflections)
        self.first, self.second = self.terms.of_row.reshape(2, -1)
        self.bars = Bars(pairs.get_column("without", default=None), pairs.height)

    def find(self, shard: Shard) -> tuple[Intersections, Occurrences]:
        return find_pairs(shard.text, self.terms.forms(shard), self.first, self.second)
