"""The one reader for users' tables and word lists, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.spelling import as_word

_SEPARATORS = ("\t", ",", ";", "|")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_HEADER_WITHIN = 20  # lines; a title may stand above the header
_LONGEST_CELL = 10_000_000  # characters
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round a table pasted from Markdown

csv.field_size_limit(_LONGEST_CELL)


class MissingHeaderError(InputError):
    """A table without the columns that were asked for."""


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), *, keep_others: bool = False
) -> pl.DataFrame:
    """The named columns of a TSV or CSV file, as text, and each row's `line`. Empty is null."""
    lines = _lines(path)
    found = _find_header(lines, required)
    if found is None:
        lacking = [name for name in required if not _find_header(lines, [name])] or required
        cause = f"no header row names the columns {', '.join(required)}"
        hint = f"; {', '.join(lacking)} is missing" * (len(lacking) < len(required))
        raise MissingHeaderError(path, cause + hint)
    start, separator, header = found
    wanted = [name for name in (*required, *optional) if name in header]
    if keep_others:
        wanted = header = _with_distinct_names(header, wanted)
    if twice := [name for name in wanted if header.count(name) > 1]:
        raise InputError(path, f"two columns are called {twice[0]}", start + 1)
    places = [header.index(name) for name in wanted]
    rows = []
    for line, cells in _rows(path, lines, start + 1, separator):
        if any(cells[len(header) :]):
            cause = f"{len(cells)} cells under {len(header)} columns"
            raise InputError(path, f"{cause}; put quotes round text that holds {separator!r}", line)
        cells += [""] * (len(header) - len(cells))
        rows.append((line, *(cells[place] or None for place in places)))
    schema = {"line": pl.Int64} | dict.fromkeys(wanted, pl.String)
    absent = [pl.lit(None, pl.String).alias(name) for name in optional if name not in wanted]
    return pl.DataFrame(rows, schema=schema, orient="row").with_columns(absent)


def read_words(path: Path) -> list[str]:
    """A table's `word` column, or else a plain list with a word or phrase on each line."""
    lines = _lines(path)
    found = _find_header(lines, ["word"])
    # Further down a plain list, "word" is just a word.
    if found and (len(found[2]) > 1 or not any(map(str.strip, lines[: found[0]]))):
        words = read_table(path, ["word"])["word"].drop_nulls().to_list()
    else:
        words = []
        for line, cells in _rows(path, lines, 0, "\t"):
            if any(cells[1:]):
                raise InputError(path, "several columns, and none is headed word", line)
            words.append(cells[0].strip(",;"))
    if not any(words):
        raise InputError(path, "there are no words in it")
    return sorted({as_word(word) for word in words if word})


def _with_distinct_names(header: list[str], wanted: Sequence[str]) -> list[str]:
    """A column of the user's own that has no name, or a taken one, is named after its place."""
    return [
        name
        if name in wanted or name not in ("", "line", *header[:place])
        else f"{name or 'column'} {place + 1}"
        for place, name in enumerate(header)
    ]


def _lines(path: Path) -> list[str]:
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(path, "this is a workbook; save its sheet as CSV, in UTF-8")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(path, "this is not UTF-8 text; save it as UTF-8", line) from error
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    plain = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    return io.StringIO(_FENCE.sub("", plain)).readlines()


def _find_header(lines: list[str], required: Sequence[str]) -> tuple[int, str, list[str]] | None:
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            start = line[:_LONGEST_CELL]
            cells = next(csv.reader([start], delimiter=separator, skipinitialspace=True), [])
            header = [cell.strip().lower() for cell in cells]
            if set(required) <= set(header):
                return number, separator, header
    return None


def _rows(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with its line number."""
    quoted = separator != "\t" or _is_quoted_tsv(lines[start:])
    reader = csv.reader(
        lines[start:],
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = start + 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped
            line = start + reader.line_num + 1
    except csv.Error as error:
        cause = f"a quotation mark is out of place, or a cell is too long ({error})"
        raise InputError(path, cause, line) from error


def _is_quoted_tsv(lines: list[str]) -> bool:
    """Spreadsheets quote cells in TSV; programs do not, and their text may start with a quote."""
    try:
        rows = csv.reader(lines, delimiter="\t", strict=True)
        return not any("\t" in cell and "\n" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False
