"""Rows on standard output, for people and for programs."""

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from lexgraft.core.cells import sheet_lines
from lexgraft.core.rows import Row

if TYPE_CHECKING:
    from lexgraft.api.batches import Answers

_ROWS_AT_ONCE = 2_000  # a longer table would also take minutes to wrap
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SEPARATORS = {"csv": ",", "tsv": "\t"}


def print_rows(rows: Iterable[Row], style: str, columns: Sequence[str] = ()) -> None:
    """Print rows as they come. Without `columns`, the first row names them."""
    rest = iter(rows)
    first = list(islice(rest, _ROWS_AT_ONCE))
    columns = columns or list(first[0] if first else ())
    if style == "table":
        _print_table(first, rest, columns)
        return
    if style == "json":
        # Python's quick encoder cannot indent.
        lines = _json_lines(chain(first, rest), 2 if len(first) < _ROWS_AT_ONCE else None)
    else:
        lines = sheet_lines(chain(first, rest), columns, _SEPARATORS[style])
    while text := "".join(islice(lines, _ROWS_AT_ONCE)):
        click.echo(text.encode(), nl=False)  # programs get UTF-8, whatever the locale


def print_batch(answers: "Answers", style: str) -> None:
    frames = answers.frames()
    first = next(frames)
    rows = chain.from_iterable(frame.iter_rows(named=True) for frame in chain([first], frames))
    print_rows(rows, style, first.columns)


def print_fields(row: Row) -> None:
    """One row, a field to a line."""
    width = max(map(len, row))
    for name, value in row.items():
        if value is not None:
            click.echo(f"{click.style(name.ljust(width), dim=True)}  {readable(value)}")


def print_answer(row: Row, style: str) -> None:
    """The answer to a single question."""
    if style == "table":
        print_fields(row)
    else:
        print_rows([row], style)


def _print_table(first: Sequence[Row], rest: Iterable[Row], columns: Sequence[str]) -> None:
    """The `first` rows decide the columns' widths."""
    is_short = len(first) < _ROWS_AT_ONCE
    if is_short and not any(row.get("note") for row in first):
        columns = [name for name in columns if name != "note"]

    def cells(row: Row) -> list[str]:
        return [readable(row[name]) for name in columns]

    if sys.stdout.isatty() and is_short:
        _print_wrapped(columns, map(cells, first))
    elif columns:
        sample = zip(columns, *map(cells, first), strict=True)
        widths = [min(max(map(len, column)), 60) for column in sample]
        for texts in chain([columns], map(cells, chain(first, rest))):
            click.echo("  ".join(map(str.ljust, texts, widths)).rstrip())
    if not first:
        click.echo("No rows.", err=True)


def _print_wrapped(columns: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
    for line in lines:
        table.add_row(*line)
    Console(markup=False, emoji=False, highlight=False).print(table)


def readable(value: object) -> str:
    """One line, in which no character can steer the terminal."""
    if isinstance(value, list):
        return ", ".join(map(readable, value))
    text = "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
    return _CONTROL.sub(" ", text)


def _json_lines(rows: Iterable[Row], indent: int | None) -> Iterator[str]:
    def finite(value: object) -> object:  # SPARQL has NaN and infinity, and JSON does not
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    encode, before = json.JSONEncoder(ensure_ascii=False, indent=indent).encode, "[\n"
    for row in rows:
        yield before + encode({name: finite(value) for name, value in row.items()})
        before = ",\n"
    yield "[]\n" if before == "[\n" else "\n]\n"
