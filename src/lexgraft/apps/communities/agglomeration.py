"""Group-average agglomeration, as in Bollegala, Matsuo and Ishizuka (2011), section 4.3."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Likeness = NDArray[np.floating]  # of each item with each other; symmetric
Labels = NDArray[np.intp]

_MOST_GROUPS = 50  # when the number is ours to choose
_NO_DISTANCE = 0.01  # a silhouette is blind to scale, and would part items however close


class Merge(NamedTuple):
    """A group goes by the number of its first item."""

    kept: int
    joined: int
    likeness: float  # the mean over all pairs in the union


def agglomerate(likeness: Likeness) -> list[Merge]:
    """Keep merging the two groups whose union has the highest mean likeness.

    >>> agglomerate(np.array([[1, 0.25, 1], [0.25, 1, 0.25], [1, 0.25, 1]]))
    [Merge(kept=0, joined=2, likeness=1.0), Merge(kept=0, joined=1, likeness=0.5)]
    """
    count = len(likeness)
    between, within, sizes = likeness.astype(np.float64), np.zeros(count), np.ones(count)
    means, merges = between.copy(), []
    np.fill_diagonal(means, -np.inf)
    for _ in range(count - 1):
        kept, joined = sorted(divmod(int(means.argmax()), count))
        merges.append(Merge(kept, joined, float(means[kept, joined])))
        within[kept] += within[joined] + between[kept, joined]
        between[kept] = between[:, kept] = between[kept] + between[joined]
        sizes[kept], sizes[joined] = sizes[kept] + sizes[joined], 0
        together = sizes + sizes[kept]
        unions = (within + within[kept] + between[kept]) / (together * (together - 1) / 2)
        means[kept] = means[:, kept] = np.where(sizes > 0, unions, -np.inf)
        means[joined] = means[:, joined] = means[kept, kept] = -np.inf
    return merges


def cut(merges: list[Merge], groups: int) -> Labels:
    """Each item's group, from 0, when just so many are left."""
    labels = np.arange(len(merges) + 1)
    for merge in merges[: len(labels) - groups]:
        labels[labels == merge.joined] = merge.kept
    return np.unique(labels, return_inverse=True)[1]


def best_number(merges: list[Merge], likeness: Likeness) -> int:
    """The number of groups with the widest mean silhouette; 1 for two items, or for all alike."""
    distances = likeness.max(initial=0) - likeness
    np.fill_diagonal(distances, 0)
    if (distances < _NO_DISTANCE).all():
        return 1
    numbers = range(2, min(len(merges), _MOST_GROUPS) + 1)
    return max(numbers, key=lambda groups: silhouette(distances, cut(merges, groups)), default=1)


def silhouette(distances: Likeness, labels: Labels) -> float:
    """The mean silhouette width. scikit-learn's takes longer to import than all the merging."""
    members, items = labels[:, None] == np.arange(labels.max() + 1), np.arange(len(labels))
    sums, sizes = distances @ members, members.sum(axis=0)
    within = sums[items, labels] / np.maximum(sizes[labels] - 1, 1)
    nearest = np.where(members, np.inf, sums / sizes).min(axis=1)
    widths = (nearest - within) / np.maximum(within, nearest).clip(min=1e-12)
    return float(np.mean(widths * (sizes[labels] > 1)))
