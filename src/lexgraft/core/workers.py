"""Where a build's shards are worked on."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def working_on(scheduler: str | None) -> Iterator[None]:
    if scheduler:
        raise NotImplementedError
    yield
