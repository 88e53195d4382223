"""The journal of the rows that were saved from the browser, in a file beside the sheet.

A spreadsheet program may lock the sheet, or save an older copy over it. So each row goes into the
journal first, under a stamp that its `saved` cell repeats. A row with an earlier stamp has missed
what came after, and gets it whenever the sheet is read.
"""

import json
import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.outputs import writing
from lexgraft.core.rows import Row
from lexgraft.curation.review.columns import COLUMNS, VERDICT_COLUMNS, Marks, marks_of

_SAID_TOGETHER = (VERDICT_COLUMNS, ("description",), ("new_lemmas",), ("comment",), ("curator",))
_PATIENCE = 30  # seconds


class Entry(NamedTuple):
    follows: str | None  # the row's stamp until then
    before: Marks
    row: Row


def new_stamp() -> str:
    """Later ones sort later. The letter keeps a spreadsheet from taking it for a number."""
    return f"s{time.time_ns():016x}"


class Journal:
    def __init__(self, sheet: Path) -> None:
        self._sheet = Path(os.path.realpath(sheet))
        self.path = self._sheet.with_name(f"{self._sheet.name}.journal")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other lexgraft processes from the sheet. Without a journal, no server has it."""
        from filelock import FileLock, Timeout

        if not self.path.exists():
            yield
            return
        try:
            lock = FileLock(self.path.with_name(f".{self._sheet.name}.lock")).acquire(_PATIENCE)
        except Timeout:
            raise InputError(self._sheet, "another lexgraft is writing it; try again") from None
        with lock:
            yield

    def append(self, *entries: Entry) -> None:
        """They are on the disk when this returns."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.writelines(map(_line, entries))
                file.flush()
                os.fsync(file)
        except OSError as error:
            raise InputError(self.path, f"it cannot be written: {error.strerror}") from None

    def keep_only(self, ids: Collection[str]) -> None:
        """Forget the rows that have left the sheet, so that they do not come back."""
        if (entries := self._entries()).keys() - ids:
            with writing(self.path) as file:
                file.writelines(_line(one) for key in entries if key in ids for one in entries[key])

    def replayed(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A sheet's rows, with all that they have missed. A row that this changes has no `line`."""
        if not (entries := self._entries()):
            return rows
        present = rows.to_dicts()
        current = [_caught_up(row, entries.get(row["id"], ())) for row in present]
        ids = {row["id"] for row in present}
        lacking = [history[-1].row for key, history in entries.items() if key not in ids]
        return pl.from_dicts([*current, *lacking], rows.schema)

    def _entries(self) -> dict[str, list[Entry]]:
        """By id, the oldest first."""
        entries = defaultdict(list)
        for line in self.path.read_bytes().split(b"\n") if self.path.is_file() else ():
            # A line that a crash has cut short was never reported as saved.
            with suppress(ValueError, TypeError, KeyError):
                entry = Entry(**json.loads(line))
                row = {name: entry.row[name] for name in COLUMNS}
                entries[row["id"]].append(entry._replace(row=row))
        return entries


def _line(entry: Entry) -> bytes:
    """It starts with the line break, so that it never continues a line that was cut short."""
    return b"\n" + json.dumps(entry._asdict()).encode()


def _caught_up(row: Row, history: Sequence[Entry]) -> Row:
    """A three-way merge. Where both changed a cell the spreadsheet wins, since it saved last."""
    if not (missed := next((one for one in history if one.follows == row["saved"]), None)):
        return row
    marks, merged = marks_of(row), row | history[-1].row | {"line": None}
    for names in _SAID_TOGETHER:
        if any(marks[name] != missed.before.get(name) for name in names):
            merged |= {name: row[name] for name in names}
    return merged
