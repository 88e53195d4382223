"""Writing a build, or a slice of it, as a file for other programs."""

import bz2
import gzip
import lzma
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from lexgraft.core.errors import InputError
from lexgraft.core.files import replacing
from lexgraft.core.progress import bar
from lexgraft.core.tables import Tables
from lexgraft.graph.content import Content
from lexgraft.graph.credits import header
from lexgraft.graph.lexical import lexical_view
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.owl import owl_view
from lexgraft.graph.sssom import write_sssom
from lexgraft.graph.syntaxes import ntriples, rdf_xml, turtle
from lexgraft.graph.vocabulary import declarations

KINDS = {".owl": "owl", ".ttl": "turtle", ".nt": "ntriples", ".tsv": "sssom"}  # by suffix
_COMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),  # no name or time: stable bytes
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
    ".xz": lambda file: lzma.LZMAFile(file, "wb", preset=2),  # noqa: SIM115
}
_SYNTAXES = {"owl": rdf_xml, "turtle": turtle, "ntriples": ntriples}


@dataclass(frozen=True)
class Exported:
    """What was written. An edge and its inverse count once; in `sssom` an edge is a mapping."""

    kind: str
    synsets: int
    edges: int
    bytes: int


def export(
    tables: Tables,
    base: str,
    path: Path,
    kind: str | None = None,
    *,
    under: str | None = None,
    around: Sequence[str] | None = None,
    min_weight: float | None = None,
) -> Exported:
    """Write `path` as `owl`, `turtle`, `ntriples` or `sssom`; by default, as its suffix says.

    `under` and `around` take synset ids; see `Content.slice`.
    """
    kind, iris = _kind(path, kind), Iris(base)
    with _writing(path) as file:
        whole = Content.read(tables)
        content = whole.slice(under, around, min_weight)
        synsets, edges = content.synsets.height, content.edges.height
        if kind == "sssom":
            mappings = write_sssom(content, iris, file)
            synsets, edges = mappings["subject_id"].n_unique(), mappings.height
        else:
            is_owl = kind == "owl"
            view = owl_view(content, whole.edges, iris) if is_owl else lexical_view(content, iris)
            about, blocks = header(content.credits, iris), list(view)
            declared = declarations([about, *blocks], only_annotations=is_owl)
            steps = bar([about, *declared, *blocks], f"writing {kind}")
            chunks = (lines for block in steps for lines in block.lines())
            file.writelines(_SYNTAXES[kind](chunks, iris.prefixes))
    return Exported(kind, synsets, edges, path.stat().st_size)


def _kind(path: Path, kind: str | None) -> str:
    uncompressed = path.with_suffix("") if path.suffix.lower() in _COMPRESSORS else path
    chosen = kind or KINDS.get(uncompressed.suffix.lower())
    if chosen is None or chosen not in KINDS.values():
        cause = f"{kind!r} is no kind of export" if kind else "its suffix names no kind of export"
        known = ", ".join(f"{name} ({suffix})" for suffix, name in KINDS.items())
        raise InputError(path, f"{cause}; the kinds are {known}")
    return chosen


@contextmanager
def _writing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():
        raise InputError(path, "it is not a file")
    compressor = _COMPRESSORS.get(path.suffix.lower(), nullcontext)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file, compressor(file) as stream:
            yield stream
    except OSError as error:
        raise InputError(path, f"it cannot be written: {error.strerror or error}") from None
