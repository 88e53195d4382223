"""A curator's decisions as PROV-O activities, in the lexical view."""

from collections.abc import Iterator

import polars as pl

from lexgraft.core.ids import escaped
from lexgraft.graph.namespaces import REVIEW_GRAPH, Iris
from lexgraft.graph.views.blocks import Block, boolean, iri, term, text
from lexgraft.graph.views.content import Content

_GRAPH = pl.lit(REVIEW_GRAPH)


def decisions(content: Content, iris: Iris) -> Iterator[Block]:
    """A decision names its subject by id, since a rejected or vanished one has no node."""
    rows = content.decisions.with_columns(pl.col("curator", "comment").replace("", None))
    rows = rows.with_columns(
        path=escaped(rows["subject"]).str.replace_all("%2F", "/", literal=True),
        segment=escaped(rows["curator"]),
    )
    decision = iri(iris.of("decision"), pl.col("path"))
    curator = iri(iris.of("curator"), pl.col("segment"))
    is_here = pl.col("hypernym").is_in(content.synsets["id"].implode())
    named, is_merge = iri(iris.of("synset"), pl.col("hypernym")), pl.col("decision") == "merge"
    properties = {
        "dcterms:type": text(pl.col("kind")),
        "rdfs:label": text(pl.col("label")),
        "lg:subject": text(pl.col("subject")),
        "lg:verdict": text(pl.col("decision")),
        "lg:movedUnder": named.where(is_here & ~is_merge),
        "lg:mergedInto": named.where(is_here & is_merge),
        "lg:applied": boolean(pl.col("applied")),
        "lg:sheet": text(pl.col("sheet")),
        "rdfs:comment": text(pl.col("comment")),
        "prov:wasAssociatedWith": curator,
    }
    yield Block(rows, decision, properties, "lg:Decision", _GRAPH)
    yield Block(rows, decision, {"rdf:type": term("prov:Activity")}, graph=_GRAPH)
    curators = rows.select("curator", "segment").drop_nulls().unique(maintain_order=True)
    yield Block(curators, curator, {"rdfs:label": text(pl.col("curator"))}, "prov:Agent", _GRAPH)

    for kind, subjects in (("synset", content.synsets), ("edge", content.edges)):
        kept = rows.filter(pl.col("subject").is_in(subjects["id"].implode()))
        subject = iri(iris.of(kind), pl.col("subject"))
        yield Block(kept, subject, {"prov:wasInfluencedBy": decision}, graph=_GRAPH)
