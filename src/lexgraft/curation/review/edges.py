"""Applying a curator's decisions to the mined edges."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from lexgraft.core.edges import RELATED, UPWARD, identify, one_per_id, with_inverses
from lexgraft.core.roles import ROLES
from lexgraft.core.schemas import EDGES, NOTES, Origin
from lexgraft.core.tables import Table, Tables
from lexgraft.curation.review.decisions import Decision, Verdict
from lexgraft.curation.review.editions import CarriedIds
from lexgraft.curation.review.records import Outcome, records
from lexgraft.curation.review.subjects import Subjects
from lexgraft.lexicon.hierarchy import Hierarchy

_PAIR = pl.concat_str(pl.min_horizontal("source", "target"), pl.max_horizontal("source", "target"))


class _Edge(NamedTuple):
    source: str
    relation: str
    target: str
    pattern: str | None


def review_edges(
    earlier: Tables, draft: Tables, decisions: Sequence[Decision], carried: CarriedIds | None = None
) -> dict[Table, pl.DataFrame]:
    """The draft's tables, as the decisions leave them.

    An accepted edge stays for as long as its ends do, whether or not it is mined again.
    """
    subjects, old = Subjects(earlier, decisions, carried), earlier.read(EDGES)
    judged = (one for one in decisions if one.verdict is not Verdict.EDIT)
    seen = {one: edge for one in judged if (edge := _edge_today(one, subjects))}
    struck = _rows(edge for one, edge in seen.items() if one.verdict is not Verdict.ACCEPT)
    meant = {one: edge for one in seen if (edge := _after_any_move(one, seen[one], subjects))}
    ids = dict(zip(meant, _rows(meant.values())["id"], strict=True))
    kept = {one: edge for one, edge in meant.items() if one.verdict is not Verdict.REJECT}
    accepted = one_per_id(_rows(kept.values())).join(old, on="id", how="anti")

    looping = set(accepted.filter(_is_in_a_loop(accepted, old))["id"])
    if culprit := next((one for one in kept if ids[one] in looping), None):
        raise culprit.fault("with this hypernym the synset would be a kind of itself")
    edges = _merged(_without(one_per_id(draft.read(EDGES)), struck), accepted)
    # Where a mined hypernym closes a loop with an accepted one, the curator is right.
    edges = edges.filter(~_is_in_a_loop(edges, old) | _is_among(accepted))

    moved = {one: edge.target for one, edge in kept.items() if one.verdict is Verdict.MOVE}
    outcomes = [Outcome(one, ids.get(one), moved.get(one)) for one in decisions]
    roles = draft.read(ROLES).join(edges, "id", "semi")
    return {EDGES: with_inverses(edges), ROLES: roles, NOTES: draft.read(NOTES)} | records(outcomes)


def _edge_today(decision: Decision, subjects: Subjects) -> _Edge | None:
    source_id, relation, target_id = decision.id.split("/")
    source_title, _, target_title = (decision.articles or "").partition("|")
    source = subjects.named_in(decision, source_id, source_title)
    target = subjects.named_in(decision, target_id, target_title)
    if source is None or target is None or source == target:
        return None
    return _Edge(source, relation, target, decision.description)


def _after_any_move(decision: Decision, edge: _Edge, subjects: Subjects) -> _Edge | None:
    """None if the hypernym that the curator named has vanished."""
    if decision.verdict is not Verdict.MOVE:
        return edge
    if edge.relation not in UPWARD:
        raise decision.fault(f"this edge is {edge.relation}, so it cannot take a hypernym")
    hypernym = subjects.hypernym(decision, pos=edge.source[-1])
    return edge._replace(target=hypernym, pattern=None) if hypernym else None


def _rows(edges: Iterable[_Edge]) -> pl.DataFrame:
    rows = pl.DataFrame(list(edges), dict.fromkeys(_Edge._fields, pl.String), orient="row")
    certain = rows.with_columns(origin=pl.lit(Origin.MINED.value), confidence=1.0)
    return identify(EDGES.conform(certain))


def _without(mined: pl.DataFrame, struck: pl.DataFrame) -> pl.DataFrame:
    """Two synsets that are not even related have no edge of any type."""
    unrelated = struck.filter(relation=RELATED).select(_PAIR).to_series()
    return mined.filter(~_is_among(struck), ~_PAIR.is_in(unrelated.implode()))


def _merged(mined: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """An accepted edge that was mined again keeps today's pattern and snippets."""
    confidence = pl.when(_is_among(accepted)).then(1.0).otherwise("confidence")
    both = pl.concat([mined.with_columns(confidence=confidence), accepted])
    return both.unique("id", keep="first", maintain_order=True)


def _is_among(edges: pl.DataFrame) -> pl.Expr:
    return pl.col("id").is_in(edges["id"].implode())


def _is_in_a_loop(new: pl.DataFrame, old: pl.DataFrame) -> pl.Expr:
    """Whether a row is a hypernym on a loop of the hierarchy that these edges make together."""
    loops = Hierarchy(pl.concat([old, new])).loops()
    loop_of = {synset: number for number, loop in enumerate(loops) for synset in loop}
    source, target = (
        pl.col(end).replace_strict(loop_of, default=None, return_dtype=pl.Int64)
        for end in ("source", "target")
    )
    return pl.col("relation").is_in(UPWARD) & (source == target).fill_null(False)
