"""The two-class SVM, and Platt's probability that a pair is synonymous."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from lexgraft.apps.paper.features import Seen, Space
from lexgraft.core.arrays import Flags, Floats
from lexgraft.core.files import replacing

_KERNEL_WIDTH, _PENALTY = 2**-7, 2**17  # the paper's, for LibSVM's gamma and C


@dataclass(frozen=True)
class PairSvm:
    """Platt's slope and offset are folded into `coefficients` and `bias`."""

    space: Space
    support: sparse.csr_array
    coefficients: Floats
    bias: float

    def __call__(self, seen: Seen) -> Floats:
        kernel = _kernel(self.space.features(seen), self.support)
        return np.asarray(expit(kernel @ self.coefficients + self.bias)).round(6)

    @classmethod
    def fit(cls, space: Space, seen: Seen, synonymous: Flags) -> Self:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        features = space.features(seen)
        # The text shows nothing of most pairs. One heavy row to a class stands for all of those.
        blank = np.asarray(abs(features).sum(axis=1) == 0)
        rows, weights = _merged(blank, synonymous)
        features, labels = features[rows], synonymous[rows]
        kernel = _kernel(features, features)
        svm = SVC(C=_PENALTY, kernel="precomputed").fit(kernel, labels, weights)
        decisions = svm.decision_function(kernel)[:, None]
        platt = LogisticRegression().fit(decisions, labels, weights)
        slope, offset = platt.coef_.item(), platt.intercept_.item()
        bias = slope * svm.intercept_.item() + offset
        return cls(space, features[svm.support_], slope * svm.dual_coef_[0], bias)

    def write(self, path: Path) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(
                file,
                patterns=np.frombuffer("\n".join(self.space.patterns).encode(), np.uint8),
                measure_scales=self.space.measure_scales,
                coefficients=self.coefficients,
                bias=self.bias,
                **_arrays("weights", self.space.weights),
                **_arrays("support", self.support),
            )

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as saved:
            weights, support = (
                sparse.csr_array(
                    tuple(saved[f"{name}_{part}"] for part in ("data", "indices", "indptr")),
                    shape=tuple(saved[f"{name}_shape"]),
                )
                for name in ("weights", "support")
            )
            text = saved["patterns"].tobytes().decode()
            patterns = pl.Series(text.split("\n") if text else [], dtype=pl.String)
            space = Space(patterns, weights, saved["measure_scales"])
            return cls(space, support, saved["coefficients"], saved["bias"].item())


def _kernel(rows: sparse.csr_array, others: sparse.csr_array) -> Floats:
    """The RBF kernel. scikit-learn's takes a second to import."""
    squares = rows.power(2).sum(axis=1)[:, None] + others.power(2).sum(axis=1)
    return np.asarray(np.exp(-_KERNEL_WIDTH * (squares - 2 * (rows @ others.T).toarray())))


def _merged(alike: Flags, labels: Flags) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows to keep, and how many each stands for."""
    # Rows that are alike share a negative number to each label, and any other has its own.
    kinds = np.unique_all(np.where(alike, -1 - labels, np.arange(len(labels))))
    return kinds.indices, kinds.counts


def _arrays(name: str, matrix: sparse.csr_array) -> dict[str, Any]:
    return {
        f"{name}_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")
    }
