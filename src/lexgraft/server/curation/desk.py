"""What the review page asks for, answered from the latest build and the sheet as it stands."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import polars as pl

from lexgraft.core.errors import LexgraftError
from lexgraft.core.rows import Row
from lexgraft.curation.review.columns import Marks
from lexgraft.curation.review.queue import Queue, version_of
from lexgraft.curation.review.selection import KINDS, Selection
from lexgraft.pipeline.folder import Build
from lexgraft.server.curation.advice import Adviser
from lexgraft.server.curation.cards import Cards, wording_of
from lexgraft.server.curation.synsets import Synsets

T = TypeVar("T")


class _Edition:
    """One build's parts."""

    def __init__(self, build: Build, sheet: Path) -> None:
        self.build, self.queue = build, Queue(build.tables, sheet)
        self.synsets = Synsets(self.queue.conflicts)
        self.cards = Cards(build.tables, self.synsets, self.queue.conflicts)
        self.adviser = Adviser(build.readers(), self.synsets)


class Desk:
    def __init__(self, latest_build: Callable[[], Build], sheet: Path, start: Selection) -> None:
        self._latest_build, self._sheet, self._turn = latest_build, sheet, threading.Lock()
        self._edition = _Edition(latest_build(), sheet)
        self.view(None, start, decided=False)  # so that a fault ends the command

    def view(self, id: str | None, selection: Selection, decided: bool) -> Row:
        def view_in(edition: _Edition) -> Row:
            queue = edition.queue
            place = queue.place(id, selection, decided)
            branches = [queue.selector.branch(name) for name in selection.under]
            recipes_sheet = edition.build.manifest["settings"].get("review") or ""
            return place._asdict() | {
                "card": place.id and edition.cards.of(queue.row(place.id)),
                "kinds": _kinds(queue),
                "branches": edition.synsets.described(branches),
                "sheet": self._sheet.as_posix(),
                "is_in_recipe": Path(recipes_sheet).name == self._sheet.name,
                "unwritten": queue.sheet.unwritten,
            }

        return self._in_turn(view_in)

    def decide(self, id: str, marks: Marks, version: str) -> Row:
        row = self._in_turn(lambda edition: edition.queue.decide(id, marks, version))
        return {"version": version_of(row)}

    def search(self, typed: str, pos: str | None) -> list[Row]:
        return self._in_turn(lambda edition: edition.synsets.search(typed, pos))

    def advice(self, id: str) -> Row:
        """The models are slow, so decisions do not wait for them."""
        edition, row = self._in_turn(lambda edition: (edition, edition.queue.row(id)))
        return edition.adviser.on(row)

    def close(self) -> None:
        """A last chance to put back what a spreadsheet overwrote. The journal has it anyway."""
        with suppress(LexgraftError):
            self._in_turn(lambda _: None)

    def _in_turn(self, work: Callable[[_Edition], T]) -> T:
        with self._turn:
            while True:
                if not self._edition.build.is_current():
                    self._edition = _Edition(self._latest_build(), self._sheet)
                try:
                    with self._edition.queue.sheet.current():
                        return work(self._edition)
                except Exception:
                    if self._edition.build.is_current():  # a rebuild may break work in any way
                        raise


def _kinds(queue: Queue) -> list[Row]:
    """Each that can be asked for, and how many of it wait."""
    waiting = queue.waiting()
    relations = waiting.filter(pl.col("kind") != "match")["relation"].unique().sort()
    kinds = dict.fromkeys((*KINDS, *relations))
    counts = waiting.select(queue.selector.is_of_kind(kind).sum().alias(kind) for kind in kinds)
    return [
        {"kind": one.name, "count": one.item(), "wording": wording_of(one.name)} for one in counts
    ]
