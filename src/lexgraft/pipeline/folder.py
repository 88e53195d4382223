"""The build folder: a manifest, and a folder for each step that it names.

A step's folder is named after everything that decides its contents, and never changes. A build
adds folders beside the old ones and replaces the manifest last, so the earlier build stays whole
until the new one is, and a killed build finds its finished steps again.
"""

import json
import os
import re
import shlex
import shutil
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexgraft.core.errors import BuildError, LexgraftError, is_disk_full
from lexgraft.core.files import replacing
from lexgraft.core.locations import DEFAULT_BUILD
from lexgraft.core.progress import log
from lexgraft.core.tables import Tables
from lexgraft.pipeline.checksums import checksum_of, damaged_file, flush, write_checksums
from lexgraft.pipeline.dependencies import package_digest
from lexgraft.pipeline.derived import derived_folder
from lexgraft.pipeline.readers import Readers

if TYPE_CHECKING:
    from lexgraft.graph.privacy import OwnText

FORMAT = 2
MANIFEST = "build.json"
REPORT = "report.html"
ASIDE = "aside"  # tables in a step's subfolder are no part of the build's
DRAFT = "_draft"  # ends the name of a step that another revises
_STEPS = "steps"
_STEP_NAMES = ("lexicon", "pages", "index", "senses", "store", "report")  # that readers ask for
_OUR_FOLDER = re.compile(r"\w+-[0-9a-f]{12}|unfinished-\d+")
_NO_ROOM_BYTES = 1_000_000
_LOCK = ".lock"
_MARK = "lexgraft-build"  # an empty file: what is in this folder is ours to replace


class DamagedError(BuildError):
    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.file = file

    def __str__(self) -> str:
        return f"{self.file} is missing or damaged. Run the build again to mend it"


@dataclass(frozen=True)
class Build:
    """A finished build."""

    folder: Path
    stamp: object  # see `published`
    manifest: Mapping[str, Any]
    other_base: str | None = None  # to read it under, in place of its own

    def step(self, name: str) -> Path:
        return _step_folder(self.folder, self.manifest["steps"][name])

    @cached_property
    def tables(self) -> Tables:
        if not self._is_old:
            return self._stored
        from lexgraft.pipeline.migration import migrated

        settings = self.manifest["settings"]
        return migrated(self._stored, self.step("pages"), settings, self.has_own_index)

    @cached_property
    def own_text(self) -> "OwnText":
        from lexgraft.graph.privacy import OwnText

        return OwnText(self.tables, self.has_own_index)

    def published_tables(self, quote_own_text: bool) -> Tables:
        return self.own_text.left_out if not quote_own_text and self.own_text else self.tables

    def store(self, quote_own_text: bool = True) -> Path:
        """The folder of a store that holds the `published_tables`."""
        folder, wanted = self.step("store"), self.published_tables(quote_own_text)
        is_rebased = self.base != self.manifest["settings"]["base"]
        if wanted is self._stored and not is_rebased:
            return folder

        def write(copy: Path) -> None:
            from lexgraft.graph.loading import write_store
            from lexgraft.graph.patching import write_patched
            from lexgraft.pipeline.migration import as_in_its_store

            if is_rebased:  # which changes every triple
                log.info("Loading the store under %s; later runs reuse it", self.base)
                write_store(wanted, self.base, copy)
            else:
                stored = as_in_its_store(self._stored) if self._is_old else self._stored
                write_patched(folder, self.base, stored, wanted, copy)

        return self.derived("stores", [wanted is self.tables, self.base], write)

    def derived(self, kind: str, key: object, write: Callable[[Path], None]) -> Path:
        """A folder in the cache. `key` is all that decides it, beside the build and the code."""
        store = self.step("store")  # its name stands for all the tables
        return derived_folder(kind, store, [checksum_of(store), package_digest(), key], write)

    def readers(self) -> Readers:
        steps = {name: self.step(name) for name in self.manifest["steps"]}
        return Readers(
            steps, {**self.manifest["settings"], "base": self.base}, self.tables, self.store
        )

    def is_current(self) -> bool:
        """Whether the folder still holds this build."""
        return published(self.folder) == self.stamp

    @property
    def base(self) -> str:
        return str(self.other_base or self.manifest["settings"]["base"])

    @property
    def has_own_index(self) -> bool:
        settings = self.manifest["settings"]
        return bool(settings.get("opensearch") and not settings.get("words"))

    @cached_property
    def _stored(self) -> Tables:
        return Tables([self.step(name) for name in self.manifest["steps"]])

    @property
    def _is_old(self) -> bool:
        return self.manifest.get("format") == 1


def open_build(folder: Path, only: str | None = None) -> Build:
    """Read a build's manifest, and check that its files are there: all, or one step's."""
    _check_name(folder)
    if not (folder / MANIFEST).is_file():
        is_begun = (folder / _MARK).exists()
        state = f"holds an unfinished build, with no {MANIFEST}" if is_begun else "holds no build"
        out = "" if folder == DEFAULT_BUILD else f" --out {shlex.quote(str(folder))}"
        raise BuildError(f"{folder} {state}. Make one with: lexgraft build{out}")
    build = Build(folder, published(folder), _manifest(folder))
    damaged: Path | None = folder / MANIFEST
    if build.manifest:
        steps = map(build.step, [only] if only else build.manifest["steps"])
        damaged = next(filter(None, map(damaged_file, steps)), None)
    if damaged:
        raise DamagedError(damaged)
    return build


def published(folder: Path) -> object:
    """A stamp that changes whenever a build is published in `folder`."""
    try:
        status = (folder / MANIFEST).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _step_folder(folder: Path, name: str) -> Path:
    return folder.absolute() / _STEPS / name  # Polars would expand a leading ~, or see a URL


def _check_name(folder: Path) -> None:
    try:
        str(folder.absolute()).encode()
    except UnicodeEncodeError:
        raise BuildError(f"{folder.absolute()}: a build's path must be UTF-8. Rename it") from None


def _manifest(folder: Path) -> dict[str, Any]:
    """The manifest, or nothing if it is absent or damaged. A newer format is refused."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["format"]) > FORMAT:
            raise BuildError(
                f"{folder} has format {version}, and this lexgraft knows up to {FORMAT}. Upgrade it"
            )
        steps = manifest["steps"]
        named = all(_is_folder_of(name, steps[name]) for name in (*_STEP_NAMES, *steps))
        return manifest if named and manifest["settings"]["base"] else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def recorded_settings(folder: Path) -> Mapping[str, Any]:
    """The recipe of the build in a folder, if there is one."""
    return dict(_manifest(folder).get("settings", {})) if folder.is_dir() else {}


def _is_folder_of(step: str, folder: str) -> bool:
    return folder.startswith(f"{step}-") and re.fullmatch(r"\w+-\w+", folder) is not None


class Workspace:
    """A build folder that this process alone may write to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def step(self, name: str) -> Path:
        return _step_folder(self.folder, name)

    def has(self, name: str) -> bool:
        return damaged_file(self.step(name)) is None

    def make(self, name: str, write: Callable[[Path], None]) -> None:
        """Have `write` fill a step's folder. It takes its name only when complete."""
        # A store that failed keeps its path locked for as long as this process lives.
        scratch = self.step(f"unfinished-{time.time_ns()}")
        try:
            scratch.mkdir(parents=True)
            write(scratch)
            write_checksums(scratch)
            _remove(self.step(name))
            scratch.rename(self.step(name))
        except Exception as error:
            # NumPy and Polars may tell of a full disk only as a write that failed.
            is_full = is_disk_full(error) or shutil.disk_usage(self.folder).free < _NO_ROOM_BYTES
            if isinstance(error, LexgraftError) or not is_full:
                raise
            raise BuildError(
                f"the disk of {self.folder}, or of the cache, is full. Make room and run the same "
                "command: it goes on after the last finished step"
            ) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def tidy(self, planned: Collection[str] = ()) -> None:
        """Remove the steps that are neither planned nor part of the current build."""
        current = _manifest(self.folder).get("steps", {}).values()
        for step in list((self.folder / _STEPS).glob("*")):
            if _OUR_FOLDER.fullmatch(step.name) and step.name not in {*planned, *current}:
                _remove(step)

    def publish(self, manifest: Mapping[str, Any], report: Path) -> Build:
        """Make these steps the current build, then remove all others."""
        text = json.dumps({"format": FORMAT, **manifest}, indent=2, default=str)
        with replacing(self.folder / REPORT) as copy, replacing(self.folder / MANIFEST) as file:
            shutil.copyfile(report, copy)
            file.write_text(text + "\n", encoding="utf-8")
            flush(file)
        self.tidy()
        return open_build(self.folder)


def _remove(step: Path) -> None:
    if step.is_symlink() or step.is_file():
        step.unlink()
    shutil.rmtree(step, ignore_errors=True)


def check_apart(folder: Path, sources: Iterable[Path]) -> None:
    """A build must neither read what it writes, nor delete what it has read."""
    out, steps = (Path(os.path.realpath(path)) for path in (folder, folder / _STEPS))
    for source in sources:
        real = Path(os.path.realpath(source))  # `resolve` fails on a loop of links
        if out.is_relative_to(real):
            raise BuildError(f"{folder} lies inside the source {source}. Give --out another folder")
        if real.is_relative_to(steps):
            raise BuildError(
                f"building in {folder} would delete the source {source}. Copy it first"
            )


def check_claimable(folder: Path) -> None:
    """A build may go into a folder that is new, empty or a build folder already."""
    _check_name(folder)
    nearest = next(filter(os.path.lexists, (folder, *folder.absolute().parents)))
    if not nearest.is_dir():
        kind = "a file" if nearest.exists() else "a link that leads nowhere"
        raise BuildError(f"{nearest} is {kind}. Give --out a new or empty folder")
    is_ours = _manifest(folder) or (folder / _MARK).exists()  # this refuses a newer format
    if any(folder.glob("[!.]*")) and not is_ours:
        raise BuildError(f"{folder} holds other files. Give --out a new or empty folder")


@contextmanager
def claim(folder: Path) -> Iterator[Workspace]:
    """Lock `folder` for a build."""
    from filelock import FileLock, Timeout

    check_claimable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise BuildError(f"another build is writing to {folder}. Wait for it to end") from None
    with lock:
        yield Workspace(folder)
