"""Running a build's own steps on the text of another date."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lexgraft.core.schemas import CREDITS, NOTES
from lexgraft.pipeline.folder import ASIDE
from lexgraft.pipeline.inputs import Inputs
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.snapshots import Snapshot
from lexgraft.pipeline.steps.sources import source_steps
from lexgraft.pipeline.steps.step import Step, Work, set_aside


def name_at(name: str, snapshot: Snapshot) -> str:
    """The name of a step that works on a snapshot.

    >>> name_at("usage", Snapshot("2015-05"))
    'usage_2015_05'
    """
    return f"{name}_{snapshot.date.replace('-', '_')}"


def folder_at(work: Work, name: str, snapshot: Snapshot) -> Path:
    """Where a `dated` step left its tables."""
    return work.earlier[name_at(name, snapshot)] / ASIDE


def indexing(snapshot: Snapshot) -> Step:
    """Read a snapshot's corpus, and keep only its index, credits and notes."""
    steps = {step.name: step for step in source_steps(Recipe())}
    pages, index = steps["pages"], steps["index"]

    def run(work: Work) -> None:
        inputs, scratch = _inputs_at(work.inputs, snapshot), work.folder / ASIDE
        scratch.mkdir()
        pages.run(Work(inputs, {}, scratch))
        index.run(Work(inputs, {"pages": scratch}, work.folder))
        for table in (CREDITS, NOTES):
            table.path(scratch).rename(table.path(work.folder))
        shutil.rmtree(scratch)

    return Step(
        name_at("index", snapshot),
        f"Indexing the text of {snapshot.date}",
        run,
        needs=(),
        settings=lambda inputs: [
            inputs.of(snapshot.name),
            _inputs_at(inputs, snapshot).layout,
        ],
    )


def dated(step: Step, snapshot: Snapshot) -> Step:
    """`step` on a snapshot's text and shares, and on the build's own graph."""

    def run(work: Work) -> None:
        earlier = dict(work.earlier)
        if "usage" in earlier:
            earlier["usage"] /= ASIDE
        step.run(Work(_inputs_at(work.inputs, snapshot), earlier, work.folder))

    own = replace(
        step,
        name=name_at(step.name, snapshot),
        does=f"{step.does} in {snapshot.date}",
        run=run,
    )
    return rewired(set_aside(own), {name: name_at(name, snapshot) for name in ("index", "usage")})


def rewired(step: Step, stand_ins: Mapping[str, str]) -> Step:
    """`step`, given the folders of other steps in place of some that it needs."""
    needs = {name: stand_ins.get(name, name) for name in step.needs}

    def run(work: Work) -> None:
        earlier = {name: work.earlier[given] for name, given in needs.items()}
        step.run(replace(work, earlier=earlier))

    return replace(step, run=run, needs=tuple(needs.values()))


def _inputs_at(inputs: Inputs, snapshot: Snapshot) -> Inputs:
    """The recipe's settings, with none of its own text or services."""
    own = inputs.recipe
    recipe = Recipe(corpus=snapshot.corpus, senses=own.senses, relations=own.relations)
    return replace(inputs, recipe=recipe, wikipedia=())
