"""The rows of `diff`: senses and edges that came, went, rose or fell."""

from collections.abc import Callable

import polars as pl

from lexgraft.core.edges import identify, one_per_id
from lexgraft.core.history import DIFFERENCES, Trend
from lexgraft.core.schemas import EDGES, SENSES, SYNSETS, USAGE, WEIGHTS, Origin
from lexgraft.core.tables import Tables
from lexgraft.curation.changes.matching import match_synsets
from lexgraft.curation.changes.recounting import Text, warn_of_few_pages
from lexgraft.curation.changes.trends import edge_trends, paired, sense_trends

ADDED, REMOVED = "added", "removed"

_WEIGHED = ("weight", "passages", "text_passages", "dispersion")
_USED = ("usage", "pages", "observed", "contexts")

Renaming = Callable[[pl.Expr], pl.Expr]


def differences(old: Text, new: Text, rate: float) -> pl.DataFrame:
    """What rose or fell, the greatest change first; then what came or went, the most used first."""
    warn_of_few_pages({"the old build": old, "the new build": new})
    matched = match_synsets(old.tables, new.tables)

    def in_new(synset: pl.Expr) -> pl.Expr:
        # A synset with no match must not be taken for another that has its id now.
        return synset.replace_strict(matched["old"], matched["new"], default="old " + synset)

    edges = _edges(old.tables, in_new), _edges(new.tables, lambda synset: synset)
    senses = _senses(old.tables, in_new), _senses(new.tables, lambda synset: synset)
    shared = paired(*senses, "key").filter(pl.min_horizontal("usage", "usage_old") < 1)
    rows = [
        _moved(edge_trends(paired(*edges, "key"), old, new, rate)),
        _moved(sense_trends(shared, rate)),
        _came_or_went(*edges),
        _without_renamings(_came_or_went(*senses)),
    ]
    ranked = pl.concat(rows, how="diagonal").sort(
        -pl.col("strength"),
        pl.col("kind") == "edge",
        -pl.coalesce("new_count", "old_count"),
        *DIFFERENCES.order,
        nulls_last=True,
    )
    return DIFFERENCES.conform(ranked).with_columns(pl.col("old_count", "new_count").round(1))


def _edges(tables: Tables, in_new: Renaming) -> pl.DataFrame:
    """Each edge with its weight, and as `key` the id that it would have in the new build."""
    edges = one_per_id(tables.scan(EDGES).drop("snippets", "confidence").collect())
    renamed = edges.with_columns(
        in_new(pl.col("source")).alias("source"),
        in_new(pl.col("target")).alias("target"),
        pl.col("source_lemma", "target_lemma").str.to_lowercase(),
    )
    first = tables.scan(SENSES).filter(position=1).select("synset", "lemma").collect()
    labels = {
        f"{end}_label": pl.coalesce(f"{end}_lemma", pl.col(end).replace(*first))
        for end in ("source", "target")
    }
    return (
        edges.lazy()
        .with_columns(**labels, key=identify(renamed)["id"])
        .unique("key", keep="first", maintain_order=True)
        .join(tables.scan(WEIGHTS).select("id", *_WEIGHED), "id", "left", maintain_order="left")
        .with_columns(kind=pl.lit("edge"), value="weight", count="passages")
        .collect()
    )


def _senses(tables: Tables, in_new: Renaming) -> pl.DataFrame:
    """Each sense with its share, and as `key` its word and its synset in the new build."""
    synsets = tables.scan(SYNSETS).select("definition", synset="id", synset_origin="origin")
    return (
        tables.scan(SENSES)
        .select("synset", "word", "lemma", "origin")
        .unique(["synset", "word"], keep="first", maintain_order=True)
        .join(
            tables.scan(USAGE).select("word", "synset", *_USED),
            on=["word", "synset"],
            how="left",
            maintain_order="left",
        )
        .join(synsets, on="synset", how="left", maintain_order="left")
        .with_columns(concept=in_new(pl.col("synset")))
        .with_columns(
            key=pl.format("{}/{}", "concept", "word"),
            kind=pl.lit("sense"),
            source="synset",
            source_label="lemma",
            value="usage",
            count="pages",
        )
        .collect()
    )


def _moved(trends: pl.DataFrame) -> pl.DataFrame:
    return trends.filter(pl.col("trend") != Trend.STEADY).with_columns(
        change="trend", old="value_old", new="value", old_count="count_old", new_count="count"
    )


def _came_or_went(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    came = new.join(old, on="key", how="anti").rename({"value": "new", "count": "new_count"})
    went = old.join(new, on="key", how="anti").rename({"value": "old", "count": "old_count"})
    return pl.concat(
        [came.with_columns(change=pl.lit(ADDED)), went.with_columns(change=pl.lit(REMOVED))],
        how="diagonal",
    )


def _without_renamings(senses: pl.DataFrame) -> pl.DataFrame:
    """An added synset that both lost and gained a word is an article under a new title."""
    both_ways = pl.col("change").n_unique().over("concept") > 1
    return senses.filter(~(both_ways & (pl.col("synset_origin") == Origin.WIKIPEDIA)))
