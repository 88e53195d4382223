"""What differs between two builds."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_rows
from lexgraft.curation.changes.defaults import FALSE_DISCOVERY_RATE


@click.command()
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@click.option(
    "--fdr",
    type=float,
    default=FALSE_DISCOVERY_RATE,
    metavar="RATE",
    help="The share of what rose or fell that may be due to chance.",
)
@click.option("--report", type=options.PATH, metavar="FILE", help="Also write a page with plots.")
@options.row_format
def diff(old: Path, new: Path, fdr: float, report: Path | None, style: str) -> None:
    """Say what rose, fell, came and went between two builds."""
    from lexgraft.core.history import DIFFERENCES

    rows = lexgraft.open(old).diff(new, fdr=fdr, report=report)
    print_rows(rows, style, list(DIFFERENCES.columns))
    if report:
        click.echo(f"Wrote {report}", err=True)


COMMANDS = (diff,)
