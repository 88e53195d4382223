"""Finding the wordnet that a user names, without reading it."""

import os
import re
import zipfile
from dataclasses import dataclass
from enum import Enum, auto
from io import BufferedReader
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.core.locations import default_wordnet
from lexgraft.sources.listing import unpacked
from lexgraft.sources.streams import opened

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
WNDB_FILE = re.compile(
    r"(data|index)\.(noun[12]?|verb|adj|adv)|(noun|verb|adj|adv)\.exc"
    r"|index\.sense|cntlist\.rev|lexnames"
)

# Where a database lies below the folder that a user is likely to name.
_PLACES = (".", "dict", "wordnet", "corpora/wordnet", "wordnet.zip", "corpora/wordnet.zip")
_RDF_FILE = re.compile(r"(\.(?:ttl|nt|nq|trig|rdf|owl|jsonld))(?:\.(?:gz|bz2|xz))?$")
_SPECIFIERS = re.compile(r"[\w-]+(:[\w.+-]+)?( [\w-]+(:[\w.+-]+)?)*")


class Format(Enum):
    WNDB = auto()
    WNDB_ZIP = auto()
    LMF = auto()
    LMF_ARCHIVE = auto()
    ONTOLEX = auto()
    WN = auto()


@dataclass(frozen=True)
class WordnetSource:
    """A wordnet's name, and the files whose bytes decide what is read.

    `wn` keeps all its lexicons in one file, so there `name` says which of them are meant.
    """

    name: str
    files: list[Path]
    format: Format


def locate_wordnet(spec: str | None) -> WordnetSource:
    """Find a wordnet by its path or its name in `wn`. Without either, take the one installed.

    >>> locate_wordnet(None).name
    'WordNet 3.0'
    """
    if spec is None:
        return WordnetSource("WordNet 3.0", _wndb_files(default_wordnet()), Format.WNDB)
    if not spec.strip():
        raise InputError("wordnet", "the name is empty")
    path = Path(os.path.expanduser(spec))  # noqa: PTH111, as pathlib fails on an unknown ~user
    try:
        if path.exists():
            return _at_path(path.absolute())
    except OSError as error:
        raise InputError(spec, error.strerror or str(error)) from error
    if not _SPECIFIERS.fullmatch(spec):
        raise InputError(spec, "there is no such file or folder")

    from lexgraft.sources.wordnet.installed import database, specifiers

    return WordnetSource(" ".join(specifiers(spec)), [database()], Format.WN)


def rdf_suffix(path: Path) -> str | None:
    found = _RDF_FILE.search(path.name.lower())
    return found[1] if found else None


def _at_path(path: Path) -> WordnetSource:
    if path.is_dir():
        for place in (path / name for name in _PLACES):
            if (place / "data.noun").is_file() or (place / "data.noun1").is_file():
                return WordnetSource(path.name, _wndb_files(place), Format.WNDB)
            if place.suffix == ".zip" and place.is_file():
                return WordnetSource(path.name, [place], Format.WNDB_ZIP)
        # A package of `wn` is a folder with a WN-LMF file, and a collection is a folder of those.
        for pattern in ("*", "*/*"):
            if files := sorted(filter(_is_lmf, path.glob(pattern))):
                return WordnetSource(path.name, files, Format.LMF)
        cause = "no data.noun here or in dict/, wordnet/ or corpora/wordnet/, and no WN-LMF file"
        raise InputError(path, cause)
    if WNDB_FILE.fullmatch(path.name):
        raise InputError(path, "this is one file of a wordnet; give its folder")
    if {".tar", ".tgz", ".txz"} & set(path.suffixes):
        return WordnetSource(path.name, [path], Format.LMF_ARCHIVE)
    if rdf_suffix(path):
        return WordnetSource(path.name, [path], Format.ONTOLEX)
    zipped = path.suffix == ".zip" or zipfile.is_zipfile(path)
    return WordnetSource(path.name, [path], Format.WNDB_ZIP if zipped else Format.LMF)


def _is_lmf(file: Path) -> bool:
    if not (unpacked(file).suffix.lower() == ".xml" and file.is_file()):
        return False
    with opened(file) as stream:
        return starts_as_lmf(stream)


def starts_as_lmf(stream: BufferedReader) -> bool:
    return b"LexicalResource" in stream.peek()


def _wndb_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if WNDB_FILE.fullmatch(path.name))
