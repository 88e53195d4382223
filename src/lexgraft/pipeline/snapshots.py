"""Dated evidence that a recipe lists."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path


@dataclass(frozen=True, order=True)
class Snapshot:
    """Text of one date. With no corpus, it is the recipe's own text."""

    date: str
    corpus: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        if not _is_date(self.date):
            raise ValueError(f"date must be like 2015, 2015-05 or 2015-05-01, not {self.date!r}")

    @property
    def name(self) -> str:
        """The kind of its sources in the manifest."""
        return f"snapshot {self.date}"


def check_snapshots(snapshots: Sequence[Snapshot]) -> None:
    """Raise ValueError unless these make a history, or there are none."""
    if len(snapshots) == 1:
        raise ValueError(
            "a history needs two [[snapshots]] or more. "
            "To date the recipe's own text, add one with a date and no corpus"
        )
    for earlier, later in pairwise(sorted(snapshots)):
        if later.date.startswith(earlier.date):
            raise ValueError(f"the snapshots {earlier.date} and {later.date} overlap")
        if not earlier.corpus:
            raise ValueError(
                f"the snapshot {earlier.date} needs a corpus. "
                "Only the latest can stand for the recipe's own text"
            )


def _is_date(text: str) -> bool:
    try:
        datetime.date.fromisoformat(f"{text}-01-01"[:10])
    except ValueError:
        return False
    return re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", text) is not None
