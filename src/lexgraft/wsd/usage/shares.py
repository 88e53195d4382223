"""Each sense's share of its word's use, from a sample of its occurrences. See docs/weights.md."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import COMPANY, USAGE
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.usage.centroids import company
from lexgraft.wsd.usage.counting import counted_usage
from lexgraft.wsd.usage.sampling import Sample, Sampler

_LEAST_COMPANY = 0.5  # uses


def company_of(usage: pl.DataFrame) -> pl.DataFrame:
    """The rows of COMPANY, from those that `measure_usage` gives."""
    return COMPANY.conform(usage.filter(pl.col("uses") >= _LEAST_COMPANY))


def measure_usage(
    tables: Tables,
    evidence: Evidence,
    encoder: Encoder,
    stored: Path | None = None,
    tokens: int = 0,
) -> pl.DataFrame:
    """The rows of USAGE, with the columns of COMPANY too. The inventory may be `stored`.

    The WSD model reads so many `tokens` of running text.
    """
    estimate = Usage(Inventory(tables, encoder, stored), evidence).estimate()
    # A service gives only snippets, and glosses show little of how words are used.
    passages = list(evidence.running_text(tokens)) if isinstance(evidence, LocalIndex) else []
    if not passages:
        return estimate
    with_prior = tables.amended({USAGE: lambda _: USAGE.conform(estimate).lazy()})
    return counted_usage(estimate, passages, Disambiguator(Inventory(with_prior, encoder, stored)))


class Usage:
    def __init__(self, inventory: Inventory, evidence: Evidence) -> None:
        self._sampler = Sampler(inventory, evidence)

    def estimate(self, only: Collection[str] | None = None) -> pl.DataFrame:
        """The columns of USAGE and COMPANY, for all words or `only` some."""
        words = self._sampler.words(only)
        found = self._sampler.summed_up(words, self._found)
        occurrences = pl.col("found") + pl.col("start")
        explained = (pl.col("found").sum().over("word") + 1) / (pl.col("sampled") + 1)
        return (
            self._sampler.senses.join(words, on="word", maintain_order="left")
            .join(found, ["word", "synset"], "left", maintain_order="left")
            .with_columns(pl.col("found", "sampled", "contexts").fill_null(0))
            .with_columns(usage=occurrences / occurrences.sum().over("word"))
            .with_columns(share=pl.col("usage") * explained)
            .with_columns(
                pages=pl.col("pages") * pl.col("share"),
                observed=pl.col("found") / pl.col("sampled").clip(1),
            )
            .select(
                *("word", "synset", "contexts", "direction"),
                pl.col("usage", "share", "observed", "pages", "uses").round(6),
            )
        )

    def _found(self, sample: Sample) -> pl.DataFrame:
        """How many of each word's `sampled` occurrences are `found` to be each of its senses."""
        return (
            sample.parts.with_columns(company(sample, self._sampler))
            .filter(~pl.col("is_rival"))
            .join(sample.words, on="word")
            .select("word", "synset", "found", "sampled", "contexts", "uses", "direction")
        )
