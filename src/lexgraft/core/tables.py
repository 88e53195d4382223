"""Reading and writing the Parquet tables of a build."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

if TYPE_CHECKING:
    from lexgraft.core.keyed import Keyed, SortedRows

Amendment = Callable[[pl.LazyFrame], pl.LazyFrame]

_SCANS_BEFORE_KEEPING = 4  # keeping a table costs about as much as this many scans of it


@dataclass(frozen=True, eq=False)
class Table:
    """A table's name, its columns, and the columns that put its rows in one fixed order."""

    name: str
    columns: Mapping[str, pl.DataType | type[pl.DataType]]
    order: tuple[str, ...]

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=dict(self.columns))

    def conform(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Give `rows` just this table's columns and types. A missing column is null."""
        absent = [pl.lit(None).alias(name) for name in self.columns if name not in rows.columns]
        typed = [pl.col(name).cast(kind) for name, kind in self.columns.items()]
        return rows.with_columns(absent).select(typed) if rows.height else self.empty()

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.parquet"

    def ordered(self, rows: pl.DataFrame) -> pl.DataFrame:
        return self.conform(rows).sort(self.order, maintain_order=True).rechunk()

    def write(self, rows: pl.DataFrame, folder: Path) -> None:
        """Write `rows` so that the same rows always give the same bytes."""
        self.ordered(rows).write_parquet(self.path(folder), row_group_size=32_768)


class Tables:
    """The tables in some steps' folders.

    Several steps may add rows to one table: `edges` has WordNet's part, a part from the new
    senses and a mined part. Readers get them as one, in the order of the folders.
    """

    def __init__(
        self,
        folders: Sequence[Path],
        unwritten: Mapping[Table, pl.DataFrame] | None = None,
        amendments: Sequence[tuple[Table, Amendment]] = (),
    ) -> None:
        self.folders = folders
        self.unwritten = unwritten or {}  # rows still on trial
        self._amendments = amendments
        self._scans: Counter[tuple[Table, str]] = Counter()
        self._kept: dict[Table, pl.DataFrame] = {}
        self._keyed: dict[tuple[Table, str], Keyed] = {}

    def scan(self, table: Table) -> pl.LazyFrame:
        parts = [path for folder in self.folders if (path := table.path(folder)).exists()]
        stored = pl.scan_parquet(parts, glob=False) if parts else table.empty().lazy()
        if table in self.unwritten:
            stored = pl.concat([stored, table.conform(self.unwritten[table]).lazy()])
        for amended, amend in self._amendments:
            stored = amend(stored) if amended is table else stored
        return stored

    def amended(self, amendments: Mapping[Table, Amendment]) -> "Tables":
        """These tables, some of which are changed as they are read."""
        return Tables(self.folders, self.unwritten, [*self._amendments, *amendments.items()])

    def read(self, table: Table) -> pl.DataFrame:
        return self.scan(table).collect()

    def having(self, table: Table, column: str, keys: Iterable[str]) -> pl.DataFrame:
        """The rows whose `column` is one of `keys`, in the table's order.

        One question is soonest answered from disk. A table that is asked often is kept in memory.
        """
        if (question := (table, column)) not in self._keyed:
            self._scans[question] += 1
            if self._scans[question] <= _SCANS_BEFORE_KEEPING:
                return self.scan(table).filter(pl.col(column).is_in(list(keys))).collect()
            self._keyed[question] = self._keep(table, column)
        return self._keyed[question].having(keys)

    def rows(
        self, table: Table, column: str, keys: Iterable[str], wanted: Sequence[str]
    ) -> list[tuple[Any, ...]]:
        """The `wanted` columns of the same rows, as tuples."""
        if not (keys := list(keys)):
            return []
        found = self.having(table, column, keys)
        return list(zip(*(found.get_column(name).to_list() for name in wanted), strict=True))

    def sorted_rows(self, table: Table) -> "SortedRows":
        """A table that just one step writes, by the column that it is ordered by."""
        from lexgraft.core.keyed import SortedRows

        return SortedRows(self.read(table), table.order[0])

    def _keep(self, table: Table, column: str) -> "Keyed":
        from lexgraft.core.keyed import Keyed  # a single question need not wait for NumPy

        if table not in self._kept:
            self._kept[table] = self.read(table).rechunk()
        return Keyed(self._kept[table], column)
