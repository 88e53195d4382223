"""Which sense of its word each mention means.

Where the graph ties a description's synset to just one sense of a word in it, that is the sense
meant. These mentions teach a regression to rank senses, and no feature of it knows their own tie.
"""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from lexgraft.relations.extraction.cues import KIND, LISTED
from lexgraft.relations.knowledge.closure import Closure
from lexgraft.relations.knowledge.concepts import Concepts
from lexgraft.relations.knowledge.meanings import Meanings

_MOST_EXAMPLES, _FEWEST_EXAMPLES = 60_000, 200


def read_senses(
    mentions: pl.DataFrame, concepts: Concepts, meanings: Meanings, closure: Closure
) -> pl.DataFrame:
    """Each mention with its likeliest `target`, that one's word `second`, and how `sure` it is.

    It is `known` if the graph ties its source to any sense of the word.
    """
    senses = concepts.senses.unique(["spelling", "synset"], keep="first", maintain_order=True)
    readings = (
        mentions.select("source", "spelling", "capitalised", "cue")
        .with_row_index("mention")
        .join(
            senses.rename({"synset": "target", "word": "second"}),
            "spelling",
            maintain_order="left_right",
        )
    )
    readings = meanings.with_traits(readings).with_columns(
        tied=closure.implied(readings), cue=pl.col("cue").replace(LISTED, KIND).fill_null("")
    )
    readings = readings.with_columns(tied_senses=pl.col("tied").sum().over("mention"))
    readings = readings.with_columns(meant=pl.col("tied") & (pl.col("tied_senses") == 1))
    # One at a time, since each groups millions of rows.
    features = readings.select_seq(_features()).cast(pl.Float64).to_numpy()
    odds = pl.col("fit") - pl.col("fit").max().over("mention")
    best = (
        readings.with_columns(fit=(features @ _weights(readings, features)).round(4))
        .with_columns(odds=odds.exp())
        .with_columns(sure=(pl.col("odds") / pl.col("odds").sum().over("mention")).round(4))
        .filter(odds=1)
        .unique("mention", keep="first", maintain_order=True)
        .filter(~_wrong_case())
        .with_columns(known=pl.col("tied_senses") > 0)
    )
    chosen = best.select(
        *("target", "second", "dominant", "usage", "sure", "known", "tied", "closeness"),
        pl.col("^(source|target)_.*$"),
    )
    return mentions[best["mention"]].hstack(chosen)


def _wrong_case() -> pl.Expr:
    return (pl.col("capitalised") != pl.col("named")).fill_null(False)


def _features() -> list[pl.Expr]:
    def elsewhere(*keys: str) -> pl.Expr:
        """How often other synsets' descriptions surely mean a sense like this."""
        meant = pl.col("meant").sum()
        return (meant.over(keys) - meant.over("source", *keys)).log1p().alias(" ".join(keys))

    same_file = pl.col("source_lexfile") == pl.col("target_lexfile")
    return [
        (pl.col("usage") + 0.01).log(),
        pl.col("rank").fill_null(1).log(),
        pl.col("closeness") * 10,
        _wrong_case(),
        (same_file & (pl.col("cue") == KIND)).alias("same_file"),
        (same_file & ~pl.col("cue").is_in([KIND, ""])).alias("same_file_as_part"),
        elsewhere("cue", "source_lexfile", "target_lexfile"),
        elsewhere("cue", "target"),
        elsewhere("source_lexfile", "target"),
    ]


def _weights(readings: pl.DataFrame, features: np.ndarray) -> np.ndarray:
    rows = readings.select("mention", "meant").with_row_index()
    examples = rows.filter("meant").join(
        rows.filter(~pl.col("meant")), "mention", maintain_order="left_right"
    )
    if examples.height < _FEWEST_EXAMPLES:  # a tiny wordnet: go by usage, closeness and case
        return np.array([1, 0, 2, -5, 0, 0, 0, 0, 0], np.float64)
    examples = examples.gather_every(-(-examples.height // _MOST_EXAMPLES))
    leads = features[examples["index"]] - features[examples["index_right"]]
    sides = np.resize([1, -1], len(leads))  # half are turned round, to have two classes
    ranker = LogisticRegression(fit_intercept=False).fit(leads * sides[:, None], sides)
    return np.asarray(ranker.coef_[0].round(3))
