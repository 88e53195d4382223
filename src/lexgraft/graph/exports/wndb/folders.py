"""Putting the files of a database into a folder, all or none."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from lexgraft.core.errors import InputError
from lexgraft.core.outputs import writing
from lexgraft.graph.exports.wndb.files import OFFSETS


def check_folder(folder: Path) -> None:
    """Another wordnet's files have the same names, so only an earlier export is replaced."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(folder, "a WNDB database is a folder, and this is a file")
    if any(folder.glob("[!.]*")) and not all(
        (folder / name).is_file() for name in (OFFSETS, "data.noun")
    ):
        raise InputError(folder, "it holds other files; give a new or empty folder")


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    """No file takes its name before all are written."""
    with ExitStack() as stack:
        for name, content in files.items():
            (stream := stack.enter_context(writing(folder / name))).write(content)
            stream.flush()
