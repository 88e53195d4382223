"""Expanding a search query."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.api.opened import Batch, Location, Opened, Row, batch
from lexgraft.core.errors import LexgraftError

if TYPE_CHECKING:
    from lexgraft.uses.expansion.model import Models

SYNTAXES = ("lucene", "opensearch")
LONGEST_QUERY = 10_000  # characters

_UNANSWERED = dict.fromkeys(("term", "weight", "class", "path"))


class Search(Opened):
    def expand(self, query: str, *, model: Location | None = None) -> list[Row]:
        """The query's own terms and the additions, each with a `weight`, `class` and `path`.

        `model` is an `expansion.json` that `train` wrote, to use in place of the shipped one.
        """
        rows = self._expanded("1", query, _models(model))
        if rows[0]["note"]:
            raise LexgraftError(rows[0]["note"])
        return rows

    def expand_all(self, queries: Batch, *, model: Location | None = None) -> list[Row]:
        """The same for a file or rows of `id` and `text`."""
        return [row for rows in self._each_expanded(queries, model) for row in rows]

    def search_query(
        self, query: str, syntax: str, *, field: str | None = None, model: Location | None = None
    ) -> str | Row:
        """The expansion as a `lucene` query string, or as the body of an `opensearch` request."""
        return _written(self.expand(query, model=model), syntax, field)

    def search_queries(
        self,
        queries: Batch,
        syntax: str,
        *,
        field: str | None = None,
        model: Location | None = None,
    ) -> list[Row]:
        """The same for a file or rows of `id` and `text`: the `id` and `query` of each."""
        return [
            {
                "id": rows[0]["id"],
                "query": None if rows[0]["note"] else _written(rows, syntax, field),
                "note": rows[0]["note"],
            }
            for rows in self._each_expanded(queries, model)
        ]

    def _each_expanded(self, queries: Batch, model: Location | None) -> Iterator[list[Row]]:
        models = _models(model)
        for name, text in batch(queries, ["id", "text"]).iter_rows():
            yield self._expanded(name, text or "", models)

    def _expanded(self, name: str | None, text: str, models: "Models") -> list[Row]:
        from lexgraft.uses.expansion.expander import Expander

        note = f"the query is longer than {LONGEST_QUERY:,} characters"
        if len(text) <= LONGEST_QUERY:
            expander = self._readers.one(Expander.of)
            if terms := expander.expand(expander.read(text), models):
                return [
                    {"id": name, "term": term, "weight": weight, "class": grade}
                    | {"path": path(), "note": None}
                    for term, weight, grade, path in terms
                ]
            note = "the query has no words"
        return [{"id": name, **_UNANSWERED, "note": note}]


def _models(path: Location | None) -> "Models":
    from lexgraft.uses.expansion.model import Models, shipped_models

    return Models.read(Path(path)) if path else shipped_models()


def _written(rows: list[Row], syntax: str, field: str | None) -> str | Row:
    from lexgraft.uses.expansion.syntax import lucene, opensearch

    if syntax not in SYNTAXES:
        raise LexgraftError(f"{syntax!r} is no query syntax; there are {' and '.join(SYNTAXES)}")
    terms = [(row["term"], row["weight"]) for row in rows]
    return lucene(terms, field) if syntax == "lucene" else opensearch(terms, field)
