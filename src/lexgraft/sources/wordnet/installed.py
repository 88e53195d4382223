"""The lexicons in the database of the `wn` library."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import wn
from wn import config  # type: ignore[attr-defined]  # documented, but not in wn.__all__

from lexgraft.core.errors import DownloadError, InputError


def database() -> Path:
    return config.database_path


def specifiers(spec: str) -> list[str]:
    """The exact `id:version` of each lexicon named, an extension's base before it.

    A lexicon that is in the index of `wn` but not installed is fetched.
    """
    found: list[str] = []
    with _explained():
        for name in spec.split():
            for lexicon in _installed(name) or _fetch(name):
                found += _with_bases(lexicon)
    return list(dict.fromkeys(found))


def export(specifier: str, path: Path) -> None:
    """Write one lexicon as WN-LMF."""
    with _explained():
        wn.export(wn.Wordnet(specifier, expand="").lexicons(), path)


def is_installed(specifier: str) -> bool:
    with _explained():
        return bool(_installed(specifier))


def add(path: Path) -> None:
    """Install the lexicon in a WN-LMF file, unless `wn` has that version of it."""
    with _explained():
        wn.add(path, progress_handler=None)


def _installed(name: str) -> list[wn.Lexicon]:
    if not database().exists():  # asking would create it
        return []
    try:
        return wn.Wordnet(name, expand="").lexicons()
    except wn.DatabaseError:  # such as one from an older wn, which wn.lexicons() would call empty
        raise
    except wn.Error:
        return []


def _with_bases(lexicon: wn.Lexicon) -> list[str]:
    base = lexicon.extends()
    return [*(_with_bases(base) if base else []), lexicon.specifier()]


def _fetch(name: str) -> list[wn.Lexicon]:
    try:
        config.get_project_info(name)
    except wn.Error as error:
        cause = f"there is no such file or folder, and wn has no such lexicon ({error})"
        raise InputError(name, cause) from error
    try:
        wn.download(name)
    except Exception as error:  # wn lets its HTTP client's and its parser's errors through
        raise DownloadError(
            f"wn could not fetch {name}: {str(error).partition(chr(10))[0]}. Try "
            f"`python -m wn download {name}`, or give the path of its WN-LMF file."
        ) from error
    if lexicons := _installed(name):
        return lexicons
    raise InputError(name, "this is not one lexicon; `python -m wn lexicons` lists them")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (wn.Error, sqlite3.Error, OSError) as error:
        raise InputError(database(), f"wn cannot use its database: {error}") from error
