"""Expanding a search query."""

from pathlib import Path

import click

import lexgraft
from lexgraft.apps.expansion.syntax import SYNTAXES, as_text
from lexgraft.cli import options
from lexgraft.cli.printing import print_batch, print_rows


@click.command()
@options.question_or_file("QUERY", "--queries", "id and text")
@click.option(
    "--as",
    "syntax",
    type=click.Choice(list(SYNTAXES), case_sensitive=False),
    help="Print a ready, boosted query in place of the rows.",
)
@click.option("--field", type=options.text, metavar="NAME", help="The field that --as searches.")
@click.option("--model", type=options.PATH, metavar="FILE", help="An expansion.json from train.")
@options.graph
@options.row_format
def expand(
    question: tuple[str],
    file: Path | None,
    syntax: str | None,
    field: str | None,
    model: Path | None,
    graph: Path,
    style: str,
) -> None:
    """Weigh a search query's words, and add terms that help."""
    if field and not syntax:
        raise click.UsageError("--field goes with --as")
    ontology = lexgraft.open(graph)
    if file and syntax:
        print_batch(ontology.search_queries(file, syntax, field=field, model=model), style)
    elif file:
        print_batch(ontology.expand_all(file, model=model), style)
    elif syntax:
        written = ontology.search_query(*question, syntax, field=field, model=model)
        click.echo(as_text(written).encode())
    else:
        rows = ontology.expand(*question, model=model)
        print_rows(rows, style, [name for name in rows[0] if name != "id" or style != "table"])


COMMANDS = (expand,)
