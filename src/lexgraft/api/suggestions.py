"""Rewording a search query."""

from lexgraft.api.opened import Opened
from lexgraft.core.rows import Row


class Suggestions(Opened):
    def suggest(self, query: str, *, limit: int = 10) -> list[Row]:
        """Rewordings of a query, grouped by sense, with the likeliest sense first."""
        return [one._asdict() for one in self._readers.suggester(query, limit)]
