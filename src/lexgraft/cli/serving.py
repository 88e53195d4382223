"""The command that serves a build."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.server import defaults


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=defaults.PORT, metavar="N", help="0 picks one."
)
@click.option(
    "--host", default=defaults.HOST, metavar="ADDRESS", help="0.0.0.0 lets other machines in."
)
@click.option(
    "--timeout", default=defaults.TIMEOUT, metavar="SECONDS", help="Stop a query after this long."
)
@click.option(
    "--max-memory", default=defaults.MEMORY_MB, metavar="MB", help="Stop a query that takes more."
)
@click.option(
    "--max-result", default=defaults.RESULT_MB, metavar="MB", help="Refuse a larger answer."
)
@click.option(
    "--private/--public",
    default=None,
    help="Whether other web sites' pages are kept out. They are if the build has your own text.",
)
@options.quote_own_text
@options.base
@options.graph
def serve(
    port: int,
    host: str,
    timeout: float,
    max_memory: float,
    max_result: float,
    private: bool | None,
    quote_own_text: bool,
    base: str | None,
    graph: Path,
) -> None:
    """Serve the explorer, a SPARQL endpoint and linked data."""
    lexgraft.open(graph, base=base).serve(
        host,
        port,
        timeout=timeout,
        memory_mb=max_memory,
        result_mb=max_result,
        private=private,
        quote_own_text=quote_own_text,
    )


COMMANDS = (serve,)
