"""Fitting the SVM that classes the terms of an expansion."""

from collections.abc import Sequence

from lexgraft.evaluation.fitting import Fitted
from lexgraft.evaluation.gold import Gold
from lexgraft.uses.readers import Readers


def fit_expansion(readers: Readers, golds: Sequence[Gold], fitted: Fitted) -> None:
    raise NotImplementedError
