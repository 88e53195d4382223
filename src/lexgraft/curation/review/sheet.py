"""Writing a build's additions to a review sheet, around what a curator has already written."""

import os
import re
from collections.abc import Iterable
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
    matches,
    merged_terms,
    mined_edges,
    new_senses,
    proposed_senses,
)
from lexgraft.curation.review.columns import (
    COLUMNS,
    IS_DECIDED,
    OUR_COLUMNS,
    VERDICT_COLUMNS,
    checks,
)
from lexgraft.curation.review.decisions import Verdict, read_sheet, verdict_of, with_edits_marked
from lexgraft.curation.review.editions import keys_of
from lexgraft.curation.review.journal import Journal
from lexgraft.curation.review.records import SHEET_ROWS
from lexgraft.curation.review.selection import ENDS, PROPOSED, Selection, Selector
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


def write_sheet(
    tables: Tables, path: Path, limit: int | None = None, selection: Selection | None = None
) -> Written:
    """Open rows come first: at most `limit` of the `selection`, with matches only if it names them.

    No row that a curator wrote in is lost.
    """
    separator, recorded, journal = separator_of(path), tables.read(DECISIONS), Journal(path)
    selection = selection or Selection()
    additions = open_rows(tables, with_matches="match" in selection.kinds)
    additions = additions.filter(Selector(tables).condition(selection))
    with journal.locked():
        kept = _rows_to_keep(path, recorded)
        lacking = restored(path, kept, tables)
        settled = pl.concat([kept["id"], lacking["id"], recorded["subject"]]).implode()
        fresh = additions.filter(~pl.col("id").is_in(settled)).slice(0, limit)
        fresh = fresh.with_columns(check=pl.Series(map(checks, fresh.to_dicts()), dtype=pl.String))
        rows = pl.concat([fresh, kept, lacking], how="diagonal")
        rows = with_status(rows, tables).sort(IS_DECIDED, maintain_order=True)
        columns = list(dict.fromkeys([*COLUMNS, *rows.columns]))
        write_lines(path, sheet_lines(rows.iter_rows(named=True), columns, separator))
        journal.keep_only(set(kept["id"]))
    return _tally(rows)


def counted(path: Path) -> Written:
    return _tally(rows_in(path))


def _tally(rows: pl.DataFrame) -> Written:
    decided = rows.filter(IS_DECIDED)
    return Written(
        rows.height - decided.height, decided.height, decided.filter(status="vanished").height
    )


def separator_of(path: Path) -> str:
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(path, "a review sheet's name must end in .csv, .tsv or .txt")
    return _SEPARATORS[path.suffix.lower()]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with writing(path) as file:
        file.write("".join(lines).encode("utf-8-sig"))  # without the mark, Excel garbles accents
        file.flush()
        os.fsync(file)


def open_rows(tables: Tables, with_matches: bool) -> pl.DataFrame:
    """The additions as text, the least sure and most used first. They have no `check` yet."""
    urgency = (1 - pl.col("confidence")) * (1 + pl.col("uses")).log()
    kinds = [new_senses, proposed_senses, merged_terms, lent_lemmas, mined_edges]
    return (
        pl.concat((rows_of(tables) for rows_of in kinds + [matches] * with_matches), how="diagonal")
        .sort(-urgency.round(9), "confidence", "id")
        .with_columns(pl.col("confidence").round(2), pl.col("uses").round().cast(pl.Int64))
        .cast(pl.String)
        .with_columns(keys=keys_of(ENDS.list.unique(maintain_order=True), tables))
    )


def rows_in(path: Path) -> pl.DataFrame:
    """Those of a sheet that may not exist yet."""
    if not (path.exists() and path.stat().st_size):
        nothing = pl.DataFrame(schema={"line": pl.Int64} | dict.fromkeys(COLUMNS, pl.String))
        return with_edits_marked(Journal(path).replayed(nothing))
    try:
        return read_sheet(path)
    except MissingHeaderError:
        raise InputError(path, "this file is no review sheet; give another name") from None


def with_status(rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """A decision that the build has not met yet, in just these words, has no status."""
    seen, recorded = tables.read(SHEET_ROWS), tables.read(DECISIONS)
    if "check" not in seen.columns:  # a build of format 1 left a changed definition unused
        defined = tables.read(SYNSETS).select(subject="id", definition="definition")
        today = recorded.filter(pl.col("decision") != "reject").join(defined, "subject")
        seen = seen.update(today.select(id="written", description="definition"), on="id")
    edits = pl.col("description").fill_null("") + pl.col("new_lemmas").fill_null("")
    seen = SHEET_ROWS.conform(seen).rename({"id": "written"})
    met = recorded.join(seen, "written", "left").select(
        key=pl.format("{} {} {}", "written", "decision", edits),
        status=pl.when("applied").then(pl.lit("applied")).otherwise(pl.lit("vanished")),
    )
    verdicts = map(verdict_of, rows.select(VERDICT_COLUMNS).iter_rows(named=True))
    key = pl.format("{} {} {}", "id", pl.lit(pl.Series(verdicts, dtype=pl.String)), edits)
    status = key.replace_strict(*met, default=None, return_dtype=pl.String)
    is_waiting = pl.col("id").is_in(tables.read(PROPOSALS)["id"].implode()) & ~IS_DECIDED
    return rows.with_columns(status=pl.when(is_waiting).then(pl.lit(PROPOSED)).otherwise(status))


def _rows_to_keep(path: Path, recorded: pl.DataFrame) -> pl.DataFrame:
    """Those that a curator wrote in, and those whose decision they have just withdrawn."""
    rows = rows_in(path).drop("line")
    is_written_in = pl.any_horizontal(pl.exclude(OUR_COLUMNS).is_not_null())
    decided_here = recorded.filter(sheet=path.name)["written"]
    return rows.filter(is_written_in | pl.col("id").is_in(decided_here.implode()))


def restored(path: Path, kept: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The build's decisions that the sheet lacks.

    An empty cell withdraws a decision, but only in the sheet that the build was given.
    """
    recorded, seen = tables.read(DECISIONS), SHEET_ROWS.conform(tables.read(SHEET_ROWS))
    present = kept if path.name in recorded["sheet"] else kept.filter(IS_DECIDED)
    is_merge = pl.col("decision") == Verdict.MERGE
    decisions = recorded.select(
        *("decision", "comment", "curator", "kind"),
        hypernym=pl.when(~is_merge).then("hypernym"),
        same_as=pl.when(is_merge).then("hypernym"),
        id="written",
    )
    lacking = decisions.join(present, on="id", how="anti", maintain_order="left")
    return lacking.join(seen, on="id", how="left", maintain_order="left")
