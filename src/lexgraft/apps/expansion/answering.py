"""Expansions as rows, and as ready queries."""

from collections.abc import Callable

import polars as pl

from lexgraft.apps.expansion.expander import Expander, Weighted
from lexgraft.apps.expansion.model import Models
from lexgraft.apps.expansion.syntax import Writer, Written, as_text
from lexgraft.core.errors import LexgraftError
from lexgraft.core.rows import Row
from lexgraft.core.spelling import encodable

_LONGEST_QUERY = 10_000  # characters
_TERMS = pl.Schema(
    {"id": str, "term": str, "weight": float, "class": str, "path": str, "note": str}
)
_WRITTEN = pl.Schema({"id": str, "query": str, "note": str})


class _UnanswerableError(LexgraftError):
    """An error for a single query, and a `note` in a batch."""


class Expansions:
    """A batch of `queries` has the columns `id` and `text`."""

    def __init__(self, expander: Expander, models: Models) -> None:
        self._expander, self._models = expander, models

    def rows(self, name: str | None, text: str | None) -> list[Row]:
        return [
            {"id": name, "term": term, "weight": weight, "class": grade}
            | {"path": path(), "note": None}
            for term, weight, grade, path in self._terms(text)
        ]

    def all_rows(self, queries: pl.DataFrame) -> pl.DataFrame:
        return _answered(queries, self.rows, _TERMS)

    def written(self, text: str | None, write: Writer) -> Written:
        return write((one.term, one.weight) for one in self._terms(text))

    def all_written(self, queries: pl.DataFrame, write: Writer) -> pl.DataFrame:
        """Each `query` is text: a request's body is in JSON."""

        def row(name: str | None, text: str | None) -> list[Row]:
            return [{"id": name, "query": as_text(self.written(text, write))}]

        return _answered(queries, row, _WRITTEN)

    def _terms(self, text: str | None) -> list[Weighted]:
        text = encodable(text or "")
        if len(text) > _LONGEST_QUERY:
            raise _UnanswerableError(f"the query is longer than {_LONGEST_QUERY:,} characters")
        if terms := self._expander.expand(self._expander.read(text), self._models):
            return terms
        raise _UnanswerableError("the query has no words")


def _answered(
    queries: pl.DataFrame, answer: Callable[[str | None, str | None], list[Row]], schema: pl.Schema
) -> pl.DataFrame:
    rows: list[Row] = []
    for name, text in queries.select("id", "text").iter_rows():
        try:
            rows += answer(name, text)
        except _UnanswerableError as error:
            rows.append({"id": name, "note": str(error)})
    return pl.DataFrame(rows, schema)
