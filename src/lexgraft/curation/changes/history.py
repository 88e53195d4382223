"""The rows of the history tables, from the weights and shares of each date."""

from collections.abc import Callable, Mapping

import polars as pl

from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.schemas import USAGE, WEIGHTS
from lexgraft.core.tables import Table
from lexgraft.curation.changes.recounting import Text, warn_of_few_pages
from lexgraft.curation.changes.trends import ARE_LOCAL, edge_trends, paired, sense_trends


def edge_history(texts: Mapping[str, Text]) -> pl.DataFrame:
    """`texts` has the text of each date."""
    warn_of_few_pages(texts)
    weights = {date: text.tables.read(WEIGHTS) for date, text in texts.items()}

    def trends(date: str, rows: pl.DataFrame) -> pl.DataFrame:
        return edge_trends(rows.filter(ARE_LOCAL), texts[date], texts[max(texts)])

    return _history(EDGE_HISTORY, weights, trends)


def sense_history(texts: Mapping[str, Text]) -> pl.DataFrame:
    has_others = pl.col("word").is_duplicated()
    usage = {date: text.tables.read(USAGE).filter(has_others) for date, text in texts.items()}
    return _history(SENSE_HISTORY, usage, lambda _, rows: sense_trends(rows))


def _history(
    table: Table,
    dated: Mapping[str, pl.DataFrame],
    trends: Callable[[str, pl.DataFrame], pl.DataFrame],
) -> pl.DataFrame:
    keys, latest = [name for name in table.order if name != "date"], max(dated)
    parts = []
    for date, rows in dated.items():
        if date != latest:
            since = trends(date, paired(rows, dated[latest], *keys)).select(*keys, "trend")
            rows = rows.join(since, on=keys, how="left")
        parts.append(table.conform(rows.with_columns(date=pl.lit(date))))
    return pl.concat(parts)
