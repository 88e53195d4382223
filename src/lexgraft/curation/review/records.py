"""What a build keeps of the decisions that it met."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from lexgraft.core.schemas import DECISIONS
from lexgraft.core.tables import Table
from lexgraft.curation.review.columns import AS_SEEN
from lexgraft.curation.review.decisions import Decision

# A sheet that has lost a row gets it back from here: a rejected addition is in no other table.
SHEET_ROWS = Table(
    "sheet_rows", dict.fromkeys(("id", "new_lemmas", *AS_SEEN), pl.String), order=("id",)
)


class Outcome(NamedTuple):
    decision: Decision
    subject: str | None  # the addition's id today; None if it has vanished
    named: str | None = None  # the synset that it was moved under or merged into


def records(outcomes: Sequence[Outcome]) -> dict[Table, pl.DataFrame]:
    decided = [
        {
            "kind": decision.kind,
            "subject": subject or decision.id,
            "written": decision.id,
            "label": decision.statement,
            "decision": str(decision.verdict),
            "hypernym": named or decision.named,
            "curator": decision.curator,
            "comment": decision.comment,
            "sheet": decision.sheet.name,
            "applied": subject is not None,
        }
        for decision, subject, named in outcomes
    ]
    seen = [{name: getattr(one.decision, name) for name in SHEET_ROWS.columns} for one in outcomes]
    return {
        table: pl.from_dicts(rows, schema=dict(table.columns))
        for table, rows in ((DECISIONS, decided), (SHEET_ROWS, seen))
    }
