"""Checksums of files and settings: what decides whether a step must run again."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lexgraft.core.files import replacing, sha256
from lexgraft.core.locations import working_cache
from lexgraft.core.progress import bar


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def checksums(files: Sequence[Path]) -> list[str]:
    """Each file's SHA-256. Dumps are big, so a file that has not been touched is not read again."""
    memo = f"{digest([file.resolve() for file in files[:1]])}.json"
    known: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        known = dict(json.loads((working_cache("checksums") / memo).read_bytes()))
    stamps = [_stamp(file) for file in files]
    current = {stamp: known[stamp] for stamp in stamps if stamp in known}
    if unread := [pair for pair in zip(stamps, files, strict=True) if pair[0] not in known]:
        current |= {stamp: sha256(file) for stamp, file in bar(unread, "checksums", unit="file")}
    if current != known:
        # A build can be read where no cache can be written.
        with suppress(OSError), replacing(working_cache("checksums") / memo) as scratch:
            scratch.write_text(json.dumps(current), encoding="utf-8")
    return [current[stamp] for stamp in stamps]


def _stamp(file: Path) -> str:
    status = file.stat()
    return f"{file.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
