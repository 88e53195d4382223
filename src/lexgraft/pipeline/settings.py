"""Filling a dataclass from a TOML file, with errors that name the key and the cause."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from lexgraft.core.errors import did_you_mean
from lexgraft.sources.decoding import read_text

T = TypeVar("T")

_KINDS = {
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "text in quotes"),
    Path: ((str,), "a path in quotes"),
}
_BACKSLASH = "A backslash in double quotes starts an escape: write a path with /"
# What a line may hold that TOML refuses, in words that name no cause.
_SLIPS = {
    "[“”„‘’]": 'Use straight quotes ("), not curly ones',
    "\N{NO-BREAK SPACE}": "Use plain spaces, not no-break ones",
    r'"[^"]*\\': _BACKSLASH,
    r"=\s*(?!true|false)(?i:true|false|yes|no)\s*(?:#|$)": "Write true or false, in lower case",
    r"=\s*\d+,\d": "Write a number with a point, and no comma",
    r"^[^=]*=[\s\[]*(?!true|false)[A-Za-z/.~]": "Put text in quotes",
}


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, or a ValueError. That quotes no line, as one may hold a password."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))  # or else at the end
        line = text.split("\n")[int(place[1]) - 1 if place else -1]
        advice = (f". {advice}" for slip, advice in _SLIPS.items() if re.search(slip, line))
        raise ValueError(f"this is not valid TOML: {error}{next(advice, '')}") from error


def path_in(folder: Path, written: str) -> Path:
    """Either slash will do, so that a recipe from Windows works anywhere."""
    # Path would raise on a name such as ~draft.txt, taking it for an unknown user's home.
    return folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111


def from_table(kind: type[T], table: Mapping[str, object], folder: Path) -> T:
    """Make a `kind`, or raise ValueError. Paths are taken as relative to `folder`."""
    known = list(keys_of(kind))
    for key in _written_keys(table):
        if key not in known:
            raise ValueError(f"unknown key {key!r}.{_advice(key, known)}")
    return _filled(kind, table, folder, "")


def _hints(kind: type) -> dict[str, Any]:
    """TOML has no null, so `X | None` takes an X."""
    annotated = get_type_hints(kind)  # which has the class's constants too
    hints = ((field.name, annotated[field.name]) for field in fields(kind))
    return {key: get_args(hint)[0] if isinstance(hint, UnionType) else hint for key, hint in hints}


def keys_of(kind: type) -> Iterator[str]:
    """Every key that may be written, with those of inner tables as `table.key`."""
    for key, hint in _hints(kind).items():
        yield key
        item = get_args(hint)[0] if get_origin(hint) is tuple else hint
        if isinstance(item, type) and is_dataclass(item):
            yield from (f"{key}.{inner}" for inner in keys_of(item))


def _written_keys(table: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        yield prefix + (f'"{key}"' if "." in key else key)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                yield from _written_keys(item, f"{prefix}{key}.")


def _advice(key: str, known: list[str]) -> str:
    """A key under the wrong heading is as common as a misspelt one."""
    table, _, name = key.rpartition(".")
    places = [one.rpartition(".") for one in known]
    homes = [home for home, _, other in places if other == name.lower()]
    if homes and table not in homes:
        where = (f"under [{home}]" if home else "above the first [table]" for home in homes)
        return f" It belongs {' or '.join(where)}"
    beside = [other for home, _, other in places if home == table]
    listing = f" The keys here are: {', '.join(beside)}" if beside else ""
    return did_you_mean(name, beside) or listing


def _filled(kind: type[T], table: Mapping[str, object], folder: Path, prefix: str) -> T:
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name not in table and field.default is field.default_factory is MISSING:
            raise ValueError(f"the key {prefix + field.name!r} is missing")
    hints = _hints(kind)
    values = {key: _value(hints[key], table[key], folder, prefix + key) for key in table}
    try:
        return kind(**values)
    except ValueError as error:
        raise ValueError(f"in [{prefix[:-1]}], {error}" if prefix else str(error)) from error


def _value(kind: Any, value: object, folder: Path, key: str) -> object:
    if get_origin(kind) is tuple:
        items = value if isinstance(value, list) else [value]
        return tuple(_value(get_args(kind)[0], item, folder, key) for item in items)
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise ValueError(f"{key} must be one of {', '.join(get_args(kind))}, not {value!r}")
        return value
    if isinstance(kind, type) and is_dataclass(kind):
        if isinstance(value, str) and "path" in _hints(kind):  # all else in it is optional
            value = {"path": value}
        if not isinstance(value, dict):
            raise ValueError(f"{key} must be a table, written [{key}]")
        return _filled(kind, value, folder, f"{key}.")
    if kind is str and type(value) is date:  # TOML reads an unquoted 2015-05-01 as a date
        return str(value)
    accepted, description = _KINDS[kind]
    if type(value) not in accepted or value == "":
        shown = "a list" if isinstance(value, list) else repr(value)  # which may hold a password
        raise ValueError(f"{key} must be {description}, not {shown}")
    if re.search(r"[\x00-\x1f]", str(value)):  # "old\texts" is valid TOML, with a tab in it
        raise ValueError(f"{key} holds a tab, a line break or the like. {_BACKSLASH}")
    return path_in(folder, str(value)) if kind is Path else kind(value)
