"""What lies behind a pair's scores: the senses that met, and what the text says of the two."""

import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.relations.measures import pair_counts
from lexgraft.uses.readers import Readers
from lexgraft.uses.similarity.features import closest_senses
from lexgraft.uses.similarity.profiles import profile
from lexgraft.uses.word_pairs import FIRST_LEADS, distinct_batches, spread, terms_of, tokens_between

_PAIRS_AT_ONCE = 1_000
_SNIPPETS_READ, _SNIPPETS_SHOWN, _PATTERNS_SHOWN = 200, 3, 5


def explain(pairs: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    """A row to each pair of `first` and `second`. It is null where a term is unknown."""
    batches = distinct_batches(pairs, _PAIRS_AT_ONCE)
    return spread(pl.concat(_explain_batch(batch, readers) for batch in batches), pairs)


def _explain_batch(pairs: pl.DataFrame, readers: Readers) -> pl.DataFrame:
    profiles = profile(terms_of(pairs), readers)
    known, first, second = profiles.known(pairs)
    closest = closest_senses(profiles, first, second)
    senses = profiles.senses.select("source", sense="synset", title="title", gloss="gloss")
    words = profiles.words(first, second)
    counts = pair_counts(words, readers.evidence)
    parts = [
        known,
        senses[closest["sense"]].select(pl.all().name.suffix("1")),
        senses[closest["other_sense"]].select(pl.all().name.suffix("2")),
        counts.select(
            counts[f"{end}_{unit}"].alias(name.format(unit))
            for unit in ("pages", "passages")
            for end, name in (("first", "{}1"), ("second", "{}2"), ("joint", "joint_{}"))
        ),
        _wordings(words, readers.evidence),
    ]
    return pl.DataFrame([column for part in parts for column in part])


def _wordings(words: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Each pair's commonest `patterns`, and `snippets` that show different ones."""
    between = tokens_between().list.join("").str.to_lowercase()
    forth, back = pl.format("X{} Y", between), pl.format("Y{} X", between)
    pattern = pl.when(FIRST_LEADS).then(forth).otherwise(back)
    commonest = (
        evidence.snippets(words, _SNIPPETS_READ)
        .with_columns(pattern=pattern, text=pl.col("tokens").list.join("").str.strip_chars())
        .group_by("pair", "pattern", maintain_order=True)
        .agg(count=pl.len(), snippet=pl.struct("page", "text").first())
        .sort("count", descending=True, maintain_order=True)
        .group_by("pair")
        .agg(
            patterns=pl.struct("pattern", "count").head(_PATTERNS_SHOWN),
            snippets=pl.col("snippet").head(_SNIPPETS_SHOWN),
        )
    )
    rows = pl.select(pair=pl.int_range(words.height)).join(
        commonest, "pair", "left", maintain_order="left"
    )
    return rows.select(pl.col("patterns", "snippets").fill_null([]))
