"""Weighing the edges at earlier dates."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step


def history_steps(recipe: Recipe) -> list[Step]:
    return []
