"""Evidence from a wiki's own search, which counts whole articles."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import polars as pl

from lexgraft.evidence.protocol import Size
from lexgraft.evidence.remote.base import RemoteEvidence, Search
from lexgraft.evidence.remote.excerpts import Excerpt
from lexgraft.sources.live.mediawiki import Wiki

T = TypeVar("T")


class WikiSearch(RemoteEvidence):
    """Every search for snippets asks for `snippets` of them, so that one answer serves all."""

    def __init__(self, wiki: Wiki, forms: pl.DataFrame, snippets: int) -> None:
        super().__init__(forms)
        self._wiki, self._snippets = wiki, snippets

    def measure(self) -> Size:
        return Size(self._wiki.site.articles, self._wiki.site.articles)

    def count(self, searches: Sequence[Search]) -> list[Size | None]:
        totals = self._answers(searches, self._wiki.totals)
        return [None if total is None else Size(total, total) for total in totals]

    def excerpts(self, searches: Sequence[Search], limit: int, gap: int) -> list[list[Excerpt]]:
        found = self._answers(searches, lambda texts: self._wiki.snippets(texts, self._snippets))
        return [excerpts or [] for excerpts in found]

    def _answers(
        self, searches: Sequence[Search], ask: Callable[[list[str]], list[T]]
    ) -> list[T | None]:
        texts = [self._wiki.search_for(search.words) for search in searches]
        answers = iter(ask([text for text in texts if text]))
        return [next(answers) if text else None for text in texts]
