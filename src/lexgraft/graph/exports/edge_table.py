"""The edges as one table, for pandas, Gephi or a spreadsheet."""

from typing import BinaryIO

import polars as pl

from lexgraft.core.batching import slices_of
from lexgraft.core.edges import SYMMETRIC
from lexgraft.graph.exports.sheets import sheet_text
from lexgraft.graph.views.content import Content
from lexgraft.graph.views.credits import statement
from lexgraft.graph.views.history import with_trends

_ROWS_AT_ONCE = 50_000


def write_edge_table(content: Content, separator: str, file: BinaryIO) -> None:
    """A row to each edge. The capitalised columns are those that Gephi looks for."""
    labels = content.synsets["id"], content.synsets["label"]
    # Neither program skips comment lines unasked, so the credits ride in a cell.
    credits = pl.lit(" ".join(statement(content.credits).split()))
    is_symmetric = pl.col("relation").is_in(SYMMETRIC)
    table = content.edges.select(
        pl.col("source").alias("Source"),
        pl.col("target").alias("Target"),
        pl.col("weight").alias("Weight"),
        pl.when(is_symmetric)
        .then(pl.lit("Undirected"))
        .otherwise(pl.lit("Directed"))
        .alias("Type"),
        pl.col("id").alias("Id"),
        "relation",
        *(
            pl.coalesce(f"{end}_lemma", pl.col(end).replace(*labels)).alias(f"{end}_label")
            for end in ("source", "target")
        ),
        *("origin", "confidence", "low", "high", "support", "evidence"),
        *("frequency", "passages", "pattern"),
        *_history(content),
        credits=pl.when(pl.int_range(pl.len()) == 0).then(credits),
        role="role",
    )
    for number, rows in enumerate(slices_of(table, _ROWS_AT_ONCE)):
        file.write(sheet_text(rows, separator, header=number == 0))


def _history(content: Content) -> list[pl.Series]:
    """A column of weights to each date, and the trend; or none, if the build has no history."""
    if content.edge_history.is_empty():
        return []
    named = content.edge_history.sort("date").with_columns(date="weight_" + pl.col("date"))
    weights = named.pivot("date", index="id", values="weight")
    edges = content.edges.select("id").join(weights, on="id", how="left", maintain_order="left")
    return with_trends(edges, content.edge_history).drop("id").get_columns()
