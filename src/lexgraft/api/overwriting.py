"""The files that an export, a report or the sample must not replace."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.core.errors import BuildError, InputError
from lexgraft.core.locations import DEFAULT_BUILD
from lexgraft.curation.review.sheet import is_sheet
from lexgraft.pipeline.folder import MANIFEST, REPORT, Build, recorded_settings

if TYPE_CHECKING:
    from lexgraft.pipeline.recipe import Recipe


def check_replaceable(path: Path, *builds: Build) -> None:
    """Exports share their suffixes with dumps, word lists and sheets, so a slip is easy."""
    if not path.is_file():
        return
    if is_sheet(path):
        raise InputError(path, "this is a review sheet; give another name")
    for build in builds:
        settings = build.manifest["settings"]
        named = [settings.get(key) for key in ("wordnet", "words", "terms", "review")]
        named += [
            one for key in ("wikipedia", "corpus", "wikidata") for one in settings.get(key, ())
        ]
        named += [one["path"] for one in settings.get("dictionary", ())]
        named += [file for snapshot in settings.get("snapshots", ()) for file in snapshot["corpus"]]
        # By name alone, since a source's path may have been relative to any folder.
        if path.resolve().name in {Path(file).name for file in named if file}:
            raise InputError(path, "the build has a source of this name; give another name")
        if path.resolve() in {(build.folder / name).resolve() for name in (MANIFEST, REPORT)}:
            raise InputError(path, "this is a part of the build; give another name")


def check_sample_may_replace(out: Path, sample: "Recipe") -> None:
    """Building the sample again loses nothing, but a slip must not cost a build of hours."""
    recorded, planned = dict(recorded_settings(out)), asdict(sample)
    if not recorded:
        return
    for settings in (recorded, planned):  # the sample moves with the install
        settings["wikipedia"] = [Path(path).name for path in settings.get("wikipedia", ())]
    given = {key for key in ("wordnet", "words", "wikidata", "dictionary") if planned[key]}
    given |= {"contact", "senses", "relations"}  # whose defaults change from version to version
    if any(recorded[key] and recorded[key] != planned.get(key) for key in recorded.keys() - given):
        elsewhere = "" if out == DEFAULT_BUILD else f" --out {shlex.quote(str(out))}"
        raise BuildError(
            f"{out} holds a build of your own, which the sample would replace. Name your recipe or "
            "sources to build it again, or give --out another folder. To replace it with the "
            f"sample: lexgraft build starter{elsewhere}"
        )
