"""Reading a definition with heads on the shared encoder.

They say which word is its genus, where it has lost words, and what class it describes.
"""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from lexgraft.core.arrays import Floats, offsets_of
from lexgraft.core.batching import batched
from lexgraft.core.packed import read_packed
from lexgraft.core.progress import bar
from lexgraft.core.workers import cores
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.terms import Term
from lexgraft.text.definitions import STOPS, Grammar, definition_tokens
from lexgraft.text.encoder.model import TextEncoder

SHIPPED_READER = Path(__file__).parent / "models/reader.npz"
_POSITIONS, _STOPS, _ROLES = 12, 4, 3  # those that the heads tell apart
PLACES = _POSITIONS + _STOPS + _ROLES
_TERMS_PER_BATCH = 1024
_LABEL = re.compile(r"^\((.*?)\)")


class Encoded(NamedTuple):
    """A term as the heads get it."""

    lemma: Floats  # the mean of its words' states
    states: Floats  # a row to each token of the definition
    places: Floats  # one-hot: each token's position, the stops before it, and if it heads a phrase


class Reading(NamedTuple):
    genus: Floats  # for each token; what is left of 1 is the chance that none names a hypernym
    gap: float  # the chance that words are missing somewhere
    query: Floats  # to compare with class embeddings


def encode_terms(terms: Sequence[Term], encoder: TextEncoder, grammar: Grammar) -> list[Encoded]:
    """Each is read as a sentence, with its field: "kernel (computing) is the core of a system"."""

    def encode(term: Term) -> Encoded:
        lemma, words = (definition_tokens(text) or ["-"] for text in (term.lemma, term.definition))
        field = definition_tokens(" ".join([*_LABEL.findall(term.definition), *term.hints[:1]]))
        aside = ["(", *field, ")"] if field else []
        before, link = (
            (["to"], ["is"] + ["to"] * (words[0].lower() != "to"))
            if term.pos == "v"
            else ([], ["is"])
        )
        states = encoder.states([*before, *lemma, *aside, *link, *words, "."])
        stops = np.cumsum([0, *(word.lower() in STOPS for word in words[:-1])]).clip(0, _STOPS - 1)
        roles, heads = np.zeros(len(words), int), grammar.head_positions(term.definition, term.pos)
        roles[heads], roles[heads[:1]] = 2, 1
        positions = np.arange(len(words)).clip(0, _POSITIONS - 1)
        return Encoded(
            states[len(before) : len(before) + len(lemma)].mean(axis=0),
            states[-len(words) - 1 : -1],
            np.hstack(
                [np.eye(_POSITIONS)[positions], np.eye(_STOPS)[stops], np.eye(_ROLES)[roles]]
            ),
        )

    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(encode, terms))


class DefinitionReader:
    def __init__(self, inventory: Inventory, weights: Path = SHIPPED_READER) -> None:
        self._inventory, self._encoder = inventory, TextEncoder(inventory.encoder.model)
        # In single precision, the last digits would depend on which terms are read together.
        layers = read_packed(weights, "reader.")
        self._layers = {name: values.astype(np.float64) for name, values in layers.items()}

    def __call__(self, terms: Sequence[Term]) -> list[Reading]:
        batches = bar(list(batched(terms, _TERMS_PER_BATCH)), "definitions", unit="batch")
        encoded = (encode_terms(one, self._encoder, self._inventory.grammar) for one in batches)
        return [one for batch in encoded for one in self._read(batch)]

    def _read(self, terms: Sequence[Encoded]) -> list[Reading]:
        states = np.concatenate([one.states for one in terms], dtype=np.float64)
        lengths = np.array([len(one.states) for one in terms])
        offsets, owners = offsets_of(lengths), np.arange(len(terms)).repeat(lengths)

        def summed(weights: Floats, values: Floats) -> Floats:
            return np.asarray(csr_array((weights, np.arange(len(owners)), offsets)) @ values)

        whole = np.hstack([summed(1 / lengths[owners], states), [one.lemma for one in terms]])
        words = self._layer("word", states)
        before, after = np.roll(words, 1, axis=0), np.roll(words, -1, axis=0)
        before[offsets[:-1]] = after[offsets[1:] - 1] = 0
        hidden = (
            self._layer("window", np.hstack([before, words, after]))
            + self._layer("whole", whole)[owners]
            + self._layer("place", np.concatenate([one.places for one in terms]))
        )
        logits = self._layer("token", np.maximum(hidden, 0))
        odds, attention = np.exp(logits[:, 0]), np.exp(logits[:, 2])
        totals = np.bincount(owners, odds)[owners]
        genus = summed(odds / totals, states)
        attended = summed(attention / np.bincount(owners, attention)[owners], states)
        both = self._layer("both", np.hstack([whole, genus, attended]))
        queries = self._layer("query", np.maximum(both, 0))
        gaps = expit(np.maximum.reduceat(logits[:, 1], offsets[:-1])).round(6)
        shares = np.split((odds / (totals + 1)).round(6), offsets[1:-1])
        return list(map(Reading, shares, gaps, queries))

    def _layer(self, name: str, values: Floats) -> Floats:
        return np.asarray(values @ self._layers[f"{name}.weight"].T + self._layers[f"{name}.bias"])
