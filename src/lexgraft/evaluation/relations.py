"""Scoring `relate` against labelled pairs."""

from lexgraft.evaluation.gold import Gold
from lexgraft.evaluation.metrics import Figures
from lexgraft.evaluation.trial import Trial


def score_relations(gold: Gold, trial: Trial) -> Figures:
    raise NotImplementedError
