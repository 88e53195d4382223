"""What every reader of a wordnet format hands over, and how it refuses a file."""

from dataclasses import dataclass, field

import polars as pl

from lexgraft.core.errors import InputError

Note = tuple[str, int, str]  # what was noticed, how often, and an example


@dataclass(frozen=True)
class Stated:
    """What a wordnet's files say, before anything is worked out from it."""

    synsets: pl.DataFrame
    senses: pl.DataFrame
    edges: pl.DataFrame
    irregular: pl.DataFrame  # word, pos, form
    credits: pl.DataFrame
    notes: list[Note] = field(default_factory=list)
    english: bool = True
    lmf_ids: pl.DataFrame = field(default_factory=pl.DataFrame)
    wndb_files: pl.DataFrame = field(default_factory=pl.DataFrame)


def refuse(faulty: pl.DataFrame, cause: str) -> None:
    """Raise for the first row, if there is one. It has a `file` and `line`, and fills `cause`."""
    if faulty.height:
        row = faulty.row(0, named=True)
        raise InputError(row["file"], cause.format_map(row), row["line"])


def noted(rows: pl.DataFrame, note: str, example: str) -> list[Note]:
    """A note that counts the rows, if there are any. The first of them fills `example`."""
    return [(note, rows.height, example.format_map(rows.row(0, named=True)))] if rows.height else []


def address(offset: pl.Expr) -> pl.Expr:
    """A WNDB offset and its row's `pos` as one number, which joins faster than text."""
    file = pl.col("pos").replace_strict({"n": 0, "v": 1, "a": 2, "s": 2, "r": 3})
    return offset.cast(pl.Int64) * 4 + file
