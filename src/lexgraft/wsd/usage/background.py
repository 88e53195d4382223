"""What contexts look like in general, so that what is particular to one can stand out."""

import numpy as np
import polars as pl

from lexgraft.core.vectors import DIMENSIONS, Encoder, Vectors, unit
from lexgraft.evidence.protocol import Evidence
from lexgraft.wsd.usage.occurrences import in_gloss, sample_occurrences, surroundings

_ANYWHERE, _CONTEXTS_EACH = ("the", "of", "and"), 1_500
_IMAGINED_CONTEXTS = 500  # that point every way alike, to steady a small text
_VECTOR_GRID, _MATRIX_GRID = 1024, 64


class Background:
    """The mean and spread of the static embeddings of a text's contexts.

    A few broad topics, such as dates and places, make up most of any context. *Whitening* scales
    every direction to the same spread, so that two contexts are not alike for those alone.
    """

    def __init__(self, evidence: Evidence, encoder: Encoder) -> None:
        sample = sample_occurrences(evidence, pl.Series(_ANYWHERE), _CONTEXTS_EACH)
        self.is_mostly_glosses = sample.filter(in_gloss()).height > sample.height / 2
        vectors = encoder.static(surroundings(sample)).astype(np.float64)
        count = len(vectors) + _IMAGINED_CONTEXTS
        mean = vectors.sum(axis=0) / count
        imagined = np.eye(DIMENSIONS) * _IMAGINED_CONTEXTS / DIMENSIONS
        variances, axes = np.linalg.eigh(((vectors - mean).T @ (vectors - mean) + imagined) / count)
        self.mean: Vectors = mean.astype(np.float32)
        self._whitening = np.rint(axes / np.sqrt(variances) @ axes.T * _MATRIX_GRID).astype(
            np.float32
        )

    def whitened(self, vectors: Vectors) -> Vectors:
        """The direction of each vector, whitened."""
        # Small whole numbers add up exactly, in whatever order a processor takes them.
        whole = np.rint(unit(vectors) * _VECTOR_GRID) @ self._whitening
        return np.asarray(whole / (_VECTOR_GRID * _MATRIX_GRID))
