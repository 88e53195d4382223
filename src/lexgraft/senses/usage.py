"""Each sense's share of its word's use.

A sample of the word's occurrences is a mixture of its senses. Each occurrence fits each sense more
or less, by its spelling and context, and EM finds the shares that explain the sample best. The
wordnet's own counts and Wikipedia's links are the prior. Some occurrences mean no sense at all
(*bank* in "World Bank"), so the mixture has one more part, for them.
"""

from collections.abc import Collection

import numpy as np
import polars as pl

from lexgraft.core.function_words import FUNCTION_WORDS
from lexgraft.core.progress import bar
from lexgraft.core.schemas import FORMS, LINKS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder, cosines
from lexgraft.evidence.protocol import Evidence
from lexgraft.senses.inventory import Inventory
from lexgraft.senses.occurrences import plain, sample_occurrences, with_spelling
from lexgraft.senses.profiles import Profiles

_SAMPLE = 40
_SAMPLE_WITH_NEW_SENSES = 300  # a new sense may be a rare one
_OCCURRENCES_PER_BATCH = 120_000
_ROUNDS = 15

_SHARPNESS = 20.0  # log odds for each unit of cosine
_STRAY_CAPITAL = 0.03  # a common word with a capital, in mid-sentence
_STRAY_LOWER_CASE = 0.002  # a name without one
_UNKNOWN_NAME_COSINE = 0.2  # a capitalised use that fits no sense better is some other name
_PRIOR_OCCURRENCES = 6.0  # what the wordnet's counts are worth
_MOST_LINK_OCCURRENCES = 10.0  # links favour names, so they must not outvote the text
_CLEAR = 0.8


def measure_usage(tables: Tables, evidence: Evidence, encoder: Encoder) -> pl.DataFrame:
    """The rows of USAGE."""
    return Mixtures(Inventory(tables, encoder), evidence).estimate()


class Mixtures:
    def __init__(self, inventory: Inventory, evidence: Evidence) -> None:
        self._inventory, self._evidence = inventory, evidence
        self._profiles = Profiles(inventory)
        self._forms = inventory.tables.read(FORMS).with_columns(form=plain(pl.col("form"))).unique()
        self._titles = (
            inventory.tables.read(LINKS).select("synset", page="title", own=True).unique()
        )

    def estimate(self, only: Collection[str] | None = None) -> pl.DataFrame:
        """The columns of USAGE and `clear_pages`: other pages that surely use the sense."""
        senses = self._profiles.senses
        if only is not None:
            senses = senses.filter(pl.col("word").is_in(list(only)))
        senses = senses.with_columns(start=_pseudo_counts())
        words = senses.group_by("word", maintain_order=True).agg(
            limit=pl.when(pl.col("is_new").any() & (pl.len() > 1))
            .then(_SAMPLE_WITH_NEW_SENSES)
            .otherwise(_SAMPLE)
        )
        words = words.hstack(self._evidence.counts(words["word"]).select("pages", "passages"))
        words = words.with_columns(
            pl.when(pl.col("word").is_in(list(FUNCTION_WORDS)))
            .then(0)
            .otherwise("pages")
            .alias("pages")
        )
        batches = (
            words.filter(pl.col("pages") > 0)
            .with_columns(
                batch=pl.min_horizontal("limit", "passages").cum_sum().over("limit")
                // _OCCURRENCES_PER_BATCH
            )
            .partition_by("limit", "batch")
        )
        found = [self._in_sample(batch, senses) for batch in bar(batches, "contexts", unit="batch")]
        unseen = senses.join(words.filter(pages=0), on="word", how="semi")
        nothing = unseen.select("word", "synset", found=0.0, sampled=0.0, clear_pages=0.0)
        return (
            senses.join(pl.concat([nothing, *found]), on=["word", "synset"], maintain_order="left")
            .join(words, on="word", maintain_order="left")
            .with_columns(uses=pl.col("found") + pl.col("start"))
            .with_columns(usage=pl.col("uses") / pl.col("uses").sum().over("word"))
            .with_columns(
                share=pl.col("usage")
                * (pl.col("found").sum().over("word") + 1)
                / (pl.col("sampled") + 1)
            )
            .with_columns(pages=pl.col("pages") * pl.col("share"))
            .select(
                "word", "synset", "links", pl.col("usage", "share", "pages", "clear_pages").round(6)
            )
        )

    def _in_sample(self, words: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
        """How many of each word's `sampled` occurrences are `found` to be each of its senses."""
        senses = senses.join(words, on="word", how="semi", maintain_order="left").with_row_index(
            "sense"
        )
        sample = with_spelling(sample_occurrences(self._evidence, words["word"], words["limit"][0]))
        sizes = sample.group_by("word").agg(
            sampled=pl.len().cast(pl.Float64), sampled_pages=pl.col("page").n_unique()
        )
        readings = self._readings(sample.filter(~pl.col("in_name"), ~self._in_phrase()), senses)
        readings = readings.with_columns(chance=_mix(readings, senses))
        is_clear = (
            (pl.col("chance") > _CLEAR)
            & (pl.col("cosine") > _UNKNOWN_NAME_COSINE)
            & pl.col("own").is_null()
        )
        clear = (
            readings.join(self._titles, on=["synset", "page"], how="left")
            .filter(is_clear)
            .group_by("sense")
            .agg(clear=pl.col("page").n_unique())
        )
        found = np.bincount(readings["sense"], readings["chance"], minlength=senses.height)
        # From a sample, one page could be chance; each further one stands for many.
        scale = pl.max_horizontal(pl.col("pages") / pl.col("sampled_pages"), 1)
        return (
            senses.with_columns(found=pl.Series(found, dtype=pl.Float64))
            .join(sizes, on="word", how="left")
            .join(words, on="word")
            .join(clear, on="sense", how="left")
            .select(
                "word", "synset", "found", "sampled", clear_pages=1 + (pl.col("clear") - 1) * scale
            )
            .fill_null(0.0)
        )

    def _in_phrase(self) -> pl.Expr:
        """Whether the occurrence is only part of a longer noun, as *dog* is of "hot dog"."""
        phrases = self._forms.filter(pl.col("form").str.contains(" "), pos="n")["form"].implode()
        previous = pl.col("before").str.extract(r"(\w+)\s*$")
        following = pl.col("after").str.extract(r"^[ -](\w+)")
        pairs = (pl.format("{} {}", previous, "written"), pl.format("{} {}", "written", following))
        return pl.any_horizontal(plain(pair).is_in(phrases).fill_null(False) for pair in pairs)

    def _readings(self, sample: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
        """Each `occurrence` with each `sense` that its form allows, and how well they `fit`."""
        contexts = self._inventory.encoder.quick(
            (sample["before"] + " " + sample["after"]).to_list()
        )
        readings = (
            sample.with_row_index("occurrence")
            .select("occurrence", "word", "page", "lower", "capital", form=plain(pl.col("written")))
            .join(self._forms, on=["word", "form"])
            .join(senses, on=["word", "pos"])
            .sort("occurrence", "sense")
        )
        cosine = cosines(
            contexts, readings["occurrence"], self._profiles.vectors, readings["number"]
        )
        return readings.with_columns(cosine=cosine).with_columns(
            fit=_spelling_fit() * (_SHARPNESS * pl.col("cosine").cast(pl.Float64)).exp()
        )


def _spelling_fit() -> pl.Expr:
    """How likely a sense is to be written with this occurrence's letter case."""
    return (
        pl.when(pl.col("capital") & ~pl.col("capital_lemma"))
        .then(_STRAY_CAPITAL)
        .when(pl.col("lower") & ~pl.col("lower_lemma"))
        .then(_STRAY_LOWER_CASE)
        .otherwise(1.0)
    )


def _pseudo_counts() -> pl.Expr:
    links = pl.col("links").sum().over("word")
    from_links = pl.col("links") * _MOST_LINK_OCCURRENCES / (links + _MOST_LINK_OCCURRENCES)
    return pl.col("prior") * _PRIOR_OCCURRENCES + from_links


def _mix(readings: pl.DataFrame, senses: pl.DataFrame) -> pl.Series:
    """The chance of each reading, by EM."""
    occurrence, sense, fit = (readings[name].to_numpy() for name in ("occurrence", "sense", "fit"))
    word = readings["word"].rank("dense").to_numpy()
    # The part for no sense takes names that we lack, and the words that only a name could explain.
    is_stray = readings.select(
        ~pl.col("lower") | ~pl.col("lower_lemma").any().over("occurrence")
    ).to_series()
    stray_fit = (
        is_stray.to_numpy()
        * np.exp(_SHARPNESS * _UNKNOWN_NAME_COSINE)
        * np.where(readings["capital"] | readings["lower"], 1, _STRAY_CAPITAL)
    )
    readings_each = np.bincount(occurrence)[occurrence]
    start = senses["start"].to_numpy()
    counts, strays, chance = start, np.ones(word.max(initial=0) + 1), fit
    for _ in range(_ROUNDS):
        weight, stray_weight = counts[sense] * fit, strays[word] * stray_fit
        total = np.bincount(occurrence, weight)[occurrence] + stray_weight
        chance = weight / total
        counts = start + np.bincount(sense, chance, minlength=len(start))
        strays = 0.5 + np.bincount(
            word, stray_weight / total / readings_each, minlength=len(strays)
        )
    return pl.Series(chance, dtype=pl.Float64)
