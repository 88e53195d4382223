"""Writing a build's additions to a review sheet, around what a curator has already written."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexgraft.core.cells import sheet_text
from lexgraft.core.errors import InputError
from lexgraft.core.files import replacing
from lexgraft.core.schemas import DECISIONS
from lexgraft.core.tables import Tables
from lexgraft.sources.tabular import MissingHeaderError
from lexgraft.uses.additions import mined_edges, new_senses
from lexgraft.uses.review.decisions import (
    CURATORS_COLUMNS,
    IS_DECIDED,
    OUR_COLUMNS,
    read_sheet,
    verdict_of_row,
)

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}


@dataclass(frozen=True)
class Written:
    """How many rows of a sheet are in each state."""

    open: int
    decided: int
    vanished: int  # of the decided


def write_sheet(tables: Tables, path: Path, limit: int | None = None) -> Written:
    """Open rows come first, at most `limit` of them. No row that a curator wrote in is lost."""
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(path, "a review sheet's name must end in .csv or .tsv")
    additions, recorded = _additions(tables), tables.read(DECISIONS)
    marked = _marked_rows(path, additions, recorded)
    settled = pl.concat([marked["id"], recorded["subject"]]).implode()
    fresh = additions.filter(~pl.col("id").is_in(settled)).slice(0, limit)
    rows = pl.concat([fresh, marked], how="diagonal")
    rows = _with_status(rows, recorded).sort(IS_DECIDED, maintain_order=True)
    columns = list(dict.fromkeys([*CURATORS_COLUMNS, *OUR_COLUMNS, *rows.columns]))
    text = sheet_text(rows.iter_rows(named=True), columns, _SEPARATORS[path.suffix.lower()])
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode("utf-8-sig"))  # without the mark, Excel garbles accents
    decided = rows.filter(IS_DECIDED)
    return Written(
        rows.height - decided.height, decided.height, decided.filter(status="vanished").height
    )


def _additions(tables: Tables) -> pl.DataFrame:
    """As text, the least sure and most used first."""
    urgency = (1 - pl.col("confidence")) * (1 + pl.col("uses")).log()
    return (
        pl.concat([new_senses(tables), mined_edges(tables)])
        .sort(-urgency.round(9), "confidence", "id")
        .with_columns(pl.col("confidence").round(2), pl.col("uses").round().cast(pl.Int64))
        .cast(pl.String)
    )


def _with_status(rows: pl.DataFrame, recorded: pl.DataFrame) -> pl.DataFrame:
    """A decision that the build has not met yet has no status."""
    met = recorded.select(
        key=pl.format("{} {}", "written", "decision"),
        status=pl.when("applied").then(pl.lit("applied")).otherwise(pl.lit("vanished")),
    )
    key = pl.format("{} {}", "id", verdict_of_row())
    return rows.with_columns(status=key.replace_strict(*met, default=None, return_dtype=pl.String))


def _marked_rows(path: Path, additions: pl.DataFrame, recorded: pl.DataFrame) -> pl.DataFrame:
    """The rows that a curator wrote in, as they are, and the build's decisions that they lack."""
    blank = pl.DataFrame(schema=dict.fromkeys((*CURATORS_COLUMNS, *OUR_COLUMNS), pl.String))
    try:
        earlier = read_sheet(path).drop("line") if path.exists() and path.stat().st_size else blank
    except MissingHeaderError:
        raise InputError(path, "this file is no review sheet; give another name") from None
    theirs = pl.exclude(OUR_COLUMNS)
    marked = earlier.filter(pl.any_horizontal(theirs.is_not_null()))
    # Emptying a cell withdraws a decision, but only in the sheet that the build was given.
    own = earlier["id"] if path.name in recorded["sheet"] else marked["id"]
    lacking = recorded.filter(~pl.col("written").is_in(own.implode()))
    restored = lacking.select(*CURATORS_COLUMNS, "kind", id="written").join(
        additions.drop("kind"), on="id", how="left", maintain_order="left"
    )
    return pl.concat([marked, restored], how="diagonal")
