"""The commands about senses: place and disambiguate."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_answer, print_rows

_PLACE_COLUMNS = (
    *("lemma", "pos", "definition", "operation", "instance"),
    *("target", "target_lemmas", "target_definition", "confidence", "note"),
)
_SENSE_COLUMNS = ("word", "text", "id", "lemmas", "definition", "title", "confidence", "note")


@click.command()
@click.argument("term", type=options.text, required=False)
@click.argument("definition", type=options.text, required=False)
@click.option(
    "--pos",
    type=click.Choice(["noun", "verb", "n", "v"]),
    default="noun",
    help="TERM's part of speech.",
)
@click.option(
    "--terms",
    type=options.PATH,
    metavar="FILE",
    help="A TSV or CSV file of lemma, pos and definition.",
)
@options.graph
@options.row_format
def place(
    term: str | None, definition: str | None, pos: str, terms: Path | None, graph: Path, style: str
) -> None:
    """Say where in the wordnet a new term belongs."""
    if terms and term is None:
        print_rows(lexgraft.open(graph).place_all(terms), style, _PLACE_COLUMNS)
    elif not terms and term is not None and definition is not None:
        print_answer(lexgraft.open(graph).place(term, definition, pos), style)
    else:
        raise click.UsageError("give either TERM and DEFINITION, or --terms FILE")


@click.command()
@click.argument("word", type=options.text, required=False)
@click.argument("text", type=options.text, required=False)
@click.option(
    "--texts", type=options.PATH, metavar="FILE", help="A TSV or CSV file of word and text."
)
@options.graph
@options.row_format
def disambiguate(
    word: str | None, text: str | None, texts: Path | None, graph: Path, style: str
) -> None:
    """Say which sense of a word, old or new, a text means."""
    if texts and word is None:
        print_rows(lexgraft.open(graph).disambiguate_all(texts), style, _SENSE_COLUMNS)
    elif not texts and word is not None and text is not None:
        print_answer(lexgraft.open(graph).disambiguate(word, text), style)
    else:
        raise click.UsageError("give either WORD and TEXT, or --texts FILE")


COMMANDS = (place, disambiguate)
