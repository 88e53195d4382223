"""The last stage of WSD: a softmax regression over a word's candidates, and none of them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from lexgraft.core.arrays import Floats, Ints, owners
from lexgraft.core.models import write_model
from lexgraft.wsd.features import Options

SHIPPED_RANKER = Path(__file__).parent / "models/wsd.json"


class Ranking(NamedTuple):
    """Each mention's candidates' rows, and last NONE, with their probabilities."""

    offsets: Ints
    rows: Ints
    probabilities: Floats

    def best(self) -> tuple[Ints, Floats]:
        """Each mention's likeliest row. It is NONE only if that outweighs all senses together."""
        nones = self.offsets[1:] - 1
        keys = self.probabilities.copy()
        keys[nones] = np.where(keys[nones] > 0.5, 1, -1)
        chosen = np.lexsort((-keys, owners(self.offsets)))[self.offsets[:-1]]
        return self.rows[chosen], self.probabilities[chosen].round(4)


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, float]  # by feature
    encoder: str  # the checksum of the one whose scores it was fitted on

    def __call__(self, options: Options) -> Ranking:
        offsets, rows, features = options
        odds = np.exp(sum(weight * features[name] for name, weight in self.weights.items()))
        at = owners(offsets)
        return Ranking(offsets, rows, (odds / np.bincount(at, odds)[at]).round(8))

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        write_model(path, vars(self))
