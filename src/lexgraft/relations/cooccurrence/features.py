"""What the confidence of a `related` edge is reckoned from. No feature grows with the text."""

import polars as pl

from lexgraft.relations.knowledge.meanings import filed


def related_features(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.select(
        *("margin", "npmi", "closeness", "commonness", "only_listed"),
        described=pl.col("sentence").is_not_null(),
        of_new=pl.col("of_new").fill_null(False),
        first_sentence=pl.col("order").eq_missing(0),
        late_sentence=pl.col("order").fill_null(0) > 2,
        sure=pl.col("sure").fill_null(1),
        usage=pl.min_horizontal("first_usage", "second_usage"),
        snippets=pl.col("snippet_count").clip(0, 8).log1p(),
        names=pl.col("source_named") & pl.col("target_named"),
        one_name=pl.col("source_named") != pl.col("target_named"),
        vague=filed("target", "attribute", "relation", "cognition", "state", "group"),
        compound=pl.col("pattern").is_in(["X Y", "Y X"]),
    )
