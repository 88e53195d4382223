"""Counting senses in running text with the WSD model, to correct the shares of common words."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from lexgraft.core.batching import batched
from lexgraft.core.progress import bar
from lexgraft.text.sentences import windows
from lexgraft.wsd.annotating import WINDOWS_AT_ONCE, read_windows
from lexgraft.wsd.disambiguator import Disambiguator
from lexgraft.wsd.features import NONE

# What the static estimate is worth, in occurrences: one, and more for each page behind it.
_ESTIMATE_WORTH = 1 + pl.col("contexts") / 20


def counted_usage(
    usage: pl.DataFrame, passages: Iterable[str], model: Disambiguator
) -> pl.DataFrame:
    """`usage`, which the model has for its prior, moved towards what it finds in the passages."""
    texts = [text[start:end] for text in passages for start, end in windows(text)]
    counts = np.zeros(model.candidates.rows.height)
    for batch in batched(bar(texts, "counting senses", unit="window"), WINDOWS_AT_ONCE):
        ambiguous = [
            window._replace(mentions=[one for one in window.mentions if len(one.rows) > 1])
            for window in read_windows(batch, model)
        ]
        _, options, probabilities = model.rank(ambiguous)
        np.add.at(counts, options[options != NONE], probabilities[options != NONE])
    # In whole millionths, which add up alike in any order.
    rows = model.candidates.rows.select("word", "synset", count=np.rint(counts * 1e6))
    found = rows.group_by("word", "synset").sum()
    uses = pl.col("count").fill_null(0) / 1e6 + pl.col("usage") * _ESTIMATE_WORTH
    return (
        usage.join(found, ["word", "synset"], "left", maintain_order="left")
        .with_columns(
            (uses / uses.sum().over("word") * pl.col(name).sum().over("word")).round(6).alias(name)
            for name in ("usage", "share", "pages")
        )
        .drop("count")
    )
