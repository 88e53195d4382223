"""Keeping typed edges from closing a loop, or from repeating what other edges say."""

from collections import defaultdict

import polars as pl

from lexgraft.core.edges import INVERSE, UPWARD
from lexgraft.lexicon.hierarchy import reach
from lexgraft.relations.knowledge.closure import WHOLES, is_first_of_its_pair

_RISING = (*UPWARD, *WHOLES)
_FALLING = tuple(INVERSE[name] for name in _RISING)


def consistent(candidates: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """The candidates that fit among the graph's `edges`. Of two that clash, the earlier stays."""
    candidates = candidates.filter(is_first_of_its_pair())
    rising = edges.filter(pl.col("relation").is_in(_RISING)).group_by("source").agg("target")
    above = defaultdict(list, rising.iter_rows())

    keep, added = [True] * candidates.height, []
    for at, (source, relation, target) in enumerate(
        candidates.select("source", "relation", "target").iter_rows()
    ):
        if relation in _RISING or relation in _FALLING:
            lower, upper = (source, target) if relation in _RISING else (target, source)
            if lower in reach([upper], above):
                keep[at] = False
            else:
                above[lower].append(upper)
                added.append((at, lower, upper))
    for at, lower, upper in reversed(added):  # a novelist need not also be called a writer
        above[lower].remove(upper)
        if upper in reach([lower], above):
            keep[at] = False
        else:
            above[lower].append(upper)
    return candidates.filter(pl.Series(keep, dtype=pl.Boolean))
