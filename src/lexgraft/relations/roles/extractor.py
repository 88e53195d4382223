"""The SVM that names the role between two mentions, by their vectors and the pattern between them.

The vectors come from MiniLM, fine-tuned for this. The SVM is linear, so its weights for them are
that encoder's heads, and one pass over a sentence serves every pair in it.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import softmax

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.packed import read_packed
from lexgraft.core.progress import bar
from lexgraft.core.roles import CONVERSE
from lexgraft.core.sentence_model import SentenceModel
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.function_words import DETERMINERS

SHIPPED_EXTRACTOR = Path(__file__).parent / "models/extractor.npz"
NO_ROLE = "none"
LABELS = (NO_ROLE, *CONVERSE)
SPANS = ("earlier", "later", "both")
_CONVERSES = np.array([LABELS.index(CONVERSE.get(label, label)) for label in LABELS])
_STATED = 0.5
_LAST_WORDS = 8  # of those between the mentions
_SENTENCES_AT_ONCE = 2_000


class RoleExtractor:
    def __init__(self, base: SentenceModel, weights: Path = SHIPPED_EXTRACTOR) -> None:
        self._encoder, own = TextEncoder(base, weights, SPANS), read_packed(weights, "pattern.")
        self._patterns = dict(
            zip(bytes(own["names"]).decode().split("\n"), own["weights"], strict=True)
        )

    def __call__(self, mentions: pl.DataFrame) -> pl.DataFrame:
        """The `role` of each first mention to the second, if one is likely, and its `chance`."""
        chances = self._chances(mentions)
        best = pl.DataFrame(
            {"role": pl.Series(LABELS)[chances.argmax(axis=1)], "chance": chances.max(axis=1)}
        )
        is_stated = (pl.col("chance") >= _STATED) & (pl.col("role") != NO_ROLE)
        return best.with_columns(role=pl.when(is_stated).then("role"))

    def _chances(self, mentions: pl.DataFrame) -> Floats:
        """Rows of MENTIONS by LABELS: the chance that the first has that role to the second."""
        odds = np.zeros((mentions.height, len(LABELS)))
        spans, is_turned = spans_of(mentions)
        sentences = mentions.with_row_index().group_by("tokens", maintain_order=True).agg("index")
        for part in bar(list(sentences.iter_slices(_SENTENCES_AT_ONCE)), "roles", unit="batch"):
            texts = part["tokens"].to_list()
            for tokens, rows, encoded in zip(
                texts, part["index"].to_list(), self._encoder.each(texts), strict=True
            ):
                odds[rows] = sum(
                    encoded.mean(name, *spans[rows, at].T) for at, name in enumerate(SPANS)
                )
                for row in rows:
                    found = patterns_of(tokens[spans[row, 0, 1] : spans[row, 1, 0]])
                    odds[row] += sum(self._patterns.get(one, 0) for one in found)
        odds[is_turned] = odds[is_turned][:, _CONVERSES]
        return np.asarray(softmax(odds, axis=1)).round(4)


def spans_of(mentions: pl.DataFrame) -> tuple[Ints, np.ndarray]:
    """The first token and the stop of each row's SPANS, and whether its first mention is later."""
    two = (
        mentions["first_start", "first_end", "second_start", "second_end"]
        .to_numpy()
        .reshape(-1, 2, 2)
    )
    is_turned = two[:, 0, 0] > two[:, 1, 0]
    two = np.where(is_turned[:, None, None], two[:, ::-1], two)
    both = np.column_stack([two[:, 0, 0], two[:, :, 1].max(axis=1)])
    return np.concatenate([two, both[:, None]], axis=1), is_turned


def patterns_of(between: Sequence[str]) -> list[str]:
    """The lexical patterns of the tokens between two mentions.

    >>> patterns_of([" made", " by", " the"])
    ['made', 'by', 'X made', 'made by', 'by Y', 'made by Y', 'X made by Y', '2 words']
    """
    words = [word for token in between if (word := token.strip().lower()) not in DETERMINERS]
    framed = ["X", *words, "Y"][-_LAST_WORDS - 2 :]
    found: Iterator[str] = (" ".join(framed[at : at + 2]) for at in range(len(framed) - 1))
    endings = (" ".join(framed[-length:]) for length in (3, 4))
    length = f"{min(len(words), _LAST_WORDS)} words"
    return list(dict.fromkeys([*words[-_LAST_WORDS:], *found, *endings, length]))
