"""What one word is to another."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_answer, print_batch


@click.command()
@options.question_or_file("A B", "--pairs", "word1, word2 and perhaps text")
@click.option(
    "--text",
    type=options.text,
    metavar="SENTENCE",
    help="A sentence with both words, which decides the role.",
)
@options.graph
@options.row_format
def relate(
    question: tuple[str, str], file: Path | None, text: str | None, graph: Path, style: str
) -> None:
    """Say what B is to A.

    The answer is synonym, antonym, hypernym (A is a kind of B), hyponym, co_hyponym, meronym (B is
    part of A), holonym, related or none. A and B are words, phrases or synset ids. In the pattern,
    X is A and Y is B. The role reads "A role B", as in causes, produces or located_in.
    """
    if file and text is not None:
        raise click.UsageError("with --pairs, put each pair's sentence in a column text.")
    ontology = lexgraft.open(graph)
    if file:
        print_batch(ontology.relate_all(file), style)
    else:
        print_answer(ontology.relate(*question, text), style)


COMMANDS = (relate,)
