"""The errors that lexgraft raises on purpose. Each message is fit to show to a user."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class LexgraftError(Exception):
    """The base of all of them."""


class InputError(LexgraftError):
    """A file or setting that cannot be used.

    >>> print(InputError("data.noun", "the gloss is missing", line=31))
    data.noun, line 31: the gloss is missing
    """

    def __init__(self, source: Path | str, cause: str, line: int | None = None) -> None:
        # The parts stay in `args`, so that the error survives the way back from a worker process.
        super().__init__(source, cause, line)

    def __str__(self) -> str:
        source, cause, line = self.args
        return f"{source}, line {line}: {cause}" if line else f"{source}: {cause}"


class OtherContentError(InputError):
    """A file whose start shows that it holds something other than what its name suggests."""


class BuildError(LexgraftError):
    """A build folder that cannot be written or opened."""


class DownloadError(LexgraftError):
    """A dump or model that could not be fetched."""


class QueryError(LexgraftError):
    """A SPARQL query that cannot be run."""


class NotFoundError(LexgraftError):
    """A word, synset, query or recipe that does not exist."""


def is_disk_full(error: BaseException) -> bool:
    """Polars, Oxigraph and SQLite say so only in words, in errors of their own."""
    causes = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "database or disk is full")
    return any(cause in str(error) for cause in causes)


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known name is close.

    >>> did_you_mean("corpsu", ["corpus", "base"])
    " Did you mean 'corpus'?"
    """
    close = get_close_matches(text.lower(), list(known), n=1, cutoff=0.7)
    return f" Did you mean {close[0]!r}?" if close else ""
