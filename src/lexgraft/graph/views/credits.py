"""The licences and notices that every copy of the data must carry."""

import polars as pl

from lexgraft.core.ids import escaped
from lexgraft.core.schemas import Origin
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.views.blocks import Block, addresses, iri, text

TITLE = "A wordnet extended and weighted by lexgraft"
CHANGES = (
    "The sources were changed: converted, joined, given new senses, relations and weights,"
    " and perhaps cut to a slice. Text from articles was shortened and stripped of markup."
)
_GRAPHS = ["wordnet", "wikipedia", "user", "dictionary"]  # named as their kinds


def notices(credits: pl.DataFrame) -> list[str]:
    """For each source, a text that names it and its licence, and quotes its own notice."""
    name = pl.concat_str("name", "version", "url", separator=" ", ignore_nulls=True)
    licence = "Licence: " + pl.col("licence")
    notice = pl.concat_str(name, licence, "notice", separator="\n", ignore_nulls=True)
    return credits.select(notice).to_series().to_list()


def licences(credits: pl.DataFrame) -> list[str]:
    return addresses(credits["licence"]).drop_nulls().unique(maintain_order=True).to_list()


def main_licence(credits: pl.DataFrame) -> str | None:
    """For a format with room for one: Wikipedia's, which binds whatever is derived from it."""
    shares_alike = pl.col("licence").str.contains("/by-sa/").fill_null(False)
    ranked = credits.sort(~shares_alike, pl.col("kind") != "wordnet", maintain_order=True)
    return next(iter(licences(ranked)), None)


def statement(credits: pl.DataFrame) -> str:
    """All that a copy must say, as one text."""
    return "\n\n".join([f"{TITLE}. {CHANGES}", *notices(credits)])


def sources(credits: pl.DataFrame, iris: Iris) -> Block:
    """A node for each source, in the graph that draws on it."""
    rows = credits.with_columns(
        addresses(credits["url"]),
        addresses(credits["licence"]),
        segment=escaped(credits["name"]),
        notice=pl.Series(notices(credits), dtype=pl.String),
    )
    properties = {
        "rdfs:label": text(pl.col("name")),
        "dcterms:type": text(pl.col("kind")),
        "owl:versionInfo": text(pl.col("version")),
        "lg:page": iri(pl.col("url")),
        "dcterms:license": iri(pl.col("licence")),
        "dcterms:rights": text(pl.col("notice")),
    }
    graph = (
        pl.when(pl.col("kind").is_in(_GRAPHS)).then("kind").otherwise(pl.lit(Origin.MINED.value))
    )
    return Block(rows, iri(iris.of("source"), pl.col("segment")), properties, "lg:Source", graph)
