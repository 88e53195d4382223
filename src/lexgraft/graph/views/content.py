"""The rows that go into the store or an export: all of a build, or a slice that stands alone."""

from dataclasses import dataclass, replace

import polars as pl

from lexgraft.core.edges import INVERSE, UPWARD, is_backward
from lexgraft.core.history import EDGE_HISTORY, SENSE_HISTORY
from lexgraft.core.roles import with_roles
from lexgraft.core.schemas import (
    CITATIONS,
    CREDITS,
    DECISIONS,
    EDGES,
    IS_ADDED,
    LINKS,
    SENSES,
    SYNSETS,
    USAGE,
    WEIGHTS,
    Origin,
)
from lexgraft.core.tables import Tables
from lexgraft.graph.views.blocks import addresses
from lexgraft.lexicon.items import synset_items

MINED = pl.col("origin") == Origin.MINED

# Errors in a hierarchy are inherited. A new sense needs some place, but a mined hypernym comes on
# top of the one that a synset has, so it must be surer.
PLACED_CONFIDENCE, MINED_CONFIDENCE = 0.5, 0.9
IS_SURE = pl.col("confidence").fill_null(1) >= (
    pl.when(MINED).then(MINED_CONFIDENCE).otherwise(PLACED_CONFIDENCE)
)

_HIERARCHICAL = [*UPWARD, *(INVERSE[relation] for relation in UPWARD)]
IN_HIERARCHY = pl.col("relation").is_in(_HIERARCHICAL) & (~MINED | IS_SURE)
_OWN_TERMS = {
    "name": "own terms",
    "kind": Origin.USER.value,
    "notice": "What has the origin `user` was supplied by the maker of this build.",
}


@dataclass(frozen=True)
class Content:
    """Tables joined for writing, each in a fixed order and with every address a valid IRI."""

    synsets: pl.DataFrame  # with `label`, `other_labels`, `published` (its IRI) and `verdict`
    senses: pl.DataFrame  # with `usage` and `synset_origin`
    directions: pl.DataFrame  # the ends and provenance of each edge, both ways round
    edges: pl.DataFrame  # each edge once, with its weight, counts and `verdict`
    snippets: pl.DataFrame  # `id` of the edge, `origin`, `position`, `page`, `text`, `url`
    links: pl.DataFrame
    items: pl.DataFrame  # see `synset_items`
    credits: pl.DataFrame
    decisions: pl.DataFrame
    edge_history: pl.DataFrame
    sense_history: pl.DataFrame

    @classmethod
    def read(cls, tables: Tables) -> "Content":
        decisions = tables.read(DECISIONS).sort(DECISIONS.order, maintain_order=True)
        decisions = decisions.unique("subject", keep="last", maintain_order=True)
        synsets = _with_verdicts(tables.read(SYNSETS), decisions)
        usage = tables.scan(USAGE).select("word", "synset", "usage").collect()
        senses = (
            tables.read(SENSES)
            .sort(SENSES.order, maintain_order=True)
            .unique(["synset", "lemma"], keep="first", maintain_order=True)
            .join(usage, on=["word", "synset"], how="left", maintain_order="left")
        )
        of_synset = synsets.select(synset="id", synset_origin="origin")
        senses = senses.join(of_synset, on="synset", how="left", maintain_order="left")
        credits = _credits(tables.read(CREDITS), senses)
        # Two steps may state one edge. The earlier one keeps it, so that no triple stands twice.
        ends = list(EDGES.order)
        rows = tables.read(EDGES).unique(ends, keep="first", maintain_order=True)
        rows = with_roles(rows, tables)
        edges = _with_verdicts(_weighted(rows, tables.read(WEIGHTS)), decisions)
        links = tables.read(LINKS).sort(LINKS.order, maintain_order=True)
        return cls(
            synsets=_labelled(synsets, senses, credits),
            senses=senses,
            directions=rows.select("id", *ends, "origin", "confidence", "pattern", "role").sort(
                ends
            ),
            edges=edges.drop("snippets"),
            snippets=_snippets(edges, tables),
            links=links.drop("description").with_columns(addresses(links["url"])),
            items=synset_items(tables).sort("synset").collect(),
            credits=credits,
            decisions=decisions,
            edge_history=tables.read(EDGE_HISTORY),
            sense_history=tables.read(SENSE_HISTORY),
        )

    def only(self, synsets: pl.Series, edges: pl.DataFrame) -> "Content":
        """These synsets, and those of these edges that join them."""
        kept = synsets.implode()
        edges = edges.filter(pl.col("source").is_in(kept), pl.col("target").is_in(kept))
        of_kept_edge = pl.col("id").is_in(edges["id"].implode())
        subjects = pl.concat([synsets, edges["id"]])
        return replace(
            self,
            synsets=self.synsets.filter(pl.col("id").is_in(kept)),
            senses=self.senses.filter(pl.col("synset").is_in(kept)),
            directions=self.directions.filter(of_kept_edge),
            edges=edges,
            snippets=self.snippets.filter(of_kept_edge),
            links=self.links.filter(pl.col("synset").is_in(kept)),
            items=self.items.filter(pl.col("synset").is_in(kept)),
            decisions=self.decisions.filter(pl.col("subject").is_in(subjects.implode())),
            edge_history=self.edge_history.filter(of_kept_edge),
        )


def _credits(stated: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    if Origin.USER.value in senses["origin"] and Origin.USER.value not in stated["kind"]:
        stated = pl.concat([stated, CREDITS.conform(pl.DataFrame([_OWN_TERMS]))])
    return stated.sort(CREDITS.order, maintain_order=True).unique(
        "name", keep="first", maintain_order=True
    )


def _with_verdicts(rows: pl.DataFrame, decisions: pl.DataFrame) -> pl.DataFrame:
    verdicts = decisions.select(id="subject", verdict="decision")
    return rows.join(verdicts, on="id", how="left", maintain_order="left")


def _labelled(synsets: pl.DataFrame, senses: pl.DataFrame, credits: pl.DataFrame) -> pl.DataFrame:
    lemma = pl.col("lemma")
    labels = senses.group_by(id="synset").agg(label=lemma.first(), other_labels=lemma.slice(1))
    prefixes = addresses(credits.filter(kind="wordnet")["synset_prefix"]).drop_nulls()
    published = pl.lit(prefixes.first(), dtype=pl.String) + pl.col("id")
    return (
        synsets.join(labels, on="id", how="left")
        .with_columns(
            pl.col("label").fill_null(pl.col("id")),
            published=pl.when(~IS_ADDED, ~pl.col("id").str.starts_with("w")).then(published),
        )
        .sort("id")
    )


def _weighted(rows: pl.DataFrame, weights: pl.DataFrame) -> pl.DataFrame:
    """Each edge in the direction of its id, unless the wordnet states it only the other way."""
    edges = rows.sort("id", is_backward()).unique("id", keep="first", maintain_order=True)
    counts = ("source_passages", "target_passages")
    return edges.join(weights, on="id", how="left", maintain_order="left").with_columns(
        pl.when(is_backward()).then(other).otherwise(own).alias(own)
        for own, other in (counts, counts[::-1])
    )


def _snippets(edges: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    snippets = (
        edges.select("id", "origin", "snippets")
        .filter(pl.col("snippets").list.len() > 0)
        .explode("snippets")
        .unnest("snippets")
        .with_columns(position=pl.int_range(1, pl.len() + 1).over("id"))
    )
    cited = tables.read(CITATIONS).drop("private")
    located = snippets.join(cited, on=["page", "text"], how="left", maintain_order="left")
    return located.with_columns(addresses(located["url"]))
