"""Filling a dataclass from a TOML table, with errors that name the key."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from lexgraft.core.errors import did_you_mean

T = TypeVar("T")

_KINDS = {
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "text in quotes"),
    Path: ((str,), "a path in quotes"),
}


def from_table(kind: type[T], table: Mapping[str, object], folder: Path, prefix: str = "") -> T:
    """Make a `kind`, or raise ValueError. Paths are taken as relative to `folder`."""
    hints = get_type_hints(kind)
    for key in table:
        if key not in hints:
            hint = did_you_mean(key, hints) or f" The keys here are: {', '.join(hints)}"
            raise ValueError(f"unknown key {prefix + key!r}.{hint}")
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name not in table and field.default is field.default_factory is MISSING:
            raise ValueError(f"the key {prefix + field.name!r} is missing")
    return kind(**{key: _value(hints[key], table[key], folder, prefix + key) for key in table})


def _value(kind: Any, value: object, folder: Path, key: str) -> object:
    if isinstance(kind, UnionType):  # TOML has no null, so `X | None` takes an X
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        items = value if isinstance(value, list) else [value]
        return tuple(_value(get_args(kind)[0], item, folder, key) for item in items)
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise ValueError(f"{key} must be one of {', '.join(get_args(kind))}, not {value!r}")
        return value
    if isinstance(kind, type) and is_dataclass(kind):
        if not isinstance(value, dict):
            raise ValueError(f"{key} must be a table, written [{key}]")
        return from_table(kind, value, folder, f"{key}.")
    accepted, description = _KINDS[kind]
    if type(value) not in accepted:
        raise ValueError(f"{key} must be {description}, not {value!r}")
    return folder / Path(str(value)).expanduser() if kind is Path else kind(value)
