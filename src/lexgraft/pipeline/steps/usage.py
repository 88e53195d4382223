"""Indexing the senses, old and new, and measuring their use."""

from lexgraft.core.schemas import COMPANY, USAGE
from lexgraft.pipeline.steps.step import TEXT, Step, Work


def _store_inventory(work: Work) -> None:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.lexicon.profiles import Profiles

    inventory = Inventory(work.tables, work.encoder())
    inventory.store(work.folder)
    Profiles(inventory).store(work.folder)


def _measure_usage(work: Work) -> None:
    from lexgraft.wsd.usage.shares import company_of, measure_usage

    stored, tokens = work.earlier["inventory"], work.inputs.recipe.senses.wsd_tokens
    usage = measure_usage(work.tables, work.evidence(), work.encoder(), stored, tokens)
    USAGE.write(usage, work.folder)
    COMPANY.write(company_of(usage), work.folder)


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
    settings=lambda inputs: inputs.recipe.senses.wsd_tokens,
)
