"""Refusing to work in a forked process that would hang.

A fork copies Polars' pool but not its threads, so any work that is handed to them waits for ever.
"""

import os
from contextlib import suppress
from pathlib import Path

from lexgraft.core.errors import LexgraftError

_pool_owner: int | None = None  # the process in which the pool is known to have started


def check_not_forked() -> None:
    """Call this before any work on tables."""
    global _pool_owner
    _pool_owner = _pool_owner or os.getpid()
    if _pool_owner != os.getpid():
        raise LexgraftError(
            "this process was forked from one that had used lexgraft or Polars, whose threads do "
            "not survive a fork. Start it with spawn: multiprocessing.get_context('spawn')"
        )


def notice_pool() -> None:
    """Call this before a fork. The user's own code may have started the pool."""
    global _pool_owner
    for thread in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):  # it has ended
            if thread.read_bytes() == b"polars-0\n":
                _pool_owner = _pool_owner or os.getpid()
