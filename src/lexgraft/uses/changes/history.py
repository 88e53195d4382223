"""The rows of the history tables, from the weights and shares of each date."""

from collections.abc import Callable, Mapping

import polars as pl

from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.tables import Table
from lexgraft.uses.changes.trends import edge_trends, paired, sense_trends


def edge_history(weights: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    def trends(rows: pl.DataFrame) -> pl.DataFrame:
        # A live service may have weighed a few edges anew, and its counts are of no snapshot.
        return edge_trends(rows.filter(evidence=pl.col("evidence").mode().min()))

    return _history(EDGE_HISTORY, weights, trends)


def sense_history(usage: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    shared = {date: rows.filter(pl.col("word").is_duplicated()) for date, rows in usage.items()}
    return _history(SENSE_HISTORY, shared, sense_trends)


def _history(
    table: Table,
    dated: Mapping[str, pl.DataFrame],
    trends: Callable[[pl.DataFrame], pl.DataFrame],
) -> pl.DataFrame:
    keys, latest = [name for name in table.order if name != "date"], max(dated)
    parts = []
    for date, rows in dated.items():
        if date != latest:
            since = trends(paired(rows, dated[latest], *keys)).select(*keys, "trend")
            rows = rows.join(since, on=keys, how="left")
        parts.append(table.conform(rows.with_columns(date=pl.lit(date))))
    return pl.concat(parts)
