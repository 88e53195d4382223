"""Sampling each word's occurrences, and sharing them among its senses.

The wordnet's own counts and Wikipedia's links are the prior. See docs/weights.md.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.core.progress import bar
from lexgraft.core.schemas import LINKS
from lexgraft.core.vectors import Vectors
from lexgraft.core.workers import cores
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.wsd.usage.background import Background
from lexgraft.wsd.usage.candidates import Readings, nearness
from lexgraft.wsd.usage.mixture import probabilities
from lexgraft.wsd.usage.occurrences import sample_occurrences, surroundings

# Occurrences to sample of a word with one sense, with several, and with a new one among them.
_LIMITS = 50, 100, 240
_LIMITS_IN_GLOSSES = 4, 16, 240  # which give no company, and show little of how words are used
_OCCURRENCES_PER_BATCH = 80_000
_BATCHES_AT_ONCE = 3  # each takes some 400 MB

_PRIOR_OCCURRENCES = 6.0  # what the wordnet's order of senses is worth
_MOST_TAGGED_OCCURRENCES = 30.0  # and its counts, which are from text of 1961
_MOST_LINK_OCCURRENCES = 10.0  # links favour names, so they must not outvote the text
_MOST_RIVAL_ODDS = 100.0


class Sample(NamedTuple):
    """The occurrences of a batch of words."""

    parts: pl.DataFrame  # each word's senses and rivals, with how many are `found` to be each
    readings: pl.DataFrame  # each occurrence as each part, with its `chance`, `nearness` and `page`
    contexts: Vectors  # each occurrence's static embedding
    words: pl.DataFrame  # with their `pages`, how many are `sampled`, and from how many `contexts`


class Sampler:
    def __init__(self, inventory: Inventory, evidence: Evidence) -> None:
        self._encoder, self._evidence = inventory.encoder, evidence
        self.profiles = Profiles(inventory)
        self.senses = self.profiles.senses.with_columns(start=_imagined_occurrences())
        self.background = Background(evidence, inventory.encoder)
        links = inventory.tables.read(LINKS)
        self.articles = links.select(number=inventory.numbers(links["synset"]), page="title")
        self._vectors = self.profiles.vectors(np.arange(inventory.synsets.height))
        self._readings = Readings(inventory, self.profiles.senses)

    def words(self, only: Collection[str] | None) -> pl.DataFrame:
        """Each `word`, or `only` some, with its counts and the `limit` of its sample."""
        senses = (
            self.senses if only is None else self.senses.filter(pl.col("word").is_in(list(only)))
        )
        few, some, many = _LIMITS_IN_GLOSSES if self.background.is_mostly_glosses else _LIMITS
        limit = (
            pl.when(pl.len() == 1).then(few).when(pl.col("is_new").any()).then(many).otherwise(some)
        )
        words = senses.group_by("word", maintain_order=True).agg(limit=limit)
        counts = self._evidence.counts(words["word"])
        counted = ~words["word"].is_in(list(FUNCTION_WORDS))
        return words.with_columns(counts["passages"], pages=counts["pages"] * counted)

    def summed_up(
        self, words: pl.DataFrame, sum_up: Callable[[Sample], pl.DataFrame]
    ) -> pl.DataFrame:
        """What `sum_up` makes of the samples of `words`, which are read a batch at a time."""
        sizes = pl.min_horizontal("limit", "passages").cum_sum().over("limit")
        batches = (
            words.filter(pl.col("pages") > 0)
            .with_columns(batch=sizes // _OCCURRENCES_PER_BATCH)
            .partition_by("limit", "batch")
        ) or [words.clear()]
        with ThreadPoolExecutor(min(cores(), _BATCHES_AT_ONCE)) as pool:
            sums = pool.map(lambda batch: sum_up(self._sample(batch)), batches)
            return pl.concat(bar(sums, "contexts", len(batches), "batch"))

    def _sample(self, words: pl.DataFrame) -> Sample:
        groups = words.select("word").with_row_index("group")
        sample = sample_occurrences(self._evidence, words["word"], max(words["limit"], default=0))
        sample = sample.join(groups, on="word", maintain_order="left")
        contexts = self._encoder.static(surroundings(sample))
        senses = self.senses.join(words, on="word", how="semi", maintain_order="left")
        starts = senses.select("word", "synset", "start", most_odds=_MOST_RIVAL_ODDS)
        parts = self._readings.parts(groups, starts)
        readings = self._readings.of(sample, parts).with_columns(context="occurrence")
        readings = readings.with_columns(
            nearness=nearness(readings, contexts, self._vectors, self.background),
            page=sample["page"].gather(readings["occurrence"]),
        )
        readings = readings.with_columns(chance=probabilities(readings))
        found = np.bincount(readings["part"], readings["chance"], parts.height).astype(np.float64)
        sizes = sample.group_by("word").agg(sampled=pl.len(), contexts=pl.col("page").n_unique())
        return Sample(
            parts.with_columns(found=found), readings, contexts, words.join(sizes, "word")
        )


def _imagined_occurrences() -> pl.Expr:
    def at_most(column: str, most: float) -> pl.Expr:
        return pl.col(column) * most / (pl.col(column).sum().over("word") + most)

    return (
        pl.col("prior") * _PRIOR_OCCURRENCES
        + at_most("tagged", _MOST_TAGGED_OCCURRENCES)
        + at_most("links", _MOST_LINK_OCCURRENCES)
    )
