"""The files of a WNDB database, in a folder or a zip, as numbered lines."""

import lzma
import zipfile
import zlib
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.tables import Table, Tables
from lexgraft.sources.wordnet.locate import WNDB_FILE, Format, WordnetSource
from lexgraft.sources.wordnet.stated import refuse

# A WNDB export needs what no other table holds: verb frames, and glosses to the letter.
WNDB_FILES = Table("wndb_files", {"name": pl.String, "content": pl.Binary}, order=("name",))

MAX_FILE_BYTES = 256 * 2**20  # Princeton's largest file has 15 MB
_HALVES = ("data.noun1", "data.noun2")  # the default wordnet's nouns, cut at a line break
# A password or an unknown compression is a RuntimeError, and a wrong offset an OSError.
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


@dataclass(frozen=True)
class Database:
    place: Path
    contents: dict[str, bytes]

    @classmethod
    def kept_in(cls, tables: Tables) -> "Database":
        return cls(Path(), dict(tables.read(WNDB_FILES).iter_rows()))

    def __contains__(self, name: str) -> bool:
        return name in self.contents

    def files_to_keep(self) -> pl.DataFrame:
        """The rows of WNDB_FILES. The indexes can be worked out again."""
        kept = [
            (name, content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n"))
            for name, content in self.contents.items()
            if not name.startswith(("index", "cnt"))
        ]
        return pl.DataFrame(kept, dict(WNDB_FILES.columns), orient="row")

    def records(self, name: str, shape: str) -> pl.DataFrame:
        """The `file`, `line` and `text` of each record, all of which match the pattern `shape`."""
        halved = name == "data.noun" and name not in self and _HALVES[0] in self
        lines = pl.concat(self._lines(part) for part in (_HALVES if halved else [name]))
        text = pl.col("text")
        records = lines.filter(text != "", ~text.str.starts_with("  "))
        refuse(
            records.filter(~text.str.contains(f"^(?:{shape})$")),
            f"this is not a line of a WNDB {name} file: {{text:.60}}",
        )
        return records

    def notice(self) -> str:
        """The licence, which opens each data file as indented and numbered lines."""
        text = self._lines("data.adv")["text"]
        header = text.filter(text.str.starts_with("  ")).str.replace(r"^ +\d* ?", "")
        return "\n".join(header).strip()

    def _lines(self, name: str) -> pl.DataFrame:
        path = self.place / name
        if name not in self:
            raise InputError(path, "this file of the wordnet is missing")
        content = self.contents[name]
        try:
            lines = content.decode("utf-8-sig").split("\n")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise InputError(path, "this is not UTF-8 text", line) from error
        if lines[-1].strip() and name != _HALVES[0]:
            raise InputError(path, "the file is cut off in the middle of a line", len(lines))
        return pl.DataFrame({"text": lines}).select(
            pl.col("text").str.strip_chars_end(),
            file=pl.lit(str(path)),
            line=pl.int_range(1, pl.len() + 1),
        )


def open_database(source: WordnetSource) -> Database:
    first = source.files[0]
    try:
        if source.format is Format.WNDB_ZIP:
            return _unzip(first)
        for path in source.files:
            _check_size(path, path.stat().st_size)
        return Database(first.parent, {path.name: path.read_bytes() for path in source.files})
    except OSError as error:
        raise InputError(error.filename or first, error.strerror or str(error)) from error


def _unzip(path: Path) -> Database:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {PurePosixPath(member.filename): member for member in archive.infolist()}
            folders = {name.parent for name in members if name.name == "data.verb"}
            if len(folders) != 1:
                raise InputError(path, f"the zip holds {len(folders)} WNDB databases, not one")
            (folder,) = folders
            contents = {}
            for name, member in members.items():
                if name.parent == folder and WNDB_FILE.fullmatch(name.name):
                    _check_size(path / name, member.file_size)
                    contents[name.name] = archive.read(member)
    except _ZIP_FAULTS as error:
        raise InputError(path, f"the zip cannot be read, and may be damaged: {error}") from error
    return Database(path / folder, contents)


def _check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(path, f"a WNDB file may have at most {MAX_FILE_BYTES // 2**20} MB")
