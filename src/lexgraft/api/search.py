"""Expanding a search query."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.api.batches import Batch, Rows, questions
from lexgraft.api.opened import Location, Opened
from lexgraft.apps.expansion.syntax import writer
from lexgraft.core.rows import Row

if TYPE_CHECKING:
    from lexgraft.apps.expansion.answering import Expansions
    from lexgraft.apps.expansion.model import Models

_QUERY_COLUMNS = ("id", "text")


class Search(Opened):
    def expand(self, query: str, *, model: Location | None = None) -> list[Row]:
        """The query's own terms and the additions, each with a `weight`, `class` and `path`.

        `model` is an `expansion.json` that `train` wrote, to use in place of the shipped one.
        """
        return self._expansions(_models(model)).rows("1", query)

    def expand_all(self, queries: Batch, *, model: Location | None = None) -> Rows:
        """The same for a file or rows of `id` and `text`."""
        rows, models = questions(queries, _QUERY_COLUMNS), _models(model)
        return Rows(rows, lambda part: self._expansions(models).all_rows(part))

    def search_query(
        self, query: str, syntax: str, *, field: str | None = None, model: Location | None = None
    ) -> str | Row:
        """The expansion as a `lucene` query string, or as the body of an `opensearch` request."""
        return self._expansions(_models(model)).written(query, writer(syntax, field))

    def search_queries(
        self,
        queries: Batch,
        syntax: str,
        *,
        field: str | None = None,
        model: Location | None = None,
    ) -> Rows:
        """The same for a file or rows of `id` and `text`: each `id`, and its `query` as text."""
        rows, write = questions(queries, _QUERY_COLUMNS), writer(syntax, field)
        models = _models(model)
        return Rows(rows, lambda part: self._expansions(models).all_written(part, write))

    def _expansions(self, models: "Models") -> "Expansions":
        from lexgraft.apps.expansion.answering import Expansions

        return Expansions(self._readers.expander, models)


def _models(path: Location | None) -> "Models":
    from lexgraft.apps.expansion.model import Models, shipped_models

    return Models.read(Path(path)) if path else shipped_models()
