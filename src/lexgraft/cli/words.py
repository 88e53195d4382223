"""`lexgraft show`, and how it lays out a word's senses."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.explaining import print_explanation
from lexgraft.cli.printing import print_rows, readable
from lexgraft.core.rows import Row

_EDGES_SHOWN = 8
_EDGE_ID = re.compile(
    r"-[nvasr]/(?:\S+/)?[a-z_]{4,}\S*/\S"
)  # a synset, and then a relation between slashes


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option("--edge", "other", metavar="OTHER", help="Explain the edges from WORD to OTHER.")
@click.option("--all", "every_edge", is_flag=True, help="List every edge, with its snippets.")
@click.option(
    "--picture", type=options.PATH, metavar="FILE", help="Also draw them, as .svg or .png."
)
@options.graph
@options.row_format
def show(
    word: tuple[str, ...],
    other: str | None,
    every_edge: bool,
    picture: Path | None,
    graph: Path,
    style: str,
) -> None:
    """Show a word's senses, their edges and the evidence.

    WORD may be inflected, a phrase, a sense key or any tool's synset id. An edge's id explains it.
    """
    ontology, phrase = lexgraft.open(graph), " ".join(word)
    if other is not None or _EDGE_ID.search(phrase):
        if picture:
            raise click.UsageError("--picture draws a word, not an edge.")
        edges = ontology.explain(phrase, other)
        if style == "table":
            for edge in edges:
                print_explanation(edge)
        else:
            print_rows(edges, style)
        return
    senses = ontology.show(phrase)
    if picture:
        ontology.picture(phrase, picture)
        click.echo(f"Wrote {picture}", err=True)
    if style == "table":
        print_senses(senses, every_edge)
    else:
        print_rows(senses, style)


def print_senses(senses: Sequence[Row], every_edge: bool) -> None:
    for sense in senses:
        is_new = sense["origin"] != "wordnet"
        heading = click.style(readable(sense["lemmas"]), bold=True, fg="green" if is_new else None)
        facts = [sense["id"], f"{sense['usage']:.0%} of uses"]
        facts += [f"new, confidence {sense['confidence']:.2f}"] if is_new else []
        facts += [f"article: {sense['title']}"] if sense["title"] else []
        facts += [f"Wikidata: {sense['wikidata']}"] if sense["wikidata"] else []
        click.echo(f"{heading}  {click.style(readable(' · '.join(facts)), dim=True)}")
        click.echo(click.wrap_text(readable(sense["definition"]), 96, "  ", "  "))
        edges = sense["edges"] if every_edge else sense["edges"][:_EDGES_SHOWN]
        for edge in edges:
            click.echo(_edge_line(edge))
            for snippet in edge["snippets"] if every_edge else ():
                click.secho(readable(f"{'':28}“{snippet['text']}” ({snippet['page']})"), dim=True)
        if hidden := len(sense["edges"]) - len(edges):
            click.secho(f"    and {hidden} more; --all lists them", dim=True)
        click.echo()
    for other in senses[0]["other_words"]:
        click.secho(
            f"This is also a form of {readable(other)!r}, which has senses of its own.", dim=True
        )


def _edge_line(edge: Row) -> str:
    target = readable(edge["target_lemma"] or edge["target_lemmas"][:2])
    is_only_stated = edge["snippets"] and not edge["passages"]
    seen = "only in its snippets" if is_only_stated else _evidence(edge["passages"])
    pattern = f"  “{readable(edge['pattern'])}”" if edge["pattern"] else ""
    relation = edge["role"] or edge["relation"]
    line = f"    {relation:<18}{edge['weight']:.2f}  {target:<36} {seen}{pattern}"
    return click.style(line, fg=None if edge["origin"] == "wordnet" else "green")


def _evidence(passages: float) -> str:
    """Passages are shared among a word's senses, so their number can be a fraction.

    >>> [_evidence(count) for count in (1234.5, 1.2, 0.31, 0.01, 0)]
    ['1,234 passages', '1 passage', '0.3 passages', 'under 0.1 passages', 'not seen together']
    """
    if passages < 0.1:
        return "under 0.1 passages" if passages else "not seen together"
    count = f"{passages:,.0f}" if passages >= 0.95 else f"{passages:.1f}"
    return "1 passage" if count == "1" else f"{count} passages"


COMMANDS = (show,)
