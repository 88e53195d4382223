"""Reading and writing the Parquet tables of a build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl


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

    def write(self, rows: pl.DataFrame, folder: Path) -> None:
        """Write `rows` so that the same rows always give the same bytes."""
        ordered = self.conform(rows).sort(self.order, maintain_order=True).rechunk()
        ordered.write_parquet(self.path(folder), row_group_size=32_768)


@dataclass(frozen=True)
class Tables:
    """The tables in some steps' folders.

    Several steps may add rows to one table: `edges` has WordNet's part, a part from the new
    senses and a mined part. Readers get them as one, in the order of the folders.
    """

    folders: Sequence[Path]
    unwritten: Mapping[Table, pl.DataFrame] = field(default_factory=dict)  # rows still on trial

    def scan(self, table: Table) -> pl.LazyFrame:
        parts = [path for folder in self.folders if (path := table.path(folder)).exists()]
        stored = pl.scan_parquet(parts, glob=False) if parts else table.empty().lazy()
        if table in self.unwritten:
            return pl.concat([stored, table.conform(self.unwritten[table]).lazy()])
        return stored

    def read(self, table: Table) -> pl.DataFrame:
        return self.scan(table).collect()
