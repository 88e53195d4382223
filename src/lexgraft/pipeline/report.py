"""report.html: one self-contained page about a build."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import polars as pl

from lexgraft.core.edges import one_per_id
from lexgraft.core.schemas import EDGES, NOTES, SENSES, WEIGHTS, Origin
from lexgraft.core.tables import Tables
from lexgraft.pipeline.folder import REPORT
from lexgraft.pipeline.inputs import Source
from lexgraft.pipeline.summary import Summary, most_used_new_senses

_ROWS = 30
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>lexgraft build report</title>
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; display: block; overflow-x: auto }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #8884; text-align: left }
td { vertical-align: top }
.number { text-align: right; font-variant-numeric: tabular-nums }
</style>
<h1>lexgraft build report</h1>
"""
_SAMPLE = "This build is a sample. Its pages are not Wikipedia's."


def write_report(summary: Summary, sources: Sequence[Source], tables: Tables, folder: Path) -> None:
    senses = most_used_new_senses(tables).head(_ROWS)
    sections = [
        _section("What it holds", ["Count", "What"], summary.figures()),
        _section(
            "Sources",
            ["Kind", "Name", "Files", "Bytes", "SHA-256"],
            ((one.kind, one.name, one.files, one.bytes, one.sha256[:16]) for one in sources),
        ),
        _section(
            "The most used new senses",
            ["Word", "Definition", "Usage", "Confidence"],
            senses.select("word", "definition", "usage", "confidence").iter_rows(),
        ),
        _section(
            "The most used mined relations",
            ["X", "Y", "Pattern", "Weight", "Confidence"],
            _mined_relations(tables).head(_ROWS).iter_rows(),
        ),
        _section(
            "Counted, skipped and noticed",
            ["Note", "Count", "Example"],
            tables.read(NOTES).iter_rows(),
        ),
    ]
    notices = [_SAMPLE] * summary.sample + summary.warnings()
    opening = "".join(f"<p><strong>{notice}</strong></p>\n" for notice in notices)
    page = _HEAD + opening + "".join(sections) + "</html>\n"
    (folder / REPORT).write_text(page, encoding="utf-8")


def _mined_relations(tables: Tables) -> pl.DataFrame:
    names = tables.read(SENSES).filter(position=1)
    return (
        one_per_id(tables.scan(EDGES).filter(origin=Origin.MINED).collect())
        .join(tables.read(WEIGHTS), on="id")
        .join(names.select(source="synset", x="lemma"), on="source")
        .join(names.select(target="synset", y="lemma"), on="target")
        .sort("passages", "id", descending=[True, False])
        .select("x", "y", "pattern", "weight", "confidence")
    )


def _section(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in rows)
    head = "".join(f"<th>{column}</th>" for column in columns)
    table = f"<table>\n<tr>{head}</tr>\n{body}</table>" if body else "<p>None.</p>"
    return f"<h2>{title}</h2>\n{table}\n"


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f'<td class="number">{value:{"," if isinstance(value, int) else ".2f"}}</td>'
    return f"<td>{escape(str(value or ''))}</td>"
