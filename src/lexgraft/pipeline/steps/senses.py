"""Grafting senses and measuring their use. Before each, the synsets so far are indexed."""

from dataclasses import asdict
from pathlib import Path

import polars as pl

from lexgraft.core.schemas import COMPANY, REDIRECTS, USAGE
from lexgraft.core.tables import Tables
from lexgraft.pipeline.steps.step import TEXT, Step, Work


def _store_taxonomy(work: Work) -> None:
    from lexgraft.senses.inventory import Inventory
    from lexgraft.senses.placing.taxonomy import Taxonomy

    Taxonomy(Inventory(work.tables, work.encoder())).store(work.folder)


def _store_inventory(work: Work) -> None:
    from lexgraft.senses.inventory import Inventory
    from lexgraft.senses.usage.profiles import Profiles

    inventory = Inventory(work.tables, work.encoder())
    inventory.store(work.folder)
    Profiles(inventory).store(work.folder)


def _graft_senses(work: Work) -> None:
    from lexgraft.senses.grafting import Wishes, graft_senses
    from lexgraft.senses.inventory import Inventory

    recipe, earlier_links = work.inputs.recipe, work.inputs.earlier_links
    wishes = Wishes(
        recipe.sense_settings,
        words=work.inputs.words,
        terms=work.inputs.terms,
        earlier_links=_with_new_titles(earlier_links, work.tables) if earlier_links else None,
    )
    inventory = Inventory(work.tables, work.encoder(), work.earlier["taxonomy"])
    for table, rows in graft_senses(inventory, work.evidence(), wishes).items():
        table.write(rows, work.folder)


def _with_new_titles(earlier_links: Path, tables: Tables) -> pl.DataFrame:
    """An earlier build's titles and synsets. A renamed article has left a redirect behind."""
    links = pl.read_parquet(earlier_links, glob=False).select("title", "synset")
    redirects = tables.scan(REDIRECTS).filter(
        pl.col("section").is_null(), pl.col("title").is_in(links["title"].implode())
    )
    moved = links.lazy().join(redirects, on="title", maintain_order="left_right").collect()
    both = pl.concat([links, moved.select(title="target", synset="synset")])
    return both.unique("title", keep="first", maintain_order=True)


def _measure_usage(work: Work) -> None:
    from lexgraft.senses.usage.shares import company_of, measure_usage

    usage = measure_usage(work.tables, work.evidence(), work.encoder(), work.earlier["inventory"])
    USAGE.write(usage, work.folder)
    COMPANY.write(company_of(usage), work.folder)


TAXONOMY_STEP = Step(
    "taxonomy",
    "Indexing the wordnet's glosses",
    _store_taxonomy,
    needs=("lexicon",),
)
SENSES_STEP = Step(
    "senses",
    "Matching and placing senses",
    _graft_senses,
    needs=(*TEXT, "taxonomy"),
    settings=lambda inputs: [
        asdict(inputs.recipe.sense_settings),
        inputs.of("words", "terms", "ids"),
    ],
    code=("sources/tabular.py", "sources/terms.py"),
)
INVENTORY_STEP = Step(
    "inventory",
    "Indexing the senses, old and new",
    _store_inventory,
    needs=("lexicon", "pages", "senses"),
)
USAGE_STEP = Step(
    "usage",
    "Measuring each sense's use",
    _measure_usage,
    needs=(*TEXT, "senses", "inventory"),
)
