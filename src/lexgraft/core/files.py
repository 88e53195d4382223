"""Files that are whole or absent, never half written, and their checksums."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds.

    A link goes on leading to the file, and the file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{target.name}.{os.getpid()}.partial"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        if target.exists():
            scratch.touch(0o600)
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)  # the name that the user knows
            del error.filename2
        raise
    finally:
        scratch.unlink(missing_ok=True)


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
