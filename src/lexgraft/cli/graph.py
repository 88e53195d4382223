"""The commands for the graph: query and export."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import lexgraft
from lexgraft.cli import options
from lexgraft.cli.printing import print_rows
from lexgraft.core.locations import DEFAULT_BUILD
from lexgraft.graph.querying.limits import TIMEOUT

if TYPE_CHECKING:
    from lexgraft.apps.synonyms import Synonyms
    from lexgraft.graph.exports.writing import Exported

_TOO_BIG_FOR_PROTEGE = 50_000_000  # bytes, with its default memory


@click.command()
@click.argument("source", metavar="[NAME|FILE|TEXT]", required=False)
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="Bind a parameter.")
@click.option(
    "--timeout", default=TIMEOUT, metavar="SECONDS", help="Stop the query after this long."
)
@click.option("--endpoint", metavar="URL", help="Ask this SPARQL endpoint, which holds an export.")
@options.base
@options.graph
@options.row_format
def query(
    source: str | None,
    settings: tuple[str, ...],
    timeout: float,
    endpoint: str | None,
    base: str | None,
    graph: Path,
    style: str,
) -> None:
    """Answer a SPARQL query. With none given, list the named queries."""
    if source is None:
        from lexgraft.graph.querying.queries import named_queries

        listing = [
            {"name": name, "parameters": list(one.parameters), "description": one.description}
            for name, one in named_queries().items()
        ]
        print_rows(listing, style)
        return
    if bad := [setting for setting in settings if "=" not in setting]:
        raise click.BadParameter(f"{bad[0]!r} is not NAME=VALUE", param_hint="--set")
    parameters = dict(setting.split("=", 1) for setting in settings)
    if endpoint is not None and graph == DEFAULT_BUILD and not graph.exists():
        from lexgraft.graph.querying.remote import ask
        from lexgraft.pipeline.recipe import Recipe

        answer = ask(endpoint, base or Recipe.base, source, parameters, timeout)
    else:
        with lexgraft.open(graph, base=base) as ontology:
            answer = ontology.query_frame(source, parameters, timeout, endpoint)
    print_rows(answer.iter_rows(named=True), style, answer.columns)


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "--as",
    "kind",
    metavar="KIND",
    help="owl, skos, turtle, ntriples, nquads, rdfxml, jsonld, lmf, wndb (a folder), sssom, "
    "edges or synonyms; by default, as the suffix says.",
)
@click.option(
    "--under",
    metavar="SYNSET",
    multiple=True,
    help="Only what lies under this id, or this word's most used sense. May be repeated.",
)
@click.option(
    "--around",
    metavar="WORD",
    multiple=True,
    help="Only this word's senses and their neighbours. May be repeated.",
)
@click.option(
    "--topic", metavar="WORD", multiple=True, help="Only this field's concepts. May be repeated."
)
@click.option("--own-terms", is_flag=True, help="Only the terms of the recipe's own.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="C",
    help="Leave out less sure additions.",
)
@click.option(
    "--min-weight", type=click.FloatRange(0, 1), metavar="W", help="Leave out lighter edges."
)
@click.option(
    "--no-names", is_flag=True, help="Leave out the people, places and other names that came in."
)
@click.option("--only-new", is_flag=True, help="Only what the build added to the wordnet.")
@click.option("--boosts", is_flag=True, help="Weigh each synonym, for Solr.")
@click.option(
    "--mined-hypernyms", is_flag=True, help="In wndb and lmf, change the paths between old synsets."
)
@options.quote_own_text
@options.base
@options.graph
def export(file: Path, base: str | None, graph: Path, **choices: Any) -> None:
    """Write the ontology for Protégé and other programs. A slice keeps its ancestors."""
    from lexgraft.graph.exports.writing import Exported

    done = lexgraft.open(graph, base=base).export(file, **choices)
    lines = _of_graph(done, file) if isinstance(done, Exported) else _of_synonyms(done, file)
    click.echo("\n".join(lines), err=True)


def _of_graph(done: "Exported", file: Path) -> Iterator[str]:
    counts = f"{done.synsets:,} synsets, {done.edges:,} edges, {done.bytes / 1e6:,.1f} MB"
    yield f"Wrote {file} as {done.kind}: {counts}"
    if done.own_text_left_out:
        yield "It quotes neither your own text nor your curators; --quote-own-text would."
    if done.lexicons:
        for base in done.lexicons.split()[:-1]:
            yield f"It extends {base}; wn skips it unless that is installed."
        yield f"After wn.add({str(file)!r}), open wn.Wordnet({done.lexicons!r})."
    if done.kind == "wndb":
        yield f"Try: WNSEARCHDIR={shlex.quote(str(file))} wn apple -over"
    if done.kind == "owl" and done.bytes > _TOO_BIG_FOR_PROTEGE:
        yield "Protégé needs several GB and a minute or more for this; --under gives a slice."


def _of_synonyms(done: "Synonyms", file: Path) -> Iterator[str]:
    yield f"Wrote {file} as synonyms: {done.rules:,} rules, {done.terms:,} terms"
    unusable = f"{done.unusable:,} that an engine would misread"
    yield f"Left out {done.ambiguous:,} ambiguous terms, and {unusable}."


COMMANDS = (query, export)
