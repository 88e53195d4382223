"""The two-class SVM that says whether a pair is related."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from lexgraft.core.arrays import Flags, Floats
from lexgraft.core.workers import cores
from lexgraft.evidence.protocol import Size
from lexgraft.relations.groups import group_patterns, group_weights
from lexgraft.relations.measures import count_measures
from lexgraft.relations.settings import RelationSettings

_PENALTY, _KERNEL_WIDTH = 0.5, 0.2  # libsvm's C and gamma
_MEASURE_SCALE = 0.3  # so that the measures together are about as long as the groups' vector
_ROWS_AT_ONCE = 500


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

    joint = pl.lit(counts["joint_passages"])
    rarer = pl.lit(counts["first_passages"]).clip(1)
    measures = count_measures(counts, size.pages, settings.joint_threshold).with_columns(
        pl.col("jaccard", "overlap", "dice").sqrt(),
        passage_pmi=counts["npmi"],
        passage_overlap=(joint / rarer).sqrt(),
        joint=joint.log1p(),
        closeness=counts["closeness"],
    )
    scaled = (
        StandardScaler().fit(measures.filter(training).to_numpy()).transform(measures.to_numpy())
    )
    parts = [normalize(groups)] if groups.shape[1] else []
    return sparse.hstack([*parts, sparse.csr_array(scaled * _MEASURE_SCALE)], format="csr")


def margins(features: sparse.csr_array, training: Flags, related: Flags) -> Floats:
    """How far on the related side the SVM puts each pair but the `training` pairs, which get 0."""
    # One sparse product for a whole batch is far quicker than libsvm's own kernel.
    kernel = partial(rbf_kernel, gamma=_KERNEL_WIDTH)
    svm = SVC(C=_PENALTY, kernel="precomputed").fit(kernel(features[training]), related[training])
    support = features[training][svm.support_]
    judged = np.flatnonzero(~training)

    def judge(at: int) -> Floats:
        likeness = kernel(features[judged[at : at + _ROWS_AT_ONCE]], support)
        return np.asarray(likeness @ svm.dual_coef_[0] + svm.intercept_[0])

    values = np.zeros(len(training))
    with ThreadPoolExecutor(cores()) as pool:
        values[judged] = np.concatenate([*pool.map(judge, range(0, len(judged), _ROWS_AT_ONCE))])
    return values.round(3)
