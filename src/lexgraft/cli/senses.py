"""The commands about senses: place, disambiguate, annotate and terms."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_answer, print_batch, print_rows
from lexgraft.text.tags import POS_NAMES


@click.command()
@options.question_or_file("TERM DEFINITION", "--terms", "lemma, pos and definition")
@click.option(
    "--pos",
    type=click.Choice(["noun", "verb", "n", "v"], case_sensitive=False),
    default="noun",
    help="The part of speech, where no column gives it.",
)
@options.graph
@options.row_format
def place(question: tuple[str, str], file: Path | None, pos: str, graph: Path, style: str) -> None:
    """Say where in the wordnet a new term belongs."""
    ontology = lexgraft.open(graph)
    if file:
        print_batch(ontology.place_all(file, pos), style)
    else:
        print_answer(ontology.place(*question, pos), style)


@click.command()
@options.question_or_file("WORD TEXT", "--texts", "word, text and perhaps pos and start")
@click.option(
    "--pos",
    type=click.Choice(list(POS_NAMES), case_sensitive=False),
    metavar="[n|v|a|r]",
    help="The part of speech, where no column gives it. By default the tagger says.",
)
@options.graph
@options.row_format
def disambiguate(
    question: tuple[str, str], file: Path | None, pos: str | None, graph: Path, style: str
) -> None:
    """Say which sense of a word, old or new, a text means."""
    ontology = lexgraft.open(graph)
    if file:
        print_batch(ontology.disambiguate_all(file, pos), style)
    else:
        print_answer(ontology.disambiguate(*question, pos), style)


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH, metavar="FILE...")
@options.graph
@options.row_format
def annotate(files: tuple[Path, ...], graph: Path, style: str) -> None:
    """Give the sense of every content word and phrase in some documents or folders."""
    print_batch(lexgraft.open(graph).annotate_all(files), style)


@click.command()
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="List only the best N.")
@options.graph
@options.row_format
def terms(limit: int | None, graph: Path, style: str) -> None:
    """List the terms of the build's own documents, best first. As CSV, that is a terms file."""
    from lexgraft.apps.terms import COLUMNS

    print_rows(lexgraft.open(graph).terms(limit), style, COLUMNS)


COMMANDS = (place, disambiguate, annotate, terms)
