"""Weighing chosen words' edges by a live source."""

from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.step import Step


def with_live_weights(weights: Step, recipe: Recipe) -> list[Step]:
    return [weights]


def with_services(steps: list[Step], recipe: Recipe) -> list[Step]:
    return steps
