"""Each sense's share of its word's use, from a sample of its occurrences.

The wordnet's own counts and Wikipedia's links are the prior.
"""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.progress import bar
from lexgraft.core.schemas import FORMS, LINKS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder, Vectors, cosines
from lexgraft.evidence.protocol import Evidence
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.mixture import chances
from lexgraft.senses.occurrences import plain, sample_occurrences, with_signs
from lexgraft.senses.profiles import Profiles

# Occurrences to sample of a word with one sense, with several, and with a new one among them.
_FEW, _SOME, _MANY = 10, 40, 240
_GENERAL = 500
_OCCURRENCES_PER_BATCH = 120_000

_PRIOR_OCCURRENCES = 6.0  # what the wordnet's order of senses is worth
_MOST_TAGGED_OCCURRENCES = 30.0  # and its counts, which are from text of 1961
_MOST_LINK_OCCURRENCES = 10.0  # links favour names, so they must not outvote the text
_CLEAR_CHANCE, _CLEAR_COSINE = 0.8, 0.25


def measure_usage(tables: Tables, evidence: Evidence, encoder: Encoder) -> pl.DataFrame:
    """The rows of USAGE."""
    return Usage(Inventory(tables, encoder), evidence).estimate()


class Usage:
    def __init__(self, inventory: Inventory, evidence: Evidence) -> None:
        self._inventory, self._evidence = inventory, evidence
        self._profiles = Profiles(inventory)
        tables = inventory.tables
        self._forms = tables.read(FORMS).with_columns(form=plain(pl.col("form"))).unique()
        self._articles = tables.read(LINKS).select("synset", page="title")

    def estimate(self, only: Collection[str] | None = None) -> pl.DataFrame:
        """The columns of USAGE, `links`, and `clear_pages`: others that surely use the sense."""
        senses = self._profiles.senses.with_columns(start=_imagined_occurrences())
        if only is not None:
            senses = senses.filter(pl.col("word").is_in(list(only)))
        words = self._words(senses)
        sizes = pl.min_horizontal("limit", "passages").cum_sum().over("limit")
        batches = (
            words.filter(pl.col("pages") > 0)
            .with_columns(batch=sizes // _OCCURRENCES_PER_BATCH)
            .partition_by("limit", "batch")
        )
        found = [self._in_sample(batch, senses) for batch in bar(batches, "contexts", unit="batch")]
        unseen = senses.join(words.filter(pages=0), on="word", how="semi")
        nothing = unseen.select(
            "word", "synset", found=0.0, sampled=0.0, contexts=0, clear_pages=0.0
        )
        uses = pl.col("found") + pl.col("start")
        explained = (pl.col("found").sum().over("word") + 1) / (pl.col("sampled") + 1)
        return (
            senses.join(pl.concat([nothing, *found]), on=["word", "synset"], maintain_order="left")
            .join(words, on="word", maintain_order="left")
            .with_columns(usage=uses / uses.sum().over("word"))
            .with_columns(share=pl.col("usage") * explained)
            .with_columns(
                pages=pl.col("pages") * pl.col("share"),
                observed=pl.col("found") / pl.col("sampled").clip(1),
            )
            .select(
                *("word", "synset", "links", "contexts"),
                pl.col("usage", "share", "observed", "pages", "clear_pages").round(6),
            )
        )

    def _words(self, senses: pl.DataFrame) -> pl.DataFrame:
        """Each `word` with its counts, and the `limit` of its sample."""
        limit = (
            pl.when(pl.len() == 1)
            .then(_FEW)
            .when(pl.col("is_new").any())
            .then(_MANY)
            .otherwise(_SOME)
        )
        words = senses.group_by("word", maintain_order=True).agg(limit=limit)
        counts = self._evidence.counts(words["word"])
        counted = ~words["word"].is_in(list(FUNCTION_WORDS))
        return words.with_columns(counts["passages"], pages=counts["pages"] * counted)

    def _in_sample(self, words: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
        """How many of each word's `sampled` occurrences are `found` to be each of its senses."""
        senses = senses.join(words, on="word", how="semi", maintain_order="left")
        senses = senses.with_row_index("sense")
        sample = with_signs(sample_occurrences(self._evidence, words["word"], words["limit"][0]))
        sizes = sample.group_by("word").agg(
            sampled=pl.len().cast(pl.Float64), sampled_pages=pl.col("page").n_unique()
        )
        readings = self._readings(sample.filter(~pl.col("in_name"), ~self._in_phrase()), senses)
        readings = readings.with_columns(chance=chances(readings, senses["start"]))
        found = np.bincount(readings["sense"], readings["chance"], senses.height)
        # In a sample, two pages could be chance; each further one stands for many.
        scale = pl.max_horizontal(pl.col("pages") / pl.col("sampled_pages"), 1)
        clear_pages = pl.col("clear").clip(0, 2) + (pl.col("clear").clip(2) - 2) * scale
        return (
            senses.with_columns(found=pl.Series(found, dtype=pl.Float64))
            .join(sizes, on="word", how="left")
            .join(words, on="word")
            .join(self._clear_uses(readings), on="sense", how="left")
            .with_columns(contexts=pl.col("sampled_pages").cast(pl.Int32), clear_pages=clear_pages)
            .select("word", "synset", "found", "sampled", "contexts", "clear_pages")
            .fill_null(strategy="zero")
        )

    def _clear_uses(self, readings: pl.DataFrame) -> pl.DataFrame:
        """How many pages leave no doubt of a sense. Its own and its namesakes' do not count."""
        subject = pl.col("page").str.to_lowercase().str.replace(r"(?:,| \().*", "")
        return (
            readings.filter(
                pl.col("chance") > _CLEAR_CHANCE,
                pl.col("cosine") > _CLEAR_COSINE,
                pl.col("lower_lemma") | ~pl.col("lower"),
            )
            .filter(subject != pl.col("word"))
            .join(self._articles, on=["synset", "page"], how="anti")
            .group_by("sense")
            .agg(clear=pl.col("page").n_unique())
        )

    @cached_property
    def _head_starts(self) -> Vectors:
        """How much nearer than average each profile is to any context at all.

        A lead from Wikipedia is more like the rest of Wikipedia than a terse gloss is, and would
        win occurrences on that alone.
        """
        anywhere = sample_occurrences(self._evidence, pl.Series(["the", "of", "and"]), _GENERAL)
        total = self._context_vectors(anywhere).sum(axis=0) / (anywhere.height + _GENERAL)
        nearness = np.einsum("ij,j->i", self._profiles.vectors, total)
        return np.asarray(nearness - nearness.mean(), np.float32)

    def _context_vectors(self, sample: pl.DataFrame) -> Vectors:
        return self._inventory.encoder.quick((sample["before"] + " " + sample["after"]).to_list())

    def _in_phrase(self) -> pl.Expr:
        """Whether the occurrence is really of another noun: *dog* in "hot dog", or "banking"."""
        nouns = self._forms.filter(pos="n")["form"]
        phrases = nouns.filter(nouns.str.contains(" ")).implode()
        following = pl.col("after").str.extract(r"^[ -](\w+)")
        pairs = (
            pl.format("{} {}", "previous", "written"),
            pl.format("{} {}", "written", following),
        )
        form = plain(pl.col("written"))
        is_gerund = form.is_in(nouns.filter(nouns.str.ends_with("ing")).implode()) & (
            form != pl.col("word")
        )
        return is_gerund | pl.any_horizontal(
            plain(pair).is_in(phrases).fill_null(False) for pair in pairs
        )

    def _readings(self, sample: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
        """Each `occurrence` with each `sense` that its form allows, and their `cosine`."""
        readings = (
            sample.with_row_index("occurrence")
            .with_columns(form=plain(pl.col("written")))
            .drop("before", "written", "after")
            .join(self._forms, on=["word", "form"])
            .join(senses, on=["word", "pos"])
            .sort("occurrence", "sense")
        )
        rows, numbers = readings["occurrence"], readings["number"].to_numpy()
        nearness = cosines(self._context_vectors(sample), rows, self._profiles.vectors, numbers)
        return readings.with_columns(cosine=nearness - self._head_starts[numbers])


def _imagined_occurrences() -> pl.Expr:
    def at_most(column: str, most: float) -> pl.Expr:
        return pl.col(column) * most / (pl.col(column).sum().over("word") + most)

    return (
        pl.col("prior") * _PRIOR_OCCURRENCES
        + at_most("tagged", _MOST_TAGGED_OCCURRENCES)
        + at_most("links", _MOST_LINK_OCCURRENCES)
    )
