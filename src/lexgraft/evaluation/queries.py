"""Scoring suggestions against queries whose sense is known."""

from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evaluation.trial import Trial


def score_queries(gold: Gold, trial: Trial) -> Figures:
    raise NotImplementedError
