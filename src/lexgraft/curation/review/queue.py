"""A build's additions in the order in which to decide them, with what a sheet says of each."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexgraft.core.errors import InputError, LexgraftError, NotFoundError
from lexgraft.core.rows import Row
from lexgraft.core.schemas import DECISIONS
from lexgraft.core.tables import Tables
from lexgraft.curation.review.columns import (
    COLUMNS,
    CURATORS_COLUMNS,
    EDIT,
    Marks,
    checks,
    edited,
    is_decided,
    is_mangled,
    marks_of,
)
from lexgraft.curation.review.conflicts import Conflicts
from lexgraft.curation.review.decisions import lemmas_in
from lexgraft.curation.review.live_sheet import LiveSheet
from lexgraft.curation.review.selection import PROPOSED, Selection, Selector
from lexgraft.curation.review.sheet import open_rows

_LISTED = dict.fromkeys(("id", "kind", "subject", "relation", "object", "target"), pl.String)


class StaleError(LexgraftError):
    """A decision on a row that has changed since the curator saw it."""


class Place(NamedTuple):
    """Where an addition stands in a list. It may have left the list, and then has no `position`."""

    id: str | None  # None if the list is empty
    position: int | None  # from 1
    total: int
    previous: str | None
    next: str | None  # after the last comes the first


class Queue:
    """Use it only while its `sheet` is current."""

    def __init__(self, tables: Tables, path: Path) -> None:
        self.sheet, self.conflicts = LiveSheet(path, tables), Conflicts(tables, path)
        self.selector = Selector(self.conflicts.tables)
        self._additions = open_rows(tables, with_matches=True).with_row_index("rank")
        self._ranks: dict[str, int] = dict(self._additions.select("id", "rank").iter_rows())
        self._renamed = tables.read(DECISIONS).select("written", "subject")

    def waiting(self) -> pl.DataFrame:
        """The additions with no verdict. One that is only edited still waits."""
        settled = pl.Series(list(self._settled()), dtype=pl.String).implode()
        today = self._renamed.filter(pl.col("written").is_in(settled))["subject"].implode()
        return self._additions.remove(pl.col("id").is_in(settled) | pl.col("id").is_in(today))

    def place(self, id: str | None, selection: Selection, decided: bool = False) -> Place:
        """Among the waiting, or else among the decided, of which the latest come first."""
        listed, ranks = self.waiting(), self._ranks
        if decided:
            rows = sorted(self._settled().values(), key=lambda row: row["saved"] or "")[::-1]
            listed = pl.from_dicts(rows, _LISTED).with_row_index("rank")
            ranks = dict(listed.select("id", "rank").iter_rows())
        listed = listed.filter(self.selector.condition(selection))
        id = id or next(iter(listed["id"]), None)
        rank = ranks.get(id or "", -1)
        before = listed.filter(pl.col("rank") < rank)["id"]
        after = listed.filter(pl.col("rank") > rank)["id"]
        position = len(before) + 1 if len(before) + len(after) < listed.height else None
        following = next(iter(after if len(after) else before), None)
        return Place(id, position, listed.height, before[-1] if len(before) else None, following)

    def row(self, id: str) -> Row:
        """A decided one is as the curator saw it, and an open one as the build has it."""
        written, built = self.sheet.row(id), self._built(id)
        if written and (not built or (is_decided(written) and written["subject"])):
            return written
        if not built:
            raise NotFoundError(f"this build and {self.sheet.path.name} have no addition {id!r}")
        kept = (*CURATORS_COLUMNS, "saved", "line")
        return built | {name: written[name] for name in kept if written}

    def decide(self, id: str, marks: Mapping[str, str | None], version: str) -> Row:
        """Give a row just these `marks`, unless a build could not follow them."""
        if version != version_of(seen := self.row(id)):
            raise StaleError(
                "This addition was changed in another tab, in the sheet or by a build. It is now "
                "shown as it stands; nothing was overwritten."
            )
        row = self._marked(seen, {name: marks.get(name) for name in marks_of(seen)})
        self.conflicts.check(row, self.sheet.decided)
        self.sheet.save(row)
        return self.row(id)

    def _marked(self, seen: Row, marks: Marks) -> Row:
        row = seen | {name: marks[name] for name in CURATORS_COLUMNS} | {"line": None}
        if lemmas_in(row["new_lemmas"]) == lemmas_in(seen["subject"]):
            row["new_lemmas"] = None
        if (definition := marks["description"]) and definition != seen["description"]:
            if is_mangled(definition):
                cause = "a spreadsheet could take this definition for a date; write a longer one"
                raise InputError(self.sheet.path, cause)
            row |= {"description": definition, "check": seen["check"] or checks(seen)}
        elif not definition and "description" in edited(row):
            row["description"] = (self._built(seen["id"]) or row)["description"]
            row["check"] = checks(row)
        if not is_decided(row) and (row["new_lemmas"] or edited(row)):
            row["decision"] = EDIT
        is_proposed = row["id"] in self.conflicts.proposed and not is_decided(row)
        return row | {"status": PROPOSED if is_proposed else None}

    def _built(self, id: str) -> Row | None:
        if id not in self._ranks:
            return None
        row = dict.fromkeys(("line", *COLUMNS)) | self._additions.row(self._ranks[id], named=True)
        return row | {"check": checks(row)}

    def _settled(self) -> dict[str, Row]:
        return {
            id: row
            for id, row in self.sheet.decided.items()
            if row["decision"] != EDIT or row["hypernym"] or row["same_as"]
        }


def version_of(row: Row) -> str:
    """It changes with what the row states and with what a curator says of it."""
    return f"{zlib.crc32(json.dumps([marks_of(row), row['target'], row['check']]).encode()):08x}"
