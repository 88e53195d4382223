"""The two-class SVM that says whether a pair is related."""

from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from lexgraft.evidence.protocol import Size
from lexgraft.relations.groups import group_patterns, group_weights
from lexgraft.relations.measures import count_measures
from lexgraft.relations.settings import RelationSettings
from lexgraft.relations.weights import normalised_pmi

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

_PENALTY, _KERNEL_WIDTH = 0.5, 0.2  # libsvm's C and gamma
_MEASURE_SCALE = 0.3  # so that the measures together are about as long as the groups' vector
_ROWS_AT_ONCE = 2_000


def pair_features(
    counts: pl.DataFrame,
    frequencies: sparse.csr_array,
    training: Flags,
    size: Size,
    settings: RelationSettings,
) -> sparse.csr_array:
    """A row to a pair: what each group of patterns gives it, then its count measures.

    `frequencies` has patterns by pairs. The groups and the scales come from the `training` pairs.
    """
    frequent = frequencies[frequencies @ training.astype(np.int32) >= settings.pattern_frequency]
    seen = frequent[:, training]
    weights = group_weights(seen, group_patterns(seen, settings.group_similarity))
    groups = (frequent.T @ weights).sqrt()

    first, second, joint = (
        counts[f"{name}_passages"].cast(pl.Float64).to_numpy()
        for name in ("first", "second", "joint")
    )
    measures = count_measures(counts, size.pages, settings.joint_threshold).with_columns(
        pl.col("jaccard", "overlap", "dice").sqrt(),
        passage_pmi=normalised_pmi(joint, first * second / size.passages, size.passages),
        passage_overlap=np.sqrt(joint / np.minimum(first, second)),
        joint=np.log(joint),
        closeness=counts["closeness"],
    )
    scaled = (
        StandardScaler().fit(measures.filter(training).to_numpy()).transform(measures.to_numpy())
    )
    parts = [normalize(groups)] if groups.shape[1] else []
    return sparse.hstack([*parts, sparse.csr_array(scaled * _MEASURE_SCALE)], format="csr")


class PairClassifier:
    """Fitted on the wordnet's pairs, and calibrated on pairs like those that it will judge."""

    def __init__(self, features: sparse.csr_array, related: Flags) -> None:
        # One sparse product for a whole batch is far quicker than libsvm's own kernel.
        kernel = partial(rbf_kernel, gamma=_KERNEL_WIDTH)
        self._svm = SVC(C=_PENALTY, kernel=kernel).fit(features, related)

    def calibrate(self, features: sparse.csr_array, related: Flags) -> None:
        everything = [(np.arange(len(related)),) * 2]  # the SVM is frozen, so it needs no folds
        platt = CalibratedClassifierCV(FrozenEstimator(self._svm), cv=everything)
        self._calibrated = platt.fit(features, related)

    def confidence(self, features: sparse.csr_array) -> Floats:
        batches = range(0, features.shape[0], _ROWS_AT_ONCE)
        chances = [
            self._calibrated.predict_proba(features[at : at + _ROWS_AT_ONCE]) for at in batches
        ]
        return np.concatenate(chances)[:, 1]
