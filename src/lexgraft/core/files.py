"""Files that are whole or absent, never half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        if error.filename == str(scratch):
            error.filename, error.filename2 = str(path), None  # the name that the user knows
        raise
    finally:
        scratch.unlink(missing_ok=True)
