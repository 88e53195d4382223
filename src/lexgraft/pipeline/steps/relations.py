"""Mining new edges, and finding the pages that they quote."""

from collections.abc import Sequence
from dataclasses import asdict

from lexgraft.core.schemas import CITATIONS
from lexgraft.pipeline.steps.step import TEXT, Step, Work


def _mine_relations(work: Work) -> None:
    from lexgraft.lexicon.inventory import Inventory
    from lexgraft.relations.mining import mine_relations
    from lexgraft.wsd.disambiguator import Disambiguator

    recipe, encoder = work.inputs.recipe, work.encoder()
    inventory = Inventory(work.tables, encoder, work.earlier["inventory"])
    wsd = Disambiguator(inventory) if recipe.senses.wsd_tokens else None
    mined = mine_relations(work.tables, work.evidence(), encoder, recipe.relations, wsd)
    for table, rows in mined.items():
        table.write(rows, work.folder)


def _cite_snippets(work: Work) -> None:
    from lexgraft.evidence.citations import cite

    has_own_index = work.inputs.recipe.sole_evidence is not None
    CITATIONS.write(cite(work.tables, work.earlier["pages"], has_own_index), work.folder)


def citations_step(earlier: Sequence[Step]) -> Step:
    """Each snapshot's index has credits of its own, and so has a dictionary."""
    credited = (step.name for step in earlier if step.name.startswith(("index", "dictionary")))
    needs = ("pages", *credited, "senses", "relations")
    return Step("citations", "Finding the pages that the edges quote", _cite_snippets, needs)


RELATIONS_STEP = Step(
    "relations",
    "Mining relations",
    _mine_relations,
    needs=(*TEXT, "senses", "inventory", "usage"),
    settings=lambda inputs: asdict(inputs.recipe.relations),
)
