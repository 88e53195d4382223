"""Finding the runs of tokens that the lexicon has as a phrase."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lexgraft.text.keys import name_key

_MOST_TOKENS = 9


class Phrases:
    """
    >>> list(Phrases(["hot dog", "us", "x ray"]).within(["U", ".", "S", ".", " hot", " dog"]))
    [(0, 3), (4, 6)]
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = frozenset(keys)
        self._openings = frozenset(
            key[:at] for key in keys if " " in key for at, sign in enumerate(key) if sign == " "
        )
        self._key = lru_cache(2**17)(name_key)

    def within(self, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The first token and the stop of each. They may overlap."""
        for first, text in enumerate(tokens):
            key = self._key(text) if text[-1].isalnum() else ""
            for last in range(first + 1, min(first + _MOST_TOKENS, len(tokens))):
                token = tokens[last]
                opens_word = token[0].isspace() or token[0] == "-"
                if not key or "\n" in token or (opens_word and key not in self._openings):
                    break
                key = self._key(text := text + token)
                if key in self._keys and (token[-1].isalnum() or self._key(token)):
                    yield first, last + 1
