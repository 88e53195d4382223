"""The steps that a recipe takes, in order."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.history import (
    history_steps,
    keeping_faded,
    snapshot_steps,
    with_snapshots_read,
)
from lexgraft.pipeline.steps.live import with_services
from lexgraft.pipeline.steps.products import product_steps
from lexgraft.pipeline.steps.relations import RELATIONS_STEP, citations_step
from lexgraft.pipeline.steps.review import reviewed
from lexgraft.pipeline.steps.search import search_steps
from lexgraft.pipeline.steps.senses import SENSES_STEP, TAXONOMY_STEP
from lexgraft.pipeline.steps.sources import source_steps
from lexgraft.pipeline.steps.step import Step
from lexgraft.pipeline.steps.terms import with_other_sources
from lexgraft.pipeline.steps.usage import INVENTORY_STEP, USAGE_STEP
from lexgraft.pipeline.steps.vectors import VECTORS_STEP
from lexgraft.pipeline.steps.weights import WEIGHTS_STEP
from lexgraft.pipeline.steps.works import WORKS_STEP


def steps_of(recipe: Recipe) -> list[Step]:
    *others, senses = with_other_sources(SENSES_STEP, recipe)
    grafting = [TAXONOMY_STEP, *others, *reviewed(senses, "sense", recipe)]
    steps = [
        *with_snapshots_read(source_steps(recipe), grafting, recipe),
        INVENTORY_STEP,
        USAGE_STEP,
        VECTORS_STEP,
        *snapshot_steps(recipe),
        *reviewed(keeping_faded(RELATIONS_STEP, recipe), "edge", recipe),
        WEIGHTS_STEP,
        *history_steps(recipe),
        *search_steps(recipe),
        WORKS_STEP,
    ]
    steps = with_services([*steps, citations_step(steps)], recipe)
    return [*steps, *product_steps(steps)]
