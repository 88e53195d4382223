"""Answering what B is to A, for any number of pairs."""

from collections.abc import Collection

import numpy as np
import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.uses.notes import pair_notes
from lexgraft.uses.readers import Readers
from lexgraft.uses.relate.cues import best_patterns
from lexgraft.uses.relate.labels import LABELS
from lexgraft.uses.relate.model import likeliest, shipped
from lexgraft.uses.relate.observing import PAIRS_AT_ONCE, observe
from lexgraft.uses.relate.pairs import PHRASE, Pairs
from lexgraft.uses.word_pairs import distinct_batches, spread, terms_of, with_both_in

_ANSWER = {"relation": pl.String, "confidence": pl.Float64, "pattern": pl.String}
_FEWEST_PAGES = 5  # a word that the lexicon lacks, and that is rarer than this, may be a slip


def relate_pairs(
    pairs: pl.DataFrame, readers: Readers, *, edges: bool = True, labels: Collection[str] = LABELS
) -> pl.DataFrame:
    """The `relation`, `confidence`, `pattern` and `note` of each `first` and `second`.

    For ablations, the graph's `edges` can be hidden, and the choice of `labels` narrowed.
    """
    known = _known(terms_of(pairs), readers)
    batches = distinct_batches(with_both_in(pairs, known), PAIRS_AT_ONCE)
    answers = pl.concat(batch.hstack(_answer(batch, readers, edges, labels)) for batch in batches)
    return spread(answers, pairs).with_columns(pair_notes(pairs, known))


def _answer(
    batch: pl.DataFrame, readers: Readers, edges: bool, labels: Collection[str]
) -> pl.DataFrame:
    if batch.is_empty():
        return pl.DataFrame(schema=_ANSWER)
    pairs = Pairs(batch, readers)
    observed, seen = observe(pairs, readers)
    chances = shipped()(observed if edges else observed.without_edges())
    chances *= pairs.possible()
    chances /= chances.sum(axis=1, keepdims=True)
    answers = likeliest(chances * np.isin(LABELS, list(labels)))
    return answers.with_columns(best_patterns(seen, answers["relation"]))


def _known(texts: pl.Series, readers: Readers) -> pl.Series:
    """Those that the lexicon or the text has, and short phrases of such words."""
    texts = texts.drop_nulls().unique().sort()
    words = readers.lookup.words(texts)
    phrases = pl.DataFrame({"text": texts, "part": words}).filter(words.str.contains(PHRASE))
    parts = phrases.with_columns(pl.col("part").str.split(" ")).explode("part")
    parts = parts.with_columns(
        known=_is_word(parts["part"], readers) | parts["part"].is_in(FUNCTION_WORDS)
    )
    composed = parts.filter(pl.col("known").all().over("text"))["text"]
    return texts.filter(_is_word(texts, readers) | texts.is_in(composed.implode()))


def _is_word(texts: pl.Series, readers: Readers) -> pl.Series:
    listed = texts.is_in(readers.lookup.all_senses(texts)["text"].implode())
    others = texts.filter(~listed & texts.str.contains(r"\p{L}"))
    pages = readers.evidence.counts(readers.lookup.words(others))["pages"]
    return listed | texts.is_in(others.filter(pages >= _FEWEST_PAGES).implode())
