"""Scoring communities against known groups."""

from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evaluation.trial import Trial


def score_groups(gold: Gold, trial: Trial) -> Figures:
    raise NotImplementedError
