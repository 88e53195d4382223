"""Many questions at once: reading them, and answering them a slice at a time."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from lexgraft.core.errors import InputError
from lexgraft.core.forking import check_not_forked
from lexgraft.core.rows import Row
from lexgraft.core.spelling import encodable
from lexgraft.sources.tabular import read_table

if TYPE_CHECKING:
    from lexgraft.wsd.disambiguator import Disambiguator

Batch = str | PathLike[str] | pl.DataFrame | Iterable[Mapping[str, object] | Sequence[object]]


class Answers(Iterable[Row]):
    """Rows that are worked out anew as each loop asks for them, so memory does not grow with them.

    `list(rows)` and `rows.to_frame()` keep them.
    """

    def __iter__(self) -> Iterator[Row]:
        for frame in self.frames():
            yield from frame.iter_rows(named=True)

    def to_frame(self) -> pl.DataFrame:
        return pl.concat(self.frames())

    @abstractmethod
    def frames(self) -> Iterator[pl.DataFrame]:
        """A Polars frame to each slice of the rows. There is one even if it has no rows."""


class Annotations(Answers):
    """The content words and phrases of some documents, in order."""

    def __init__(
        self,
        documents: Callable[[], Iterable[tuple[str, str]]],
        model: Callable[[], "Disambiguator"],
    ) -> None:
        self._documents, self._model = documents, model

    def __repr__(self) -> str:
        return "<annotations: loop over them, or .to_frame()>"

    def frames(self) -> Iterator[pl.DataFrame]:
        from lexgraft.wsd.annotating import COLUMNS, annotate

        frames = annotate(self._documents(), self._model())
        yield next(frames, pl.DataFrame(schema=COLUMNS))
        yield from frames


class Rows(Answers):
    """The answers to a batch, in its order."""

    def __init__(
        self,
        questions: pl.DataFrame,
        answer: Callable[[pl.DataFrame], pl.DataFrame],
        at_once: int = 5_000,
    ) -> None:
        self._questions, self._answer, self._at_once = questions, answer, at_once

    def __repr__(self) -> str:
        return f"<the answers to {self._questions.height:,} rows: loop over them, or .to_frame()>"

    def frames(self) -> Iterator[pl.DataFrame]:
        from lexgraft.core.progress import bar

        if self._questions.height <= self._at_once:
            yield self._answer(self._questions)
            return
        progress = bar(list(self._questions.iter_slices(self._at_once)), "slices", unit="slice")
        for part in progress:
            answers = self._answer(part)
            progress.clear()  # the answers may be printed where the bar stands
            yield answers


def questions(batch: Batch, required: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    """The named columns, as text, of a file, a frame, or dicts or tuples.

    >>> questions([{"id": 7, "text": "oak"}, ("8", None)], ["id", "text"]).rows()
    [('7', 'oak'), ('8', None)]
    """
    check_not_forked()
    columns = [*required, *optional]
    if isinstance(batch, str | PathLike):
        return read_table(Path(batch), required, optional).select(columns)
    rows = [_cells(row, n, columns, required) for n, row in enumerate(_rows(batch), start=1)]
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def _rows(batch: Any) -> Iterable[object]:
    """Looping over a dict of columns, or a pandas frame, would give only the columns' names."""
    if isinstance(batch, pl.DataFrame | pl.LazyFrame):
        return batch.lazy().collect().iter_rows(named=True)
    if hasattr(batch, "columns") and hasattr(batch, "to_dict"):
        return list(batch.to_dict("records"))
    if isinstance(batch, Mapping | bytes) or not isinstance(batch, Iterable):
        cause = "a batch is a file's path, a frame, or a list of dicts or tuples"
        raise InputError(f"a {type(batch).__name__}", cause)
    return batch


def _cells(
    row: object, number: int, columns: Sequence[str], required: Sequence[str]
) -> list[str | None]:
    if isinstance(row, str) or not isinstance(row, Iterable):
        row = [row]
    elif set(required) <= set(names := getattr(row, "_fields", ())):  # a named tuple
        row = {name: getattr(row, name) for name in names}
    if isinstance(row, Sequence) and len(row) <= len(columns):
        row = dict(zip(columns, row, strict=False))
    if not (isinstance(row, Mapping) and all(name in row for name in required)):
        raise InputError(f"row {number}", f"a row is a dict or a tuple of {', '.join(required)}")
    return [_text(row.get(name), f"row {number}, {name}") for name in columns]


def _text(value: object, place: str) -> str | None:
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise InputError(place, f"this is a {type(value).__name__}, and must be text")
    # pandas has NaN for an empty cell, or an NA that cannot be compared.
    if value is None or type(value).__name__ == "NAType" or value != value:
        return None
    return encodable(str(value))
