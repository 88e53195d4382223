"""Fine-tuning MiniLM's upper layers, so that two mentions' vectors tell their role."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from lexgraft.core.arrays import Floats, Ints
from lexgraft.core.progress import bar
from lexgraft.core.sentence_model import SentenceModel
from lexgraft.core.vectors import DIMENSIONS
from lexgraft.relations.roles.extractor import LABELS, SPANS, spans_of
from lexgraft.text.encoder.pieces import WordPieces
from lexgraft.text.encoder.weights import read_weights
from lexgraft.training.optimising import descend, in_bf16, warm_then_falling
from lexgraft.training.wsd.network import MiniLM

_FROZEN = ("embeddings/", "encoder/layer/0/")
_EPOCHS, _BATCH = 3, 32
_RATE, _RATE_OF_HEAD, _WARM_UP = 2e-4, 2e-3, 60


class RoleEncoder:
    def __init__(self, base: SentenceModel) -> None:
        self.network, self._pieces = MiniLM(read_weights(base.weights)), WordPieces(base)
        for name, weight in self.network.weights.items():
            # A capital goes in as a token type, which means nothing until it is learnt.
            weight.requires_grad_(not name.startswith(_FROZEN) or "token_type" in name)

    def fine_tune(self, examples: pl.DataFrame) -> None:
        torch.manual_seed(0)
        head = nn.Sequential(nn.Dropout(0.1), nn.Linear(len(SPANS) * DIMENSIONS, len(LABELS)))
        labels = torch.tensor([LABELS.index(role) for role in examples["role"]])
        tuned = [weight for weight in self.network.parameters() if weight.requires_grad]
        groups = [
            {"params": tuned, "lr": _RATE},
            {"params": head.parameters(), "lr": _RATE_OF_HEAD},
        ]
        plan = [rows for epoch in range(_EPOCHS) for rows in _batches(examples, epoch)]
        schedule = warm_then_falling(torch.optim.AdamW(groups, fused=True), _WARM_UP, len(plan))
        self.network.train()
        for rows in bar(plan, "fine-tuning", unit="batch"):
            logits = head(self._pooled(examples[rows]))
            descend(
                nn.functional.cross_entropy(logits, labels[rows], label_smoothing=0.05), [schedule]
            )

    def vectors(self, mentions: pl.DataFrame) -> Floats:
        """A row to each, with the mean state of each of SPANS."""
        self.network.eval()
        vectors = np.zeros((mentions.height, len(SPANS) * DIMENSIONS))
        with torch.no_grad():
            for rows in _batches(mentions, 0):
                vectors[rows] = self._pooled(mentions[rows]).numpy()
        return vectors

    def _pooled(self, mentions: pl.DataFrame) -> Tensor:
        pieces = list(map(self._pieces, mentions["tokens"].to_list()))
        ids, capitals = (
            _padded([getattr(one, name) for one in pieces]) for name in ("ids", "capitals")
        )
        spans = np.array(
            [one.offsets[own] for one, own in zip(pieces, spans_of(mentions)[0], strict=True)]
        )
        places = np.arange(ids.shape[1])
        inside = (places >= spans[..., :1]) & (places < spans[..., 1:])
        shares = torch.tensor(inside / inside.sum(axis=2, keepdims=True), dtype=torch.float32)
        with in_bf16():
            states = self.network(ids, capitals)
        return torch.bmm(shares, states.float()).flatten(1)


def _padded(rows: Sequence[Ints]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _batches(mentions: pl.DataFrame, seed: int) -> list[Ints]:
    """Each has sentences of a like length."""
    lots = np.random.default_rng(seed)
    order = np.argsort(mentions["tokens"].list.len().to_numpy() + 6 * lots.random(mentions.height))
    batches = np.split(order, range(_BATCH, len(order), _BATCH))
    return [batches[at] for at in lots.permutation(len(batches))]
