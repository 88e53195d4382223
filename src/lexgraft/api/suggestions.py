"""Rewording a search query."""

from lexgraft.api.opened import Opened
from lexgraft.core.rows import Row


class Suggestions(Opened):
    def suggest(self, query: str, *, limit: int = 10) -> list[Row]:
        """Rewordings of a query, grouped by sense, with the likeliest sense first."""
        from lexgraft.apps.suggestion.suggesting import Suggester

        return [one._asdict() for one in self._readers.one(Suggester)(query, limit)]
