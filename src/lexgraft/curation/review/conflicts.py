"""Refusing at once a decision that would stop the next build, or be without effect in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import polars as pl

from lexgraft.core.edges import SYNONYM, UPWARD
from lexgraft.core.errors import InputError
from lexgraft.core.ids import is_new_synset_id
from lexgraft.core.rows import Row
from lexgraft.core.schemas import EDGES, PROPOSALS, Origin
from lexgraft.core.tables import Tables
from lexgraft.curation.review.columns import is_decided
from lexgraft.curation.review.decisions import Decision, Verdict, decision_in, verdict_of
from lexgraft.curation.review.proposals import undefined, with_proposals
from lexgraft.curation.review.subjects import Subjects
from lexgraft.lexicon.hierarchy import Hierarchy, reach

_KEEPING = (Verdict.ACCEPT, Verdict.MOVE, Verdict.MERGE)


class Conflicts:
    def __init__(self, tables: Tables, sheet: Path) -> None:
        self._sheet, self.tables = sheet, with_proposals(tables)
        self.proposed = set(tables.read(PROPOSALS)["id"])
        self.undefined = undefined(tables.read(PROPOSALS))
        self._asserted, self._all = Subjects(tables, ()), Subjects(self.tables, ())
        upward = self.tables.scan(EDGES).filter(pl.col("relation").is_in(UPWARD)).collect()
        self.hierarchy = Hierarchy(upward.filter(pl.col("origin") != Origin.MINED))
        self.instances = set(upward.filter(relation="instance_hypernym")["source"])
        self._names: dict[tuple[object, ...], str | None] = {}

    def named(self, row: Row) -> str | None:
        """The synset under `hypernym` or `same_as`. A row that cannot be followed is an error."""
        if not is_decided(row) or not (decision := decision_in(row, self._sheet)).named:
            return None
        if (key := (row["id"], decision.hypernym, decision.same_as)) not in self._names:
            self._names[key] = self._find(decision)
        return self._names[key]

    def check(self, row: Row, decided: Mapping[str, Row]) -> None:
        """`row` is about to take its place among the `decided`."""
        rows = {**decided, row["id"]: row}
        if cause := next(self._causes(row, rows), None):
            raise InputError(self._sheet, cause)

    def _causes(self, row: Row, rows: Mapping[str, Row]) -> Iterator[str]:
        verdict, support = verdict_of(row), self._support(row)
        if verdict in _KEEPING and (support or row["hypernym"] or row["same_as"]):
            yield from self._lacking(support, rows)
        is_undefined = row["id"] in self.undefined and not row["description"]
        if is_undefined and verdict in (Verdict.ACCEPT, Verdict.MOVE):
            yield "this sense has no definition; write one first"

        supports = {}
        for id, other in rows.items():
            with suppress(InputError):  # the build names a fault that was typed into the sheet
                supports[id] = self._support(other)
        if self._is_out(row["id"], rows):
            for id in (id for id, support in supports.items() if support == row["id"]):
                yield f"you put {rows[id]['subject']!r} under or into this sense; change that first"
        if self._closes_a_loop(row, rows, supports):
            yield f"it would be {'merged into' if row['same_as'] else 'a kind of'} itself"

    def _support(self, row: Row) -> str | None:
        """The synset that a decided row puts something under or into."""
        is_placed = verdict_of(row) is Verdict.ACCEPT and row["relation"] in UPWARD
        return self.named(row) or (row["target"] if is_placed else None)

    def _lacking(self, synset: str | None, rows: Mapping[str, Row]) -> Iterator[str]:
        other = rows.get(synset or "")
        if synset and other and verdict_of(other) is Verdict.REJECT:
            yield f"{other['subject']!r} is rejected; choose another synset, or change that first"
        if synset and self._is_out(synset, rows):
            yield "that synset is only proposed; accept it first"
        if not (self._all.today(synset) or other):
            yield "that synset is not in this build; choose another"

    def _is_out(self, synset: str, rows: Mapping[str, Row]) -> bool:
        verdict = verdict_of(rows[synset]) if synset in rows else None
        return verdict is Verdict.REJECT or (synset in self.proposed and verdict not in _KEEPING)

    def _closes_a_loop(
        self, row: Row, rows: Mapping[str, Row], supports: Mapping[str, str | None]
    ) -> bool:
        twins: dict[str, Sequence[str]] = {}
        moved: dict[str, Sequence[str]] = {}
        # Senses come first, since an edge adds a hypernym to the one that a decision gives.
        for id, support in sorted(supports.items(), key=lambda pair: "/" in pair[0]):
            source, is_edge, _ = id.partition("/")
            others = moved.get(source, self.hierarchy.parents.get(source, ())) if is_edge else ()
            if support:
                (twins if rows[id]["same_as"] else moved)[source] = [support, *others]
        source, is_edge, _ = row["id"].partition("/")
        steps = twins if row["same_as"] else {**self.hierarchy.parents, **moved}
        # The wordnet may have loops of its own, which a decision on another edge leaves alone.
        above = filter(None, [supports.get(row["id"])]) if is_edge else steps.get(source, ())
        return source in reach(above, steps)

    def _find(self, decision: Decision) -> str | None:
        # A word must mean what it will in the build, which knows no proposals.
        subjects = self._all if is_new_synset_id(decision.named or "") else self._asserted
        pos = "n" if decision.kind == "match" else decision.id.partition("/")[0][-1]
        if decision.relation == SYNONYM and not decision.description:
            raise decision.fault("a lemma of a synset has no hypernym or twin; accept or reject it")
        if decision.kind == "edge" and decision.id.split("/")[1] not in UPWARD:
            raise decision.fault(f"this edge is {decision.relation}, so it cannot take a hypernym")
        if decision.same_as:
            return subjects.twin(decision, pos, decision.id)
        return subjects.hypernym(decision, pos)
