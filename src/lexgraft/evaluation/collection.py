"""Scoring query expansion on a search collection."""

from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evaluation.trial import Trial


def score_collection(gold: Gold, trial: Trial) -> Figures:
    raise NotImplementedError
