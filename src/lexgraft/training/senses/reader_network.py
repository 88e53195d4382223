"""The heads of `senses/placing/reader.py` and the class embeddings, in PyTorch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn.functional import dropout, pad
from torch.nn.utils.rnn import pad_sequence

from lexgraft.core.vectors import DIMENSIONS, Vectors
from lexgraft.senses.placing.reader import PLACES, Encoded

_WORD, _HIDDEN, _WIDE, _QUERY = 128, 160, 640, 128
_DROPPED = 0.15
IMPOSSIBLE = -1e4


class Outputs(NamedTuple):
    genus: Tensor  # each token's log odds against there being none
    gaps: Tensor  # each token's log odds that words are missing after it
    queries: Tensor


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.word, self.window = nn.Linear(DIMENSIONS, _WORD), nn.Linear(3 * _WORD, _HIDDEN)
        self.whole, self.token = nn.Linear(2 * DIMENSIONS, _HIDDEN), nn.Linear(_HIDDEN, 3)
        self.place = nn.Linear(PLACES, _HIDDEN)
        self.both, self.query = nn.Linear(4 * DIMENSIONS, _WIDE), nn.Linear(_WIDE, _QUERY)
        nn.init.normal_(self.place.weight, std=0.5)  # or the states' many values drown these few

    def forward(self, terms: Sequence[Encoded]) -> Outputs:
        states = pad_sequence([torch.from_numpy(one.states) for one in terms], True).float()
        places = pad_sequence([torch.from_numpy(one.places) for one in terms], True).float()
        lemmas = torch.from_numpy(np.stack([one.lemma for one in terms])).float()
        is_token = places.any(2, keepdim=True)
        whole = torch.cat([states.sum(1) / is_token.sum(1), lemmas], 1)
        words = pad(self.word(states) * is_token, (0, 0, 1, 1))
        windows = torch.cat([words[:, :-2], words[:, 1:-1], words[:, 2:]], 2)
        hidden = self.window(windows) + self.whole(whole)[:, None] + self.place(places)
        logits = self.token(hidden.relu()).float().masked_fill(~is_token, IMPOSSIBLE)
        genus, gaps, attention = logits.unbind(2)
        # The class must not teach the genus, or that drifts to any word that tells the topic.
        pooled = torch.stack([genus.detach(), attention], 1).softmax(2) @ states
        both = torch.cat([whole, pooled.flatten(1)], 1)
        wide = self.both(dropout(both, _DROPPED, self.training)).relu()
        return Outputs(genus, gaps, self.query(dropout(wide, _DROPPED, self.training)))


class Classes(nn.Module):
    def __init__(self, names: int) -> None:
        super().__init__()
        self.learnt = nn.Parameter(torch.zeros(names, _QUERY))
        self.gloss = nn.Parameter(torch.randn(DIMENSIONS, _QUERY) * 0.1)

    def forward(self, glosses: Vectors, features: csr_array) -> Tensor:
        learnt = nn.functional.embedding_bag(
            torch.from_numpy(features.indices).long(),
            self.learnt,
            torch.from_numpy(features.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=torch.from_numpy(features.data).float(),
        )
        return torch.from_numpy(glosses) @ self.gloss + learnt
