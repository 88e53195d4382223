"""Fitting the definition reader, on the wordnet's glosses and its articles' leads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from lexgraft.core.packed import Arrays
from lexgraft.core.progress import log
from lexgraft.lexicon.glosses import Glosses
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.classes import hypernyms_in
from lexgraft.senses.placing.reader import Encoded, encode_terms
from lexgraft.senses.placing.terms import Term
from lexgraft.text.definitions import STOPS, definition_tokens
from lexgraft.text.encoder.model import TextEncoder
from lexgraft.text.function_words import FUNCTION_WORDS
from lexgraft.training.fitting import Fitted, PackedModel
from lexgraft.training.optimising import descend, warm_then_falling
from lexgraft.training.senses.examples import Example
from lexgraft.training.senses.reader_network import IMPOSSIBLE, Classes, Reader
from lexgraft.wsd.sense_inputs import LearntFeatures

_EPOCHS, _BATCH, _WARM_UP, _RATE, _DECAY = 6, 384, 60, 0.003, 0.05
_RIVALS = 3_000  # the hypernyms that are drawn for a batch, beside those that it mentions
_FURTHEST_GENUS = 3  # steps above a synset
_FEWEST_BELOW = 4  # a class needs so many for a learnt vector of its own
_LEAD_REPEATS = 3


class _Labelled(NamedTuple):
    encoded: Encoded
    genus: list[int]  # the tokens that name an ancestor
    gap: int | None  # the token after which words were taken out
    parents: list[int]
    mentioned: list[int]
    own: int


def fit_reader(
    inventory: Inventory,
    hierarchy: Hierarchy,
    examples: Sequence[Example],
    unseen: Sequence[Example],
) -> Fitted:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    log.info("Encoding %d definitions", len(examples))
    labelled = _labelled(examples, inventory, hierarchy)
    leads = [one for one, example in zip(labelled, examples, strict=True) if example.is_lead]
    labelled += leads * (_LEAD_REPEATS - 1)
    labelled += _with_gaps([one.term for one in examples if one.is_lead], inventory, random)
    learner = _Learner(inventory, random)
    optimiser = torch.optim.AdamW(learner.parameters(), _RATE, weight_decay=_DECAY)
    schedule = warm_then_falling(optimiser, _WARM_UP, _EPOCHS * (len(labelled) // _BATCH + 1))
    lengths = np.array([len(one.encoded.states) for one in labelled])
    for epoch in range(_EPOCHS):
        order = np.argsort(lengths + random.normal(0, 4, len(lengths)))  # which spares padding
        batches, losses = np.array_split(order, len(order) // _BATCH + 1), []
        for at in random.permutation(len(batches)):
            parts = learner([labelled[row] for row in batches[at]])
            descend(parts.sum(), [schedule])
            losses.append(parts.detach().numpy())
        log.info("epoch %d: losses of genus, gaps and class %s", epoch + 1, np.mean(losses, 0))
    fitted = Fitted({"reader.npz": PackedModel(learner.arrays())})
    for name, is_lead in (("glosses", False), ("leads", True)):
        own = _labelled([one for one in unseen if one.is_lead == is_lead], inventory, hierarchy)
        own = [one for one in own if one.genus]
        found = learner.reader.eval()([one.encoded for one in own]).genus.argmax(1).tolist()
        right = np.mean([at in one.genus for at, one in zip(found, own, strict=True)])
        figure = {"gold": name, "method": "reader", "measure": "genus found, where there is one"}
        fitted.figures.append(figure | {"value": round(float(right), 4), "items": len(own)})
    return fitted


class _Learner(torch.nn.Module):
    def __init__(self, inventory: Inventory, random: np.random.Generator) -> None:
        super().__init__()
        below = inventory.ancestry.sign().sum(axis=0)
        firsts = inventory.senses.filter(position=1).drop_nulls("key")
        keys = firsts.filter(below[inventory.numbers(firsts["synset"]).to_numpy()] > _FEWEST_BELOW)
        self._names = [*keys["key"], *inventory.synsets["lexfile"].drop_nulls().unique().sort()]
        self._features, self._glosses = LearntFeatures(self._names, inventory), Glosses(inventory)
        self._hypernyms, self._random = hypernyms_in(inventory), random
        self.reader, self.classes = Reader(), Classes(len(self._names))

    def forward(self, batch: Sequence[_Labelled]) -> Tensor:
        outputs = self.reader([one.encoded for one in batch])
        choices = pad(outputs.genus, (0, 1))  # the last is that there is no genus
        is_genus, is_gap = torch.zeros_like(choices, dtype=torch.bool), torch.zeros_like(choices)
        for row, one in enumerate(batch):
            is_genus[row, one.genus or [-1]] = True
            is_gap[row, -1 if one.gap is None else one.gap] = 1
        whole = [row for row, one in enumerate(batch) if one.gap is None]
        gaps = binary_cross_entropy_with_logits(outputs.gaps, is_gap[:, :-1], reduction="sum")
        genus = _surprise(choices[whole], is_genus[whole])
        classes = self._class_loss(outputs.queries[whole], [batch[row] for row in whole])
        return torch.stack([genus, gaps, classes]) / len(batch)

    def _class_loss(self, queries: Tensor, batch: Sequence[_Labelled]) -> Tensor:
        """A softmax over a sample of all hypernyms, in which each stands for those not drawn."""
        near = np.unique([at for one in batch for at in (*one.parents, *one.mentioned)])
        rest = np.setdiff1d(self._hypernyms, near)
        drawn = self._random.permutation(rest)[:_RIVALS]
        numbers = np.concatenate([near, drawn]).astype(np.int64)
        scores = queries @ self.classes(self._glosses.of(numbers), self._features.of(numbers)).T
        shift = np.zeros(scores.shape, np.float32)
        shift[:, len(near) :] = np.log(max(len(rest), 1) / max(len(drawn), 1))
        shift[np.array([one.own for one in batch])[:, None] == numbers] = IMPOSSIBLE
        is_right = np.zeros(scores.shape, np.bool_)
        for row, one in enumerate(batch):
            is_right[row, near.searchsorted(one.parents)] = True
        return _surprise(scores + torch.from_numpy(shift), torch.from_numpy(is_right))

    def arrays(self) -> Arrays:
        parts = {"reader": self.reader, "class": self.classes}
        return {"class.names": np.frombuffer("\n".join(self._names).encode(), np.uint8)} | {
            f"{prefix}.{name}": values.numpy()
            for prefix, part in parts.items()
            for name, values in part.state_dict().items()
        }


def _surprise(scores: Tensor, is_right: Tensor) -> Tensor:
    return (scores.logsumexp(1) - scores.masked_fill(~is_right, IMPOSSIBLE).logsumexp(1)).sum()


def _labelled(
    examples: Sequence[Example], inventory: Inventory, hierarchy: Hierarchy
) -> list[_Labelled]:
    numbers = dict(inventory.synsets.select("id", "number").iter_rows())
    by_key = inventory.spellings.group_by("key", "pos", maintain_order=True).agg(pl.col("number"))
    senses = {(key, pos): found for key, pos, found in by_key.iter_rows()}

    def label(example: Example, encoded: Encoded) -> _Labelled:
        term, steps = example.term, hierarchy.ancestors(*example.right)
        above = {numbers[one] for one, far in steps.items() if far < _FURTHEST_GENUS}
        mentions = inventory.grammar.mentions(term.definition, term.pos)
        genus = [one for one in mentions if above.intersection(senses[one.key, term.pos])]
        return _Labelled(
            encoded,
            [one.anchor(term.pos) for one in genus],
            None,
            [numbers[one] for one in example.right],
            [
                at
                for one in mentions
                if one.head or one in genus
                for at in senses[one.key, term.pos]
            ],
            numbers[example.own],
        )

    terms, encoder = [one.term for one in examples], TextEncoder(inventory.encoder.model)
    return list(map(label, examples, encode_terms(terms, encoder, inventory.grammar)))


def _with_gaps(
    terms: Sequence[Term], inventory: Inventory, random: np.random.Generator
) -> list[_Labelled]:
    """Each with a phrase or its end taken out, as a template or a list is from plain text."""
    broken, gaps = [], []
    for term in terms:
        tokens = definition_tokens(term.definition)
        starts = [
            at
            for at, token in enumerate(tokens[2:], 2)
            if tokens[at - 1] in FUNCTION_WORDS and (token not in STOPS or token.isdigit())
        ]
        if starts:
            measures = [at for at in starts if tokens[at][0].isdigit()]
            start = random.choice(measures if measures and random.random() < 0.7 else starts)
            ends = (
                at for at in range(start + 1, len(tokens)) if tokens[at] in {*STOPS, ",", "and"}
            )
            end = next(ends, len(tokens))
            if start in measures and random.random() < 0.5:
                end = min(end, start + 2)  # a number and its unit: "is 3 metres long"
            broken.append(replace(term, definition=" ".join([*tokens[:start], *tokens[end:]])))
            gaps.append(int(start) - 1)
    encoded = encode_terms(broken, TextEncoder(inventory.encoder.model), inventory.grammar)
    return [_Labelled(one, [], gap, [], [], -1) for one, gap in zip(encoded, gaps, strict=True)]
