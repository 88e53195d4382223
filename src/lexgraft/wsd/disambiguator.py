"""The WSD model: the encoder's likelihood of each sense, weighed with the build's own priors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexgraft.core.errors import InputError
from lexgraft.core.models import load_model
from lexgraft.lexicon.inventory import Inventory
from lexgraft.lexicon.profiles import Profiles
from lexgraft.text.encoder.model import SHIPPED_ENCODER, TextEncoder
from lexgraft.wsd.candidates import Candidates
from lexgraft.wsd.embeddings import SenseEmbeddings
from lexgraft.wsd.features import Options, Window, describe
from lexgraft.wsd.ranker import SHIPPED_RANKER, Ranker, Ranking


class Disambiguator:
    def __init__(self, inventory: Inventory, tuned: Path = SHIPPED_ENCODER) -> None:
        self.inventory, profiles = inventory, Profiles(inventory)
        self.candidates = Candidates(inventory, profiles)
        self._senses = SenseEmbeddings(inventory, profiles, tuned)
        self.encoder = TextEncoder(inventory.encoder.model, tuned)

    def options(self, windows: Sequence[Window]) -> Options:
        static = self.inventory.encoder.piece_vectors
        return describe(windows, self.candidates, self._senses, static)

    def rank(self, windows: Sequence[Window]) -> Ranking:
        if not any(window.mentions for window in windows):
            return Ranking(np.zeros(1, np.int64), np.arange(0), np.zeros(0))
        ranker = load_model(SHIPPED_RANKER, Ranker.read)
        if ranker.encoder != self.encoder.checksum:
            raise InputError(SHIPPED_RANKER, "it was fitted on another encoder. Run `make models`")
        return ranker(self.options(windows))
