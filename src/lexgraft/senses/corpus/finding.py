"""Finding and ranking the terms of the user's own documents."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import ceil
from typing import NamedTuple

import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.packed import read_packed
from lexgraft.core.progress import bar
from lexgraft.core.schemas import CORPUS_TERMS
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.corpus.defining import defining_sentences
from lexgraft.senses.corpus.occurrences import find_occurrences
from lexgraft.senses.corpus.termhood import (
    SHIPPED_AXES,
    describe_terms,
    with_embeddings,
    with_log_odds,
)
from lexgraft.senses.corpus.variants import with_lemmas
from lexgraft.senses.shipped import shipped_for_terms
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.sentences import sentence_round, windows
from lexgraft.text.tokens import spelled

Documents = Callable[[], Iterable[str]]  # which are read more than once, and never all kept

LIKELY_TERM = 0.3  # where the list ends: the best F1 on the labelled terms
MOST_TAGGED = 4_000_000  # characters; a larger corpus is sampled, and then counted whole
_WINDOWS_AT_ONCE = 2_000


class Described(NamedTuple):
    terms: pl.DataFrame  # with the features of termhood
    found: pl.DataFrame  # their occurrences
    windows: list[str]


def find_terms(documents: Documents, wordnet: Inventory) -> pl.DataFrame:
    """Rows of CORPUS_TERMS."""
    encoder = TextEncoder(wordnet.encoder.model)
    terms, found, sample = describe_candidates(documents, wordnet, encoder)
    if terms.is_empty():
        return CORPUS_TERMS.empty()
    terms = with_embeddings(terms, wordnet, read_packed(SHIPPED_AXES)["axes"])
    terms = terms.with_columns(shipped_for_terms("termhood")(terms).round(4))
    terms = with_log_odds(terms.filter(pl.col("score") >= LIKELY_TERM))
    terms = terms.with_columns(confidence=shipped_for_terms("concepts")(terms).round(4))
    found = found.join(terms, ["key", "pos"], "semi", maintain_order="left")
    definitions = defining_sentences(found, sample, encoder)
    return CORPUS_TERMS.conform(
        terms.join(_forms_and_examples(found, sample), ["key", "pos"]).join(
            definitions, ["key", "pos"], "left"
        )
    )


def describe_candidates(
    documents: Documents, wordnet: Inventory, encoder: TextEncoder
) -> Described:
    stride = max(ceil(sum(map(len, documents())) / MOST_TAGGED), 1)
    sample = list(islice(_windows(documents), 0, None, stride))
    batches = bar(list(batched(sample, _WINDOWS_AT_ONCE)) or [[]], "tagging", unit="batch")
    found = pl.concat(
        find_occurrences(batch, encoder).with_columns(pl.col("window") + at * _WINDOWS_AT_ONCE)
        for at, batch in enumerate(batches)
    )
    if found.is_empty():
        return Described(pl.DataFrame(), found, sample)
    found = with_lemmas(found, sample, wordnet)
    terms = _counted(found, documents)
    return Described(describe_terms(terms, found, pl.Series(sample), wordnet), found, sample)


def _windows(documents: Documents) -> Iterable[str]:
    lines = (line for text in documents() for line in text.splitlines())
    return (line[start:end] for line in lines for start, end in windows(line))


def _counted(found: pl.DataFrame, documents: Documents) -> pl.DataFrame:
    """Each term's `frequency` in all the text. Terms that share a form share its count."""
    form = pl.format(" {} ", spelled(pl.col("written")))
    forms = found.group_by("key", "pos", "lemma", form=form).len("tagged")
    patterns = forms["form"].unique(maintain_order=True).implode()
    words = pl.format(" {} ", spelled(pl.col("text")))
    counts = pl.DataFrame(schema={"form": pl.String, "count": pl.Int64})
    for batch in batched(_windows(documents), 50 * _WINDOWS_AT_ONCE):
        texts = pl.DataFrame({"text": batch})
        met = texts.select(form=words.str.extract_many(patterns, overlapping=True)).explode("form")
        more = met.group_by("form").agg(count=pl.len().cast(pl.Int64))
        counts = pl.concat([counts, more]).group_by("form").sum()
    share = pl.col("tagged") / pl.col("tagged").sum().over("form")
    return (
        forms.join(counts, "form", "left")
        .with_columns(frequency=(share * pl.col("count").fill_null(0)).round(3))
        .group_by("key", "pos", "lemma")
        .agg(pl.col("frequency").sum().round(3).round().clip(1).cast(pl.Int64))
        .sort("key", "pos")
    )


def _forms_and_examples(found: pl.DataFrame, sample: list[str]) -> pl.DataFrame:
    """A term's example is a sentence of a readable length in which it stands alone, if any does."""
    spelling = pl.col("spelling")
    others = spelling.filter(spelling.str.to_lowercase() != pl.col("lemma").str.to_lowercase())
    cased = pl.when(pl.col("is_short") | pl.col("lemma").str.contains(r"\p{Lu}")).then(spelling)
    sentences = [
        sentence_round(sample[window], start) for window, start in found["window", "start"].rows()
    ]
    length = pl.col("example").str.len_chars()
    return (
        found.with_columns(
            spelling=cased.otherwise(spelling.str.to_lowercase()),
            example=pl.Series(sentences, dtype=pl.String),
        )
        .sort("is_modifier", "is_modified", ~length.is_between(50, 200), maintain_order=True)
        .group_by("key", "pos")
        .agg(pl.col("example").first(), forms=others.unique().sort())
    )
