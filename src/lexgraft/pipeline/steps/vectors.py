"""Learning word vectors from the text."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step


def vector_steps(recipe: Recipe) -> list[Step]:
    return []
