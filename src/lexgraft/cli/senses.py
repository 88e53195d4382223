"""The commands about senses: place, disambiguate, evaluate and train."""

from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import Row, print_fields, print_rows


def _text(argument: str) -> str:
    """A shell can pass bytes that are no text. The error that this raises becomes a usage error."""
    return argument.encode().decode()


@click.command()
@click.argument("term", type=_text, required=False)
@click.argument("definition", type=_text, required=False)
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
        print_rows(lexgraft.open(graph).place_all(terms), style)
    elif not terms and term is not None and definition is not None:
        _print_answer(lexgraft.open(graph).place(term, definition, pos), style)
    else:
        raise click.UsageError("give either TERM and DEFINITION, or --terms FILE")


@click.command()
@click.argument("word", type=_text, required=False)
@click.argument("text", type=_text, required=False)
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
        print_rows(lexgraft.open(graph).disambiguate_all(texts), style)
    elif not texts and word is not None and text is not None:
        _print_answer(lexgraft.open(graph).disambiguate(word, text), style)
    else:
        raise click.UsageError("give either WORD and TEXT, or --texts FILE")


@click.command()
@click.argument("gold", nargs=-1, required=True, type=options.PATH)
@options.graph
@options.row_format
def evaluate(gold: tuple[Path, ...], graph: Path, style: str) -> None:
    """Score a build against gold files.

    Each file's columns say what it tests: matches, placements, verdicts on new senses or wanted
    senses. A dump tests disambiguation, by its links.
    """
    print_rows(lexgraft.open(graph).evaluate(gold), style)


@click.command()
@click.argument("gold", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--out",
    type=options.PATH,
    default=Path("output/models"),
    metavar="DIR",
    help="Where to write the models.",
)
@options.graph
@options.row_format
def train(gold: tuple[Path, ...], out: Path, graph: Path, style: str) -> None:
    """Fit the sense models on gold files, and print cross-validated scores."""
    print_rows(lexgraft.open(graph).train(gold, out), style)


def _print_answer(row: Row, style: str) -> None:
    if row["note"]:
        raise lexgraft.LexgraftError(row["note"])
    if style == "table":
        print_fields(row)
    else:
        print_rows([row], style)
