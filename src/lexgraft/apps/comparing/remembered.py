"""Keeping what terms mean, since the same words come up in pair after pair."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

Term = TypeVar("Term")

_MOST_KEPT = 20_000


class Remembered(Generic[Term]):
    """`read` gives those of some texts that mean something. Only these are kept.

    >>> lengths = Remembered(lambda texts: print(sorted(texts)) or {one: len(one) for one in texts})
    >>> lengths(["oak", None]), lengths(["oak", "pine"])
    ['oak']
    ['pine']
    ({'oak': 3}, {'oak': 3, 'pine': 4})
    """

    def __init__(self, read: Callable[[set[str]], Mapping[str, Term]]) -> None:
        self._read = read
        self._kept: dict[str, Term] = {}

    def __call__(self, texts: Iterable[str | None]) -> dict[str, Term]:
        asked, kept = {text for text in texts if text is not None}, self._kept
        terms = {text: kept[text] for text in asked if text in kept}
        if new := asked - terms.keys():
            terms |= self._read(new)
            if len(kept) > _MOST_KEPT:
                kept = self._kept = {}  # not cleared, since another thread may be reading it
            kept.update(terms)
        return terms
