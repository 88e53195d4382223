"""The concepts of a field, such as computing or music."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.edges import RELATED
from lexgraft.graph.views.content import MINED
from lexgraft.lexicon.hierarchy import Hierarchy

_FEWEST_TIES = 2


def field_of(senses: Sequence[str], directions: pl.DataFrame, hierarchy: Hierarchy) -> set[str]:
    """The field that one of a word's `senses` names: that which is the topic of most synsets.

    It has its branches, what has any of those for a topic, the kinds of these, and so on. Last
    comes whatever has most of its `related` edges with all that.
    """
    topics = directions.filter(relation="domain_topic").select("source", "target", "origin")

    def members(synsets: set[str]) -> pl.DataFrame:
        inside = pl.col("target").is_in(synsets)
        # *Style* is a term of music and of rhetoric too, so its kinds may be either's. And a
        # mined edge that is wrong would be so for them all.
        has_kinds = inside.all() & ~MINED.all()
        return topics.group_by("source").agg(has_kinds=has_kinds, some=inside.any()).filter("some")

    branches = (set(hierarchy.descendants(sense)) for sense in senses)
    field = max(branches, key=lambda synsets: members(synsets).height)
    while True:
        found = members(field)
        if not (more := hierarchy.descendants(*found.filter("has_kinds")["source"]).keys() - field):
            break
        field |= more
    is_tied = pl.col("target").is_in(field)
    ties = directions.filter(relation=RELATED).group_by("source").agg(n=is_tied.sum(), of=pl.len())
    tied = ties.filter(pl.col("n") >= _FEWEST_TIES, pl.col("n") * 2 > pl.col("of"))
    return field | {*found["source"], *tied["source"]}
