"""A review sheet that is saved a row at a time, while other programs may write it too."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from lexgraft.core.cells import sheet_lines
from lexgraft.core.errors import InputError
from lexgraft.core.rows import Row
from lexgraft.core.tables import Tables
from lexgraft.curation.review.columns import COLUMNS, is_decided, marks_of
from lexgraft.curation.review.journal import Entry, Journal, new_stamp
from lexgraft.curation.review.sheet import restored, rows_in, separator_of, with_status, write_lines

_SETTLING = 0.2  # seconds; a file that changed so lately may be half written
_EMPTY = dict.fromkeys(COLUMNS)


class LiveSheet:
    """Use it only while it is `current`."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path, self._tables, self._separator = path, tables, separator_of(path)
        self._journal = Journal(path)
        self._seen: list[object] = []
        self.decided: dict[str, Row] = {}  # by id
        self.unwritten: str | None = None  # why some rows are only in the journal
        rows_in(path)  # refuses another file before anything is put beside it
        self._journal.append()

    @contextmanager
    def current(self) -> Iterator[None]:
        """Hold the file, having met what others wrote and put back what they overwrote."""
        with self._journal.locked():
            while self._seen != self._state():
                self._read()
            if self._is_behind:
                self._write()
            yield

    def row(self, id: str) -> Row | None:
        places = self._places.get(id)
        return self.decided.get(id) or (self._rows[places[0]] if places else None)

    def save(self, row: Row) -> None:
        """It is safe once the journal has it, even if the sheet cannot be written."""
        before = self.row(id := row["id"]) or _EMPTY
        row = {name: row[name] for name in COLUMNS} | {"saved": new_stamp()}
        self._journal.append(Entry(before["saved"], marks_of(before), row))
        if not self._places[id]:
            self._places[id].append(len(self._rows))
            self._rows.append(dict.fromkeys(self._columns))
            self._lines.append("")
        for place in self._places[id]:
            self._rows[place] = self._rows[place] | row | {"line": None}
            _, self._lines[place] = sheet_lines([self._rows[place]], self._columns, self._separator)
        self.decided.pop(id, None)
        if is_decided(row):
            self.decided[id] = self._rows[self._places[id][0]]
        # If another program has just written the sheet, the next reading finds the row lacking.
        if (state := self._state())[0] == self._seen[0]:
            self._seen, self._is_behind = state, True
            self._write()

    def _read(self) -> None:
        if self.path.exists() and abs(time.time() - self.path.stat().st_mtime) < _SETTLING:
            time.sleep(_SETTLING)
        state, rows = self._state(), rows_in(self.path)
        rows = pl.concat([rows, restored(self.path, rows, self._tables)], how="diagonal")
        rows = with_status(rows, self._tables)
        self._columns = list(dict.fromkeys([*COLUMNS, *rows.drop("line").columns]))
        self._rows = rows.to_dicts()
        self._header, *self._lines = sheet_lines(self._rows, self._columns, self._separator)
        self._places = defaultdict[str, list[int]](list)
        for place, row in enumerate(self._rows):
            self._places[row["id"]].append(place)
        self.decided = {row["id"]: row for row in self._rows if row["id"] and is_decided(row)}
        self._is_behind = rows["line"].has_nulls() or not self.path.exists()
        self._seen, self.unwritten = state, None

    def _write(self) -> None:
        try:
            write_lines(self.path, [self._header, *self._lines])
        except InputError as error:
            self.unwritten = str(error)
        else:
            self._seen, self._is_behind, self.unwritten = self._state(), False, None

    def _state(self) -> list[object]:
        found = (file.stat() if file.exists() else None for file in (self.path, self._journal.path))
        return [one and (one.st_ino, one.st_mtime_ns, one.st_size) for one in found]
