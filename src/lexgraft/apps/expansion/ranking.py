"""Picking the highest of many scores."""

import numpy as np

from lexgraft.core.arrays import Floats, Ints


def best(scores: Floats, most: int) -> Ints:
    """The places of the highest scores above 0, the highest first. A tie goes to the earlier.

    >>> best(np.array([0.0, 2.0, 3.0, 2.0]), 2).tolist()
    [2, 1]
    """
    places = np.flatnonzero(scores > 0)
    if len(places) > most:
        places = places[scores[places] >= np.partition(scores[places], -most)[-most]]
    return places[np.argsort(-scores[places], kind="stable")[:most]]
