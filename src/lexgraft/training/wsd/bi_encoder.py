"""The model in training, and its loss on three tasks at once: WSD, POS tagging and phrases."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from lexgraft.core.arrays import Ints, offsets_of, ranges
from lexgraft.core.packed import write_packed
from lexgraft.core.sentence_model import sentence_model
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.text.encoder.model import HEADS
from lexgraft.text.encoder.weights import read_weights
from lexgraft.training.optimising import in_bf16, warm_then_falling
from lexgraft.training.wsd.batches import Batch, Source
from lexgraft.training.wsd.examples import Sentence
from lexgraft.training.wsd.network import Heads, MiniLM
from lexgraft.wsd.sense_inputs import VIEWS, LearntFeatures, embedded_views, named_features

_ENCODER_RATE, _HEAD_RATE, _LEARNT_RATE = 2.5e-4, 6e-4, 1e-3
_WARM_UP = 100  # steps
_FIT_WEIGHT, _TAG_WEIGHT = 0.2, 0.3  # of those losses, beside that of choosing a sense
_LEARNT_DROPOUT = 0.3
_PRIOR_WEIGHT = 0.7  # what the prior explains, the scores need not learn
_NEAR_SENSE = 0.6  # a wrong sense whose gloss is this like the right one's may still fit
_TARGETS_PER_BATCH = 300  # about; every target counts alike, whatever its batch
_FEWEST_BELOW = 3  # meant synsets, for their ancestor to get a learnt vector


class BiEncoder:
    """It learns from the `sources`, and can be scored on the `unseen` sentences too."""

    def __init__(
        self, sources: Sequence[Source], inventory: Inventory, unseen: Sequence[Sentence] = ()
    ) -> None:
        torch.manual_seed(0)
        targets = [t for source in sources for one in source.sentences for t in one.targets]
        choices = {t.candidates for t in chain(targets, *(one.targets for one in unseen))}
        self._numbers = np.unique([number for one in choices for number in one])
        self._views = torch.tensor(embedded_views(self._numbers, inventory, Profiles(inventory)))
        meant = [target.right[0] for target in targets if len(target.candidates) > 1]
        self.names = _names_to_learn(np.unique(meant), inventory)
        self._features = LearntFeatures(self.names, inventory).of(self._numbers)
        self.encoder = MiniLM(read_weights(sentence_model().weights))
        self.heads = Heads(len(self.names))
        self.heads.start_from_cosine(self._views[:, 0])

    def schedules(self, steps: int) -> list[LambdaLR]:
        learnt = self.heads.learnt.weight
        groups: list[dict[str, Any]] = [
            {"params": list(self.encoder.parameters()), "lr": _ENCODER_RATE, "weight_decay": 0},
            {"params": [one for one in self.heads.parameters() if one is not learnt]},
        ]
        optimisers = (
            torch.optim.AdamW(groups, _HEAD_RATE, (0.9, 0.98), fused=True),
            torch.optim.SparseAdam([learnt], _LEARNT_RATE, eps=1e-5),
        )
        return [warm_then_falling(optimiser, _WARM_UP, steps) for optimiser in optimisers]

    def outputs(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The logits of the tags and phrases, and each candidate's score.

        Last comes how like each candidate's gloss is to the right one's.
        """
        with in_bf16():
            states = self.encoder(torch.tensor(batch.ids), torch.tensor(batch.capitals))
            wanted, places = np.unique(batch.candidates.clip(0), return_inverse=True)
            rows = np.searchsorted(self._numbers, wanted)
            views = self._views[rows]
            if batch.is_in_descriptions:
                views[:, VIEWS.index("description")] = 0
            senses = self.heads.senses(views, self._learnt(rows)).float()
        tokens, phrases, targets = (
            _pooled(states.flatten(0, 1), spans)
            for spans in (batch.tokens, batch.phrases, batch.targets)
        )
        columns = torch.tensor(places.reshape(batch.candidates.shape))
        scores = (self.heads.context(targets) @ senses.T).gather(1, columns)
        first_right = columns.gather(1, torch.tensor(batch.right.argmax(1))[:, None])[:, 0]
        likeness = (views[first_right, 0] @ views[:, 0].T).gather(1, columns)
        return self.heads.tags(tokens), self.heads.phrases(phrases), scores, likeness

    def loss(self, batch: Batch) -> Tensor:
        tags, phrases, scores, likeness = self.outputs(batch)
        right, exists = torch.tensor(batch.right), torch.tensor(batch.candidates >= 0)
        has_sense = right.any(1)
        logits = scores + _PRIOR_WEIGHT * torch.tensor(batch.log_prior)
        logits = logits.masked_fill(~exists, -1e4)[has_sense].log_softmax(1)
        choice = -logits.masked_fill(~right[has_sense], -1e4).logsumexp(1).sum()
        # Scores must also mean something on their own, to tell when no sense fits.
        wrong = exists & ~right & ((likeness < _NEAR_SENSE) | ~has_sense[:, None])
        fit = sum(
            (functional.softplus(sign * scores) * side / side.sum(1, keepdim=True).clamp(1)).sum()
            for sign, side in ((-1, right), (1, wrong))
        )
        tagging, phrasing = (
            functional.cross_entropy(logits, torch.tensor(labels), reduction="sum")
            for logits, labels in ((tags, batch.tags), (phrases, batch.phrase_labels))
        )
        return (
            choice + _FIT_WEIGHT * fit + _TAG_WEIGHT * (tagging + phrasing)
        ) / _TARGETS_PER_BATCH

    def write(self, path: Path) -> None:
        heads = {name: values.numpy() for name, values in self.heads.state_dict().items()}
        heads["learnt"] = heads.pop("learnt.weight")
        heads["names"] = np.frombuffer("\n".join(self.names).encode(), np.uint8)
        arrays = {f"difference.{name}": one for name, one in self.encoder.differences().items()}
        for name, values in heads.items():
            arrays[f"{'head' if name.startswith(HEADS) else 'sense'}.{name}"] = values
        write_packed(path, arrays)

    def _learnt(self, rows: Ints) -> Tensor:
        features = self._features[rows]
        weights = torch.tensor(features.data, dtype=torch.float32)
        if self.heads.training:
            weights = weights * (torch.rand(len(weights)) > _LEARNT_DROPOUT) / (1 - _LEARNT_DROPOUT)
        arrays = *np.unique(features.indices, return_inverse=True), features.indptr
        used, places, starts = (torch.tensor(one).long() for one in arrays)
        vectors = self.heads.learnt(used)
        return functional.embedding_bag(
            places, vectors, starts[:-1], mode="sum", per_sample_weights=weights
        )


def _names_to_learn(meant: Ints, inventory: Inventory) -> list[str]:
    """The lexicographer files, and a key of each synset that is meant or stands above some."""
    reach = np.asarray((inventory.ancestry[meant] > 0).sum(axis=0))
    chosen = np.union1d(meant, np.flatnonzero(reach >= _FEWEST_BELOW))
    features = named_features(inventory)
    keys = features.filter("is_key", pl.col("number").is_in(chosen)).unique("number", keep="first")
    return sorted({*keys["name"], *features.filter(~pl.col("is_key"))["name"]})


def _pooled(states: Tensor, spans: Ints) -> Tensor:
    """The mean of each span's states."""
    lengths = spans[:, 1] - spans[:, 0]
    pieces, starts = ranges(spans[:, 0], lengths), offsets_of(lengths)[:-1]
    return functional.embedding_bag(torch.tensor(pieces), states.float(), torch.tensor(starts))
