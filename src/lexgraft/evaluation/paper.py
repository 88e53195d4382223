"""Scoring the papers' method, and its parts, against rated pairs."""

from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evaluation.trial import Trial


def score_paper(gold: Gold, trial: Trial) -> Figures:
    raise NotImplementedError
