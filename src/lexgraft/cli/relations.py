"""What one word is to another."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_answer, print_rows

_FIELDS = ("word1", "word2", "relation", "confidence", "pattern", "note")


@click.command()
@click.argument("a", type=options.text, required=False)
@click.argument("b", type=options.text, required=False)
@options.pairs
@options.graph
@options.row_format
def relate(a: str | None, b: str | None, pairs: Path | None, graph: Path, style: str) -> None:
    """Say what B is to A.

    The answer is synonym, antonym, hypernym (A is a kind of B), hyponym, co_hyponym, meronym (B is
    part of A), holonym, related or none. A and B are words, phrases or synset ids. In the pattern,
    X is A and Y is B.
    """
    if pairs and a is None:
        print_rows(lexgraft.open(graph).relate_all(pairs), style, _FIELDS)
    elif not pairs and a is not None and b is not None:
        print_answer(lexgraft.open(graph).relate(a, b), style)
    else:
        raise click.UsageError("give either A and B, or --pairs FILE")


COMMANDS = (relate,)
