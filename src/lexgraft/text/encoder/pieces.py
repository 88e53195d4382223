"""From tokens to the word pieces that the encoder reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from lexgraft.core.arrays import Ints, offsets_of
from lexgraft.core.sentence_model import SentenceModel

_MOST_PIECES = 6  # of a token; more are a serial number or the like


class Pieces(NamedTuple):
    ids: Ints
    capitals: Ints  # MiniLM has no letter case, so this goes in as each piece's token type
    offsets: Ints  # where each token's pieces start, and where the last one's end


class WordPieces:
    def __init__(self, model: SentenceModel) -> None:
        tokenizer = Tokenizer.from_file(model.tokenizer)
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self.of_token = lru_cache(2**17)(self._of_token)

    def __call__(self, tokens: Sequence[str]) -> Pieces:
        """Every token gets a piece at least. A text with no small letters shows no capitals."""
        pieces = list(map(self.of_token, tokens))
        lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
        has_case = any(token != token.upper() for token in tokens)
        capitals = np.array([has_case and token != token.lower() for token in tokens], np.int64)
        return Pieces(
            np.array([self._opening, *chain.from_iterable(pieces), self._closing], np.int64),
            np.concatenate([[0], capitals.repeat(lengths), [0]]),
            offsets_of(lengths) + 1,
        )

    def _of_token(self, token: str) -> list[int]:
        plain = token.replace("’", "'").replace("“", '"').replace("”", '"')
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        return list(ids[:_MOST_PIECES]) or [self._closing]
