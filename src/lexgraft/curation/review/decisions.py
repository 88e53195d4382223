"""Reading what a curator wrote into a review sheet."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import polars as pl

from lexgraft.core.edges import INVERSE, SYNONYM
from lexgraft.core.errors import InputError
from lexgraft.core.ids import is_match_id, is_new_synset_id
from lexgraft.core.rows import Row
from lexgraft.curation.review.columns import (
    AS_SEEN,
    CHECKED,
    COLUMNS,
    CURATORS_COLUMNS,
    EDIT,
    IS_DECIDED,
    edited,
    is_mangled,
)
from lexgraft.curation.review.journal import Journal
from lexgraft.sources.tabular import read_table

_UNNAMED = re.compile(r"column \d+")  # as `read_table` calls a column without a heading


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    MOVE = "move"  # accept, but under another hypernym
    MERGE = "merge"  # it is the same as another synset
    EDIT = EDIT  # take the definition and lemmas, and decide nothing else


_MARKS = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok", "true"), Verdict.ACCEPT),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n", "false"), Verdict.REJECT),
    **dict.fromkeys(("move", "moved"), Verdict.MOVE),  # as a restored row has it
    **dict.fromkeys(("merge", "merged"), Verdict.MERGE),  # likewise
    EDIT: Verdict.EDIT,  # likewise
}


@dataclass(frozen=True)
class Decision:
    """A marked row, with the addition as the curator saw it."""

    sheet: Path
    line: int | None  # None if it comes from the journal
    verdict: Verdict
    id: str
    hypernym: str | None  # as the curator wrote it
    same_as: str | None  # likewise
    new_lemmas: str | None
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
        return "edge" if "/" in self.id else "match" if is_match_id(self.id) else "sense"

    @property
    def named(self) -> str | None:
        """The synset that the curator gave, as they wrote it."""
        return self.hypernym or self.same_as

    @property
    def lemmas(self) -> list[str]:
        return lemmas_in(self.new_lemmas or self.subject)

    @property
    def statement(self) -> str | None:
        return " ".join(filter(None, (self.subject, self.relation, self.object))) or None

    def fault(self, cause: str) -> InputError:
        return InputError(self.sheet, cause, self.line)


def lemmas_in(cell: str | None) -> list[str]:
    """Each word once.

    >>> lemmas_in("hot_dog | frank|| Hot  dog")
    ['hot dog', 'frank']
    """
    lemmas: dict[str, str] = {}
    for part in re.split(r"[|\n]", cell or ""):
        if lemma := " ".join(part.replace("_", " ").split()):
            lemmas.setdefault(lemma.lower(), lemma)
    return list(lemmas.values())


def verdict_of(row: Row) -> Verdict | None:
    """None if the row's mark is empty or unknown."""
    marked = _MARKS.get((row["decision"] or "").lower())
    if marked is Verdict.REJECT:
        return marked
    return Verdict.MERGE if row["same_as"] else Verdict.MOVE if row["hypernym"] else marked


def read_sheet(path: Path) -> pl.DataFrame:
    """Every column of a sheet, the curator's own too, with what only its journal has."""
    optional = [name for name in COLUMNS if name not in ("decision", "id")]
    rows = read_table(path, ["decision", "id"], optional, keep_others=True)
    # R writes NA for an empty cell, and as a hypernym that would be sodium.
    rows = rows.with_columns(pl.col(*CURATORS_COLUMNS, "status").replace("NA", None))
    # Under status, writing the sheet again would wipe it out. Under hypernym, "reject" is a noun.
    misplaced = {"hypernym": rows, "same_as": rows, "status": rows.filter(~IS_DECIDED)}
    for column, suspects in misplaced.items():
        if lines := suspects.filter(_is_mark(column))["line"].to_list():
            cause = f"this decision stands under {column}; move it to the column decision"
            raise InputError(path, cause, lines[0])
    padding = [one.name for one in rows if _UNNAMED.fullmatch(one.name) and not one.count()]
    return with_edits_marked(Journal(path).replayed(rows.drop(padding)))


def with_edits_marked(rows: pl.DataFrame) -> pl.DataFrame:
    """An edit is a decision too, so that it is kept and applied."""
    is_edited = pl.col("new_lemmas").is_not_null() | pl.Series(
        [bool(edited(row)) for row in rows.select("check", *CHECKED).to_dicts()], dtype=pl.Boolean
    )
    edit = pl.when(is_edited & ~IS_DECIDED).then(pl.lit(EDIT))
    return rows.with_columns(pl.col("decision").fill_null(edit))


def _is_mark(column: str) -> pl.Expr:
    return pl.col(column).str.to_lowercase().is_in(list(_MARKS.keys() - {EDIT}))


def read_decisions(path: Path) -> list[Decision]:
    """The marked rows, by id. Two rows may say the same of one addition, but may not differ."""
    marked = read_sheet(path).filter(IS_DECIDED)
    decisions: dict[str, Decision] = {}
    for row in marked.iter_rows(named=True):
        decision = decision_in(row, path)
        earlier = decisions.setdefault(decision.id, decision)
        if _gist(earlier) != _gist(decision):
            raise decision.fault(f"line {earlier.line} decides otherwise on the same addition")
    return [decisions[key] for key in sorted(decisions)]


def _gist(one: Decision) -> tuple[object, ...]:
    definition = bool(one.check) and one.redefines and one.description
    return one.verdict, one.named, one.new_lemmas, definition


def decision_in(row: Row, path: Path) -> Decision:
    """What a marked row says. It is an error if that cannot be followed."""
    if cause := _fault_of_marks(row) or _fault_of_edits(row):
        raise InputError(path, cause, row["line"])
    # A row of format 1 has no check. The definition that it shows is the one that was accepted.
    redefines = "description" in edited(row) or not (row["check"] or is_mangled(row["description"]))
    return Decision(
        path,
        row["line"],
        verdict_of(row) or Verdict.EDIT,
        row["id"],
        redefines=is_synset(row) and redefines,
        **{name: row[name] for name in (*CURATORS_COLUMNS[1:], *AS_SEEN)},
    )


def is_synset(row: Row) -> bool:
    """Whether the row is about a synset of its own, and not a lemma, a match or an edge."""
    return is_new_synset_id(row["id"]) and row["relation"] != SYNONYM


def _fault_of_marks(row: Row) -> str | None:
    verdict, identifier = verdict_of(row), row["id"] or ""
    if row["decision"] and row["decision"].lower() not in _MARKS:
        return f"the decision {row['decision']!r} is neither accept nor reject"
    if verdict is Verdict.REJECT and (row["hypernym"] or row["same_as"]):
        named = "a hypernym" if row["hypernym"] else "a synset under same_as"
        return f"a rejected row names {named}; empty one of the two cells"
    if row["hypernym"] and row["same_as"]:
        return "it names a synset under both hypernym and same_as; empty one of the two cells"
    if verdict is Verdict.MOVE and not row["hypernym"]:
        return "a move needs a synset in the hypernym column"
    if verdict is Verdict.MERGE and not row["same_as"]:
        return "a merge needs a synset in the same_as column"
    if not (is_new_synset_id(identifier) or is_match_id(identifier) or _is_edge_id(identifier)):
        return f"the id {identifier!r} is of no addition; leave that column as it was written"
    if verdict is Verdict.MERGE and _is_edge_id(identifier):
        return "an edge cannot be the same as a synset; empty same_as"
    if verdict is Verdict.MOVE and is_match_id(identifier):
        return "a match has no hypernym; the article's right synset goes under same_as"
    return None


def _fault_of_edits(row: Row) -> str | None:
    if verdict_of(row) is Verdict.REJECT:
        return None
    if fixed := edited(row) - {"description"} if is_synset(row) else edited(row):
        return (
            f"its {min(fixed)} was edited, but only a new synset's description can be. Undo that; "
            "a better parent goes under hypernym, and other lemmas under new_lemmas"
        )
    if row["new_lemmas"] and not is_synset(row):
        return "only a new synset takes new_lemmas; empty that cell"
    if row["new_lemmas"] and not lemmas_in(row["new_lemmas"]):
        return "new_lemmas holds no word; write all the synset's lemmas, with | between them"
    return None


def _is_edge_id(text: str) -> bool:
    parts = text.split("/")
    return len(parts) == 3 and parts[1] in INVERSE
