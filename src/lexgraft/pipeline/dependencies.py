"""The code, models and libraries that a step rests on, found by following its imports."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from lexgraft.core.files import sha256
from lexgraft.pipeline.fingerprints import digest

PACKAGE = Path(__file__).parents[1]

# What these modules give a step is among its settings, whatever code worked it out.
GIVING_SETTINGS = {PACKAGE / f"pipeline/{name}.py" for name in ("folder", "inputs", "recipe")}
_OF_NO_EFFECT = {  # on what a step writes
    *("dask", "distributed", "filelock", "huggingface_hub", "loky", "platformdirs", "psutil"),
    *("requests", "tqdm", "urllib3"),
}
_DISTRIBUTIONS = {
    "docx": "python-docx",
    "markdown_it": "markdown-it-py",
    "sklearn": "scikit-learn",
    "Stemmer": "PyStemmer",
}
# Parsing the modules would take longer than all else that an unchanged build does.
_IMPORT = re.compile(r"(?m)^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))")
_DATA_OF_LIBRARY = re.compile(r'distribution\("([\w-]+)"\)')


class Dependencies(NamedTuple):
    files: frozenset[Path]
    libraries: frozenset[str]


def dependencies(parts: Iterable[str | Path]) -> Dependencies:
    """These files and folders of the package, and all that they import, even inside a function."""
    queue = [file for part in parts for file in _files_in(PACKAGE / part)]
    files, libraries = set(queue), set[str]()
    for file in queue:
        if file.suffix == ".py":
            direct = _direct(file)
            queue += direct.files - files
            files |= direct.files
            libraries |= direct.libraries
    return Dependencies(frozenset(files), frozenset(libraries))


def code_digest(parts: Iterable[str | Path]) -> str:
    """A digest of all that these files and folders depend on."""
    files, libraries = dependencies(parts)
    return digest([sorted(map(_checksum, files)), {name: _version(name) for name in libraries}])


def package_digest() -> str:
    return digest(sorted(map(_checksum, _files_in(PACKAGE))))


@cache
def _direct(module: Path) -> Dependencies:
    """What a module imports, and the templates and models that lie beside it."""
    source, names = module.read_text(encoding="utf-8"), set()
    for package, members, whole in _IMPORT.findall(source):
        names |= {package or whole, *(f"{package}.{one}" for one in re.findall(r"\w+", members))}
    modules = {_modules()[name] for name in names & _modules().keys()}
    libraries = {name.partition(".")[0] for name in names} | {*_DATA_OF_LIBRARY.findall(source)}
    return Dependencies(
        frozenset(modules - GIVING_SETTINGS | _data_in(module.parent)),
        frozenset(libraries - sys.stdlib_module_names - _OF_NO_EFFECT - {"lexgraft"}),
    )


@cache
def _modules() -> dict[str, Path]:
    above = len(PACKAGE.parent.parts)
    return {".".join(file.parts[above:])[: -len(".py")]: file for file in PACKAGE.rglob("*.py")}


@cache
def _data_in(folder: Path) -> set[Path]:
    files = (*folder.iterdir(), *folder.glob("models/*"))
    return {file for file in files if file.suffix != ".py" and file.is_file()}


def _files_in(path: Path) -> list[Path]:
    files = path.rglob("*") if path.is_dir() else [path]
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]


def _checksum(file: Path) -> str:
    """A process keeps the code that it has loaded, but reads a model that `train` has replaced."""
    return _loaded_checksum(file) if file.suffix == ".py" else sha256(file)


_loaded_checksum = cache(sha256)


@cache
def _version(library: str) -> str | None:
    try:
        return metadata.version(_DISTRIBUTIONS.get(library, library))
    except metadata.PackageNotFoundError:  # an extra
        return None
