"""Checksums of inputs, settings and code: what decides whether a step must run again."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lexgraft.core.files import replacing
from lexgraft.core.locations import cache_folder
from lexgraft.core.progress import bar

_PACKAGE = Path(__file__).parents[1]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def checksums(files: Sequence[Path]) -> list[str]:
    """Each file's SHA-256. Dumps are big, so a file that has not been touched is not read again."""
    memo = cache_folder("checksums") / f"{digest([file.resolve() for file in files[:1]])}.json"
    known: dict[str, str] = {}
    with suppress(FileNotFoundError, ValueError):
        known = json.loads(memo.read_bytes())
    stamps = [_stamp(file) for file in files]
    current = {stamp: known[stamp] for stamp in stamps if stamp in known}
    if unread := [pair for pair in zip(stamps, files, strict=True) if pair[0] not in known]:
        current |= {stamp: _sha256(file) for stamp, file in bar(unread, "checksums", unit="file")}
    if current != known:
        with replacing(memo) as scratch:
            scratch.write_text(json.dumps(current), encoding="utf-8")
    return [current[stamp] for stamp in stamps]


def code_digest(parts: Iterable[str | Path], libraries: Iterable[str]) -> str:
    """A digest of some folders and files of this package, and of some libraries' versions."""
    paths = [_PACKAGE / part for part in parts]
    files = [file for path in paths for file in sorted(path.rglob("*")) or [path]]
    sources = [file for file in files if file.is_file() and "__pycache__" not in file.parts]
    return digest([[_sha256(file) for file in sources], [version(name) for name in libraries]])


def _stamp(file: Path) -> str:
    status = file.stat()
    return f"{file.resolve()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
