"""Options that several commands share."""

from pathlib import Path

import click

from lexgraft.core.locations import DEFAULT_BUILD

PATH = click.Path(path_type=Path)

graph = click.option(
    "--graph", type=PATH, default=DEFAULT_BUILD, metavar="DIR", help="The build to read."
)
row_format = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "json", "tsv", "csv"], case_sensitive=False),
    default="table",
    help="How to print the rows.",
)


def text(argument: str) -> str:
    """A shell can pass bytes that are no text. The error that this raises becomes a usage error."""
    return argument.encode().decode()


pairs = click.option(
    "--pairs", type=PATH, metavar="FILE", help="A TSV or CSV file of word1 and word2."
)
