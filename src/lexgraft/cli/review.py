"""`lexgraft review`."""

import json
from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.server.defaults import REVIEW_PORT


@click.command()
@click.argument("sheet", type=options.PATH, default="review.csv")
@click.option("--serve", is_flag=True, help="Decide in the browser, which saves to SHEET.")
@click.option(
    "--kind",
    multiple=True,
    type=options.text,
    metavar="KIND",
    help="Only sense, proposed, synonym, match, edge, or a relation. Repeat it for several.",
)
@click.option(
    "--under", multiple=True, type=options.text, metavar="SYNSET", help="Only this branch."
)
@click.option("--topic", multiple=True, type=options.text, metavar="WORD", help="Only this field.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Write at most N open rows.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=REVIEW_PORT,
    metavar="N",
    help="For --serve; 0 picks one.",
)
@options.graph
def review(
    sheet: Path,
    serve: bool,
    kind: tuple[str, ...],
    under: tuple[str, ...],
    topic: tuple[str, ...],
    limit: int | None,
    port: int,
    graph: Path,
) -> None:
    """Decide on the additions, in a sheet or in the browser.

    The least sure and most used come first. Decisions that SHEET already holds are kept.
    """
    rows = lexgraft.open(graph).review(
        sheet, limit=limit, kind=kind, under=under, topic=topic, serve=serve, port=port
    )
    vanished = f", {rows.vanished:,} of them on vanished additions" if rows.vanished else ""
    quoted = json.dumps(sheet.as_posix(), ensure_ascii=False)  # as TOML quotes it too
    written = (
        f"Wrote {sheet}: {rows.open:,} open rows and {rows.decided:,} decided{vanished}.\n"
        "Write accept or reject under decision, or a better hypernym under hypernym."
    )
    click.echo(f"{sheet} has {rows.decided:,} decided rows." if serve else written, err=True)
    click.echo(f"Then build again, with this in the recipe: review = {quoted}", err=True)


COMMANDS = (review,)
