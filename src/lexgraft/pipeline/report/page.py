"""report.html: one self-contained page about a build."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import polars as pl

from lexgraft.core.edges import one_per_id
from lexgraft.core.html.rendering import render
from lexgraft.core.schemas import DECISIONS, EDGES, IS_ADDED, NOTES, SYNSETS, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.curation.additions import mined_edges, new_senses
from lexgraft.pipeline.fingerprints import digest
from lexgraft.pipeline.folder import DRAFT, REPORT
from lexgraft.pipeline.inputs import Inputs
from lexgraft.pipeline.report.plots import confidence_plot, weight_plot
from lexgraft.pipeline.report.precision import kinds_of_addition, proposed
from lexgraft.pipeline.report.publishing import Publishing
from lexgraft.pipeline.summary import Summary

_ROWS = 30


def write_report(summary: Summary, inputs: Inputs, steps: Mapping[str, Path], folder: Path) -> None:
    tables = Tables(list(steps.values()))
    weighed = one_per_id(tables.read(EDGES)).join(tables.read(WEIGHTS), on="id")
    # A draft's notes are passed on by the step that revises it.
    stages = {name: step for name, step in steps.items() if not name.endswith(DRAFT)}
    vanished = tables.read(DECISIONS).filter(applied=False)
    verdicts = tables.read(DECISIONS).filter(applied=True)
    page = render(
        Path(__file__).with_name("report.html"),
        summary=summary,
        publishing=Publishing.of(tables, inputs.recipe),
        release=version("lexgraft"),
        fingerprint=digest([step.name for step in steps.values()])[:12],
        kinds=kinds_of_addition(tables),
        proposed=proposed(tables),
        verdicts=verdicts.group_by("kind", "decision").len().sort(pl.all()).rows(),
        sources=[
            (one.kind, one.name, one.files, one.bytes, one.sha256[:16]) for one in inputs.sources
        ],
        stages=[(name, _rows_written(step)) for name, step in stages.items()],
        relations=_by_relation(weighed).rows(),
        weights=weight_plot(weighed),
        confidences=confidence_plot(tables.read(SYNSETS), weighed),
        senses=_most_used(new_senses(tables)),
        edges=_most_used(mined_edges(tables)),
        notes=[(name, *row) for name in stages for row in Tables([steps[name]]).read(NOTES).rows()],
        vanished=vanished.select("kind", "label", "subject", "decision").rows(),
    )
    (folder / REPORT).write_text(page, encoding="utf-8")


def _rows_written(step: Path) -> str:
    files = [file for file in sorted(step.glob("[!.]*.parquet")) if file != NOTES.path(step)]
    counts = (pl.scan_parquet(file, glob=False).select(pl.len()).collect().item() for file in files)
    return ", ".join(f"{file.stem} {count:,}" for file, count in zip(files, counts, strict=True))


def _by_relation(weighed: pl.DataFrame) -> pl.DataFrame:
    seen = pl.col("passages") > 0
    return (
        weighed.group_by("relation")
        .agg(
            old=(~IS_ADDED).sum(),
            new=IS_ADDED.sum(),
            seen=seen.sum(),
            weight=pl.col("weight").filter(seen).median(),
        )
        .sort(-(pl.col("old") + pl.col("new")).cast(pl.Int64), "relation")
    )


def _most_used(additions: pl.DataFrame) -> list[tuple[object, ...]]:
    first = additions.sort(-pl.col("uses"), "id").head(_ROWS)
    uses = pl.col("uses").round().cast(pl.Int64)
    return first.select("subject", "relation", "object", "description", uses, "confidence").rows()
