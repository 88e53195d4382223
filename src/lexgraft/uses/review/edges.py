"""Applying a curator's decisions to the mined edges."""

from collections.abc import Sequence

import polars as pl

from lexgraft.core.edges import RELATED, UPWARD, identify, one_per_id, with_inverses
from lexgraft.core.hierarchy import Hierarchy
from lexgraft.core.schemas import DECISIONS, EDGES, NOTES, Origin
from lexgraft.core.tables import Table, Tables
from lexgraft.uses.review.decisions import Decision, Verdict
from lexgraft.uses.review.subjects import Subjects

_PAIR = pl.concat_str(pl.min_horizontal("source", "target"), pl.max_horizontal("source", "target"))


def review_edges(
    earlier: Tables, draft: Tables, decisions: Sequence[Decision]
) -> dict[Table, pl.DataFrame]:
    """The draft's tables, as the decisions leave them.

    An accepted edge stays for as long as its ends do, whether or not it is mined again.
    """
    subjects, mined = Subjects(earlier, decisions), one_per_id(draft.read(EDGES))
    records, struck, kept, upward = [DECISIONS.empty()], [EDGES.empty()], [EDGES.empty()], []
    for decision in decisions:
        edge, hypernym = _edge_today(decision, subjects), None
        if edge is not None and decision.verdict is not Verdict.ACCEPT:
            struck.append(edge)
        if edge is not None and decision.verdict is Verdict.MOVE:
            hypernym = _hypernym(decision, edge, subjects)
            moved = edge.with_columns(target=pl.lit(hypernym), pattern=pl.lit(None, pl.String))
            edge = identify(moved) if hypernym else None
        if edge is not None and decision.verdict is not Verdict.REJECT:
            kept.append(edge)
            upward += [(decision, edge)] if edge["relation"].item() in UPWARD else []
        records.append(decision.record(None if edge is None else edge["id"].item(), hypernym))
    old = earlier.read(EDGES)
    accepted = pl.concat(kept).unique("id", keep="first").join(old, on="id", how="anti")
    _refuse_loops(upward, Hierarchy(pl.concat([old, accepted])))
    edges = _merged(_without(mined, pl.concat(struck)), accepted)
    return {
        EDGES: with_inverses(_without_loops(edges, old, accepted)),
        DECISIONS: pl.concat(records),
        NOTES: draft.read(NOTES),
    }


def _edge_today(decision: Decision, subjects: Subjects) -> pl.DataFrame | None:
    source, relation, target = decision.id.split("/")
    source_title, _, target_title = (decision.articles or "").partition("|")
    ends = subjects.today(source, source_title), subjects.today(target, target_title)
    if None in ends or ends[0] == ends[1]:
        return None
    row = {"source": ends[0], "relation": relation, "target": ends[1], "origin": str(Origin.MINED)}
    edge = pl.DataFrame([row | {"confidence": 1.0, "pattern": decision.description}])
    return one_per_id(identify(EDGES.conform(edge)))


def _hypernym(decision: Decision, edge: pl.DataFrame, subjects: Subjects) -> str | None:
    if (relation := edge["relation"].item()) not in UPWARD:
        raise decision.fault(f"this edge is {relation}, so it cannot take a hypernym")
    return subjects.hypernym(decision, pos=edge["source"].item()[-1])


def _without(mined: pl.DataFrame, struck: pl.DataFrame) -> pl.DataFrame:
    """Two synsets that are not even related have no edge of any type."""
    unrelated = struck.filter(relation=RELATED).select(_PAIR).to_series()
    return mined.join(struck, on="id", how="anti").filter(~_PAIR.is_in(unrelated.implode()))


def _merged(mined: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """An accepted edge that was mined again keeps today's pattern and snippets."""
    certain = pl.when(pl.col("id").is_in(accepted["id"].implode())).then(1.0)
    both = pl.concat([mined.with_columns(confidence=certain.otherwise("confidence")), accepted])
    return both.unique("id", keep="first", maintain_order=True)


def _refuse_loops(upward: Sequence[tuple[Decision, pl.DataFrame]], hierarchy: Hierarchy) -> None:
    for decision, edge in upward:
        if edge["source"].item() in hierarchy.ancestors(edge["target"].item()):
            raise decision.fault("with this hypernym the synset would be a kind of itself")


def _without_loops(edges: pl.DataFrame, old: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Where a mined hypernym closes a loop with an accepted one, the curator is right."""
    loops = Hierarchy(pl.concat([old, edges])).loops()
    loop_of = {synset: number for number, loop in enumerate(loops) for synset in loop}
    source, target = (
        pl.col(end).replace_strict(loop_of, default=None, return_dtype=pl.Int64)
        for end in ("source", "target")
    )
    looping = pl.col("relation").is_in(UPWARD) & (source == target).fill_null(False)
    return edges.filter(~looping | pl.col("id").is_in(accepted["id"].implode()))
