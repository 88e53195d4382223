"""How alike and how related words are, and which belong together."""

from pathlib import Path

import click

import lexgraft
from lexgraft.apps.similarity.methods import DEFAULT, METHODS
from lexgraft.cli import options
from lexgraft.cli.printing import print_answer, print_batch, print_fields, print_rows, readable
from lexgraft.core.rows import Row

_SCORES = ("word1", "word2", "similarity", "relatedness")
_GROUPS = ("name", "group", "sense", "title", "gloss", "note")


@click.command()
@options.pair_or_file
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=DEFAULT,
    help="lexgraft's own, the papers', or one measure of page counts.",
)
@click.option("--explain", is_flag=True, help="Show the senses, counts, patterns and snippets.")
@options.graph
@options.row_format
def similarity(
    question: tuple[str, str],
    file: Path | None,
    method: str,
    explain: bool,
    graph: Path,
    style: str,
) -> None:
    """Say how alike and how related A and B are. Each is a word, phrase, name or synset id."""
    ontology = lexgraft.open(graph)
    is_laid_out = explain and style == "table"
    if not file:
        row = ontology.similarity(*question, method=method, explain=explain)
        if is_laid_out:
            _print_explained(row)
        else:
            print_answer(row, style)
    elif is_laid_out:
        for row in ontology.similarity_all(file, method=method, explain=True):
            _print_explained(row)
            click.echo()
    else:
        print_batch(ontology.similarity_all(file, method=method, explain=explain), style)


def _print_explained(row: Row) -> None:
    print_fields({name: row[name] for name in (*_SCORES, "note")})
    if row["gloss1"] is None:
        return
    sections = {
        "Closest senses": [
            f"{row[f'sense{end}'] or row[f'source{end}']}  {row[f'gloss{end}']}" for end in "12"
        ],
        "Counts": [
            f"{row[f'{unit}1']:,} {unit} have X, {row[f'{unit}2']:,} have Y, "
            f"{row[f'joint_{unit}']:,} have both"
            for unit in ("pages", "passages")
        ],
        "Patterns": [f"{one['count']:3}  {one['pattern']}" for one in row["patterns"]],
        "Snippets": [f"{one['text']}  ({one['page']})" for one in row["snippets"]],
    }
    for heading, lines in sections.items():
        click.secho(f"\n{heading}", bold=True)
        for line in lines or ["none"]:
            click.echo(f"  {readable(line)}")


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "--groups",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many groups to make. Without it, as many as fit best.",
)
@click.option(
    "--dendrogram", type=options.PATH, metavar="FILE", help="Draw the merges, as SVG or PNG."
)
@options.graph
@options.row_format
def communities(
    file: Path, groups: int | None, dendrogram: Path | None, graph: Path, style: str
) -> None:
    """Group the names in the column `name` of a TSV or CSV file."""
    rows = lexgraft.open(graph).communities(file, groups=groups, dendrogram=dendrogram)
    print_rows(rows, style, _GROUPS)


COMMANDS = (similarity, communities)
