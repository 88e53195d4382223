"""Opening a file that may be compressed, with clear errors for one that is damaged."""

import gzip
import io
import lzma
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import indexed_bzip2  # type: ignore[import-not-found]

from lexgraft.core.errors import InputError

# Is told how many more bytes of a file have been read.
Progress = Callable[[int], object]

CUT_OFF = "the file is cut off; download or copy it again"

_BUFFER_BYTES = 1 << 18
_BZIP2_END = f"{0x177245385090:048b}"  # then a checksum of 32 bits, and up to 7 to fill a byte
_UNPACKING_ERRORS = (lzma.LZMAError, tarfile.TarError, zlib.error)
_ENDS_EARLY = ("End of file", "Truncated", "unexpected end")
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    # Several times as fast as the bz2 module, which would take as long as all of the cleaning.
    # With more threads it would pass over a damaged block in silence.
    ".bz2": lambda file: indexed_bzip2.open(file, parallelization=1),
    ".gz": gzip.open,
    ".xz": lzma.open,
}


def unwatched(size: int) -> None:
    """The progress of a file that nobody is watching."""


def check_ending(path: Path) -> None:
    """Refuse a cut-off bzip2 or xz file without unpacking it. gzip has no mark at its end."""
    if (suffix := path.suffix.lower()) in _ENDINGS:
        start, is_whole = _ENDINGS[suffix]
        with _explained(path), path.open("rb") as file:
            is_as_named = file.read(len(start)) == start
        if is_as_named and not is_whole(tail_of(path)):
            raise InputError(path, CUT_OFF)


def tail_of(path: Path) -> bytes:
    with _explained(path), path.open("rb") as file:
        file.seek(max(path.stat().st_size - _BUFFER_BYTES, 0))
        return file.read()


def _ends_bzip2(tail: bytes) -> bool:
    # Some tools pad a file with zeros, but a checksum may end in them too.
    end = len(tail.rstrip(b"\0"))
    bits = "".join(f"{byte:08b}" for byte in tail[max(end - 11, 0) : end + 10])
    return _BZIP2_END in bits[:-32]


def _ends_xz(tail: bytes) -> bool:
    return tail.rstrip(b"\0").endswith(b"YZ")


_ENDINGS = {".bz2": (b"BZh", _ends_bzip2), ".xz": (b"\xfd7zXZ", _ends_xz)}


@contextmanager
def opened(path: Path, progress: Progress = unwatched) -> Iterator[io.BufferedReader]:
    """The file's unpacked bytes. A failure to read them is an `InputError`."""
    unpack = _UNPACKERS.get(path.suffix.lower())
    with _explained(path):
        file = path.open("rb")
    with file:
        with _explained(path):
            stream = unpack(file) if unpack else file
        with stream:
            yield io.BufferedReader(_Watched(path, file, stream, progress), _BUFFER_BYTES)


def archived_files(
    path: Path, progress: Progress = unwatched
) -> Iterator[tuple[str, io.BufferedReader]]:
    """The name and bytes of each visible file in a tar archive. Nothing is unpacked to disk."""
    with opened(path, progress) as stream, _explained(path):
        with tarfile.open(fileobj=stream, mode="r|*") as archive:
            for member in archive:
                is_visible = member.isfile() and not Path(member.name).name.startswith(".")
                if is_visible and (file := archive.extractfile(member)):
                    yield member.name.lstrip("/"), io.BufferedReader(_Explained(path, file))
        stream.read(_BUFFER_BYTES)  # gzip's checksum comes last


class _Explained(io.RawIOBase):
    """Reads `stream`, whose failures are errors that name `path`."""

    def __init__(self, path: Path, stream: Any) -> None:
        self.path, self.stream = path, stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _explained(self.path):
            return int(self.stream.readinto(buffer))


class _Watched(_Explained):
    """Also reports how far the reading has gone in the `file` beneath the stream."""

    def __init__(self, path: Path, file: IO[bytes], stream: Any, progress: Progress) -> None:
        super().__init__(path, stream)
        self.file, self.progress, self.position = file, progress, 0

    def readinto(self, buffer: Any) -> int:
        size = super().readinto(buffer)
        before, self.position = self.position, self._bytes_read()
        self.progress(self.position - before)
        if not size and self._stops_short():
            raise InputError(self.path, f"the file is damaged after {self.position:,} bytes")
        return size

    def _stops_short(self) -> bool:
        """bzip2's and xz's readers take a later stream whose start is damaged for padding."""
        unread = self.path.stat().st_size - self.position
        return unread > 0 and any(tail_of(self.path)[-unread:])

    def _bytes_read(self) -> int:
        if isinstance(self.stream, indexed_bzip2.IndexedBzip2File):
            # It counts bits, and leaves the file's own position alone.
            return int(self.stream.tell_compressed()) // 8
        return self.file.tell()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, RuntimeError, ValueError, *_UNPACKING_ERRORS) as error:
        if isinstance(error, EOFError) or str(error).startswith(_ENDS_EARLY):
            raise InputError(path, CUT_OFF) from None
        cause = getattr(error, "strerror", None) or f"it is damaged or misnamed: {error}"
        raise InputError(path, f"the file cannot be read ({cause})") from None
