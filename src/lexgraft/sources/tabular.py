"""The one reader for users' tables and word lists, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import polars as pl

from lexgraft.core.cells import as_written
from lexgraft.core.errors import InputError, OtherContentError
from lexgraft.core.spelling import as_word
from lexgraft.sources.decoding import read_text
from lexgraft.sources.listing import unpacked

_SEPARATORS = ("\t", ",", ";", "|")
_OTHER_FORMATS = re.compile(
    r"\.(xls[xmb]?|ods|numbers|docx?|odt|rtf|pdf|jsonl?|parquet|zip)", re.IGNORECASE
)
_HEADER_WITHIN = 20  # lines; a title may stand above the header
_LONGEST_TITLE = 3  # lines
_LONGEST_CELL = 10_000_000  # characters
# Excel's line that names the separator, Markdown's fence round a table, and invisible marks, such
# as that where two files were joined.
_NO_CONTENT = re.compile(
    r"\Asep=.$|^```\w*$|[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]", re.MULTILINE
)
_RULE = re.compile(r":?[-=]{3,}:?|")  # a cell of the line that Markdown has under a header
_ALL_QUOTED = re.compile(r'"[^"]*"(\t"[^"]*")*\s*')
_SEPARATOR_IN_A_LIST = re.compile(r"[\t;|]|,(?!\d{3}\b)")
_STRAY_QUOTE = "a quotation mark is out of place"
_BULLET = re.compile(r"^([-*•]|\d+[.)]) +")

csv.field_size_limit(_LONGEST_CELL)


class MissingHeaderError(OtherContentError):
    """A table without the columns that were asked for."""


class _Header(NamedTuple):
    line: int  # from 1
    separator: str
    names: list[str]
    required: Sequence[str]


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), *, keep_others: bool = False
) -> pl.DataFrame:
    """The named columns of a TSV or CSV file, as text, and each row's `line`. Empty is null."""
    lines = _lines(path)
    if not (header := _find_header(lines, required, optional)):
        raise MissingHeaderError(path, _why_no_header(lines, required))
    table = _table_under(header, lines, path, (*required, *optional), keep_others)
    absent = [name for name in optional if name not in table.columns]
    return table.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)


def _table_under(
    header: _Header, lines: list[str], path: Path, columns: Sequence[str], keep_others: bool = False
) -> pl.DataFrame:
    _refuse_rows_above(header, lines, path)
    names = header.names
    wanted = [name for name in columns if name in names]
    if keep_others:
        wanted = names = _with_distinct_names(names, wanted)
    if twice := [name for name in wanted if names.count(name) > 1]:
        raise InputError(path, f"two columns are called {twice[0]}", header.line)
    places = [names.index(name) for name in wanted]
    rows = [
        (line, *(as_written(cells[place]) or None for place in places))
        for line, cells in _rows_under(header, lines, path)
    ]
    schema = {"line": pl.Int64} | dict.fromkeys(wanted, pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")


def read_words(path: Path) -> list[str]:
    """A table's `word` column, or else a plain list with a word or phrase on each line."""
    lines = _lines(path)
    header = _find_header(lines, ["word"])
    if header and _heads_the_list(header, lines, path):
        words = _table_under(header, lines, path, ["word"])["word"].to_list()
    else:
        words = _plain_list(lines, path)
    if not any(words):
        raise InputError(path, "there are no words in it")
    return sorted({as_word(word) for word in words if word})


def _heads_the_list(header: _Header, lines: list[str], path: Path) -> bool:
    """Alone on its line, "word" may be a header or a word."""
    above = [line for line in lines[: header.line - 1] if line.strip()]
    if len(header.names) > 1 or all(map(_is_remark, above)):
        return True
    if len(above) <= _LONGEST_TITLE and any(map(str.strip, lines[header.line :])):
        cause = "is this the header? Delete the title above it, or else head the list with word"
        raise InputError(path, cause, header.line)
    return False


def _is_remark(line: str) -> bool:
    return line.lstrip().startswith("#") or len(line.split()) > 3


def _plain_list(lines: list[str], path: Path) -> list[str]:
    """A few names have a comma of their own, or start as if numbered. Most lines decide."""
    lines = ["\n" if line.lstrip().startswith("# ") else line for line in lines]
    most = sum(not line.isspace() for line in lines) / 2
    found = [one[0] for one in map(_SEPARATOR_IN_A_LIST.search, lines) if one]
    words = []
    for line, cells in _rows(path, lines, 0, mode(found) if len(found) > most else "\t"):
        word, *others = filter(None, cells)
        if others:
            cause = "several columns, and none is headed word. Put each word on a line of its own"
            raise InputError(path, cause, line)
        words.append(as_written(word.strip(",;")))
    has_bullets = sum(bool(_BULLET.match(word)) for word in words) > most
    return [_BULLET.sub("", word) for word in words] if has_bullets else words


def _with_distinct_names(header: list[str], wanted: Sequence[str]) -> list[str]:
    """A column of the user's own that has no name, or a taken one, is named after its place."""
    return [
        name
        if name in wanted or name not in ("", "line", *header[:place])
        else f"{name or 'column'} {place + 1}"
        for place, name in enumerate(header)
    ]


def _lines(path: Path) -> list[str]:
    if _OTHER_FORMATS.fullmatch(suffix := unpacked(path).suffix):
        raise InputError(path, f"a table cannot be a {suffix} file; save it as CSV, in UTF-8")
    plain = unicodedata.normalize("NFC", read_text(path)).replace("\N{NO-BREAK SPACE}", " ")
    return io.StringIO(_NO_CONTENT.sub("", plain)).readlines()


def _find_header(
    lines: list[str], required: Sequence[str], optional: Sequence[str] = ()
) -> _Header | None:
    known = {_squeezed(name): name for name in (*required, *optional)}
    # Cut short, so that no cell of several lines passes the csv module's limit.
    top = [line[: _LONGEST_CELL // _HEADER_WITHIN] for line in lines[:_HEADER_WITHIN]]
    for start in range(len(top)):
        for separator in _SEPARATORS:
            cells = _first_row(top[start:], separator)  # a heading may have several lines
            names = [known.get(_squeezed(cell), as_written(cell)) for cell in cells]
            if set(required) <= set(names):
                return _Header(start + 1, separator, names, required)
    return None


def _first_row(lines: list[str], separator: str) -> list[str]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(rows, [])]


def _squeezed(name: str) -> str:
    """One spelling for the ways in which people write a column's name.

    >>> _squeezed("Word 1") == _squeezed("word_1") == _squeezed("word1")
    True
    >>> _squeezed("Part of speech")
    'pos'
    """
    return re.sub(r"[\s_.-]", "", name.lower()).replace("partofspeech", "pos")


def _why_no_header(lines: list[str], required: Sequence[str]) -> str:
    cause = f"no header row names the columns {', '.join(required)}"
    if not any(map(str.strip, lines)):
        return f"the file is empty, so {cause}"
    lacking = [name for name in required if not _find_header(lines, [name])]
    if 0 < len(lacking) < len(required):
        return f"{cause}; {', '.join(lacking)} is missing"
    return f"{cause}. Put one at the top, with tabs, commas or semicolons between the names"


def _refuse_rows_above(header: _Header, lines: list[str], path: Path) -> None:
    """A spreadsheet can sort the header in among the rows. Those above would pass for a title."""

    def looks_like_a_row(cells: list[str]) -> bool:
        if len(header.names) == 1:
            return not _is_remark(cells[0]) and (header.line > _LONGEST_TITLE or _is_sorted(lines))
        filled = [name for name, cell in zip(header.names, cells, strict=False) if cell]
        is_full = set(header.required) <= set(filled) or 2 * len(filled) > len(header.names)
        return is_full and len(filled) > 1 and not cells[0].startswith("#")

    upwards = (_first_row([line], header.separator) for line in lines[: header.line - 1][::-1])
    if any(map(looks_like_a_row, takewhile(any, upwards))):
        cause = "rows stand above the header. Move it up, or leave an empty line under a title"
        raise InputError(path, cause, header.line)


def _is_sorted(lines: list[str]) -> bool:
    cells = [cell for line in lines if (cell := line.strip().strip('"').casefold())]
    return sorted(cells) in (cells, cells[::-1])


def _rows_under(header: _Header, lines: list[str], path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row with a cell to each column. Files that were joined repeat their header."""
    (_, headings), *rows = _rows(path, lines, header.line - 1, header.separator)
    width, repeated = len(headings), list(map(_squeezed, headings))
    if width != len(header.names):
        raise InputError(path, _STRAY_QUOTE, header.line)
    # Programs end all rows with a separator or none. So where only some do, an unquoted one may
    # have pushed text into the last column.
    usual = max(width, min((len(cells) for _, cells in rows), default=0))
    can_be_pushed = header.names[-1] not in header.required
    for line, cells in rows:
        if any(cells[width:]) or (can_be_pushed and len(cells) > usual and cells[width - 1]):
            cause = f"{len(cells)} cells under {width} columns"
            remedy = f"name every column, and put quotes round text that holds {header.separator!r}"
            raise InputError(path, f"{cause}; {remedy}", line)
        cells = cells[:width] + [""] * (width - len(cells))
        could_be_header = width > 1 and _squeezed(cells[0]) in repeated
        if could_be_header and sorted(names := list(map(_squeezed, cells))) == sorted(repeated):
            if names != repeated:
                raise InputError(path, "this second header has the columns in another order", line)
        elif not (line == header.line + 1 and all(map(_RULE.fullmatch, cells))):
            yield line, cells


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
        is_long = "limit" in str(error)
        cause = (
            "a cell is too long" if is_long else f"{_STRAY_QUOTE}; one in a text is written twice"
        )
        raise InputError(path, cause, line) from error


def _is_quoted_tsv(lines: list[str]) -> bool:
    """Spreadsheets quote cells in TSV; programs do not, and their text may start with a quote."""
    if lines and _ALL_QUOTED.fullmatch(lines[0]):
        return True
    try:
        rows = csv.reader(lines, delimiter="\t", strict=True)
        spans_rows = any("\t" in cell and "\n" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False
    tabs = [line.count("\t") for line in lines if line.strip()]
    return not (spans_rows and all(0 < count <= tabs[0] for count in tabs))  # all could be rows
