"""Preparing for query expansion."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step


def search_steps(recipe: Recipe) -> list[Step]:
    return []
