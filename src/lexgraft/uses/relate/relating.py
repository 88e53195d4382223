"""Answering what B is to A, for any number of pairs."""

from collections.abc import Collection

import numpy as np
import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.progress import bar
from lexgraft.uses.naming import Naming
from lexgraft.uses.readers import Readers
from lexgraft.uses.relate.cues import best_patterns
from lexgraft.uses.relate.labels import LABELS
from lexgraft.uses.relate.model import likeliest, shipped
from lexgraft.uses.relate.observing import PAIRS_AT_ONCE, observe
from lexgraft.uses.relate.pairs import PHRASE, Pairs

_ENDS = ("first", "second")
_ANSWER = {"relation": pl.String, "confidence": pl.Float64, "pattern": pl.String}
_FEWEST_PAGES = 5  # a word that the lexicon lacks, and that is rarer than this, may be a slip


class Relater:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers

    def relate(
        self, pairs: pl.DataFrame, edges: bool = True, labels: Collection[str] = LABELS
    ) -> pl.DataFrame:
        """The `relation`, `confidence`, `pattern` and `note` of each `first` and `second`.

        For ablations, the graph's `edges` can be hidden, and the choice of `labels` narrowed.
        """
        pairs = pairs.select(_ENDS)
        known = self.known(pl.concat(pairs.get_columns())).implode()
        asked = pairs.filter(pl.all_horizontal(pl.all().is_in(known))).unique().sort(_ENDS)
        batches = bar(list(asked.iter_slices(PAIRS_AT_ONCE)), "pairs", unit="batch")
        answers = [self._answer(batch, edges, labels) for batch in batches]
        answered = asked.hstack(pl.concat([pl.DataFrame(schema=_ANSWER), *answers]))
        notes = (
            pl.when(pl.col(end).fill_null("").str.strip_chars() == "")
            .then(pl.lit(f"the {end} word is empty"))
            .when(~pl.col(end).is_in(known))
            .then(pl.format("'{}' is not in this build", end))
            for end in _ENDS
        )
        rows = pairs.join(answered, _ENDS, "left", maintain_order="left")
        return rows.select(*_ANSWER, note=pl.coalesce(notes))

    def known(self, texts: pl.Series) -> pl.Series:
        """Those that the lexicon or the text has, and short phrases of such words."""
        texts = texts.drop_nulls().unique().sort()
        words = self._readers.one(Naming).words(texts)
        phrases = pl.DataFrame({"text": texts, "part": words}).filter(words.str.contains(PHRASE))
        parts = phrases.with_columns(pl.col("part").str.split(" ")).explode("part")
        parts = parts.with_columns(
            known=self._is_known(parts["part"]) | parts["part"].is_in(FUNCTION_WORDS)
        )
        made_up = parts.filter(pl.col("known").all().over("text"))["text"]
        return texts.filter(self._is_known(texts) | texts.is_in(made_up.implode()))

    def _is_known(self, texts: pl.Series) -> pl.Series:
        naming = self._readers.one(Naming)
        listed = texts.is_in(naming.senses(texts)["text"].implode())
        others = texts.filter(~listed & texts.str.contains(r"\p{L}"))
        pages = self._readers.evidence.counts(naming.words(others))["pages"]
        return listed | texts.is_in(others.filter(pages >= _FEWEST_PAGES).implode())

    def _answer(self, batch: pl.DataFrame, edges: bool, labels: Collection[str]) -> pl.DataFrame:
        pairs = Pairs(batch, self._readers)
        observed, seen = observe(pairs, self._readers)
        chances = shipped()(observed if edges else observed.without_edges())
        chances *= pairs.possible()
        chances /= chances.sum(axis=1, keepdims=True)
        answers = likeliest(chances * np.isin(LABELS, list(labels)))
        return answers.with_columns(best_patterns(seen, answers["relation"]))
