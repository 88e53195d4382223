"""Fitting the two scores of `similarity`."""

from collections.abc import Sequence

from lexgraft.evaluation.fitting import Fitted
from lexgraft.evaluation.gold import Gold
from lexgraft.uses.readers import Readers


def fit_similarity(
    readers: Readers,
    similarity: Sequence[Gold],
    relatedness: Sequence[Gold],
    hold_out: Sequence[Gold],
    fitted: Fitted,
) -> None:
    raise NotImplementedError
