"""Reading what a curator wrote into a review sheet."""

import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import polars as pl

from lexgraft.core.edges import INVERSE, SYNONYM
from lexgraft.core.errors import InputError
from lexgraft.core.ids import is_new_synset_id
from lexgraft.core.rows import Row
from lexgraft.sources.tabular import read_table

CURATORS_COLUMNS = ("decision", "hypernym", "comment", "curator")
OUR_COLUMNS = (
    *("kind", "subject", "relation", "object", "description", "meanings", "alternatives"),
    *("confidence", "uses", "status", "id", "target", "articles", "keys", "check"),
)
AS_SEEN = ("subject", "relation", "object", "description", "target", "articles", "keys", "check")
_CHECKED = ("description", "subject", "object")
IS_DECIDED = pl.coalesce("decision", "hypernym").is_not_null()

_CHECK = re.compile(r"c[0-9a-f]{8}(-[0-9a-f]{8}){2}")
_MANGLED = re.compile(r"(?is)(?!.*[a-z]{4})(?=.*\d).{1,20}|true|false|na|nan|#\w+[?!]")
_UNNAMED = re.compile(r"column \d+")  # as `read_table` calls a column without a heading


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    MOVE = "move"  # accept, but under another hypernym
    EDIT = "edit"  # take the definition, and decide nothing else


_MARKS = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok", "true"), Verdict.ACCEPT),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n", "false"), Verdict.REJECT),
    **dict.fromkeys(("move", "moved"), Verdict.MOVE),  # as a restored row has it
    "edit": Verdict.EDIT,  # likewise
}


@dataclass(frozen=True)
class Decision:
    """A marked row, with the addition as the curator saw it."""

    sheet: Path
    line: int
    verdict: Verdict
    id: str
    hypernym: str | None  # as the curator wrote it
    comment: str | None
    curator: str | None
    subject: str | None
    relation: str | None
    object: str | None
    description: str | None
    target: str | None
    articles: str | None
    keys: str | None  # of the wordnet's synsets that it names; see `editions`
    check: str | None  # see `checks`
    redefines: bool  # the curator has changed the definition, or may have

    @property
    def kind(self) -> str:
        return "edge" if "/" in self.id else "sense"

    @property
    def statement(self) -> str | None:
        return " ".join(filter(None, (self.subject, self.relation, self.object))) or None

    def fault(self, cause: str) -> InputError:
        return InputError(self.sheet, cause, self.line)


def checks(row: Row) -> str:
    """A checksum of each cell that a curator may think of editing. It shows whether they did."""
    cells = (" ".join((row[name] or "").split()) for name in _CHECKED)
    return "c" + "-".join(f"{zlib.crc32(cell.encode()):08x}" for cell in cells)


def _edited(row: Row) -> set[str]:
    if not _CHECK.fullmatch(row["check"] or ""):
        return set()
    sums = zip(_CHECKED, checks(row).split("-"), row["check"].split("-"), strict=True)
    return {name for name, now, then in sums if now != then and not is_mangled(row[name])}


def is_mangled(cell: str | None) -> bool:
    """Whether a spreadsheet program may have emptied it, or made a date or a truth value of it."""
    return not cell or _MANGLED.fullmatch(cell) is not None


def verdict_of_row() -> pl.Expr:
    """A row's verdict, or null if its mark is empty or unknown."""
    marks = {mark: str(verdict) for mark, verdict in _MARKS.items()}
    marked = pl.col("decision").str.to_lowercase().replace_strict(marks, default=None)
    is_moved = pl.col("hypernym").is_not_null() & marked.ne_missing(Verdict.REJECT.value)
    return pl.when(is_moved).then(pl.lit(Verdict.MOVE.value)).otherwise(marked)


def read_sheet(path: Path) -> pl.DataFrame:
    """Every column of a sheet, the curator's own too."""
    optional = [name for name in (*CURATORS_COLUMNS[1:], *OUR_COLUMNS) if name != "id"]
    rows = read_table(path, ["decision", "id"], optional, keep_others=True)
    # R writes NA for an empty cell, and as a hypernym that would be sodium.
    rows = rows.with_columns(pl.col(*CURATORS_COLUMNS, "status").replace("NA", None))
    # Under status, writing the sheet again would wipe it out. Under hypernym, "reject" is a noun.
    for column, suspects in (("hypernym", rows), ("status", rows.filter(~IS_DECIDED))):
        if lines := suspects.filter(_is_mark(column))["line"].to_list():
            cause = f"this decision stands under {column}; move it to the column decision"
            raise InputError(path, cause, lines[0])
    # An edit is a decision too, so that it is kept and applied.
    is_edited = pl.Series(
        [bool(_edited(row)) for row in rows.select("check", *_CHECKED).to_dicts()], dtype=pl.Boolean
    )
    edit = pl.when(is_edited & ~IS_DECIDED).then(pl.lit(Verdict.EDIT.value))
    rows = rows.with_columns(pl.col("decision").fill_null(edit))
    padding = [one.name for one in rows if _UNNAMED.fullmatch(one.name) and not one.count()]
    return rows.drop(padding)


def _is_mark(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase().is_in(list(_MARKS.keys() - {"edit"}))


def read_decisions(path: Path) -> list[Decision]:
    """The marked rows, by id. Two rows may say the same of one addition, but may not differ."""
    marked = read_sheet(path).filter(IS_DECIDED).with_columns(verdict=verdict_of_row())
    decisions: dict[str, Decision] = {}
    for row in marked.iter_rows(named=True):
        decision = _decision(path, row)
        earlier = decisions.setdefault(decision.id, decision)
        said = {
            (one.verdict, one.hypernym, bool(one.check) and one.redefines and one.description)
            for one in (earlier, decision)
        }
        if len(said) > 1:
            raise decision.fault(f"line {earlier.line} decides otherwise on the same addition")
    return [decisions[key] for key in sorted(decisions)]


def _decision(path: Path, row: dict[str, str]) -> Decision:
    def fault(cause: str) -> InputError:
        return InputError(path, cause, int(row["line"]))

    if row["decision"] and row["decision"].lower() not in _MARKS:
        raise fault(f"the decision {row['decision']!r} is neither accept nor reject")
    verdict = Verdict(row["verdict"])
    if verdict is Verdict.REJECT and row["hypernym"]:
        raise fault("a rejected row names a hypernym; empty one of the two cells")
    if verdict is Verdict.MOVE and not row["hypernym"]:
        raise fault("a move needs a synset in the hypernym column")
    identifier = row["id"] or ""
    if not (is_new_synset_id(identifier) or _is_edge_id(identifier)):
        raise fault(f"the id {identifier!r} is of no addition; leave that column as it was written")
    is_synset = is_new_synset_id(identifier) and row["relation"] != SYNONYM
    edited = _edited(row)
    if verdict is not Verdict.REJECT and (
        fixed := edited - {"description"} if is_synset else edited
    ):
        raise fault(
            f"its {min(fixed)} was edited, but only a new synset's description can be. Undo that; "
            "a better parent goes under hypernym"
        )
    # A row of format 1 has no check. The definition that it shows is the one that was accepted.
    redefines = "description" in edited or not (row["check"] or is_mangled(row["description"]))
    texts = {name: row[name] for name in ("comment", "curator", *AS_SEEN)}
    return Decision(
        path,
        int(row["line"]),
        verdict,
        identifier,
        row["hypernym"],
        redefines=is_synset and redefines,
        **texts,
    )


def _is_edge_id(text: str) -> bool:
    parts = text.split("/")
    return len(parts) == 3 and parts[1] in INVERSE
