"""Following redirects."""

import polars as pl

from lexgraft.core.schemas import ARTICLES, REDIRECTS
from lexgraft.core.tables import Tables


def read_redirects(tables: Tables) -> pl.DataFrame:
    """Each `title` that is only another name for the article `target`.

    A redirect to a section is about something else, and so is a title that another source has as
    an article of its own.
    """
    return (
        tables.scan(REDIRECTS)
        .filter(pl.col("section").is_null())
        .join(tables.scan(ARTICLES), on="title", how="anti", maintain_order="left")
        .unique("title", keep="first", maintain_order=True)
        .collect()
    )


def followed(redirects: pl.DataFrame) -> pl.Expr:
    """The column `title`, with each redirect replaced by its target."""
    return pl.col("title").replace(redirects["title"], redirects["target"])
