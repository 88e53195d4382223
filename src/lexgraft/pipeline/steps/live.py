"""Having services measure the chosen words' usage and weigh their edges, over the local text's."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.core.progress import log
from lexgraft.core.schemas import EDGES, FORMS, IS_ADDED, LINKS, SENSES, USAGE, WEIGHTS
from lexgraft.core.tables import Table, Tables
from lexgraft.pipeline.costs import mark_done
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.services import connect, edges_of, senses_named
from lexgraft.pipeline.steps.step import Step, Work, revised

if TYPE_CHECKING:
    from lexgraft.evidence.protocol import Evidence
    from lexgraft.sources.live.client import Client

Revision = Callable[[Work, pl.DataFrame], pl.DataFrame]

_LOCAL = "local"  # a subfolder with the usage in the build's own text, for a history


def with_services(steps: list[Step], recipe: Recipe) -> list[Step]:
    """The steps, with those that the recipe's services bear on revised or extended."""
    if not recipe.services:
        return steps
    names = " and ".join(service.name for service in recipe.services)
    if recipe.sole_evidence:
        changes = {
            "index": _keyed_by_services,
            "weights": _revising(WEIGHTS, _named, f"Crediting the weights to {names}"),
        }
    else:
        changes = {
            "usage": _revising(USAGE, _measured, f"Measuring the words' use by {names}"),
            "weights": _revising(WEIGHTS, _weighed, f"Weighing the words' edges by {names}"),
            "history": _on_local_usage,
        }
    return [
        one
        for step in steps
        for one in (changes[step.name](step) if step.name in changes else [step])
    ]


def _keyed_by_services(index: Step) -> list[Step]:
    """Every step that asks the evidence needs the index, so it runs again with that."""
    settings = index.settings
    return [replace(index, settings=lambda inputs: [settings(inputs), inputs.of("service")])]


def _on_local_usage(history: Step) -> list[Step]:
    """Beside an earlier snapshot's shares, a service's would pass for change over time."""

    def run(work: Work) -> None:
        history.run(
            replace(work, earlier={**work.earlier, "usage": work.earlier["usage"] / _LOCAL})
        )

    return [replace(history, run=run)]


def _revising(table: Table, revise: Revision, does: str) -> Callable[[Step], list[Step]]:
    def run(work: Work, draft: Tables) -> None:
        shutil.copytree(draft.folders[0], work.folder, dirs_exist_ok=True)
        table.write(revise(work, draft.read(table)), work.folder)

    return lambda step: revised(
        step, does, run, lambda inputs: inputs.of("service", "words", "asked words")
    )


def _named(work: Work, weights: pl.DataFrame) -> pl.DataFrame:
    [service] = work.inputs.recipe.services
    name = f"{service.name}, {service.answers().began().date()}"
    return weights.with_columns(evidence=pl.lit(name))


def _measured(work: Work, usage: pl.DataFrame) -> pl.DataFrame:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.wsd.usage.revising import with_sample, with_views
    from lexgraft.wsd.usage.shares import Usage

    recipe, words = work.inputs.recipe, work.inputs.asked_words
    if recipe.snapshots:
        (work.folder / _LOCAL).mkdir()
        USAGE.write(usage, work.folder / _LOCAL)
    senses = senses_named(work.tables.read(SENSES), words)
    if senses.is_empty():
        return usage
    inventory = Inventory(work.tables, work.encoder())
    for service, (_, evidence) in zip(recipe.services, _opened(work), strict=True):
        if service.snippets:
            usage = with_sample(usage, Usage(inventory, evidence).estimate(set(senses["word"])))
    if recipe.live and (address := recipe.live.views_address):
        usage = with_views(usage, _views(connect(recipe.live, recipe), address, work, senses))
    return usage


def _views(client: "Client", address: str, work: Work, senses: pl.DataFrame) -> pl.DataFrame:
    """The `views` of the senses that have rivals, and an article in this very wiki."""
    from lexgraft.sources.live.mediawiki import Wiki
    from lexgraft.sources.live.views import yearly_views

    wiki = Wiki(client)
    articles = (
        work.tables.read(LINKS)
        .filter(pl.col("url").str.starts_with(wiki.site.pages_at))
        .sort(LINKS.order)
        .unique("synset", keep="first", maintain_order=True)
    )
    rivals = senses.join(articles, "synset").filter(pl.len().over("word") > 1).sort("title", "word")
    views = pl.Series(yearly_views(wiki, address, rivals["title"].to_list()), dtype=pl.Int64)
    log.info("      page views are known for %d of %d senses", views.count(), len(views))
    return rivals.select("word", "synset", views=views)


def _weighed(work: Work, weights: pl.DataFrame) -> pl.DataFrame:
    """An edge that a service cannot measure keeps the weight that it had, and its name."""
    from lexgraft.relations.weights import weigh_by_counts

    senses = senses_named(work.tables.read(SENSES), work.inputs.asked_words)
    edges = edges_of(senses, work.tables.read(EDGES))
    tables = _speakable(work, Tables(work.tables.folders, {WEIGHTS: weights}))
    for client, evidence in _opened(work):
        name = client.service.name
        rows = weigh_by_counts(tables, evidence, edges, name)
        measured = rows.filter(pl.col("chance") > 0)
        measured = measured.with_columns(evidence=pl.lit(f"{name}, {client.answers.dates}"))
        weights = pl.concat([weights.join(measured, "id", "anti"), measured])
        log.info("      %s weighed %d of the words' %d edges", name, len(measured), len(rows))
        mark_done(client.service, work.inputs.asked_words)
    return weights


def _speakable(work: Work, tables: Tables) -> Tables:
    """With only the senses that a service may hear of: the wordnet's, and the listed words'."""
    senses = tables.read(SENSES)
    listed = senses_named(senses, work.inputs.asked_words)["word"].implode()
    allowed = senses.filter(~IS_ADDED | pl.col("word").is_in(listed)).lazy()

    def only_allowed(rows: pl.LazyFrame) -> pl.LazyFrame:
        return rows.join(allowed, ["word", "synset"], "semi", maintain_order="left")

    return tables.amended({SENSES: only_allowed, USAGE: only_allowed})


def _opened(work: Work) -> Iterator[tuple["Client", "Evidence"]]:
    """A service that minds letter case must hear how the lemmas are written."""
    lemmas = _speakable(work, work.tables).read(SENSES).filter(pl.col("lemma") != pl.col("word"))
    forms = pl.concat([work.tables.read(FORMS), lemmas.select("word", "pos", form="lemma")])
    for service in work.inputs.recipe.services:
        client = connect(service, work.inputs.recipe)
        yield client, service.evidence(client, forms)
