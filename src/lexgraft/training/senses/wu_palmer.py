"""Wu and Palmer's similarity, by which a placement is scored against the right one."""

from functools import cache

from lexgraft.lexicon.hierarchy import Hierarchy


class WuPalmer:
    """Twice the depth of the deepest common ancestor, over the two synsets' depths by way of it."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._ancestors = cache(hierarchy.ancestors)

    def __call__(self, first: str, second: str) -> float:
        # Verbs have many tops, so they hang from one more that is only imagined.
        imagined = int(first.endswith("-v"))
        ups, other_ups = self._ancestors(first), self._ancestors(second)

        def by_way_of(ancestor: str) -> float:
            twice = 2 * (self._depth(ancestor) + imagined)
            return twice / (twice + ups[ancestor] + other_ups[ancestor])

        apart = 2 * imagined / (2 * imagined + self._depth(first) + self._depth(second))
        return max(map(by_way_of, ups.keys() & other_ups.keys()), default=apart)

    def _depth(self, synset: str) -> int:
        return max(self._ancestors(synset).values()) + 1
