"""Sealing a step's folder, so that damage to it shows at a glance.

Each file's size and checksum are listed, and all the files get one date. Only a file with
another date has been written to or copied since, so only that needs to be read.
"""

import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lexgraft.core.files import sha256
from lexgraft.core.workers import cores
from lexgraft.pipeline.fingerprints import checksums

_SIZES, _CHECKSUMS = "contents.json", "checksums.json"


def write_checksums(folder: Path) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    with ThreadPoolExecutor(cores()) as pool:
        _write_list(folder / _CHECKSUMS, dict(zip(files, pool.map(sha256, files), strict=True)))
    files.append(folder / _CHECKSUMS)
    _write_list(folder / _SIZES, {file: file.stat().st_size for file in files})
    now = (folder / _SIZES).stat().st_mtime_ns
    for file in (*files, folder / _SIZES):
        os.utime(file, ns=(now, now))
        flush(file)


def checksum_of(folder: Path) -> str:
    """A checksum of all that a finished folder holds."""
    return sha256(folder / _CHECKSUMS)


def flush(path: Path) -> None:
    """The old build is deleted once the new one is whole, so a power cut must not undo that."""
    with path.open("rb+") as file:
        os.fsync(file)


def damaged_file(folder: Path) -> Path | None:
    """A file of a finished folder that is missing or has changed, if there is one."""
    if folder / _CHECKSUMS not in (sizes := _read_list(folder / _SIZES)):
        return folder / _SIZES
    finished, touched = (folder / _SIZES).stat().st_mtime_ns, []
    for file, size in sizes.items():
        if not file.is_file() or (status := file.stat()).st_size != size:
            return file
        if status.st_mtime_ns != finished and file.name != _CHECKSUMS:
            touched.append(file)
    if not touched:
        return None
    if not (expected := _read_list(folder / _CHECKSUMS)):
        return folder / _CHECKSUMS
    found = zip(touched, checksums(touched), strict=True)
    return next((file for file, checksum in found if checksum != expected.get(file)), None)


def _write_list(path: Path, values: Mapping[Path, object]) -> None:
    named = {file.relative_to(path.parent).as_posix(): value for file, value in values.items()}
    path.write_text(json.dumps(named, indent=1), encoding="utf-8")


def _read_list(path: Path) -> dict[Path, object]:
    """Nothing, if it is absent or damaged."""
    try:
        return {path.parent / name: value for name, value in json.loads(path.read_bytes()).items()}
    except (FileNotFoundError, NotADirectoryError, ValueError, AttributeError):
        return {}
