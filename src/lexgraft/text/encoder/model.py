"""The fine-tuned encoder: one pass over a window gives each token a vector and a POS tag."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.files import replacing, sha256
from lexgraft.core.inference import STATES, Transformer
from lexgraft.core.locations import working_cache
from lexgraft.core.packed import read_packed
from lexgraft.core.sentence_model import SentenceModel
from lexgraft.core.workers import cores
from lexgraft.text.encoder.pieces import Pieces, WordPieces

SHIPPED_ENCODER = Path(__file__).parent / "models/encoder.npz"
HEADS = ("tags", "phrases", "context")
_POSITIONS = 512  # all that MiniLM has


class EncodedText(NamedTuple):
    """Each head's outputs, added up over the word pieces, so that a span's mean is a difference."""

    pieces: Pieces
    sums: dict[str, Floats]

    def mean(self, head: str, firsts: Ints, stops: Ints) -> Floats:
        """A row to each span of tokens."""
        starts, ends = self.pieces.offsets[firsts], self.pieces.offsets[stops]
        sums = self.sums[head]
        return np.asarray((sums[ends - 1] - sums[starts - 1]) / (ends - starts)[:, None])

    def probabilities(self, head: str, firsts: Ints, stops: Ints) -> Floats:
        odds = np.exp(self.mean(head, firsts, stops))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class TextEncoder:
    """`tuned` has the heads of these `names`, and the differences from the weights of `base`."""

    def __init__(
        self, base: SentenceModel, tuned: Path = SHIPPED_ENCODER, names: Sequence[str] = HEADS
    ) -> None:
        self._pieces, heads = WordPieces(base), read_packed(tuned, "head.")
        biases = [heads[f"{name}.bias"] for name in names]
        self._names = names
        self._bias, self._ends = np.concatenate(biases), np.cumsum([len(one) for one in biases])
        self.checksum = sha256(tuned)
        self._transformer = Transformer(_tuned_graph(base, tuned, names, self.checksum))

    def __call__(self, tokens: Sequence[str]) -> EncodedText:
        pieces = self._pieces(tokens)
        sums = (self._run(pieces, "heads") + self._bias).cumsum(axis=0, dtype=np.float64)
        return EncodedText(
            pieces, dict(zip(self._names, np.hsplit(sums, self._ends[:-1]), strict=True))
        )

    def each(self, texts: Sequence[Sequence[str]]) -> Iterator[EncodedText]:
        """Each list of tokens by itself, so that no answer depends on the rest of its batch.

        Threads work ahead, so the caller can use each while the next are encoded.
        """
        if len(texts) == 1:
            yield self(texts[0])
            return
        with ThreadPoolExecutor(cores()) as pool:
            yield from pool.map(self, texts)

    def states(self, tokens: Sequence[str]) -> Floats:
        """Each token's vector below the heads, for the models that add heads of their own."""
        pieces = self._pieces(tokens)
        sums = np.add.reduceat(self._run(pieces, STATES), pieces.offsets)[:-1]
        return np.asarray(sums / np.diff(pieces.offsets)[:, None], np.float16)

    def _run(self, pieces: Pieces, output: str) -> Floats:
        parts = [slice(at, at + _POSITIONS) for at in range(0, len(pieces.ids), _POSITIONS)]
        ids, capitals = pieces.ids[None], pieces.capitals[None]
        return np.concatenate(
            [self._transformer(ids[:, at], capitals[:, at], output)[0] for at in parts]
        )


def _tuned_graph(base: SentenceModel, tuned: Path, names: Sequence[str], checksum: str) -> Path:
    path = working_cache("encoders") / f"{checksum[:16]}-states-heads.onnx"
    if not path.exists():
        from lexgraft.text.encoder.weights import write_tuned

        heads = read_packed(tuned, "head.")
        head = np.vstack([heads[f"{name}.weight"] for name in names]).T
        with replacing(path) as scratch:
            write_tuned(base.weights, read_packed(tuned, "difference."), head, scratch)
    return path
