"""Following redirects."""

from collections.abc import Callable

import polars as pl

from lexgraft.core.schemas import ARTICLES, REDIRECTS
from lexgraft.core.tables import Tables


def read_redirects(
    tables: Tables, concerns: Callable[[pl.Expr], pl.Expr] = pl.Expr.is_not_null
) -> pl.DataFrame:
    """Each `title` that is only another name for the article `target`.

    A redirect to a section is about something else, and so is a title that another source has as
    an article of its own. A big wiki has too many to hold, so `concerns` tests a column of titles,
    and only the redirects from or to those that pass are read.
    """
    title = pl.col("title")
    redirects = tables.scan(REDIRECTS).filter(pl.col("section").is_null())
    near = redirects.filter(concerns(title) | concerns(pl.col("target")))
    is_near = title.is_in(near.select(title).collect(engine="streaming").to_series().implode())
    articles = tables.scan(ARTICLES).select(title).filter(is_near)
    return (
        redirects.filter(is_near)
        .join(articles, on="title", how="anti", maintain_order="left")
        .unique("title", keep="first", maintain_order=True)
        .collect(engine="streaming")
    )


def followed(redirects: pl.DataFrame) -> pl.Expr:
    """The column `title`, with each redirect replaced by its target."""
    return pl.col("title").replace(redirects["title"], redirects["target"])
