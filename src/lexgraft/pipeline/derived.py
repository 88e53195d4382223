"""Folders in the cache that are worked out from a build, and go when it has gone."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lexgraft.core.forking import check_not_forked
from lexgraft.core.locations import working_cache
from lexgraft.pipeline.fingerprints import digest

_ORIGIN = ".made-from"  # a file that names a step's folder


def derived_folder(kind: str, step: Path, key: object, write: Callable[[Path], None]) -> Path:
    """Have `write` fill a private folder, unless it has done so for this `step` and `key`."""
    folder = working_cache(kind) / digest([str(step), key])[:16]
    if not folder.exists():
        check_not_forked()
        _remove_orphans(folder.parent)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            (draft := Path(scratch, kind)).mkdir(mode=0o700)
            write(draft)
            (draft / _ORIGIN).write_bytes(os.fsencode(step))
            with suppress(OSError):  # another process was quicker
                draft.rename(folder)
    return folder


def _remove_orphans(cache: Path) -> None:
    for origin in cache.glob(f"[!.]*/{_ORIGIN}"):
        if not Path(os.fsdecode(origin.read_bytes())).exists():
            shutil.rmtree(origin.parent, ignore_errors=True)
