"""Merging a new sense into the synset that a curator says is the same."""

from collections.abc import Collection, Mapping

import polars as pl

from lexgraft.core.edges import one_per_id, with_inverses
from lexgraft.core.schemas import EDGES, LINKS, SENSES, TERMS
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.curation.review.grafted import extended, renumbered, without
from lexgraft.curation.review.plan import Named
from lexgraft.lexicon.hierarchy import reach
from lexgraft.senses.adding.additions import Addition, Rows


def final_twins(twins: Named, rejected: Collection[str]) -> dict[str, str]:
    """The synset that each ends up in, since its twin may be merged too."""
    steps, final = {synset: [twin] for synset, (_, twin) in twins.items()}, {}
    for synset, (decision, twin) in twins.items():
        final[synset] = list(reach([twin], steps))[-1]
        if final[synset] in twins:
            raise decision.fault("these senses are merged into each other; one of them must stay")
        if twin in rejected:
            raise decision.fault("it is merged into a sense that another row rejects")
    return final


def merged(rows: Rows, twins: Mapping[str, str], earlier: Tables, encoder: Encoder) -> Rows:
    """A twin gains the sense's lemmas, articles and kinds, and keeps its definition and place."""
    if not twins:
        return rows
    is_merged = pl.col("synset").is_in(list(twins))
    senses = rows[SENSES].filter(is_merged).sort("synset", "position")
    gains = [
        Addition(twins[synset], pos, [lemma], None, 1.0, origin=origin)
        for synset, pos, lemma, origin in senses["synset", "pos", "lemma", "origin"].iter_rows()
    ]
    links = rows[LINKS].filter(is_merged)
    links = links.with_columns(pl.col("synset").replace(twins), position=None, confidence=1.0)
    instances = Tables(earlier.folders, rows).scan(EDGES).filter(relation="instance_hypernym")
    names = set(instances.select("source").collect().to_series())
    rows = without(extended(rows, gains, [], earlier, encoder), twins)
    home = pl.coalesce("merged_into", "id")
    return rows | {
        EDGES: _without_merged(rows[EDGES], twins, names),
        LINKS: renumbered(pl.concat([rows[LINKS], LINKS.conform(links)])),
        TERMS: rows[TERMS].with_columns(
            merged_into=home.replace_strict(twins, default=pl.col("merged_into"))
        ),
    }


def _without_merged(edges: pl.DataFrame, twins: Mapping[str, str], names: set[str]) -> pl.DataFrame:
    upward = one_per_id(edges)
    parents: dict[str, str] = dict(upward.select("source", "target").iter_rows())
    for synset, twin in sorted(twins.items()):
        if (above := parents.pop(synset, None)) is None:  # an adjective or adverb
            continue
        if _top(twin, parents) == synset:  # it stood below the sense, and takes its place
            parents[twin] = above
        # A name has no kinds, and nothing goes under one of its own.
        heir = above if twin in names else twin
        parents |= {child: heir for child, parent in parents.items() if parent == synset}
    kept = upward.filter(pl.col("source").is_in(list(parents)))
    target = pl.col("source").replace_strict(parents, return_dtype=pl.String)
    return with_inverses(kept.with_columns(target=target))


def _top(synset: str, parents: Mapping[str, str]) -> str:
    while synset in parents:
        synset = parents[synset]
    return synset
