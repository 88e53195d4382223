"""Dated evidence that a recipe lists."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Snapshot:
    date: str
    corpus: tuple[Path, ...] = ()
