"""`lexgraft build`, and the summary that it ends with."""

import shlex
from pathlib import Path

import click

import lexgraft
from lexgraft.cli.options import PATH
from lexgraft.core.locations import DEFAULT_BUILD


@click.command()
@click.argument("recipe", required=False)
@click.option(
    "--wordnet",
    type=PATH,
    metavar="X",
    help="A WNDB or NLTK folder, a zip, a WN-LMF file, or a name such as oewn:2024.",
)
@click.option(
    "--wikipedia", type=PATH, multiple=True, help="Dumps or plain articles: senses and text."
)
@click.option("--corpus", type=PATH, multiple=True, help="Documents: text, and their own terms.")
@click.option(
    "--dictionary",
    type=PATH,
    multiple=True,
    help="Wiktextract's JSON Lines, or a table of lemma, pos and definition.",
)
@click.option(
    "--wikidata", type=PATH, multiple=True, help="A page_props dump, or a table of title and item."
)
@click.option(
    "--words", type=PATH, metavar="FILE", help="Add senses for, or ask services about, only these."
)
@click.option("--out", type=PATH, default=DEFAULT_BUILD, metavar="DIR", help="The build folder.")
@click.option("--scheduler", metavar="URL", help="Work on the Dask cluster at this address.")
@click.option(
    "--contact", metavar="ADDRESS", help="Your email or web page, which Wikimedia asks for."
)
@click.option(
    "--refresh", is_flag=True, help="Ask the services anew, and not their cached answers."
)
def build(
    recipe: str | None,
    wordnet: Path | None,
    wikipedia: tuple[Path, ...],
    corpus: tuple[Path, ...],
    dictionary: tuple[Path, ...],
    wikidata: tuple[Path, ...],
    words: Path | None,
    out: Path,
    scheduler: str | None,
    contact: str | None,
    refresh: bool,
) -> None:
    """Turn a wordnet and Wikipedia into a weighted ontology.

    RECIPE is starter (the default), simplewiki, enwiki, live, web or a TOML file. live and web ask
    a service about --words. --wikipedia and --corpus take a file or a folder, may be repeated, and
    replace all of the recipe's pages and text. The starter replaces another build only if it is
    named.
    """
    ontology = lexgraft.build(
        recipe,
        wordnet=wordnet,
        wikipedia=wikipedia,
        corpus=corpus,
        wikidata=wikidata,
        dictionary=dictionary,
        words=words,
        out=out,
        scheduler=scheduler,
        contact=contact,
        refresh=refresh,
    )
    summary = ontology.summary
    lines = [f"\nBuilt {out}", *(f"{count:>11,}  {what}" for count, what in summary.figures())]
    lines += [f"\n{warning}" for warning in summary.warnings()]
    if summary.sample:
        lines += [
            "\nThis is a sample, from a few pages that come with lexgraft. For the real thing:",
            "  lexgraft build simplewiki --contact YOUR-EMAIL-ADDRESS",
        ]
    graph = "" if out == DEFAULT_BUILD else f" --graph {shlex.quote(str(out))}"
    word = shlex.quote(summary.example_word)
    lines += [
        f"\nThe report is {out / ontology.report.name}. Try next:",
        *[f"  lexgraft terms --limit 30{graph}"] * bool(summary.terms),
        f"  lexgraft show {word}{graph}",
        f"  lexgraft query edges --set word={word}{graph}",
        f"  lexgraft export slice.owl --around {word}{graph}",
    ]
    click.echo("\n".join(lines))


COMMANDS = (build,)
