"""A review sheet's columns, and how a row shows what a curator wrote into it."""

import re
import zlib

import polars as pl

from lexgraft.core.rows import Row

VERDICT_COLUMNS = ("decision", "hypernym", "same_as")
CURATORS_COLUMNS = (*VERDICT_COLUMNS, "new_lemmas", "comment", "curator")
OUR_COLUMNS = (
    *("kind", "subject", "relation", "object", "description", "meanings", "alternatives"),
    *("confidence", "uses", "status", "id", "target", "articles", "keys", "check", "saved"),
)
COLUMNS = (*CURATORS_COLUMNS, *OUR_COLUMNS)
AS_SEEN = ("subject", "relation", "object", "description", "target", "articles", "keys", "check")
CHECKED = ("description", "subject", "object")
IS_DECIDED = pl.coalesce(VERDICT_COLUMNS).is_not_null()
EDIT = "edit"  # the decision of a row that is edited, and otherwise open

Marks = dict[str, str | None]  # see `marks_of`

_CHECK = re.compile(r"c[0-9a-f]{8}(-[0-9a-f]{8}){2}")
_MANGLED = re.compile(r"(?is)(?!.*[a-z]{4})(?=.*\d).{1,20}|true|false|na|nan|#\w+[?!]")


def checks(row: Row) -> str:
    """A checksum of each cell that a curator may think of editing. It shows whether they did."""
    cells = (" ".join((row[name] or "").split()) for name in CHECKED)
    return "c" + "-".join(f"{zlib.crc32(cell.encode()):08x}" for cell in cells)


def edited(row: Row) -> set[str]:
    if not _CHECK.fullmatch(row["check"] or ""):
        return set()
    sums = zip(CHECKED, checks(row).split("-"), row["check"].split("-"), strict=True)
    return {name for name, now, then in sums if now != then and not is_mangled(row[name])}


def is_mangled(cell: str | None) -> bool:
    """Whether a spreadsheet program may have emptied it, or made a date or a truth value of it."""
    return not cell or _MANGLED.fullmatch(cell) is not None


def is_decided(row: Row) -> bool:
    return any(row[name] for name in VERDICT_COLUMNS)


def marks_of(row: Row) -> Marks:
    """All that a curator has said in a row: their cells, and the `description` if it is theirs."""
    return {name: row[name] for name in CURATORS_COLUMNS} | {
        "decision": None if row["decision"] == EDIT else row["decision"],
        "description": row["description"] if "description" in edited(row) else None,
    }
