"""Writing a build's additions to a review sheet, around what a curator has already written."""

import re
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexgraft.core.cells import sheet_lines
from lexgraft.core.errors import InputError
from lexgraft.core.outputs import writing
from lexgraft.core.schemas import DECISIONS, PROPOSALS, SYNSETS
from lexgraft.core.tables import Tables
from lexgraft.curation.additions import (
    lent_lemmas,
    merged_terms,
    mined_edges,
    new_senses,
    proposed_senses,
)
from lexgraft.curation.review.decisions import (
    CURATORS_COLUMNS,
    IS_DECIDED,
    OUR_COLUMNS,
    checks,
    read_sheet,
    verdict_of_row,
)
from lexgraft.curation.review.editions import keys_of
from lexgraft.curation.review.records import SHEET_ROWS
from lexgraft.sources.tabular import MissingHeaderError

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}  # Excel saves tabs as .txt
_HEADER = re.compile(rb"(?im)^(?=.*decision)(?=.*curator).*confidence")


@dataclass(frozen=True)
class Written:
    """How many rows of a sheet are in each state."""

    open: int
    decided: int
    vanished: int  # of the decided


def is_sheet(path: Path) -> bool:
    """Whether a file starts with a sheet's header, even if it cannot be read as it stands."""
    with path.open("rb") as file:
        return path.suffix.lower() in _SEPARATORS and bool(_HEADER.search(file.read(4096)))


def write_sheet(tables: Tables, path: Path, limit: int | None = None) -> Written:
    """Open rows come first, at most `limit` of them. No row that a curator wrote in is lost."""
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(path, "a review sheet's name must end in .csv, .tsv or .txt")
    additions, recorded = _additions(tables), tables.read(DECISIONS)
    kept = _rows_to_keep(path, recorded)
    restored = _restored(path, kept, recorded, SHEET_ROWS.conform(tables.read(SHEET_ROWS)))
    settled = pl.concat([kept["id"], restored["id"], recorded["subject"]]).implode()
    fresh = additions.filter(~pl.col("id").is_in(settled)).slice(0, limit)
    sums = pl.Series(list(map(checks, fresh.to_dicts())), dtype=pl.String)
    named = (
        pl.when(kind="edge").then(pl.col("id").str.split("/")).otherwise(pl.concat_list("target"))
    )
    fresh = fresh.with_columns(keys=keys_of(named, tables), check=sums)
    rows = pl.concat([fresh, kept, restored], how="diagonal")
    rows = _with_status(rows, recorded, tables).sort(IS_DECIDED, maintain_order=True)
    columns = list(dict.fromkeys([*CURATORS_COLUMNS, *OUR_COLUMNS, *rows.columns]))
    text = "".join(
        sheet_lines(rows.iter_rows(named=True), columns, _SEPARATORS[path.suffix.lower()])
    )
    with writing(path) as file:
        file.write(text.encode("utf-8-sig"))  # without the mark, Excel garbles accents
    decided = rows.filter(IS_DECIDED)
    return Written(
        rows.height - decided.height, decided.height, decided.filter(status="vanished").height
    )


def _additions(tables: Tables) -> pl.DataFrame:
    """As text, the least sure and most used first."""
    urgency = (1 - pl.col("confidence")) * (1 + pl.col("uses")).log()
    kinds = (new_senses, proposed_senses, merged_terms, lent_lemmas, mined_edges)
    return (
        pl.concat((rows_of(tables) for rows_of in kinds), how="diagonal")
        .sort(-urgency.round(9), "confidence", "id")
        .with_columns(pl.col("confidence").round(2), pl.col("uses").round().cast(pl.Int64))
        .cast(pl.String)
    )


def _with_status(rows: pl.DataFrame, recorded: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """A decision that the build has not met yet, in just these words, has no status."""
    seen = tables.read(SHEET_ROWS)
    if "check" not in seen.columns:  # a build of format 1 left a changed definition unused
        defined = tables.read(SYNSETS).select(subject="id", definition="definition")
        today = recorded.filter(pl.col("decision") != "reject").join(defined, "subject")
        seen = seen.update(today.select(id="written", description="definition"), on="id")
    description = pl.col("description").fill_null("")
    met = recorded.join(seen.select("description", written="id"), "written", "left").select(
        key=pl.format("{} {} {}", "written", "decision", description),
        status=pl.when("applied").then(pl.lit("applied")).otherwise(pl.lit("vanished")),
    )
    key = pl.format("{} {} {}", "id", verdict_of_row(), description)
    status = key.replace_strict(*met, default=None, return_dtype=pl.String)
    is_waiting = pl.col("id").is_in(tables.read(PROPOSALS)["id"].implode()) & ~IS_DECIDED
    return rows.with_columns(status=pl.when(is_waiting).then(pl.lit("proposed")).otherwise(status))


def _rows_to_keep(path: Path, recorded: pl.DataFrame) -> pl.DataFrame:
    """Those that a curator wrote in, and those whose decision they have just withdrawn."""
    if not (path.exists() and path.stat().st_size):
        return pl.DataFrame(schema=dict.fromkeys((*CURATORS_COLUMNS, *OUR_COLUMNS), pl.String))
    try:
        rows = read_sheet(path).drop("line")
    except MissingHeaderError:
        raise InputError(path, "this file is no review sheet; give another name") from None
    is_written_in = pl.any_horizontal(pl.exclude(OUR_COLUMNS).is_not_null())
    decided_here = recorded.filter(sheet=path.name)["written"]
    return rows.filter(is_written_in | pl.col("id").is_in(decided_here.implode()))


def _restored(
    path: Path, kept: pl.DataFrame, recorded: pl.DataFrame, seen: pl.DataFrame
) -> pl.DataFrame:
    """The build's decisions that the sheet lacks.

    An empty cell withdraws a decision, but only in the sheet that the build was given.
    """
    present = kept if path.name in recorded["sheet"] else kept.filter(IS_DECIDED)
    decisions = recorded.select(*CURATORS_COLUMNS, "kind", id="written")
    lacking = decisions.join(present, on="id", how="anti", maintain_order="left")
    return lacking.join(seen, on="id", how="left", maintain_order="left")
