"""A user's file as text, or an error that names the line."""

import io
from functools import partial
from itertools import islice
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.sources.listing import unpacked

_MOST_UNPACKED_MB = 300


def read_text(path: Path) -> str:
    """Unpacked, with no byte-order mark, and plain line ends."""
    try:
        content = path.read_bytes() if unpacked(path) == path else _unpacked_bytes(path)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    return io.StringIO(decoded(content, path), newline=None).read()


def _unpacked_bytes(path: Path) -> bytes:
    from lexgraft.sources.streams import opened

    with opened(path) as stream:
        content = b"".join(islice(iter(partial(stream.read, 10**6), b""), _MOST_UNPACKED_MB + 1))
    if len(content) > _MOST_UNPACKED_MB * 10**6:
        raise InputError(path, f"it unpacks to over {_MOST_UNPACKED_MB} MB. Unpack it yourself")
    return content


def decoded(content: bytes, path: Path, line: int = 1) -> str:
    """The text of bytes that start at this line of a file."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(path, "this is not UTF-8 text; save it as UTF-8", line) from None
    if "\0" in text:
        line += text.count("\n", 0, text.index("\0"))
        raise InputError(path, "it holds zero bytes, so it is damaged or not UTF-8", line)
    return text
