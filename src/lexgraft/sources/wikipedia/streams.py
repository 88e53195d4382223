"""Opening a file that may be compressed, with clear errors for one that is damaged."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tqdm.utils import CallbackIOWrapper

from lexgraft.core.errors import InputError

# Is told how many more bytes of a file have been read.
Progress = Callable[[int], object]

_UNPACKERS: dict[str, Callable[[Any], Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}


def unwatched(size: int) -> None:
    """The progress of a file that nobody is watching."""


@contextmanager
def opened(path: Path, progress: Progress = unwatched) -> Iterator[IO[bytes]]:
    """The file's unpacked bytes. A failure to read them inside the block is an `InputError`."""
    try:
        with path.open("rb") as file:
            watched: Any = CallbackIOWrapper(progress, file, "read")
            unpack = _UNPACKERS.get(path.suffix.lower())
            yield unpack(watched) if unpack else watched
    except EOFError:
        raise InputError(path, "the file is cut off; download or copy it again") from None
    except (OSError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or misnamed: {error}"
        raise InputError(path, f"the file cannot be read ({cause})") from None
