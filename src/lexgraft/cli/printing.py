"""Rows on standard output, for people and for programs."""

import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from lexgraft.core.cells import FORMULA

Row = Mapping[str, Any]

_EDGES_SHOWN = 8
_MOST_ROWS_LAID_OUT = 2_000  # a longer table would take minutes to wrap
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FORMULA = re.compile(FORMULA)
_LINE_BREAK = re.compile(r"\r\n?")


def print_rows(rows: Iterable[Row], style: str, columns: Sequence[str] = ()) -> None:
    rows = list(rows)
    columns = columns or list(rows[0] if rows else ())
    if style == "table":
        noted = any(row.get("note") for row in rows)
        _print_table(rows, [name for name in columns if name != "note" or noted])
    else:
        text = _as_json(rows) if style == "json" else _as_sheet(rows, columns, style)
        click.echo(text.encode(), nl=False)  # programs get UTF-8, whatever the locale


def print_fields(row: Row) -> None:
    """One row, a field to a line."""
    width = max(map(len, row))
    for name, value in row.items():
        if value is not None:
            click.echo(f"{click.style(name.ljust(width), dim=True)}  {_readable(value)}")


def print_senses(senses: Sequence[Row], every_edge: bool) -> None:
    for sense in senses:
        is_new = sense["origin"] != "wordnet"
        heading = click.style(_readable(sense["lemmas"]), bold=True, fg="green" if is_new else None)
        facts = [sense["id"], f"{sense['usage']:.0%} of uses"]
        facts += [f"new, confidence {sense['confidence']:.2f}"] if is_new else []
        facts += [f"article: {sense['title']}"] if sense["title"] else []
        click.echo(f"{heading}  {click.style(_readable(' · '.join(facts)), dim=True)}")
        click.echo(click.wrap_text(_readable(sense["definition"]), 96, "  ", "  "))
        edges = sense["edges"] if every_edge else sense["edges"][:_EDGES_SHOWN]
        for edge in edges:
            click.echo(_edge_line(edge))
            for snippet in edge["snippets"] if every_edge else ():
                click.secho(_readable(f"{'':28}“{snippet['text']}” ({snippet['page']})"), dim=True)
        if hidden := len(sense["edges"]) - len(edges):
            click.secho(f"    and {hidden} more; --all lists them", dim=True)
        click.echo()


def _edge_line(edge: Row) -> str:
    target = _readable(edge["target_lemma"] or edge["target_lemmas"][:2])
    seen = _evidence(edge["passages"])
    pattern = f"  “{_readable(edge['pattern'])}”" if edge["pattern"] else ""
    line = f"    {edge['relation']:<18}{edge['weight']:.2f}  {target:<36} {seen}{pattern}"
    return click.style(line, fg=None if edge["origin"] == "wordnet" else "green")


def _evidence(passages: float) -> str:
    """Passages are shared among a word's senses, so their number can be a fraction.

    >>> [_evidence(count) for count in (1234.5, 1.2, 0.31, 0.01, 0)]
    ['1,234 passages', '1 passage', '0.3 passages', 'under 0.1 passages', 'not seen together']
    """
    if passages < 0.1:
        return "under 0.1 passages" if passages else "not seen together"
    count = f"{passages:,.0f}" if passages >= 0.95 else f"{passages:.1f}"
    return "1 passage" if count == "1" else f"{count} passages"


def _print_table(rows: Sequence[Row], columns: Sequence[str]) -> None:
    cells = [[_readable(row[name]) for name in columns] for row in rows]
    if sys.stdout.isatty() and len(rows) <= _MOST_ROWS_LAID_OUT:
        from rich import box
        from rich.console import Console
        from rich.table import Column, Table

        table = Table(*(Column(name, overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
        for line in cells:
            table.add_row(*line)
        Console(markup=False, emoji=False, highlight=False).print(table)
    elif columns:
        widths = [min(max(map(len, column)), 60) for column in zip(columns, *cells, strict=True)]
        for texts in (columns, *cells):
            click.echo("  ".join(map(str.ljust, texts, widths)).rstrip())
    if not rows:
        click.echo("No rows.", err=True)


def _readable(value: object) -> str:
    """One line, in which no character can steer the terminal."""
    if isinstance(value, list):
        return ", ".join(map(_readable, value))
    text = "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
    return _CONTROL.sub(" ", text)


def _as_json(rows: Sequence[Row]) -> str:
    def finite(value: object) -> object:  # SPARQL has NaN and infinity, and JSON does not
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    objects = [{name: finite(value) for name, value in row.items()} for row in rows]
    return json.dumps(objects, ensure_ascii=False, indent=2) + "\n"


def _as_sheet(rows: Sequence[Row], columns: Sequence[str], style: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if style == "csv" else "\t", lineterminator="\n")
    writer.writerows([columns] if columns else [])
    writer.writerows([_for_sheet(row[name]) for name in columns] for row in rows)
    return text.getvalue()


def _for_sheet(value: object) -> object:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, and stays text."""
    if isinstance(value, list):
        are_texts = all(isinstance(item, str) for item in value)
        value = "|".join(value) if are_texts else json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    text = _LINE_BREAK.sub("\n", value)  # the csv module leaves a lone carriage return unquoted
    return f"'{text}" if _FORMULA.match(text) else text
