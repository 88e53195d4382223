"""The bi-encoder, in PyTorch: MiniLM for a word in its context, and a small network for a sense."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexgraft.core.packed import Arrays
from lexgraft.core.vectors import DIMENSIONS
from lexgraft.text.encoder.weights import Weights
from lexgraft.text.tags import TAGS, WORD_CLASSES
from lexgraft.wsd.sense_inputs import VIEWS

_LAYERS, _HEADS = 6, 12
_SENSE_DIMENSIONS, _HIDDEN = 256, 512
_DROPOUT = 0.1


class MiniLM(nn.Module):
    """BERT's arithmetic on the very weights that ONNX Runtime is given."""

    def __init__(self, base: Weights) -> None:
        super().__init__()
        self._base = base
        self.weights = nn.ParameterDict({_key(name): torch.tensor(base[name]) for name in base})
        for table in ("word", "position"):
            self._embeddings(table).requires_grad_(False)
        types = self._embeddings("token_type").data
        types[1] = types[0]  # at first, a capital changes nothing

    def forward(self, ids: Tensor, capitals: Tensor) -> Tensor:
        rows, length = ids.shape
        types = self._embeddings("token_type")
        states = self._embeddings("word")[ids] + self._embeddings("position")[:length]
        states = states + types[0] + capitals[..., None] * (types[1] - types[0])
        states = functional.dropout(self._norm(states, "embeddings"), _DROPOUT, self.training)
        padding = (ids == 0)[:, None, None] * -1e4
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            query, key, value = (
                self._linear(states, f"{layer}.attention.self.{part}")
                .view(rows, length, _HEADS, -1)
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            # PyTorch's fused attention learns ten times as slowly on a processor.
            mixed = (query @ key.mT / query.shape[-1] ** 0.5 + padding).softmax(-1) @ value
            states = self._added(states, mixed.transpose(1, 2).flatten(2), f"{layer}.attention")
            wide = functional.gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, wide, layer)
        return states

    def differences(self) -> Arrays:
        tuned = {name: self.weights[_key(name)] for name in self._base}
        return {
            name: values.detach().numpy() - self._base[name]
            for name, values in tuned.items()
            if values.requires_grad
        }

    def _added(self, states: Tensor, inner: Tensor, block: str) -> Tensor:
        change = self._linear(inner, f"{block}.output.dense")
        change = functional.dropout(change, _DROPOUT, self.training)
        return self._norm(states + change, f"{block}.output")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self._pair(name)
        return functional.linear(states, weight.T, bias)

    def _norm(self, states: Tensor, block: str) -> Tensor:
        return functional.layer_norm(states, [DIMENSIONS], *self._pair(f"{block}.LayerNorm"), 1e-12)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[_key(f"{name}.weight")], self.weights[_key(f"{name}.bias")]

    def _embeddings(self, table: str) -> Tensor:
        weight: Tensor = self.weights[_key(f"embeddings.{table}_embeddings.weight")]
        return weight


class Heads(nn.Module):
    """All that stands on the encoder. `wsd.embeddings` and `text.encoder` do the same in NumPy."""

    def __init__(self, learnt: int) -> None:
        super().__init__()
        self.tags = nn.Linear(DIMENSIONS, len(TAGS))
        self.phrases = nn.Linear(DIMENSIONS, len(WORD_CLASSES) + 1)
        self.context = nn.Linear(DIMENSIONS, _SENSE_DIMENSIONS)
        self.direct = nn.Linear(len(VIEWS) * DIMENSIONS, _SENSE_DIMENSIONS)
        self.hidden = nn.Linear(len(VIEWS) * DIMENSIONS, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, _SENSE_DIMENSIONS, bias=False)
        self.learnt = nn.Embedding(learnt, _SENSE_DIMENSIONS, sparse=True)
        nn.init.zeros_(self.learnt.weight)
        nn.init.zeros_(self.output.weight)

    def start_from_cosine(self, glosses: Tensor) -> None:
        """Let a score begin as MiniLM's own likeness of a word and a gloss."""
        middle = glosses.mean(0)
        axes = torch.linalg.eigh(torch.cov(glosses.T))[1][:, -_SENSE_DIMENSIONS:].T
        weights = torch.tensor([1.0, 0.4, 0.15, 0.25])  # of the VIEWS
        self.context.weight.data = axes.clone()
        self.context.bias.data.zero_()
        self.direct.weight.data = torch.cat([axes * weight for weight in weights], dim=1)
        self.direct.bias.data = -axes @ middle

    def senses(self, views: Tensor, learnt: Tensor) -> Tensor:
        views = functional.dropout(views.flatten(1), _DROPOUT, self.training)
        vectors: Tensor = self.direct(views) + self.output(self.hidden(views).relu()) + learnt
        return vectors


def _key(name: str) -> str:
    return name.replace(".", "/")
