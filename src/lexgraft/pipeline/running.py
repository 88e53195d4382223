"""Running the steps that a build still needs."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from lexgraft.core import sentence_model
from lexgraft.core.progress import log
from lexgraft.pipeline.dependencies import code_digest
from lexgraft.pipeline.fingerprints import digest
from lexgraft.pipeline.folder import REPORT, Build, Workspace, check_apart, check_claimable, claim
from lexgraft.pipeline.inputs import Inputs, gather_inputs
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps.order import steps_of
from lexgraft.pipeline.steps.step import Step, Work
from lexgraft.pipeline.workers import check_shared, check_versions
from lexgraft.sources.live.interruption import sharing_interrupts


def run_build(recipe: Recipe, out: Path) -> Build:
    """Bring the build in `out` up to date with `recipe`."""
    check_claimable(out)  # before a long download; a mistyped source then leaves no folder behind
    dated = (path for snapshot in recipe.snapshots for path in snapshot.corpus)
    check_apart(out, (*recipe.wikipedia, *recipe.corpus, *recipe.wikidata, *dated))
    check_versions()
    steps = steps_of(recipe)  # it reads the review sheet, so that a bad one costs no download
    inputs = gather_inputs(recipe, out)
    names = _folder_names(steps, inputs)
    with claim(out) as workspace, sharing_interrupts():
        check_shared(out)
        _run_all(steps, inputs, workspace, names)
        manifest = {
            "lexgraft": version("lexgraft"),
            "sources": [asdict(source) for source in inputs.sources],
            "model": {"name": sentence_model.NAME, "sha256": sentence_model.CHECKSUM},
            "settings": asdict(recipe),
            "steps": names,
        }
        return workspace.publish(manifest, workspace.step(names["report"]) / REPORT)


def run_steps(recipe: Recipe, out: Path, last: str) -> dict[str, Path]:
    """The folders of the steps up to `last`. They are no build that could be opened."""
    steps = steps_of(recipe)
    steps = steps[: [step.name for step in steps].index(last) + 1]
    inputs = gather_inputs(recipe, out)
    names = _folder_names(steps, inputs)
    with claim(out) as workspace:
        _run_all(steps, inputs, workspace, names)
        return {name: workspace.step(folder) for name, folder in names.items()}


def _run_all(
    steps: Sequence[Step], inputs: Inputs, workspace: Workspace, names: dict[str, str]
) -> None:
    workspace.tidy(planned=names.values())
    for number, step in enumerate(steps, start=1):
        heading = f"[{number}/{len(steps)}] {step.does}"
        if workspace.has(names[step.name]):
            log.info("%s: unchanged", heading)
        else:
            log.info("%s", heading)
            _run(step, inputs, workspace, names)


def _folder_names(steps: Sequence[Step], inputs: Inputs) -> dict[str, str]:
    """Each step's folder, named after all that decides its contents."""
    names: dict[str, str] = {}
    for step in steps:
        needed = [names[need] for need in step.needs]
        key = digest([needed, step.settings(inputs), code_digest(step.code)])
        names[step.name] = f"{step.name}-{key[:12]}"
    return names


def _run(step: Step, inputs: Inputs, workspace: Workspace, names: dict[str, str]) -> None:
    started = time.monotonic()
    earlier = {need: workspace.step(names[need]) for need in step.needs}
    workspace.make(names[step.name], lambda folder: step.run(Work(inputs, earlier, folder)))
    log.info("      done in %.1f s", time.monotonic() - started)
