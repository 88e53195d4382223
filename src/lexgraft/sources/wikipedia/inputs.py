"""Which files a `--wikipedia` or `--corpus` path stands for, and what format each has."""

import os
import re
from enum import Enum
from pathlib import Path

from lexgraft.core.errors import InputError


class Format(Enum):
    """A format that can be read. Its value matches a file's name, less any compression suffix."""

    DUMP = r"\.xml(-p\d+p\d+)?$"
    JSON_LINES = r"\.(jsonl|ndjson|json)$"
    PARQUET = r"\.parquet$"
    TEXT = r"\.(txt|md|markdown)$"
    WET = r"\.wet$"


_EXPECTED = ".xml, .jsonl, .parquet, .wet, .txt or .md, plain or packed as .bz2, .gz or .xz"
_COMPRESSION = re.compile(r"\.(bz2|gz|xz)$", re.IGNORECASE)

# What Wikimedia publishes beside a dump: indexes, checksums, feeds and status files.
_COMPANION = re.compile(
    r"(wiki-.*|multistream)-index\d*\.txt|(md5|sha\d+)sums|^checksums?\.|-rss\.xml$"
    r"|^dump(status|runinfo|specialfiles)\.",
    re.IGNORECASE,
)
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|notice)\.", re.IGNORECASE)


def list_inputs(path: Path) -> list[Path]:
    """The files to read for a file or folder, sorted. A folder is searched to any depth."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if not path.is_dir():
        if format_of(path) is None:
            raise InputError(path, f"its name shows no format that can be read ({_EXPECTED})")
        if _COMPANION.search(path.name) and "wiki-" in path.name:
            raise InputError(path, "this index or checksum list holds no pages; give the dump")
        return [path]
    files = [file for file in _visible_files(path) if format_of(file)]
    files = [file for file in files if not _COMPANION.search(file.name)]
    if any(format_of(file) is not Format.TEXT for file in files):
        files = [file for file in files if not _ABOUT_THE_DATA.match(file.name)]
    if not files:
        raise InputError(path, f"the folder holds no file that can be read ({_EXPECTED})")
    return sorted(files, key=lambda file: file.parts)


def source_name(path: Path) -> str:
    """The name that a build credits a path by. It does not tell where the path lies.

    >>> source_name(Path("/data/wikipedia/simplewiki-2017/"))
    'simplewiki-2017'
    """
    return Path(os.path.normpath(path.absolute())).name or "root"


def format_of(path: Path) -> Format | None:
    """The format that a file's name shows.

    >>> format_of(Path("enwiki-latest-pages-articles-multistream1.xml-p1p41242.bz2")).name
    'DUMP'
    """
    name = unpacked(path).name.lower()
    return next((kind for kind in Format if re.search(kind.value, name)), None)


def unpacked(path: Path) -> Path:
    """The path without its compression suffix."""
    return path.with_suffix("") if _COMPRESSION.search(path.name) else path


def _visible_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(error.filename, f"it cannot be read ({error.strerror})")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return files
