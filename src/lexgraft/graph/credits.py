"""The licences and notices that every copy of the data must carry."""

import polars as pl

from lexgraft.core.ids import escaped
from lexgraft.core.schemas import Origin
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.triples import Block, addresses, iri, text, texts

TITLE = "A wordnet extended and weighted by lexgraft"
CHANGES = (
    "The sources were changed: converted to RDF, joined, given new senses, relations and weights,"
    " and perhaps cut to a slice. Text from articles was shortened and stripped of markup."
)
_GRAPHS = {"wordnet": Origin.WORDNET.value, "wikipedia": Origin.WIKIPEDIA.value}


def notices(credits: pl.DataFrame) -> list[str]:
    """For each source, a text that names it and its licence, and quotes its own notice."""
    name = pl.concat_str("name", "version", "url", separator=" ", ignore_nulls=True)
    licence = "Licence: " + pl.col("licence")
    notice = pl.concat_str(name, licence, "notice", separator="\n", ignore_nulls=True)
    return credits.select(notice).to_series().to_list()


def licences(credits: pl.DataFrame) -> list[str]:
    return addresses(credits["licence"]).drop_nulls().unique(maintain_order=True).to_list()


def header(credits: pl.DataFrame, iris: Iris) -> Block:
    """What a file says about itself."""
    rows = pl.DataFrame(
        {"licences": [licences(credits)], "notices": [notices(credits)]},
        schema={"licences": pl.List(pl.String), "notices": pl.List(pl.String)},
    )
    properties = {
        "rdfs:label": text(pl.lit(TITLE)),
        "rdfs:comment": text(pl.lit(CHANGES)),
        "dcterms:license": pl.col("licences").list.eval(iri(pl.element())),
        "dcterms:rights": texts(pl.col("notices")),
    }
    return Block(rows, iri(iris.ontology), properties, "owl:Ontology")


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
        "owl:versionInfo": text(pl.col("version")),
        "lg:page": iri(pl.col("url")),
        "dcterms:license": iri(pl.col("licence")),
        "dcterms:rights": text(pl.col("notice")),
    }
    graph = pl.col("kind").replace_strict(_GRAPHS, default=Origin.MINED.value)
    return Block(rows, iri(iris.of("source"), pl.col("segment")), properties, "lg:Source", graph)
