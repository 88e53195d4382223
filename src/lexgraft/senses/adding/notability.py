"""How many pages use each sense that might be added."""

from collections.abc import Container, Mapping, Sequence
from functools import partial
from math import ceil

import polars as pl

from lexgraft.core.tables import Tables
from lexgraft.evidence.protocol import Evidence
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.adding.additions import Addition, rows_of
from lexgraft.text.keys import name_key
from lexgraft.wsd.usage.sampling import Sample, Sampler

_SENSES_PER_TRIAL = 40_000
_CLEAR_CHANCE, _CLEAR_NEARNESS = 0.8, 2.7


def pages_using(
    additions: Sequence[Addition],
    matches: Sequence[Mapping[str, object]],
    keys: Container[str],
    inventory: Inventory,
    evidence: Evidence,
) -> dict[str, float]:
    """For each synset, the other pages that link to it or clearly use one of the `keys` for it.

    The senses are added on trial. If there are many, the words take turns, each with all its own.
    """
    names = [{name.lower() for name in one.lemmas if name_key(name) in keys} for one in additions]
    words = sorted(set().union(*names))
    trials = ceil(len(additions) / _SENSES_PER_TRIAL)
    uses = [pl.DataFrame(schema={"synset": pl.String, "pages": pl.Float64})]
    for turn in range(trials):
        tried = set(words[turn::trials])
        senses = [one for one, own in zip(additions, names, strict=True) if own & tried]
        tables = Tables(inventory.tables.folders, rows_of(senses, matches, inventory))
        sampler = Sampler(Inventory(tables, inventory.encoder), evidence)
        linked = sampler.senses.filter(pl.col("word").is_in(list(tried)))
        uses += [
            linked.select("synset", pages=pl.col("links").cast(pl.Float64)),
            sampler.summed_up(sampler.words(tried), partial(_clear_pages, sampler.articles)),
        ]
    return dict(pl.concat(uses).group_by("synset").max().iter_rows())


def _clear_pages(articles: pl.DataFrame, sample: Sample) -> pl.DataFrame:
    """How many `pages` leave no doubt of a `synset`. Its own and its namesakes' do not count."""
    subject = pl.col("page").str.to_lowercase().str.replace(r"(?:,| \().*", "")
    # In a sample, two pages could be chance; each further one stands for many.
    clear, scale = pl.col("clear"), pl.max_horizontal(pl.col("pages") / pl.col("contexts"), 1)
    return (
        sample.readings.filter(
            ~pl.col("is_rival"),
            pl.col("chance") > _CLEAR_CHANCE,
            pl.col("nearness") > _CLEAR_NEARNESS,
            pl.col("lower_lemma") | ~pl.col("lower"),
        )
        .join(sample.parts.select("part", "word", "synset"), on="part")
        .filter(subject != pl.col("word"))
        .join(articles, on=["number", "page"], how="anti")
        .group_by("word", "synset")
        .agg(clear=pl.col("page").n_unique())
        .join(sample.words, on="word")
        .select("synset", pages=(clear.clip(0, 2) + (clear.clip(2) - 2) * scale).round(6))
    )
