"""Applying a curator's decisions."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step


def reviewed(step: Step, recipe: Recipe) -> list[Step]:
    return [step]
