"""Running the steps that a build still needs."""

import time
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from lexgraft.core import sentence_model
from lexgraft.core.errors import BuildError
from lexgraft.core.progress import log
from lexgraft.pipeline.fingerprints import code_digest, digest
from lexgraft.pipeline.folder import REPORT, Build, Workspace, claim
from lexgraft.pipeline.inputs import Inputs, gather_inputs
from lexgraft.pipeline.recipe import Recipe
from lexgraft.pipeline.steps import STEPS, Step, Work


def run_build(recipe: Recipe, out: Path) -> Build:
    """Bring the build in `out` up to date with `recipe`."""
    for path in (*recipe.wikipedia, *recipe.corpus):
        if out.resolve().is_relative_to(path.resolve()):
            raise BuildError(f"{out} lies inside the source {path}. Give --out another folder")
    with claim(out) as workspace:
        inputs = gather_inputs(recipe)
        shared_code = code_digest(["core", "pipeline/steps.py"], ["polars", "numpy"])
        names: dict[str, str] = {}
        for number, step in enumerate(STEPS, start=1):
            needed = {need: names[need] for need in step.needs}
            code = code_digest(step.code, step.libraries)
            key = digest([needed, step.settings(inputs), shared_code, code])
            names[step.name] = f"{step.name}-{key[:12]}"
            heading = f"[{number}/{len(STEPS)}] {step.does}"
            if workspace.has(names[step.name]):
                log.info("%s: unchanged", heading)
            else:
                log.info("%s", heading)
                _run(step, inputs, workspace, names)
        manifest = {
            "lexgraft": version("lexgraft"),
            "sources": [asdict(source) for source in inputs.sources],
            "model": {"name": sentence_model.NAME, "sha256": inputs.model.checksum},
            "settings": asdict(recipe),
            "steps": names,
        }
        return workspace.publish(manifest, workspace.step(names["report"]) / REPORT)


def _run(step: Step, inputs: Inputs, workspace: Workspace, names: dict[str, str]) -> None:
    started = time.monotonic()
    earlier = {need: workspace.step(names[need]) for need in step.needs}
    workspace.make(names[step.name], lambda folder: step.run(Work(inputs, earlier, folder)))
    log.info("      done in %.1f s", time.monotonic() - started)
