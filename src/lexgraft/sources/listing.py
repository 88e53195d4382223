"""Which files a `--wikipedia` or `--corpus` path stands for, and what format each has."""

import os
import re
from enum import Enum
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.sources.notes import Note, Tally


class Format(Enum):
    """A format that can be read. Its value matches a file's name, less any compression suffix."""

    DUMP = r"\.xml(-p\d+p\d+)?$"
    JSON_LINES = r"\.(jsonl|ndjson|json)$"
    PARQUET = r"\.parquet$"
    CSV = r"\.[ct]sv$"
    DOCUMENT = r"\.(txt|md|markdown|html?|pdf|docx)$"
    WET = r"\.wet$"
    WIKIEXTRACTOR = r"^wiki_\d+$"
    ENTERPRISE = r"(json|_namespace_\d.*)\.tar$"  # Wikimedia Enterprise's archives of JSON Lines


_NEVER_PACKED = (Format.PARQUET, Format.CSV)
_EVERYDAY_SUFFIXES = (".json", ".xml", ".csv", ".tsv")
_EXPECTED = (
    "Convert or unpack it to .txt, .md, .html, .pdf, .docx, .jsonl, .wet or a dump's .xml, "
    "plain or as .bz2, .gz or .xz, or to plain .csv or .parquet"
)
_COMPRESSION = re.compile(r"\.(bz2|gz|xz)$", re.IGNORECASE)

# What Wikimedia publishes beside a dump: indexes, checksums, feeds and status files.
_COMPANION = re.compile(
    r"(wiki-.*|multistream)-index\d*\.txt|((md5|sha\d+)sums|^checksums)(\.txt|\.json)?$"
    r"|-rss\.xml$|^dump(status|runinfo|specialfiles)\.",
    re.IGNORECASE,
)
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|notice)(\.|$)", re.IGNORECASE)
# Hidden files, and what archivers, file managers and editors leave beside the user's.
_LITTER = re.compile(r"\.|__MACOSX$|(?i:thumbs\.db|desktop\.ini)$|~\$|#.*#$|.*~$")


def list_inputs(path: Path, tally: Tally | None = None) -> list[Path]:
    """The files to read for a file or folder, sorted. `tally` is told of those that cannot be."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if not path.is_dir():
        if format_of(path) is None:
            raise InputError(path, f"its name shows no format that can be read. {_EXPECTED}")
        if _COMPANION.search(path.name) and "wiki-" in path.name:
            raise InputError(path, "this index or checksum list holds no pages; give the dump")
        return [path]
    tally = tally or Tally()
    found = [file for file in _visible_files(path, tally) if not _COMPANION.search(file.name)]
    files = [file for file in found if format_of(file)]
    unknown = (file for file in found if not (format_of(file) or is_about_data(file)))
    others = [shown_name(file, path) for file in unknown]
    # Where all else is a data set, a README describes it. Among documents it is one of them.
    if (data := [file for file in files if not is_about_data(file)]) and all(map(_is_bulk, data)):
        described = {file.parent for file in data} | {path}
        notes = {file for file in files if is_about_data(file) and file.parent in described}
        tally.add(Note.FILE_ABOUT_DATA, [shown_name(file, path) for file in sorted(notes)])
        files = [file for file in files if file not in notes]
    if not files:
        example = f", only such as {others[0]}. {_EXPECTED}" if others else ""
        raise InputError(path, f"the folder holds no file that can be read{example}")
    tally.add(Note.FILE_UNREADABLE, others)
    return files


def is_about_data(file: Path) -> bool:
    """Whether it is a README or a licence."""
    return _ABOUT_THE_DATA.match(file.name) is not None


def _is_bulk(file: Path) -> bool:
    """Plain .json, .xml and .csv files lie among any project's documents."""
    return format_of(file) is not Format.DOCUMENT and file.suffix.lower() not in _EVERYDAY_SUFFIXES


def shown_name(file: Path, root: Path) -> str:
    """A file's path below its source. Its name on disk need not be valid text."""
    name = file.name if file == root else file.relative_to(root).as_posix()
    return name.encode(errors="ignore").decode()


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
    name = unpacked(path).name
    kind = next((kind for kind in Format if re.search(kind.value, name.lower())), None)
    return None if kind in _NEVER_PACKED and name != path.name else kind


def unpacked(path: Path) -> Path:
    """The path without its compression suffix."""
    return path.with_suffix("") if _COMPRESSION.search(path.name) else path


def _visible_files(folder: Path, tally: Tally) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(error.filename, f"it cannot be read ({error.strerror})")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _LITTER.match(name))
        links = [link for name in folders if (link := Path(parent, name)).is_symlink()]
        tally.add(Note.FOLDER_LINK, [shown_name(link, folder) for link in links])
        files += [Path(parent, name) for name in names if not _LITTER.match(name)]
    return sorted(files, key=lambda file: file.parts)
